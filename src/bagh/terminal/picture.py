"""The board as coloured text, with the goats' tally beside it. It reads as well without colour."""

from typing import NamedTuple

from rich.text import Text

from bagh.coach.shapes import free_tigers
from bagh.rules import GOATS, TIGERS, Move, Position
from bagh.rules.geometry import NAMES


class Glyphs(NamedTuple):
    """The characters that a board is drawn with."""

    across: str
    up: str
    rising: str
    falling: str
    point: str
    goat: str
    gap: str


UNICODE = Glyphs("─", "│", "╱", "╲", "·", "●", "·")
ASCII = Glyphs("-", "|", "/", "\\", ".", "G", ".")
_PIECES = {
    TIGERS: ("T", "bold color(16) on color(208)"),
    GOATS: ("G", "bold color(16) on color(153)"),
}
_LINES = "color(137)"
_BOARD_WIDTH = 30
_TALLY_WIDTH = 28


def _point(position: Position, point: int, last: Move | None, glyphs: Glyphs) -> Text:
    """Three columns. The last move ended at [T], began at o, and captured at x."""
    if side := position.piece_at(point):
        letter, style = _PIECES[side]
        return Text(f"[{letter}]" if last and last.target == point else f" {letter} ", style)
    if last and point == last.jumped:
        return Text(" x ", "bold red")
    if last and point == last.origin:
        return Text(" o ", "bold")
    return Text(f" {glyphs.point} ", _LINES)


def _lines_below(rank: int, row: int, glyphs: Glyphs) -> Text:
    """One of the two rows of lines between a rank and the next one down."""
    text = "    " + glyphs.up
    for file in range(4):
        falls = (rank + file) % 2 == 0
        slant = glyphs.falling if falls else glyphs.rising
        text += (f" {slant}   " if falls == (row == 0) else f"   {slant} ") + glyphs.up
    return Text(text, _LINES)


def _board(position: Position, last: Move | None, glyphs: Glyphs) -> list[Text]:
    rows = []
    for rank in range(4, -1, -1):
        points = (_point(position, 5 * rank + file, last, glyphs) for file in range(5))
        link = Text.assemble((glyphs.across * 3, _LINES))
        rows.append(Text.assemble((f" {rank + 1} ", "bold"), link.join(points)))
        rows += [_lines_below(rank, row, glyphs) for row in range(2 * bool(rank))]
    return [*rows, Text("    " + "     ".join(name[0] for name in NAMES[:5]), "bold")]


def _tally(position: Position, captures: int, glyphs: Glyphs) -> list[Text]:
    def counters(full: int, places: int, style: str) -> Text:
        return Text.assemble((glyphs.goat * full, style), (glyphs.gap * (places - full), "dim"))

    return [
        Text(f"Goats in hand: {position.in_hand}"),
        counters(position.in_hand, 20, "color(74)"),
        Text(),
        Text(f"Captured: {position.captured} of {captures}"),
        counters(position.captured, captures, "red"),
        Text(),
        Text(f"Tigers blocked: {4 - free_tigers(position.key).bit_count()} of 4"),
    ]


def picture(
    position: Position, last: Move | None, captures: int, glyphs: Glyphs, width: int
) -> Text:
    """The board and the tally: side by side if `width` columns have room."""
    rows, tally = _board(position, last, glyphs), _tally(position, captures, glyphs)
    if width < _BOARD_WIDTH + _TALLY_WIDTH:
        rows += tally[::3]
    else:
        for n, line in enumerate(tally):
            if line:
                rows[n] = Text.assemble(rows[n], " " * (_BOARD_WIDTH + 5 - len(rows[n])), line)
    return Text("\n", no_wrap=True, overflow="crop").join(rows)
