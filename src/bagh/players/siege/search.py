"""Drive the compiled search: load the blocks it asks for, deepen it, and choose among moves."""

import math
import threading
import time
import weakref
from collections.abc import Sequence

import numpy as np

from bagh.players.siege import room, walk
from bagh.players.siege.lines import count_lines
from bagh.players.siege.proofs import prove
from bagh.players.siege.walk import CEILING, COUNT, DEPTH, FLOOR, KEY, SCORE, UNKNOWN
from bagh.rules import GOATS, TIGERS, Game, Move, keys
from bagh.rules.history import recent_keys
from bagh.tables.blocks import PARTS, SLIDING, BlockSource, first_block
from bagh.tables.index import CLASSES
from bagh.tables.kernels import frames
from bagh.tables.lookup import Tables, source_of

MAIN_KERNEL = prove
POOL_BYTES = 96 << 20
_PLIES = 128
_COUNT_DEPTHS, _PROOF_DEPTHS = range(20), range(0, 170, 8)
#: No deeper count starts once so many positions have been visited. Placement is the dearer, and a
#: deeper look there helps only the goats, once no more than `_LATE_IN_HAND` are left to place.
_PLACING_VISITS, _LATE_VISITS, _SLIDING_VISITS = 500, 1700, 1000
_LATE_IN_HAND = 12
#: A count under way is dropped at this many.
_MOST_PLACING_VISITS, _MOST_SLIDING_VISITS = 20_000, 40_000
_PROOF_VISITS = 6000
#: Moves whose numbers of lines differ by less than this factor count as equal.
_PLACING_MARGIN, _SLIDING_MARGIN = 1.25, 1.05
#: By side, and whether goats are in hand: the logarithm of what a capture takes off a line's
#: weight. A spare goat is a store of fresh positions, since a capture starts the history anew.
_CAPTURE_COSTS = {
    (GOATS, True): 3.0,
    (TIGERS, True): 0.7,
    (GOATS, False): 1.0,
    (TIGERS, False): 1.0,
}


class _Pool:
    """The unpacked blocks of one table file, side by side. When it is full it starts again."""

    def __init__(self, source: BlockSource) -> None:
        self.lock = threading.Lock()
        self.data = np.empty(POOL_BYTES, np.uint8)
        self.where = np.full(first_block(source.rules, len(CLASSES), 0), -1, np.int64)
        self._source, self._end = source, 0

    def load(self, block: int) -> None:
        group, part = divmod(block, PARTS)
        if part == SLIDING:
            number, captured = divmod(group, self._source.rules.captures)
            found = room.sliding_with_room(self._source, number, captured)
        else:
            found = np.frombuffer(self._source.block(block), np.uint8)
        if self._end + len(found) > len(self.data):
            self.where[:], self._end = -1, 0
        start, self._end = self._end, self._end + len(found)
        self.data[start : self._end] = found
        self.where[block] = start


_POOLS: weakref.WeakKeyDictionary[Tables, _Pool] = weakref.WeakKeyDictionary()


class _SpentError(Exception):
    """The search is out of visits or of time."""


