"""Tags: how they are typed, and what those about the rules and the result mean."""

import re
from collections.abc import Iterable

from bagh.errors import InputError, quoted
from bagh.records import sheets
from bagh.records.source import QUOTES, plain
from bagh.rules import GOATS, TIGERS, Outcome, Reason, Side

#: A record without this tag is of version 1.
VERSION_TAG, VERSION = "BaghFormat", 1
_NAMES = "Event Site Date Round Goats Tigers Rules FEN Result Termination Title Repetition"
_KNOWN = {name.lower(): name for name in [*_NAMES.split(), VERSION_TAG]}
#: Tags that a record holds as fields.
NOT_KEPT = ("Rules", "FEN", "Result", VERSION_TAG)
NAME = re.compile(rf"[^\s\[\]\\=:{QUOTES}\0-\x1f]{{1,100}}")
_QUOTE = f"[{QUOTES}]"
_EXACT = re.compile(rf'\[\s*({NAME.pattern})\s*+[:=]?\s*"((?:[^"\\]|\\.)*+)"\s*\]')
_ESCAPE = re.compile(r'\\(["\\])')
_TYPED = re.compile(rf"\[\s*({NAME.pattern})\s*+[:=]?\s*{_QUOTE}(.*?){_QUOTE}\s*\]")
_KNOWN_NAME = f"((?ai:{'|'.join(_KNOWN)}))"
_UNQUOTED = re.compile(rf"\[\s*{_KNOWN_NAME}[\s:=]++([^\[\]{QUOTES}][^\[\]]*+)\]")
_IN_ANY_LANGUAGE = ("goats", "tigers", "date", "rules", "result")
# Nepali keyboards have the visarga, ः, which is often typed for a colon.
_HEADER = re.compile(rf"\s*([^\s:：ः={QUOTES}]{{1,20}})\s*+(?:[:：ः=]|(?={_QUOTE}))(.*)")

WINNERS: dict[str, Side | None] = {"1-0": GOATS, "0-1": TIGERS, "1/2-1/2": None}
_RESULTS = {"1:0": "1-0", "0:1": "0-1", "?": "*", "": "*"} | dict.fromkeys(
    ("1/2", "0.5-0.5", "0,5-0,5", "1/2:1/2"), "1/2-1/2"
)
_REASONS = {reason.value: reason for reason in Reason}


def known(name: str) -> str:
    """The usual spelling of a tag's name."""
    return _KNOWN.get(name.lower(), name)


def pair(line: str, at: int) -> tuple[str, str, int] | None:
    """The name, the value and the end of the tag whose `[` is at `at`."""
    if found := _EXACT.match(line, at):
        value = _ESCAPE.sub(r"\1", found[2]) if "\\" in found[2] else found[2]
        return known(found[1]), value, found.end()
    if found := _TYPED.match(line, at, at + 1000) or _UNQUOTED.match(line, at, at + 1000):
        return known(found[1]), found[2].strip(), found.end()
    return None


def header(line: str) -> tuple[str, str] | None:
    """The name and value of a tag typed without brackets, such as `Rules: standard`."""
    found = _HEADER.match(line)
    name = found and (sheets.meaning(found[1], *_IN_ANY_LANGUAGE) or found[1].lower())
    return (
        (_KNOWN[name], found[2].strip().strip(QUOTES).strip()) if found and name in _KNOWN else None
    )


def written(name: str, value: str) -> str:
    """A tag's line. A value has one line, so its line ends become spaces."""
    if not NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot be the name of a tag", "cannot-write-tag")
    value = re.sub(r"[\r\n\0]+", " ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


def result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`, if the text is one of their spellings."""
    text = "".join(plain(text).split())
    return text if text in WINNERS or text == "*" else _RESULTS.get(text)


def reason(termination: str) -> Reason | None:
    """The reason that a Termination tag names, if it is one of ours."""
    return _REASONS.get(termination.strip().lower())


def outcome(on_board: Outcome | None, results: Iterable[str], why: Reason | None) -> Outcome | None:
    """How a game ended, by its moves, its stated results and its Termination, which must agree."""
    stated = sorted(set(results) - {"*"})
    if len(stated) > 1:
        raise InputError(
            f"the game has two results, {stated[0]} and {stated[1]}", "record-two-results"
        )
    if on_board and stated and stated[0] != on_board.result:
        raise InputError(
            f"the result is given as {stated[0]}, but the moves give {on_board.result}. {on_board} "
            "(1-0 is a win for the goats; a Rules tag names other rules)",
            "record-result",
            stated=stated[0],
            played=on_board.result,
        )
    if on_board or not stated:
        return on_board
    winner = WINNERS[stated[0]]
    # Other programs count repetitions in other ways, so their word is taken for it.
    possible = sheets.LOSSES if winner else (Reason.AGREEMENT, Reason.REPETITION)
    if why and why not in possible:
        raise InputError(
            f"the game is said to end {stated[0]} by {why.value!r}, but its moves do not end so",
            "record-termination",
            stated=stated[0],
            termination=why.value,
        )
    return Outcome(winner, why or possible[0])
