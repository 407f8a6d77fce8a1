"""Marks on the board that show an idea: ringed points, arrows and shaded regions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from bagh.rules import Move, Position
from bagh.rules.diagram import centre_of
from bagh.rules.geometry import LINES, NAMES, POINTS, points_of
from bagh.rules.position import unchecked_position

Tone = Literal["move", "threat", "safe", "note"]
_COLOURS = {"move": "#14588f", "threat": "#b3261e", "safe": "#1b7340", "note": "#6a3fa0"}


@dataclass(frozen=True, slots=True)
class Drawing:
    """Marks on one position. Points are names such as `c3`."""

    position: Position
    points: tuple[tuple[str, Tone], ...] = ()
    arrows: tuple[tuple[str, str, Tone], ...] = ()
    regions: tuple[tuple[tuple[str, ...], Tone], ...] = ()

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The drawing as JSON, which is the same in every language."""
        return {
            "position": self.position.fen(),
            "points": [{"point": point, "tone": tone} for point, tone in self.points],
            "arrows": [{"from": a, "to": b, "tone": tone} for a, b, tone in self.arrows],
            "regions": [{"points": list(points), "tone": tone} for points, tone in self.regions],
        }

    def svg(self, size: int = 352) -> str:
        """The position with its marks, as a standalone image `size` pixels wide."""
        board = self.position.svg(size).removesuffix("</svg>")
        pieces = board.index("<g transform=")
        under = [_region(*region) for region in self.regions]
        over = [_ring(*point) for point in self.points] + [_arrow(*arrow) for arrow in self.arrows]
        return "".join([board[:pieces], *under, board[pieces:], *over, "</svg>"])

    def _repr_svg_(self) -> str:
        return self.svg()


def names(mask: int) -> tuple[str, ...]:
    """The names of some points, in alphabetical order."""
    return tuple(sorted(NAMES[point] for point in points_of(mask)))


class Marks:
    """Collects the marks of a drawing."""

    def __init__(self) -> None:
        self._points: dict[str, Tone] = {}
        self._arrows: list[tuple[str, str, Tone]] = []
        self._regions: list[tuple[tuple[str, ...], Tone]] = []

    def ring(self, mask: int, tone: Tone) -> Self:
        """Ring some points. One that is ringed twice keeps its first tone."""
        self._points = dict.fromkeys(names(mask), tone) | self._points
        return self

    def shade(self, mask: int, tone: Tone) -> Self:
        """Shade a region."""
        if mask:
            self._regions.append((names(mask), tone))
        return self

    def trace(self, moves: Iterable[Move], tone: Tone) -> Self:
        """Draw steps and jumps as arrows, and placements as rings."""
        for move in moves:
            if move.origin is None:
                self.ring(1 << move.target, tone)
            else:
                self._arrows.append((NAMES[move.origin], NAMES[move.target], tone))
        return self

    def on(self, key: int) -> Drawing:
        """The marks on a position."""
        points, arrows = tuple(sorted(self._points.items())), tuple(dict.fromkeys(self._arrows))
        return Drawing(unchecked_position(key), points, arrows, tuple(self._regions))


def _region(region: tuple[str, ...], tone: Tone) -> str:
    points = [POINTS[name] for name in region]
    links = [(p, p) for p in points] + [(a, b) for a, b in LINES if a in points and b in points]
    path = "".join("M{} {}L{} {}".format(*centre_of(a), *centre_of(b)) for a, b in links)
    return (
        f'<path d="{path}" stroke="{_COLOURS[tone]}" stroke-width="44" stroke-linecap="round" '
        'opacity=".3"/>'
    )


def _ring(name: str, tone: Tone) -> str:
    x, y = centre_of(POINTS[name])
    return (
        f'<circle cx="{x}" cy="{y}" r="27" fill="none" stroke="{_COLOURS[tone]}" stroke-width="4"/>'
    )


def _arrow(origin: str, target: str, tone: Tone) -> str:
    (x, y), (to_x, to_y) = centre_of(POINTS[origin]), centre_of(POINTS[target])
    tip = round(math.hypot(to_x - x, to_y - y)) - 12
    angle = round(math.degrees(math.atan2(to_y - y, to_x - x)))
    return (
        f'<path transform="translate({x} {y}) rotate({angle})" fill="{_COLOURS[tone]}" '
        f'opacity=".85" d="M16-3H{tip - 14}v-7l14 10-14 10v-7H16z"/>'
    )
