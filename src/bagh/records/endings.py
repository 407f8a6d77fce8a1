"""A game's result in words, as in `Tigers resigned`, in English, French or Nepali."""

import re
import unicodedata
from typing import NamedTuple

from bagh.records import words
from bagh.rules import GOATS, TIGERS, Reason, Side

_SIDE = r"(?:the |les )?(?:(?P<goats>goats?|ch[eè]vres|बाख्रा)|tigers?|tigres|बाघ)(?:ले|को)? "
_LOSSES = {
    Reason.RESIGNATION: r"(?:have |has )?resign(?:s|ed)?|abandonnent|ont abandonn[eé]|हार माने",
    Reason.TIME: r"(?:los[et]s? on|r[au]n out of) time|ont d[eé]pass[eé] leur temps|समय सकियो",
    Reason.FORFEIT: r"forfeit(?:s|ed)?(?: the game)?|ont perdu par forfait|खेल छोडे",
    None: r"los[et]s?|perdent|ont perdu|हारे",
}
_LOSS = {reason: re.compile(f"{_SIDE}(?:{verbs})") for reason, verbs in _LOSSES.items()}
_HOW = r"(?:(?: ?[:.,-]| by| on| par| au) (?P<how>.+))?"
_WIN = re.compile(rf"{_SIDE}(?:wins?|(?:have )?won|gagnent|ont gagn[eé]|जित|जिते){_HOW}")
_DRAW = re.compile(
    r"(?:(?:a |agreed )?draw(?: agreed)?|(?:(?:the )?game (?:is )?)?drawn"
    rf"|(?:partie |match )?nul(?:le)?|बराबरी){_HOW}"
)
_CAUSES = {
    Reason.RESIGNATION: re.compile("resign|abandon|हार माने"),
    Reason.TIME: re.compile(r"\btime\b|temps|समय"),
    Reason.FORFEIT: re.compile("forfeit|forfait"),
}


class Ending(NamedTuple):
    """A result, and its reason if the words give one that is off the board."""

    result: str
    reason: Reason | None


def _side(found: re.Match[str]) -> Side:
    return GOATS if found["goats"] else TIGERS


def read(text: str) -> Ending | None:
    """The ending that the whole of this text states, if it does."""
    text = unicodedata.normalize("NFC", words.head(text))
    text = " ".join(text.lower().strip(' .!*,;"“”').split())
    if words.has_move(text):
        return None
    for reason, pattern in _LOSS.items():
        if found := pattern.fullmatch(text):
            return Ending("0-1" if _side(found) is GOATS else "1-0", reason)
    if found := _WIN.fullmatch(text):
        named = (reason for reason, cause in _CAUSES.items() if cause.search(found["how"] or ""))
        return Ending("1-0" if _side(found) is GOATS else "0-1", next(named, None))
    return Ending("1/2-1/2", None) if _DRAW.fullmatch(text) else None
