"""A game as an animated picture. It holds no words, so it suits every language."""

import base64
import functools
import json
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from bagh.app import gif
from bagh.app.operations import operation
from bagh.app.schema import Schema, View
from bagh.app.views import EndedLine
from bagh.app.visit import Visit
from bagh.rules import Game, Move, Outcome, Position, Reason
from bagh.rules.geometry import NAMES

#: scripts/make_sprites.py draws this file, and describes it.
SPRITES = Path(__file__).with_name("sprites.bin")
#: In pixels: the board's side, the height of the counters below it, and where the points lie.
BOARD, FOOTER, _MARGIN, _GAP = 480, 52, 64, 88
#: Of a longer game only the end is shown: this many plies already take four minutes to watch.
MAX_PLIES = 300
#: In hundredths of a second. Viewers slow down frames that are much shorter than the first.
_BLINK, _OPENING, _ENDING = 8, 120, 400
_SIGNS = {Reason.RESIGNATION: "flag", Reason.FORFEIT: "flag", Reason.TIME: "clock"}


class _Sprite(NamedTuple):
    width: int
    height: int
    #: Each stretch of pixels that are not transparent, after its x and y.
    runs: list[tuple[int, int, bytes]]


@functools.cache
def _artwork() -> tuple[bytes, dict[str, _Sprite]]:
    """The palette and the sprites."""
    line, _, pixels = zlib.decompress(SPRITES.read_bytes()).partition(b"\n")
    head, sprites = json.loads(line), {}
    for name, width, height in head["pictures"]:
        rows = [pixels[y * width : (y + 1) * width] for y in range(height)]
        pixels = pixels[width * height :]
        runs = [
            (run.start(), y, run[0])
            for y, row in enumerate(rows)
            for run in re.finditer(rb"[^\0]+", row)
        ]
        sprites[name] = _Sprite(width, height, runs)
    return bytes(head["palette"]), sprites


def _painted(picture: gif.Rows, *stamps: tuple[str, int, int]) -> gif.Rows:
    """A copy of a picture with sprites on it, each given by its name and its centre."""
    rows = list(picture)
    for name, centre_x, centre_y in stamps:
        width, height, runs = _artwork()[1][name]
        for x, y, run in runs:
            left, top = centre_x - width // 2 + x, centre_y - height // 2 + y
            rows[top] = rows[top][:left] + run + rows[top][left + len(run) :]
    return rows


def _centre(point: int) -> tuple[int, int]:
    return _MARGIN + _GAP * (point % 5), BOARD - _MARGIN - _GAP * (point // 5)


def _pieces(position: Position, but: int | None = None) -> list[tuple[str, int, int]]:
    standing = ((point, position.piece_at(point)) for point in range(len(NAMES)) if point != but)
    return [(side.value, *_centre(point)) for point, side in standing if side]


def _footer(left: int, *names: str) -> list[tuple[str, int, int]]:
    stamps = []
    for name in names:
        width = _artwork()[1][name].width
        stamps.append((name, left + width // 2, BOARD + FOOTER // 2))
        left += width
    return stamps


def _counters(position: Position, captures_to_win: int) -> list[tuple[str, int, int]]:
    """The goats in hand on the left, and the captured ones on the right."""
    taken = f"{position.captured}/{captures_to_win}"
    return [
        *_footer(12, "small-goats", *str(position.in_hand)),
        *_footer(BOARD - 140, "captured", *taken),
    ]


def _result(outcome: Outcome) -> list[tuple[str, int, int]]:
    """The winner between stars. A loser off the board stands by a white flag or a clock."""
    if not outcome.winner:
        return _footer(BOARD // 2 - 52, "small-goats", "=", "small-tigers")
    winner = "star", f"small-{outcome.winner}", "star"
    if sign := _SIGNS.get(outcome.reason):
        return _footer(BOARD // 2 - 128, *winner, f"small-{outcome.winner.opponent}", sign)
    return _footer(BOARD // 2 - 66, *winner)


def _halfway(position: Position, move: Move, origin: int) -> list[tuple[str, int, int]]:
    (x0, y0), (x1, y1) = _centre(origin), _centre(move.target)
    return [*_pieces(position, but=origin), (position.turn.value, (x0 + x1) // 2, (y0 + y1) // 2)]


def _frames(
    game: Game, hundredths: int, check: Callable[[], object]
) -> Iterator[tuple[gif.Rows, int]]:
    """Each frame changes one small part of the picture, which keeps the file small."""
    board = [run for _, _, run in _artwork()[1]["board"].runs]
    moves = game.moves[-MAX_PLIES:]
    position, *later = game.positions[-len(moves) - 1 :]
    empty = _painted(board, *_counters(position, game.rules.captures))
    still = _painted(empty, *_pieces(position))
    yield still, _OPENING
    for move, after in zip(moves, later, strict=True):
        check()
        if move.origin is not None:
            yield _painted(empty, *_halfway(position, move, move.origin)), _BLINK
        still = _painted(empty, *_pieces(after))
        marked = _painted(still, ("ring", *_centre(move.target)))
        if move.origin is None or move.jumped is not None:
            yield marked, _BLINK
            empty = _painted(board, *_counters(after, game.rules.captures))
            still, marked = ([*rows[:BOARD], *empty[BOARD:]] for rows in (still, marked))
        yield marked, hundredths - 2 * _BLINK
        yield still, _BLINK
        position = after
    outcome = game.outcome()
    yield _painted(still, *(_result(outcome) if outcome else ())), _ENDING


def animation(
    game: Game, seconds: float = 0.8, check: Callable[[], object] = lambda: None
) -> bytes:
    """A looping GIF of a game, or of its last MAX_PLIES plies, with so many seconds for each.

    `check` is called before each ply, and may raise to stop the work.
    """
    return gif.write(_artwork()[0], _frames(game, round(100 * seconds), check))


class Animation(View):
    """An animated picture of a game."""

    gif: Annotated[str, Schema("The file, in base 64.")]
    plies: Annotated[int, Schema(f"How many plies it shows: the last {MAX_PLIES} at most.")]


@operation("POST", "/teach/animation", heavy=True)
def animate(visit: Visit, line: EndedLine) -> Animation:
    """A game as a looping GIF."""
    game = visit.replay(line)
    picture = animation(game, check=visit.work.check)
    return Animation(gif=base64.b64encode(picture).decode(), plies=min(game.ply, MAX_PLIES))
