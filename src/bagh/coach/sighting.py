"""What a motif's detector is given, and what it answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bagh.coach.drawing import Drawing, Tone
from bagh.rules import Game, Move, Rules, history, keys
from bagh.rules.geometry import NAMES, points_of
from bagh.rules.position import unchecked_position


class Play(NamedTuple):
    """A legal move, with the keys before and after it."""

    before: int
    move: Move
    after: int
    rules: Rules
    #: Whether the position with this key has occurred in the game.
    occurred: Callable[[int], bool]

    @classmethod
    def of(cls, game: Game, move: Move) -> "Play":
        """One of the game's legal moves."""
        key = game.position.key
        return cls(
            key, move, keys.after(key, move), game.rules, history.occurrences(game).__contains__
        )


def names(mask: int) -> tuple[str, ...]:
    """The names of some points, in alphabetical order."""
    return tuple(sorted(NAMES[point] for point in points_of(mask)))


@dataclass(slots=True)
class Sighting:
    """A motif as one move shows it: the parts of its sentence, and its marks."""

    parts: dict[str, object] = field(default_factory=dict)
    #: The name of the sentence in the motif's part of the locales.
    wording: str = "does"
    _points: list[tuple[str, Tone]] = field(default_factory=list)
    _arrows: list[tuple[str, str, Tone]] = field(default_factory=list)
    _regions: list[tuple[tuple[str, ...], Tone]] = field(default_factory=list)

    def ring(self, mask: int, tone: Tone) -> Self:
        """Ring some points."""
        self._points += [(name, tone) for name in names(mask)]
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

    def drawing(self, key: int) -> Drawing:
        """The marks, on a position. A point that was ringed twice keeps its first tone."""
        points = tuple(sorted(dict(reversed(self._points)).items()))
        arrows = tuple(dict.fromkeys(self._arrows))
        return Drawing(unchecked_position(key), points, arrows, tuple(self._regions))


Detector = Callable[[Play], Sighting | None]