class Search:
    """The search of one moment of a game whose value is `siege`."""

    def __init__(self, tables: Tables, game: Game, deadline: float = math.inf) -> None:
        self._pool = _POOLS.get(tables) or _POOLS.setdefault(tables, _Pool(source_of(tables)))
        self._key, self._side, self._deadline = game.position.key, game.turn, deadline
        self._placing = game.position.in_hand > 0
        self._history = np.array(recent_keys(game), np.int64)
        self._seen = np.zeros(4 << (len(self._history) + _PLIES).bit_length(), np.int64)
        self._stack = np.empty((_PLIES, walk.COLUMNS), np.int64)
        self._scores = np.zeros((_PLIES, 3))
        self._state = np.zeros(4, np.int64)
        self._state[walk.CAPTURES] = tables.rules.captures
        self._worth = np.exp(-_CAPTURE_COSTS[self._side, self._placing] * np.arange(5.0))

    def _begin(self, visits: int, proving: bool) -> None:
        self._state[walk.VISITS_LEFT], self._proving = visits, proving
        self._seen[:] = 0
        walk.remember(self._seen, self._history)

    def _score(self, move: Move, depth: int, floor: float, ceiling: float) -> float:
        stack, scores, state, pool = self._stack, self._scores, self._state, self._pool
        stack[0, KEY], stack[0, DEPTH], stack[0, COUNT] = keys.after(self._key, move), depth, -1
        scores[0, FLOOR], scores[0, CEILING], state[walk.PLY] = floor, ceiling, 0
        task = stack, scores, state, self._seen, pool.where, pool.data, frames()
        with pool.lock:
            while not depth or time.monotonic() < self._deadline:
                result = prove(*task) if self._proving else count_lines(*task, self._worth)
                if result == walk.DONE:
                    return float(scores[0, SCORE])
                if result == walk.SPENT:
                    break
                pool.load(int(state[walk.WANTED_BLOCK]))
        raise _SpentError

    def proofs(self, moves: Sequence[Move], visits: int) -> dict[Move, int]:
        """For each move after which the tigers are proved to win: at most how many plies follow."""
        found: dict[Move, int] = {}
        self._begin(visits, proving=True)
        try:
            for depth in _PROOF_DEPTHS:
                for move in moves:
                    bound = found.get(move, UNKNOWN)
                    if (plies := self._score(move, depth, 0.0, bound)) < bound:
                        found[move] = int(plies)
        except _SpentError:
            pass
        return found

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """Of moves that keep the siege: those that press the hardest, or that last the longest."""
        if self._placing:
            late = self._side is GOATS and keys.in_hand(self._key) <= _LATE_IN_HAND
            return self._by_lines(moves, _LATE_VISITS if late else _PLACING_VISITS, _PLACING_MARGIN)
        if self._side is TIGERS and (proofs := self.proofs(moves, _PROOF_VISITS)):
            return [move for move in moves if proofs.get(move) == min(proofs.values())]
        return self._by_lines(moves, _SLIDING_VISITS, _SLIDING_MARGIN)

    def _most_stubborn(self, moves: Sequence[Move]) -> list[Move]:
        proofs = self.proofs(moves, _PROOF_VISITS)
        lengths = {move: proofs.get(move, UNKNOWN) for move in moves}
        return [move for move in moves if lengths[move] == max(lengths.values())]

    def _by_lines(self, moves: Sequence[Move], visits: int, margin: float) -> list[Move]:
        """The moves that leave the goats the fewest safe lines, or for the goats the most."""
        pressing = self._side is TIGERS
        order, best = list(moves), list(moves)
        most = _MOST_PLACING_VISITS if self._placing else _MOST_SLIDING_VISITS
        self._begin(most, proving=False)
        for depth in _COUNT_DEPTHS if len(order) > 1 else ():
            lines, floor, ceiling = {}, 0.0, UNKNOWN
            try:
                for move in order:
                    lines[move] = self._score(move, depth, floor, ceiling)
                    if pressing:
                        ceiling = min(ceiling, lines[move] * margin)
                    else:
                        floor = max(floor, lines[move] / margin)
            except _SpentError:
                break
            order.sort(key=lines.__getitem__, reverse=not pressing)
            if not lines[order[0]]:  # A proof: the tigers take it, and the goats put it off.
                return order[:1] if pressing else self._most_stubborn(order)
            best = [move for move in order if floor < lines[move] < ceiling] or order
            if self._state[walk.VISITS_LEFT] < most - visits:
                break
        return best


def prepare() -> None:
    """Compile the search, or load it from the cache, by running it on an empty task."""
    ints, reals = np.zeros(8, np.int64), np.zeros(8)
    stack, scores = np.zeros((1, walk.COLUMNS), np.int64), np.zeros((1, 3))
    walk.remember(ints, ints[:0])
    task = stack, scores, ints, ints, ints, np.zeros(1, np.uint8), frames()
    prove(*task)
    count_lines(*task, reals)
    room.levels()
