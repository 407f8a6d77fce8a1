"""Bound the sliding sieges of the traditional rules, for `bagh.tables.bounds` to ship.

The limit rises by a turn at a time, and each siege gets the first limit within which it has a
proof. Like the tables' wins, it then ends the lines of longer proofs.
"""

import functools
from collections.abc import Callable

import numpy as np

from bagh.solver.bounds.graph import BLOCKS, CAPTURES, Graph
from bagh.solver.bounds.search import UNKNOWN, prove_all
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import Bytes
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds import file

#: The most plies that fit the file's byte. Hardly any siege is still proved that late.
LONGEST = UNKNOWN - 2
_JOBS = 256


def solve_bounds(
    graph: Graph,
    pool: ThreadPool,
    longest: int = LONGEST,
    report: Callable[[int, float], None] = lambda *_: None,
) -> Bytes:
    """Each siege's bound, or 0. `report` is told each limit, and the share of sieges within it."""
    bounds = np.full(len(graph.keys), UNKNOWN, np.uint8)
    waiting = np.flatnonzero(graph.smallest == np.arange(len(bounds))).astype(np.int32)
    total = len(waiting)
    prove = functools.partial(
        prove_all, keys=graph.keys, starts=graph.starts, moves=graph.moves, bounds=bounds
    )
    for limit in range(1, longest + 1, 2):
        pool.run(functools.partial(prove, limit=limit), np.array_split(waiting, _JOBS))
        waiting = waiting[bounds[waiting] == UNKNOWN]
        report(limit, 1 - len(waiting) / total)
    bounds[bounds == UNKNOWN] = 0
    return bounds[graph.smallest]


def encode(source: BlockSource, bounds: Bytes) -> bytes:
    """The file that holds each siege's bound."""
    sizes = [np.count_nonzero(arrays.sliding(source, *block) == 0) for block in BLOCKS]
    rows = [row.tobytes() for row in np.split(bounds, np.cumsum(sizes)[:-1])]
    return file.encode(rows[first : first + CAPTURES] for first in range(0, len(rows), CAPTURES))
