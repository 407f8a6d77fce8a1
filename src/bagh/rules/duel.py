"""The duel: two games with the sides swapped, won by whoever did better with the goats."""

import functools
from dataclasses import dataclass

from bagh.errors import InputError
from bagh.rules.game import Game
from bagh.rules.outcome import GOATS, Side


@functools.total_ordering
@dataclass(frozen=True, slots=True, eq=False)
class GoatResult:
    """How the goats did in one game. The better result is the greater, and equal ones tie.

    A win beats a draw, and a draw a loss. Among wins, fewer goats lost is better, and then fewer
    moves; among draws, fewer goats lost; among losses, more moves.

    >>> GoatResult(Side.TIGERS, goats_lost=5, moves=41) > GoatResult(Side.TIGERS, 2, 30)
    True
    """

    #: None in a draw.
    winner: Side | None
    goats_lost: int
    #: The moves that the goats made, placements included.
    moves: int

    @classmethod
    def of(cls, game: Game) -> "GoatResult":
        """A game as it stood when it ended. One that was stopped unfinished counts as a draw."""
        outcome = game.outcome()
        moves = (game.ply + (game.start.turn is GOATS)) // 2
        return cls(outcome.winner if outcome else None, game.position.captured, moves)

    def _rank(self) -> tuple[int, ...]:
        if self.winner is None:
            return 1, -self.goats_lost
        return (2, -self.goats_lost, -self.moves) if self.winner == GOATS else (0, self.moves)

    def __eq__(self, other: object) -> bool:
        return self._rank() == other._rank() if isinstance(other, GoatResult) else NotImplemented

    def __lt__(self, other: "GoatResult") -> bool:
        return self._rank() < other._rank() if isinstance(other, GoatResult) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rank())

    def score_against(self, other: "GoatResult") -> float:
        """In a duel, the score of the player who had these goats: 1, 0.5 or 0."""
        return 0.5 if self == other else float(self > other)


def duel_score(first: Game, second: Game) -> float:
    """The score of the player who had the goats in `first` and the tigers in `second`.

    >>> short, long = Game(), Game()
    >>> long.play("c1")
    >>> for game in (short, long):
    ...     game.resign(GOATS)
    >>> duel_score(long, short)
    1.0
    """
    if (first.rules, first.start) != (second.rules, second.start):
        raise InputError("the two games of a duel need the same rules and start", "duel-games")
    return GoatResult.of(first).score_against(GoatResult.of(second))
