"""What a look-up returns."""

from dataclasses import dataclass, field
from typing import Any

from bagh.rules import Move, Position, Side, Value

_UNKNOWN_PLIES = 1000


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A move, with the value, the plies and the count of the position that it leads to."""

    move: Move
    value: Value
    plies: int | None
    forced_captures: int | None = field(default=None, compare=False)


def preference(entry: MoveValue, side: Side, placing: bool) -> tuple[int, int]:
    """A sort key, greater for a better move: the winner hurries and the loser delays.

    During placement few distances are known, so only the end of the game itself is told apart.
    """
    score = entry.value.score(side)
    plies = _UNKNOWN_PLIES if entry.plies is None or (placing and entry.plies) else entry.plies
    return score, -score * plies


@dataclass(frozen=True, slots=True)
class Probe:
    """The value of a position, the length of a forced win in plies, and the same for each move.

    In a draw or a siege, `forced_captures` is the most goats that the tigers can be sure to have
    captured in all. It is None where a side has a forced win, or the counts are not built.
    """

    position: Position
    value: Value
    plies: int | None
    moves: tuple[MoveValue, ...]
    forced_captures: int | None = field(default=None, compare=False)

    @property
    def safe_moves(self) -> tuple[Move, ...]:
        """The moves that keep the value."""
        return tuple(entry.move for entry in self.moves if entry.value is self.value)

    @property
    def best_moves(self) -> tuple[Move, ...]:
        """Of the moves that keep the value: the fastest wins, or the slowest losses."""
        side, placing = self.position.turn, self.position.in_hand > 0
        preferences = [preference(entry, side, placing) for entry in self.moves]
        best = max(preferences, default=None)
        return tuple(e.move for e, m in zip(self.moves, preferences, strict=True) if m == best)

    def as_dict(self) -> dict[str, Any]:
        """What `bagh probe --json` prints."""
        return {
            "position": self.position.fen(),
            "value": self.value.value,
            "plies": self.plies,
            "forced_captures": self.forced_captures,
            "moves": [
                {
                    "move": str(entry.move),
                    "value": entry.value.value,
                    "plies": entry.plies,
                    "forced_captures": entry.forced_captures,
                }
                for entry in self.moves
            ],
        }


def best_of(position: Position, moves: tuple[MoveValue, ...]) -> Probe:
    """A position's worth from its moves. Its count needs those of all that keep the value."""
    best = max(moves, key=lambda entry: preference(entry, position.turn, False))
    plies = None if best.plies is None or position.in_hand else best.plies + 1
    counts = [entry.forced_captures for entry in moves if entry.value is best.value]
    known = [count for count in counts if count is not None]
    choose = max if position.turn is Side.TIGERS else min
    return Probe(position, best.value, plies, moves, choose(known) if known == counts else None)
