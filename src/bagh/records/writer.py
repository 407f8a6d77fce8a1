"""Write our record format."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bagh.errors import InputError, quoted
from bagh.records import tags
from bagh.rules import GOATS, Position

if TYPE_CHECKING:
    from bagh.records.model import Ply, Record

_WIDTH = 80
# A line that began with `[` would pass for a tag, unless it is a command such as `[%clk 0:01:00]`.
_SPECIAL = re.compile(r"[\\{}]|(\n[^\S\n]*)\[(?!%)")
_MARK = re.compile(r"[!?]{1,2}|\$[0-9]{1,3}")


def pgn(record: "Record") -> str:
    """A legal record as text."""
    result = record.outcome.result if record.outcome else "*"
    words = [_comment(record.comment)] if record.comment else []
    words += [*_line(record.plies, int(record.start.turn is not GOATS)), result]
    return "\n".join([*_tag_lines(record, result), "", *_wrapped(words), ""])


def _tag_lines(record: "Record", result: str) -> list[str]:
    """A record's own tags, and those that stand for its rules, start and outcome."""
    pairs = {tags.known(name): value for name, value in record.tags.items()}
    termination = pairs.pop("Termination", None)
    pairs = {name: value for name, value in pairs.items() if name not in tags.NOT_KEPT}
    pairs["Rules"] = str(record.rules)
    if record.start != Position():
        pairs["FEN"] = record.start.fen()
    pairs["Result"] = result
    if termination is not None and not tags.reason(termination):
        pairs["Termination"] = termination
    elif record.outcome:
        pairs["Termination"] = record.outcome.reason.value
    return [tags.written(name, value) for name, value in pairs.items()]


def _comment(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).replace("\0", " ")
    return "{" + _SPECIAL.sub(lambda found: f"{found[1] or ''}\\{found[0][-1]}", text) + "}"


def _marked(ply: "Ply") -> str:
    text = ply.move.notation()
    for index, mark in enumerate(ply.mark.split()):
        if not _MARK.fullmatch(mark):
            raise InputError(f"{quoted(mark)} is not a mark like ! or $14", "cannot-write-mark")
        text += f" {mark}" if index or mark[0] == "$" else mark
    return text


def _line(plies: list["Ply"], first: int) -> list[str]:
    """The words of a line whose first move is this many plies after the goats' move 1."""
    words, interrupted = [], True
    for index, ply in enumerate(plies, first):
        number = ""
        if index % 2 == 0 or interrupted or ply.before:
            number = f"{index // 2 + 1}{'...' if index % 2 else '.'} "
        words.append(number + (f"{_comment(ply.before)} " if ply.before else "") + _marked(ply))
        if ply.comment:
            words.append(_comment(ply.comment))
        for variation in filter(None, ply.variations):
            inner = _line(variation, index)
            inner[0] = "(" + inner[0]
            inner[-1] += ")"
            words += inner
        interrupted = bool(ply.comment or ply.variations)
    return words


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if line and len(line) + 1 + len(word) > _WIDTH:
            yield line
            line = ""
        line += f" {word}" if line else word
    yield line
