"""Solve the placement phase backwards, one layer (one count of goats placed) at a time."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from bagh.rules import Move, Position, Rules
from bagh.solver.links import NEXT, links
from bagh.solver.placement_kernels import WORDS, from_sliding, goats_place
from bagh.solver.threads import ThreadPool
from bagh.solver.tigers_kernel import SCRATCH, tigers_move
from bagh.tables.arrays import Bytes, Ints, hole_sets
from bagh.tables.index import CLASSES, frame
from bagh.tables.reprieved import reprieved

_COUNT = len(CLASSES)


def aligned(*shape: int) -> Ints:
    """An array that starts on a page, so that no vector straddles two cache lines."""
    size = int(np.prod(shape))
    memory = np.empty(size + 512, np.int64)
    return memory[-memory.ctypes.data % 4096 // 8 :][:size].reshape(shape)


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.tigers, self.scratch = aligned(WORDS), aligned(SCRATCH)


class _Bitmaps:
    """The goats-to-move bitmaps of two layers. Each is reused once its last reader is done.

    A slot takes memory only when first written, and about a fifth of them never are.
    """

    def __init__(self) -> None:
        self.slots = aligned(2 * _COUNT, WORDS)
        self.reading, self._writing = np.zeros((2, _COUNT), np.int64)
        self._free = list(range(2 * _COUNT))[::-1]
        self._inputs = [np.unique(links().of(number)[:, NEXT]) for number in range(_COUNT)]
        self._readers = np.zeros(_COUNT, np.int64)
        self._lock = threading.Lock()

    def next_layer(self) -> None:
        self.reading, self._writing = self._writing, self.reading
        self._readers = np.bincount(np.concatenate(self._inputs))

    def done_reading(self, number: int) -> None:
        inputs = self._inputs[number]
        with self._lock:
            self._readers[inputs] -= 1
            self._free += self.reading[inputs[self._readers[inputs] == 0]].tolist()

    def take(self, number: int) -> Ints:
        with self._lock:
            self._writing[number] = slot = self._free.pop()
        return self.slots[slot]  # type: ignore[no-any-return]


def reprieved_in_layer(rules: Rules, placed: int) -> list[Ints]:
    """For each class, the indexes of the layer's reprieved positions with five captured."""
    if not rules.reprieve:
        return [np.zeros(0, np.int64)] * _COUNT
    book = reprieved()
    chosen = (book.in_hand == 20 - placed) & (book.captured == 5)
    return np.split(book.bits[chosen], book.number[chosen].searchsorted(np.arange(1, _COUNT)))


def solve_placement(
    rules: Rules, sliding: Sequence[Bytes], pool: ThreadPool, take: Callable[[int, int, Ints], None]
) -> None:
    """Call take(goats placed, class, bitmap) for each tigers-to-move bitmap of layers 19 to 0.

    sliding[c] holds the tigers-to-move bytes with c captured. The goats' step follows the tigers'
    at once, while the class is still in the cache.
    """
    goats, workspace = _Bitmaps(), _Workspace()

    def solve_class(number: int) -> None:
        tigers, least = workspace.tigers, placed - rules.captures + 1
        if placed == 20:
            tigers.fill(0)
            for captured, rows in enumerate(sliding):
                from_sliding(hole_sets(captured), rows[number], tigers)
        else:
            moves = links().of(number)
            tigers_move(moves, goats.slots, goats.reading, tigers, least, placed, workspace.scratch)
            goats.done_reading(number)
            take(placed, number, tigers)
        goats_place(tigers, goats.take(number), least - 1, placed - 1, reprieves[number])

    for placed in range(20, -1, -1):
        reprieves = reprieved_in_layer(rules, placed)
        pool.run(solve_class, range(_COUNT))
        goats.next_layer()


def first_moves_won(
    rules: Rules,
    sliding: Sequence[Bytes],
    pool: ThreadPool,
    advance: Callable[[float], None] = lambda _: None,
) -> dict[Move, bool]:
    """For each first move: whether the tigers can force a position that `sliding` gives them.

    It stores nothing, and tells `advance` each share of the work that is done.
    """
    start, won = Position(), {}
    corners, bits = frame(start.tigers)

    def take(placed: int, number: int, bitmap: Ints) -> None:
        advance(1 / 20 / _COUNT)
        if (placed, number) == (1, corners):
            for move in start.moves():
                cell, bit = divmod(bits[move.target], 64)
                won[move] = bool(bitmap[2 * cell] >> bit & 1)

    solve_placement(rules, sliding, pool, take)
    return won
