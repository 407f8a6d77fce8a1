"""Solve the sliding phase backwards from the finished positions, most captures first."""

from collections.abc import Iterator

import numpy as np

from bagh.rules import Rules
from bagh.solver import sliding_kernels as kernels
from bagh.solver.links import links
from bagh.solver.sliding_kernels import BYTE_VALUES
from bagh.solver.threads import ThreadPool
from bagh.tables.arrays import Bytes, hole_sets, rank_table
from bagh.tables.index import CLASSES, FULL, sliding_size
from bagh.tables.reprieved import reprieved

_COUNT = len(CLASSES)


def _rows(captured: int) -> Bytes:
    """A byte for each position, in rows of whole words."""
    return np.zeros((_COUNT, -(-sliding_size(captured) // 8) * 8), np.uint8)


def _after_last_capture(rules: Rules, pool: ThreadPool) -> Bytes:
    """The goats-to-move positions after the winning capture: lost, unless reprieved."""
    goats = _rows(rules.captures)
    holes, ranks, near = hole_sets(rules.captures), rank_table(rules.captures), links().near

    def reprieve(number: int) -> None:
        mine = chosen[slice(*book.number[chosen].searchsorted([number, number + 1]))]
        tigers = np.zeros(goats.shape[1], np.uint8)
        tigers[holes.searchsorted(book.bits[mine] ^ FULL)] = book.plies[mine] + 1
        rows = tigers, goats[number], tigers, np.empty(len(tigers), np.uint16)
        for byte in sorted(set((book.plies[mine] + 1).tolist())):
            kernels.undo_goat_steps(byte, holes, near[number], ranks, rows, 0)

    if rules.reprieve:
        book = reprieved()
        chosen = np.flatnonzero((book.in_hand == 0) & (book.captured == 5))
        pool.run(reprieve, range(_COUNT))
    return np.maximum(goats, 1, out=goats)


def _solve(captured: int, later: Bytes, pool: ThreadPool) -> tuple[Bytes, Bytes]:
    moves, holes = links(), hole_sets(captured)
    ranks = np.stack([rank_table(captured), rank_table(captured + 1)])
    tigers, goats, choices = _rows(captured), _rows(captured), _rows(captured)
    queues = np.empty(tigers.shape, np.uint16)
    ends = np.zeros((_COUNT, BYTE_VALUES), np.int64)
    due = np.zeros((_COUNT, BYTE_VALUES), np.uint8)

    def begin(n: int) -> None:
        kernels.begin_goats(holes, moves.near[n], goats[n], choices[n], queues[n], ends[n])
        kernels.begin_tigers(holes, moves.of(n), goats, later, ranks, tigers[n], due[n])

    pool.run(begin, range(_COUNT))
    state = (*moves, holes, ranks, tigers, goats, later, choices, queues, ends, due)
    for byte in range(1, BYTE_VALUES - 1):
        queued = int((ends[:, byte] - ends[:, max(byte - 2, 0)]).sum())
        if not queued and not due[:, byte:].any():
            return tigers, goats
        parts = pool.size * (16 if byte < 12 else 4)
        shares = np.array_split(np.arange(_COUNT, dtype=np.int64), parts)
        pool.run(lambda share, byte=byte: kernels.run_round(byte, share, *state), shares)  # type: ignore[misc]
    raise AssertionError("a win is too long for one byte")


def solve_sliding(rules: Rules, pool: ThreadPool) -> Iterator[tuple[int, Bytes, Bytes]]:
    """Yield each count of captures with its tigers-to-move and goats-to-move bytes."""
    goats = _after_last_capture(rules, pool)
    for captured in reversed(range(rules.captures)):
        tigers, goats = _solve(captured, goats, pool)
        size = sliding_size(captured)
        yield captured, tigers[:, :size], goats[:, :size]
