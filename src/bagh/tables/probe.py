"""What a look-up returns, and the one order of moves."""

from dataclasses import dataclass, replace
from typing import Any

from bagh.rules import TIGERS, Move, Position, Rules, Value

#: In place of a length that is not known: beyond all that are.
UNKNOWN_LENGTH = 1 << 20


def no_forced_win(rules: Rules) -> Value:
    """What these rules call a position that neither side can win by force."""
    return {"ban": Value.SIEGE, "ban-both": Value.UNDECIDED, "draw": Value.DRAW}[rules.repetition]


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A move, with what `Probe` says of the position that it leads to."""

    move: Move
    value: Value
    plies: int | None
    forced_captures: int | None = None
    within: int | None = None


def move_order(entry: MoveValue, position: Position) -> tuple[int, int, int]:
    """The order of a position's moves, as a sort key that is greater for a better one.

    First comes the value. Then the winner hurries and the loser delays, in a siege by its bound.
    Last, the tigers want the count high and the goats want it low.
    """
    score, tigers = entry.value.score(position.turn), 1 if position.turn is TIGERS else -1
    length = entry.plies if score else entry.within
    length = UNKNOWN_LENGTH if length is None else length
    return score, -(score or tigers) * length, tigers * (entry.forced_captures or 0)


def worth_as_dict(entry: Any) -> dict[str, Any]:
    """The fields that a probe, an analysis and their moves share, in JSON's types."""
    return {
        "value": entry.value and entry.value.value,
        "plies": entry.plies,
        "within": entry.within,
        "forced_captures": entry.forced_captures,
    }


@dataclass(frozen=True, slots=True)
class Probe:
    """What a position is worth, and each of its legal moves."""

    position: Position
    value: Value
    #: The length of a forced win. During placement it is None unless the game is over.
    plies: int | None
    moves: tuple[MoveValue, ...]
    #: In a draw or a siege: the most goats that the tigers can be sure to have captured in all.
    #: None where a side has a forced win, or the counts are missing or damaged.
    forced_captures: int | None = None
    #: In a siege: the tigers are proved to win within so many plies, whatever the history.
    within: int | None = None
    #: False if the search round the game's history was cut short. A win may then take longer than
    #: its `plies`, or be barred.
    complete: bool = True

    @property
    def ranked_moves(self) -> tuple[MoveValue, ...]:
        """The `moves`, best first: by value, then by length or bound, then by count."""
        position = self.position
        return tuple(sorted(self.moves, key=lambda e: move_order(e, position), reverse=True))

    @property
    def safe_moves(self) -> tuple[Move, ...]:
        """The moves that keep the value."""
        return tuple(entry.move for entry in self.moves if entry.value is self.value)

    @property
    def best_moves(self) -> tuple[Move, ...]:
        """The moves that keep the value and the count, and win fastest or lose slowest.

        A bound is only an upper one, so it excludes no move.
        """
        order = {e.move: move_order(replace(e, within=None), self.position) for e in self.moves}
        best = max(order.values(), default=None)
        return tuple(move for move in order if order[move] == best)

    def as_dict(self) -> dict[str, Any]:
        """What `bagh probe --json` prints."""
        moves = [{"move": str(entry.move), **worth_as_dict(entry)} for entry in self.moves]
        return {"position": self.position.fen(), **worth_as_dict(self), "moves": moves}


def best_of(position: Position, moves: tuple[MoveValue, ...]) -> Probe:
    """A position's worth from its moves. Its count needs those of all that keep the value."""
    best = max(moves, key=lambda entry: move_order(entry, position))
    plies = None if best.plies is None or position.in_hand else best.plies + 1
    counts = [entry.forced_captures for entry in moves if entry.value is best.value]
    known = [count for count in counts if count is not None]
    choose = max if position.turn is TIGERS else min
    return Probe(position, best.value, plies, moves, choose(known) if known == counts else None)
