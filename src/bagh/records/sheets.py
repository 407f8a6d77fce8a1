"""The words that people write on a score sheet, in any language: see `locales/*/sheets.json`."""

import functools
import re
import unicodedata

from bagh.locales import LANGUAGES, say
from bagh.records import words
from bagh.rules import Reason

LOSSES = (Reason.RESIGNATION, Reason.TIME, Reason.FORFEIT)


def _folded(text: str) -> str:
    """In lower case, with single spaces and no accents."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words.head(text)))
    return " ".join(text.lower().strip(' .!*,;"“”').split())


@functools.cache
def _any(word: str) -> str:
    """A pattern for every spelling of a word."""
    spellings = ",".join(say(code, "sheets", f"sheet.{word}") for code in LANGUAGES).split(",")
    return f"(?:{'|'.join(re.escape(_folded(spelling)) for spelling in spellings)})"


def meaning(text: str, *choices: str) -> str | None:
    """The one of these words that a text is a spelling of."""
    return next((word for word in choices if re.fullmatch(_any(word), _folded(text))), None)


def ending(text: str) -> tuple[str, Reason | None] | None:
    """The result that a whole text such as `Tigers resigned` states, and its reason if any."""
    if words.has_move(text := _folded(text)):
        return None
    how = rf"(?:(?: ?[:.,-]| {_any('by')}) (?P<how>.+))?"
    if not (side := re.match(f"(?:(?P<goats>{_any('goats')})|{_any('tigers')}) ", text)):
        return ("1/2-1/2", None) if re.fullmatch(_any("draw") + how, text) else None
    verb, (won, lost) = text[side.end() :], ("1-0", "0-1") if side["goats"] else ("0-1", "1-0")
    if found := re.fullmatch(_any("won") + how, verb):
        causes = (r for r in LOSSES if re.search(_any(f"cause.{r}"), found["how"] or ""))
        return won, next(causes, None)
    reason = next((r for r in LOSSES if meaning(verb, f"lost.{r}")), None)
    return (lost, reason) if reason or meaning(verb, "lost") else None
