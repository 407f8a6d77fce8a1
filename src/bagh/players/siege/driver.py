"""Drive the siege's compiled searches, and load the blocks that they ask for."""

import threading
import weakref
from collections.abc import Callable, Sequence

import numpy as np

from bagh.players.siege import room, walk
from bagh.players.siege.lines import count_lines
from bagh.players.siege.proofs import CACHE_SIZE, prove
from bagh.players.siege.walk import CEILING, COUNT, DEPTH, FLOOR, KEY, SCORE
from bagh.tables.blocks import PARTS, SLIDING, BlockSource, first_block
from bagh.tables.budget import SpentError
from bagh.tables.index import CLASSES
from bagh.tables.kernels import frames
from bagh.tables.lookup import Tables, source_of

MAIN_KERNEL = prove
POOL_BYTES = 96 << 20
_PLIES = 128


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


class CompiledWalk:
    """See `PlainWalk`. This one also counts lines during placement, and uses the room map."""

    def __init__(self, tables: Tables, history: Sequence[int], worth: Sequence[float]) -> None:
        self._pool = _POOLS.get(tables) or _POOLS.setdefault(tables, _Pool(source_of(tables)))
        self._history, self._worth = np.array(history, np.int64), np.array(worth)
        self._seen = np.zeros(4 << (len(history) + _PLIES).bit_length(), np.int64)
        self._path, self._cache = np.zeros(8 * _PLIES, np.int64), np.zeros(CACHE_SIZE, np.int64)
        self._stack = np.empty((_PLIES, walk.COLUMNS), np.int64)
        self._scores = np.zeros((_PLIES, 3))
        self._state = np.zeros(4, np.int64)
        self._state[walk.CAPTURES] = tables.rules.captures

    @property
    def visits_left(self) -> int:
        return int(self._state[walk.VISITS_LEFT])

    def begin(self, visits: int) -> None:
        self._state[walk.VISITS_LEFT], self._seen[:], self._path[:] = visits, 0, 0
        walk.remember(self._seen, self._history)

    def lines(self, key: int, depth: int, floor: float, ceiling: float) -> float:
        self._scores[0, FLOOR] = floor
        return self._run(count_lines, key, depth, ceiling, self._worth)

    def proof(self, key: int, depth: int, ceiling: float) -> float:
        return self._run(prove, key, depth, ceiling, self._path, self._cache)

    def _run(
        self, search: Callable[..., int], key: int, depth: int, ceiling: float, *more: object
    ) -> float:
        stack, scores, state, pool = self._stack, self._scores, self._state, self._pool
        stack[0, KEY], stack[0, DEPTH], stack[0, COUNT] = key, depth, -1
        scores[0, CEILING], state[walk.PLY] = ceiling, 0
        task = stack, scores, state, self._seen, pool.where, pool.data, frames(), *more
        with pool.lock:
            while (result := search(*task)) == walk.NEEDS_BLOCK:
                pool.load(int(state[walk.WANTED_BLOCK]))
        if result == walk.SPENT:
            raise SpentError
        return float(scores[0, SCORE])


def prepare() -> None:
    """Compile the search, or load it from the cache, by running it on an empty task."""
    ints, reals = np.zeros(8, np.int64), np.zeros(8)
    stack, scores = np.zeros((1, walk.COLUMNS), np.int64), np.zeros((1, 3))
    walk.remember(ints, ints[:0])
    task = stack, scores, ints, ints, ints, np.zeros(1, np.uint8), frames()
    prove(*task, ints, ints)
    count_lines(*task, reals)
    room.levels()
