"""Write our record format."""

import re
from collections.abc import Iterable, Iterator, Mapping

from bagh.errors import InputError, quoted
from bagh.records import tags
from bagh.records.ply import Ply
from bagh.rules import GOATS, Outcome, Position, Rules

_WIDTH = 80
# A line that began with `[` would pass for a tag, unless it is a command such as `[%clk 0:01:00]`.
_SPECIAL = re.compile(r"[\\{}]|(\n[^\S\n]*)\[(?!%)")
_MARK = re.compile(r"[!?]{1,2}|\$[0-9]{1,3}")


def tag_lines(
    kept: Mapping[str, str], rules: Rules, start: Position, outcome: Outcome | None
) -> str:
    """A record's own tags, and those that stand for its rules, start and outcome."""
    pairs = {tags.known(name): value for name, value in kept.items()}
    termination = pairs.pop("Termination", None)
    pairs = {name: value for name, value in pairs.items() if name not in tags.NOT_KEPT}
    pairs["Rules"] = str(rules)
    if start != Position():
        pairs["FEN"] = start.fen()
    pairs["Result"] = outcome.result if outcome else "*"
    if termination is not None and not tags.reason(termination):
        pairs["Termination"] = termination
    elif outcome:
        pairs["Termination"] = outcome.reason.value
    return "\n".join(tags.written(name, value) for name, value in pairs.items())


def movetext(comment: str, plies: list[Ply], start: Position, outcome: Outcome | None) -> str:
    """The opening comment, the moves and the result."""
    words = [_comment(comment)] if comment else []
    words += [*_line(plies, int(start.turn is not GOATS)), outcome.result if outcome else "*"]
    return "\n".join(_wrapped(words))


def _comment(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).replace("\0", " ")
    return "{" + _SPECIAL.sub(lambda found: f"{found[1] or ''}\\{found[0][-1]}", text) + "}"


def _marked(ply: Ply) -> str:
    text = ply.move.notation()
    for index, mark in enumerate(ply.mark.split()):
        if not _MARK.fullmatch(mark):
            raise InputError(f"{quoted(mark)} is not a mark like ! or $14", "cannot-write-mark")
        text += f" {mark}" if index or mark[0] == "$" else mark
    return text


def _line(plies: list[Ply], first: int) -> list[str]:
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
