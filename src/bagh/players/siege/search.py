"""Search a siege: deepen the count of lines or the proofs, and choose among moves."""

import contextlib
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bagh.players import loading
from bagh.players.siege.plain import UNKNOWN, PlainWalk
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, TIGERS, Game, Move, keys
from bagh.rules.history import recent_keys
from bagh.tables import Tables
from bagh.tables.budget import SpentError

if TYPE_CHECKING:
    from bagh.players.siege.driver import CompiledWalk

loader = loading.Loader("bagh.players.siege.driver")


class _Count(NamedTuple):
    """How far lines are counted."""

    #: No deeper count starts after `enough` visits, and one under way is dropped at `most`.
    enough: int
    most: int
    #: Moves whose numbers of lines differ by less than this factor count as equal.
    margin: float


_SLIDING, _PLAIN = _Count(1000, 40_000, 1.05), _Count(150, 600, 1.05)
#: Placement is the dearer, and a deeper look there helps only the goats, late on.
_PLACING, _LATE_PLACING = _Count(500, 20_000, 1.25), _Count(1700, 20_000, 1.25)
_LATE_IN_HAND = 12
PROOF_VISITS, PLAIN_PROOF_VISITS = 300_000, 1000
_COUNT_DEPTHS, _PROOF_DEPTHS = range(20), range(0, 170, 8)
#: By side, and whether goats are in hand: the logarithm of what a capture takes off a line's
#: weight. A spare goat is a store of fresh positions, since a capture starts the history anew.
_CAPTURE_COSTS = {
    (GOATS, True): 3.0,
    (TIGERS, True): 0.7,
    (GOATS, False): 1.0,
    (TIGERS, False): 1.0,
}


class Search:
    """The search of one moment of a game whose value is `siege`."""

    def __init__(self, tables: Tables, game: Game, limits: SearchLimits) -> None:
        self._key, self._side, self._limits = game.position.key, game.turn, limits
        self._in_hand, history = game.position.in_hand, recent_keys(game)
        cost = _CAPTURE_COSTS[self._side, self._in_hand > 0]
        worth = [math.exp(-cost * captured) for captured in range(5)]
        self._compiled = loader.wait(limits)
        #: False once the limits have made any result differ from what this machine would give.
        self.complete = self._compiled or not loading.HAS_NUMBA
        self._walk: PlainWalk | CompiledWalk
        if self._compiled:
            from bagh.players.siege import driver

            self._walk = driver.CompiledWalk(tables, history, worth)
        else:
            self._walk = PlainWalk(tables, history, worth)

    def _after(self, move: Move, depth: int) -> int:
        """The key to search next, if the limits allow. They always allow the least depth."""
        if depth and self._limits.interrupted():
            self.complete = False
            raise SpentError
        return keys.after(self._key, move)

    def proofs(self, moves: Sequence[Move]) -> dict[Move, int]:
        """For each step or jump after which the tigers are proved to win: the most plies left."""
        found: dict[Move, int] = {}
        self._walk.begin(PROOF_VISITS if self._compiled else PLAIN_PROOF_VISITS)
        with contextlib.suppress(SpentError):
            for depth in _PROOF_DEPTHS:
                for move in moves:
                    bound = found.get(move, UNKNOWN)
                    if (plies := self._walk.proof(self._after(move, depth), depth, bound)) < bound:
                        found[move] = int(plies)
        return found

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """The safe moves that leave the goats the fewest safe lines, or for the goats the most."""
        pressing, order, best = self._side is TIGERS, list(moves), list(moves)
        if not self._in_hand:
            count = _SLIDING if self._compiled else _PLAIN
        elif self._compiled:
            count = _PLACING if pressing or self._in_hand > _LATE_IN_HAND else _LATE_PLACING
        else:
            return best
        self._walk.begin(count.most)
        with contextlib.suppress(SpentError):
            for depth in _COUNT_DEPTHS:
                lines, floor, ceiling = {}, 0.0, UNKNOWN
                for move in order:
                    lines[move] = self._walk.lines(self._after(move, depth), depth, floor, ceiling)
                    if pressing:
                        ceiling = min(ceiling, lines[move] * count.margin)
                    else:
                        floor = max(floor, lines[move] / count.margin)
                order.sort(key=lines.__getitem__, reverse=not pressing)
                if not lines[order[0]]:  # The tigers take this win, and the goats put it off.
                    return order[:1] if pressing else best
                best = [move for move in order if floor < lines[move] < ceiling] or order
                if self._walk.visits_left < count.most - count.enough:
                    break
        return best
