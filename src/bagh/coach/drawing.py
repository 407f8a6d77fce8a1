"""Marks on the board that show an idea: ringed points, arrows and shaded regions."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from bagh.rules import Position
from bagh.rules.diagram import centre_of
from bagh.rules.geometry import LINES, POINTS

Tone = Literal["move", "threat", "safe", "note"]
_COLOURS = {"move": "#14588f", "threat": "#b3261e", "safe": "#1b7340", "note": "#6a3fa0"}


@dataclass(frozen=True, slots=True)
class Drawing:
    """Marks on one position. Points are names such as `c3`."""

    position: Position
    points: tuple[tuple[str, Tone], ...] = ()
    arrows: tuple[tuple[str, str, Tone], ...] = ()
    regions: tuple[tuple[tuple[str, ...], Tone], ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """The drawing as JSON."""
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


def _region(names: tuple[str, ...], tone: Tone) -> str:
    points = [POINTS[name] for name in names]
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
