"""The formats by name: tell which one a source is in, read it, and write it."""

import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from bagh.errors import InputError, quoted
from bagh.records import baghchal, links, movetext, obx, positions, tags, words, writer
from bagh.records.errors import RecordError
from bagh.records.limits import MAX_GAME, MAX_OPENINGS, MAX_TITLE_LINES
from bagh.records.model import Record
from bagh.records.source import Lines, Source, UnreadableSourceError, lines
from bagh.rules import TRADITIONAL, Game, Rules

_WRITERS: dict[str, Callable[[Record], str]] = {
    "pgn": writer.pgn,
    "fen": lambda record: record.position.fen() + "\n",
    "baghchal-pgn": baghchal.write_game,
    "baghchal-fen": baghchal.write_position,
    "obx": obx.write_game,
}
#: The names that `write` and the readers take. `bagh` and `record` also mean `pgn`, our own.
FORMATS = tuple(_WRITERS)
_ALIASES = {"bagh": "pgn", "record": "pgn"}


def format_named(name: str) -> str:
    """The one of `FORMATS` that a name stands for."""
    found = name.strip().lower()
    found = _ALIASES.get(found, found)
    if found not in FORMATS:
        raise InputError(
            f"unknown format {quoted(name)}: use {', '.join(FORMATS[:-1])} or {FORMATS[-1]}",
            "record-format",
            text=name[:40],
        )
    return found


def write(record: Record | Game, format: str = "pgn") -> str:
    """One game as text that ends with a line end. The two FEN formats give its final position.

    A record with an illegal move is refused, since no reader would take it.
    """
    if isinstance(record, Game):
        record = Record.from_game(record)
    else:
        record.check()
    return _WRITERS[format_named(format)](record)


def scan(
    source: Source, format: str | None = None, *, rules: Rules | str = TRADITIONAL
) -> Iterator[Record | RecordError]:
    """Each game's record, or the error that says why it has none, one game at a time.

    The source is the text itself, bytes, a `Path` or an open file. Its format is detected unless
    it is given. `rules` are for games in our own notation that name none.
    """
    return _scan(source, format and format_named(format), Rules.parse(rules))


def read(
    source: Source, format: str | None = None, *, rules: Rules | str = TRADITIONAL
) -> Iterator[Record]:
    """Like `scan`, but a game that cannot be read raises its `RecordError`."""
    return map(_raised, scan(source, format, rules=rules))


def read_file(
    path: str | os.PathLike[str], format: str | None = None, *, rules: Rules | str = TRADITIONAL
) -> Iterator[Record]:
    """`read` for the file of this name."""
    return read(Path(path), format, rules=rules)


def read_openings(source: Source, rules: Rules) -> list[Game]:
    """Unfinished games to play on from: positions, records, or the moves of one on each line."""
    games = []
    for number, record in enumerate(map(_raised, _scan(source, None, rules, by_line=True)), 1):
        if number > MAX_OPENINGS:
            raise InputError(f"more than {MAX_OPENINGS:,} openings")
        try:
            games.append(Record(record.plies, rules, record.start).game())
        except InputError as error:
            raise InputError(f"game {number}, under {rules} rules: {error}") from None
        if games[-1].outcome():
            raise InputError(f"game {number} is already over, so it is no opening")
    return games


def _raised(item: Record | RecordError) -> Record:
    if isinstance(item, RecordError):
        raise item
    return item


def _scan(
    source: Source, format: str | None, rules: Rules, by_line: bool = False
) -> Iterator[Record | RecordError]:
    games = 0
    try:
        text = lines(source)
        top, detected = _detect(text)
        format = detected if detected == "links" else format or detected
        text = chain(top, text)
        for item in _reader(text, format, rules, by_line) if detected and format else ():
            games += 1
            yield item
        if not games:
            yield _no_game(top)
    except UnreadableSourceError as error:
        yield RecordError(error, games + 1, error.line)


def _no_game(top: list[tuple[int, str]]) -> RecordError:
    for number, line in top:
        if text := line.strip():
            message = f"there is no game here: {quoted(text)} is not a tag, a move or a position"
            return RecordError(InputError(message, "record-no-game", text=text[:40]), 1, number)
    return RecordError(InputError("there is no game here: the text is empty", "record-empty"), 1, 1)


def _reader(
    text: Lines, format: str, rules: Rules, by_line: bool
) -> Iterator[Record | RecordError]:
    if format == "links":
        return links.scan(text, rules)
    if format == "obx":
        return positions.scan_obx(text)
    if format.endswith("fen"):
        return positions.scan_positions(text, format, rules)
    return movetext.scan(text, rules, {"pgn": False, "baghchal-pgn": True}.get(format), by_line)


def _detect(text: Lines) -> tuple[list[tuple[int, str]], str | None]:
    """The lines up to the first that shows the format, and the format; `moves` for either PGN."""
    top: list[tuple[int, str]] = []
    size, guess = 0, None
    for number, line in text:
        start = words.head(words.cut_note(line)[0])
        if start or (top and top[-1][1]):
            top.append((number, line if start else ""))
        if links.has_link(line):
            guess = "links"  # Unless moves follow, and this was their title.
        elif notation := positions.notation_of(start):
            if notation != "fen" or guess == "fen":
                return top, notation
            guess = "fen"  # Unless moves follow, and this was where they start.
        elif not words.is_blank(start) and start[0] not in "#%":
            prose = words.is_prose(start)
            if start[0] == "{" or tags.pair(start, 0) or (not prose and words.has_move(start)):
                return top, "moves"
            if not guess and (not prose or start[0] == "[" or tags.header(start)):
                guess = "moves"  # Unless a position follows, and this was its title.
        size += len(line)
        if len(top) > MAX_TITLE_LINES or size > MAX_GAME:
            break
    return top, guess
