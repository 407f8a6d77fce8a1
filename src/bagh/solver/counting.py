"""Solve the counts: the game again, with each lower number of captures to win."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from bagh.solver.placement import TIGERS_WIN, Fact, SparseBitmap, sparse, stacked
from bagh.solver.sliding import solve_count
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.blocks import GOATS_WIN, PLANE_BLOCKS, BlockSource, first_block
from bagh.tables.counts import SLIDING
from bagh.tables.index import CLASSES, FULL, sliding_size

_COUNT = len(CLASSES)


def _goats_wins(
    values: BlockSource, rows: Bytes, captured: int, pool: ThreadPool
) -> list[SparseBitmap]:
    """For each class, the goats' wins of both phases, given its row of sliding bytes."""
    found: dict[int, SparseBitmap] = {}

    def read(number: int) -> None:
        first = first_block(values.rules, number, captured) + GOATS_WIN
        plane = b"".join(map(values.block, range(first, first + PLANE_BLOCKS)))
        words = np.frombuffer(plane, "<i8").astype(np.int64)
        bits = arrays.hole_sets(captured)[np.flatnonzero(rows[number] & 1)] ^ FULL
        np.bitwise_or.at(words, bits >> 6, 1 << (bits & 63))
        found[number] = sparse(number, words)

    pool.run(read, range(_COUNT))
    return [found[number] for number in range(_COUNT)]


def count_facts(
    values: BlockSource, pool: ThreadPool, advance: Callable[[float], None]
) -> list[Fact]:
    """The facts "the tigers force k captures", from k = 1 up, solved for the sliding phase.

    `advance` is told each share of the work that is done.
    """
    limit = values.rules.captures
    sliding = [
        np.stack([arrays.sliding(values, number, captured) for number in range(_COUNT)])
        for captured in range(limit)
    ]
    facts: list[Fact] = []
    more = sliding
    for count in reversed(range(1, limit)):
        more = solve_count(sliding[count], [TIGERS_WIN[rows] for rows in more[:count]], pool)
        exceptions = _goats_wins(values, sliding[count], count, pool)
        facts.insert(0, Fact(more, TIGERS_WIN, exceptions))
        advance(count / sum(range(limit)))
    return stacked(facts)


def blocks(facts: Sequence[Fact], number: int, planes: Ints) -> Iterator[Any]:
    """The blocks of one class, from its planes by fact and then by captures."""
    for captured in range(len(facts)):
        further = range(captured + 1, len(facts) + 1)
        bitmaps = planes[[sum(range(count)) + captured for count in further]].astype(
            "<i8", copy=False
        )
        parts = bitmaps.reshape(len(further), SLIDING, -1).transpose(1, 0, 2)
        yield from np.ascontiguousarray(parts).reshape(SLIDING, -1)
        row = np.zeros((2, sliding_size(captured)), np.uint8)
        row[0] = captured
        for count in further:
            found = facts[count - 1].sliding[captured][number]
            forced = TIGERS_WIN[found].view(bool)
            row[0, forced], row[1, forced] = count, found[forced] - 1
        yield row.ravel()
