"""Can a side force a goal within so many plies? The AND/OR search, in plain Python."""

from collections.abc import Callable, Iterable

from bagh.rules import Rules, Side, keys, legal
from bagh.tables.budget import Budget

#: Given a key and the plies left: True if the goal is reached, False if it is out of reach, and
#: None to search on.
Goal = Callable[[int, int], bool | None]
#: Given the same: the keys to search next, the most promising first.
Successors = Callable[[int, int], Iterable[int]]


class ForcingSearch:
    """A depth-first search with a transposition table. It raises `SpentError` past its budget.

    Where the goal leaves a position open, a finished game counts for its winner, and running out
    of plies counts against `side`. `successors` may order the legal moves, or leave some out: with
    none left, the side to move has failed.

    >>> import bagh
    >>> def capture(key, plies):
    ...     return keys.captured(key) > 0 or None
    >>> search = ForcingSearch(bagh.TRADITIONAL, bagh.TIGERS, capture, Budget(100))
    >>> search.forces(bagh.Position().after("b1").key, 1)
    True
    """

    def __init__(
        self,
        rules: Rules,
        side: Side,
        goal: Goal,
        budget: Budget,
        successors: Successors | None = None,
    ) -> None:
        self._rules, self._side, self._goal, self._budget = rules, side, goal, budget
        self._successors = successors or (lambda key, _: legal.successors(key, rules))
        self._known: dict[tuple[int, int], bool] = {}

    def forces(self, key: int, plies: int) -> bool:
        """Whether the side reaches its goal from a key, with either side to move."""
        if (result := self._goal(key, plies)) is not None:
            return result
        if (result := self._known.get((key, plies))) is not None:
            return result
        if outcome := legal.ending(key, self._rules):
            return outcome.winner is self._side
        if not plies:
            return False
        self._budget.spend()
        results = (self.forces(after, plies - 1) for after in self._successors(key, plies))
        result = any(results) if keys.turn(key) is self._side else all(results)
        self._known[key, plies] = result
        return result
