"""Solve the placement phase backwards, one *layer* (number of goats placed) at a time.

In a layer, the goats on the board tell how many are captured, so one bitmap holds every count of
captures. That still leaves most of it unused. So several facts share it: each *lags* some layers
behind the one before, and therefore has more goats on the board.

The bitmaps have their index bits in the solver's `order`.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bagh.rules import Move, Position, Rules
from bagh.solver import placement_kernels as kernels
from bagh.solver.order import solver_order
from bagh.solver.placement_kernels import GOATS_OF_WORD, WORDS, with_goats
from bagh.solver.threads import ThreadPool
from bagh.solver.tigers_kernel import reorder, tigers_move
from bagh.solver.tile_plan import SCRATCH
from bagh.tables.arrays import Bytes, Ints, hole_sets
from bagh.tables.index import BITS, CLASSES
from bagh.tables.reprieved import reprieved

_COUNT = len(CLASSES)
#: For each sliding byte with the tigers to move, whether it says so.
GOATS_DO_NOT_WIN = (np.arange(256) % 2 == 0).astype(np.uint8)
TIGERS_WIN = GOATS_DO_NOT_WIN & (np.arange(256) > 0)

#: A few positions of one class, as some words of a bitmap: their numbers, and the words.
SparseBitmap = tuple[NDArray[np.uint16], Ints]


class Fact(NamedTuple):
    """Something that the tigers try to force. It is theirs once `len(sliding)` goats are taken."""

    #: The tigers-to-move sliding bytes for each lower count of captures.
    sliding: Sequence[Bytes]
    #: For each of those bytes, whether the fact holds.
    holds: Bytes
    #: For each class, the tigers-to-move positions in which that last capture does not count.
    exceptions: Sequence[SparseBitmap]
    lag: int = 0

    def goats_on_board(self, sweep: int) -> range:
        """For each count of captures, the goats of the placement positions solved in a sweep."""
        placed = sweep + self.lag
        return range(placed, max(placed - len(self.sliding), -1), -1) if placed < 20 else range(0)


def stacked(facts: Iterable[Fact]) -> list[Fact]:
    """The facts, each lagging just enough to keep clear of the one before."""
    found: list[Fact] = []
    for fact in facts:
        found.append(fact._replace(lag=found[-1].lag + len(fact.sliding) + 1 if found else 0))
    return found


def sweeps(facts: Sequence[Fact]) -> range:
    """The sweeps over all classes that take each fact from 20 goats placed to none."""
    return range(20, -1 - facts[-1].lag, -1)


def aligned(*shape: int) -> Ints:
    """An array that starts on a page, so that no vector straddles two cache lines."""
    size = int(np.prod(shape))
    memory = np.empty(size + 512, np.int64)
    return memory[-memory.ctypes.data % 4096 // 8 :][:size].reshape(shape)


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.tigers, self.scratch = aligned(WORDS + 1), aligned(SCRATCH)


_workspace = _Workspace()


def to_file_order(number: int, bitmaps: Ints, out: Ints) -> Ints:
    """Some of the solver's bitmaps of one class, as the files hold them."""
    reorder(bitmaps, solver_order().solver_bit[number], out, _workspace.scratch)
    return out


def sparse(number: int, bitmap: Ints) -> SparseBitmap:
    """The few positions of a bitmap that is in the files' order."""
    words = _workspace.tigers[None, :WORDS]
    reorder(bitmap[None], solver_order().file_bit[number], words, _workspace.scratch)
    numbers = np.flatnonzero(words[0] != 0)
    return numbers.astype(np.uint16), words[0, numbers]


def reprieves(rules: Rules) -> list[SparseBitmap]:
    """For each class, the positions in which the winning capture is reprieved."""
    if not rules.reprieve:
        return [(np.zeros(0, np.uint16), np.zeros(0, np.int64))] * _COUNT
    book = reprieved()
    chosen = book.captured == 5
    numbers, in_file, masks = book.number[chosen], book.bits[chosen], 1 << solver_order().solver_bit
    indexes = np.zeros_like(in_file)
    for bit in range(BITS):
        indexes |= (in_file >> bit & 1) * masks[numbers, bit]
    parts = np.split(indexes, numbers.searchsorted(np.arange(1, _COUNT)))
    return [((bits >> 6).astype(np.uint16), 1 << (bits & 63)) for bits in parts]


def value_facts(rules: Rules, sliding: Sequence[Bytes]) -> list[Fact]:
    """The two facts that make a value: the tigers win, and the goats do not."""
    exceptions = reprieves(rules)
    return stacked(Fact(sliding, holds, exceptions) for holds in (TIGERS_WIN, GOATS_DO_NOT_WIN))


def solve_placement(
    facts: Sequence[Fact], pool: ThreadPool, take: Callable[[int, int, Ints], None]
) -> None:
    """Call take(sweep, class, bitmap) with each tigers-to-move bitmap that holds any placement.

    The goats' move follows the tigers' at once, while the class is still in the cache.
    """
    (earlier, later), order = aligned(2, _COUNT, WORDS), solver_order()
    moves = [order.links.of(number) for number in range(_COUNT)]

    def solve_class(number: int) -> None:
        tigers = _workspace.tigers[:WORDS]
        tigers[:] = unsolved
        if solved:
            tigers_move(moves[number], later, tigers, min(solved), max(solved), _workspace.scratch)
            take(sweep, number, tigers)
        for fact, placed, last_goats in under_way:
            for captured, rows in enumerate(fact.sliding if placed == 20 else ()):
                holes, bits = hole_sets(captured), order.solver_bit[number]
                kernels.from_sliding(holes, bits, rows[number], fact.holds, tigers)
            kernels.clear(*fact.exceptions[number], last_goats, tigers)
        kernels.goats_place(tigers, earlier[number], least - 1, most - 1)

    for sweep in sweeps(facts):
        solved = [goats for fact in facts for goats in fact.goats_on_board(sweep)]
        # Each fact with its goats placed, and those still on the board after its last capture.
        layers = [(fact, sweep + fact.lag, sweep + fact.lag - len(fact.sliding)) for fact in facts]
        under_way = [layer for layer in layers if 0 <= layer[1] <= 20]
        least, most = under_way[0][2], under_way[-1][1]
        # Of these, only the positions after a last capture matter, and there the fact holds.
        unsolved = ~with_goats(solved)[GOATS_OF_WORD]
        pool.run(solve_class, order.classes)
        earlier, later = later, earlier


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
    corners, bits = solver_order().frame(start.tigers)

    def take(placed: int, number: int, bitmap: Ints) -> None:
        advance(1 / 20 / _COUNT)
        if (placed, number) == (1, corners):
            for move in start.moves():
                word, bit = divmod(bits[move.target], 64)
                won[move] = bool(bitmap[word] >> bit & 1)

    solve_placement([Fact(sliding, TIGERS_WIN, reprieves(rules))], pool, take)
    return won
