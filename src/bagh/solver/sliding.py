"""Solve the sliding phase backwards from the finished positions, most captures first."""

from collections.abc import Callable, Iterator, Sequence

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
_WIN_IN_ONE = 2


def _rows(captured: int) -> Bytes:
    """A byte for each position, in rows of whole words."""
    return np.zeros((_COUNT, -(-sliding_size(captured) // 8) * 8), np.uint8)


def _after_last_capture(captured: int, wins: Callable[[int], Bytes], pool: ThreadPool) -> Bytes:
    """The goats-to-move positions after the last capture: lost, unless a step leads to a win.

    wins(class) is a row of tigers-to-move bytes that holds only the goats' wins.
    """
    goats = _rows(captured)
    holes, ranks, near = hole_sets(captured), rank_table(captured), links().near

    def step_back(number: int) -> None:
        found = wins(number)
        tigers = np.zeros(goats.shape[1], np.uint8)
        tigers[: len(found)] = found
        rows = tigers, goats[number], tigers, np.empty(len(tigers), np.uint16)
        for byte in np.unique(found[found > 0]).tolist():
            kernels.undo_goat_steps(byte, holes, near[number], ranks, rows, 0)
        np.maximum(goats[number], 1, out=goats[number])

    pool.run(step_back, range(_COUNT))
    return goats


def _reprieves(rules: Rules) -> Callable[[int], Bytes]:
    """The `wins` of `_after_last_capture` for the real game."""
    if not rules.reprieve:
        return lambda _: np.zeros(0, np.uint8)
    book = reprieved()
    chosen = np.flatnonzero((book.in_hand == 0) & (book.captured == 5))
    ranks = hole_sets(5).searchsorted(book.bits[chosen] ^ FULL)
    starts = book.number[chosen].searchsorted(np.arange(_COUNT + 1))

    def wins(number: int) -> Bytes:
        row, span = np.zeros(sliding_size(5), np.uint8), slice(*starts[number : number + 2])
        row[ranks[span]] = book.plies[chosen[span]] + 1
        return row

    return wins


def _solve(
    captured: int, later: Bytes, pool: ThreadPool, won: Bytes | None = None
) -> tuple[Bytes, Bytes]:
    """The bytes with each side to move. `later` has the goats to move after one more capture."""
    moves, holes = links(), hole_sets(captured)
    ranks = np.stack([rank_table(captured), rank_table(captured + 1)])
    tigers, goats, choices = _rows(captured), _rows(captured), _rows(captured)
    queues = np.empty(tigers.shape, np.uint16)
    ends = np.zeros((_COUNT, BYTE_VALUES), np.int64)
    due = np.zeros((_COUNT, BYTE_VALUES), np.uint8)

    def begin(n: int) -> None:
        kernels.begin_goats(holes, moves.near[n], goats[n], choices[n], queues[n], ends[n])
        kernels.begin_tigers(holes, moves.of(n), goats, later, ranks, tigers[n], due[n])
        if won is not None:
            tigers[n, np.flatnonzero(won[n])] = _WIN_IN_ONE
            due[n, _WIN_IN_ONE] = 1

    pool.run(begin, range(_COUNT))
    state = (*moves, holes, ranks, tigers, goats, later, choices, queues, ends, due)
    numbers = np.arange(_COUNT, dtype=np.int64)
    fine, coarse = (np.array_split(numbers, pool.size * parts) for parts in (16, 2))
    for byte in range(1, BYTE_VALUES - 1):
        queued = int((ends[:, byte] - ends[:, max(byte - 2, 0)]).sum())
        if not queued and not due[:, byte:].any():
            return tigers, goats
        shares = fine if captured > 2 and byte < 12 else coarse  # Those rounds have most work.
        pool.run(lambda share, byte=byte: kernels.run_round(byte, share, *state), shares)  # type: ignore[misc]
    raise AssertionError("a win is too long for one byte")


def solve_sliding(rules: Rules, pool: ThreadPool) -> Iterator[tuple[int, Bytes, Bytes]]:
    """Yield each count of captures with its tigers-to-move and goats-to-move bytes."""
    goats = _after_last_capture(rules.captures, _reprieves(rules), pool)
    for captured in reversed(range(rules.captures)):
        tigers, goats = _solve(captured, goats, pool)
        size = sliding_size(captured)
        yield captured, tigers[:, :size], goats[:, :size]


def solve_count(values: Bytes, more: Sequence[Bytes], pool: ThreadPool) -> list[Bytes]:
    """Solve the game that the tigers win by capture number `len(more)`, unless the goats then win.

    `values` has the real game's bytes after that capture. more[captured] marks the positions in
    which the tigers can force more. Those count as won at once, so the goats gain no time by
    going there. All rows have the tigers to move, and so have the bytes that are returned.
    """
    goats = _after_last_capture(len(more), lambda number: values[number] & 1, pool)
    found: list[Bytes] = []
    for captured in reversed(range(len(more))):
        tigers, goats = _solve(captured, goats, pool, more[captured])
        found.insert(0, tigers[:, : sliding_size(captured)])
    return found
