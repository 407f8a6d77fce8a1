"""Look ahead from the last placements to the stored bounds, which begin with the sliding phase.

A placement puts all earlier positions out of reach, so the history plays no part. Only the
sliding phase's blocks are read, which a phone keeps.
"""

from collections import Counter

from bagh.rules import TIGERS, TRADITIONAL, Game, keys, legal
from bagh.tables import Tables
from bagh.tables.bounds.lookup import NEVER, entries, in_reach
from bagh.tables.budget import Budget

#: The search begins so many plies before the last placement.
PLIES = 5
#: Far more than any position is known to need: a bound, once found, must be found again.
VISITS = 500_000


def reaches_the_bounds(game: Game) -> bool:
    """Whether a game in placement is near enough to stored bounds to search that far."""
    key = game.position.key
    plies = 2 * (keys.in_hand(key) - 1) + keys.turn_number(key)
    return game.rules == TRADITIONAL and 0 < plies <= PLIES


class Lookahead:
    """Alpha-beta on the plies within which the tigers win, until its budget is spent."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        self._tables, self._budget = tables, budget
        #: The transposition table: the least and the most that each key can come to.
        self._known: dict[int, tuple[int, int]] = {}
        #: The history heuristic: how often each move has caused a cutoff.
        self._cutoffs = Counter[int]()

    def plies(self, key: int, alpha: int = -1, beta: int = NEVER) -> int:
        """The bound of a key, or `NEVER`. Outside `alpha` and `beta`, only a limit on that."""
        least, most = self._known.get(key) or self._first_look(key)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        hurrying = keys.tigers_to_move(key)
        best = NEVER if hurrying else 0
        later = legal.successors(key, TRADITIONAL)
        later.sort(key=lambda after: self._promise(key, after), reverse=True)
        for after in later:
            if hurrying:
                best = min(best, self._after(after, alpha, min(beta, best)))
            else:
                best = max(best, self._after(after, max(alpha, best), beta))
            if best <= alpha if hurrying else best >= beta:
                self._cutoffs[after - key] += 1
                break
        self._known[key] = least if best <= alpha else best, most if best >= beta else best
        return best

    def _after(self, key: int, alpha: int, beta: int) -> int:
        """The same, counted from a ply earlier."""
        return min(NEVER, 1 + self.plies(key, alpha - 1, beta - (beta < NEVER)))

    def _first_look(self, key: int) -> tuple[int, int]:
        self._budget.spend()
        if outcome := legal.ending(key, TRADITIONAL):
            least = most = 0 if outcome.winner is TIGERS else NEVER
        elif in_reach(key):
            least = most = min(NEVER, 1 + max(entries(self._tables, key))[0])
        else:
            least, most = 1, NEVER
        self._known[key] = least, most
        return least, most

    def _promise(self, key: int, after: int) -> tuple[bool, int]:
        if keys.tigers_to_move(key):
            return keys.captured(after) > keys.captured(key), self._cutoffs[after - key]
        return not keys.threatened(after), self._cutoffs[after - key]
