"""A command's input: a file, lines, a position or a game.

`bagh.records` is imported only where it is needed, to keep a single look-up quick to start.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from bagh.errors import InputError
from bagh.rules import Game, Position

if TYPE_CHECKING:
    from bagh.records import Record

_MAX_LINE = 1000


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    """A file by its name, or standard input for `-`."""
    if file == "-":
        yield sys.stdin.buffer
        return
    try:
        stream = Path(file).open("rb")  # noqa: SIM115 (only the opening is the user's fault)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}", "file") from None
    with stream:
        yield stream


def input_lines() -> Iterator[tuple[int, str]]:
    """Each line's number and text, without blank lines, `#` comments and enclosing quotes.

    A line of more than 1,000 characters comes cut to that length.
    """
    from bagh.records.source import QUOTES, lines, plain

    for number, line in lines(sys.stdin.buffer, cut_at=_MAX_LINE):
        if len(line) < _MAX_LINE:
            line = plain(line).strip().strip(QUOTES)
        if line and not line.startswith("#"):
            yield number, line


def position(text: str) -> Position:
    """A position in any notation."""
    with suppress(InputError):
        return Position(text)
    from bagh.records import read_position

    return read_position(text)


def playable(record: "Record", number: int) -> Game:
    """A file's game. If it has loops that no rules allow, they are left out, and this says so."""
    from bagh.records import repetition

    if not (found := repetition(record)):
        return record.game()
    game = (found.allowed or found.without_loops or found.before).game()
    print(
        f"bagh: game {number} goes on at move {found.number}, after a position's third occurrence, "
        f"so {len(record.plies) - game.ply} plies of loops are left out",
        file=sys.stderr,
    )
    return game
