"""Build the tables of one rule set, from start to finish."""

import contextlib
from collections.abc import Callable, Iterator
from math import comb
from typing import Any

import numpy as np

from bagh.errors import DamagedTablesError, MissingTablesError, TablesError
from bagh.rules import Rules
from bagh.solver import resources
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables import catalogue
from bagh.tables.arrays import CLASS_SIZES, Ints
from bagh.tables.blocks import BLOCK_BYTES
from bagh.tables.file import TableFile
from bagh.tables.index import BITS, CLASSES, sliding_size
from bagh.tables.writer import TableWriter

_COUNT = len(CLASSES)
#: The measured shares of the time.
_SLIDING, _PLACEMENT, _PACKING = 0.11, 0.70, 0.19
#: Early layers have few goat sets, so they cost less.
_LAYER_COSTS = [min(1.0, 0.05 + (placed / 7) ** 1.5) for placed in range(20)]


def _is_whole(rules: Rules) -> bool:
    try:
        with contextlib.closing(TableFile(rules)) as file:
            file.check()
    except (MissingTablesError, DamagedTablesError):
        return False
    return True


def solve(
    rules: Rules,
    report: Callable[[Progress], None] = lambda _: None,
    *,
    force: bool = False,
    threads: int | None = None,
) -> bool:
    """Build the tables unless they are there and whole. Returns whether it built them."""
    path = catalogue.path(rules)
    if not force and _is_whole(rules):
        return False
    try:
        with resources.locked(lambda: report(Progress("waiting"))):
            if not force and _is_whole(rules):
                return False
            resources.check_memory()
            meter = Meter(report)
            with ThreadPool(threads or cores(), meter.report) as pool:
                _build(rules, pool, meter, resources.disk_is_tight(rules))
    except OSError as error:
        cause = f"cannot write {path}: {error.strerror or error}. No tables were changed"
        raise TablesError(cause, "tables-io") from None
    except MemoryError:
        raise TablesError("the memory ran out. No tables were changed", "no-memory") from None
    return True


def _build(rules: Rules, pool: ThreadPool, meter: Meter, compress_scratch: bool) -> None:
    meter.report()
    # Imported here, so that finding the tables already built does not load Numba.
    from bagh.solver.placement import solve_placement
    from bagh.solver.sliding import solve_sliding
    from bagh.solver.spool import Spool

    meter.stage = "sliding"
    sliding: list[Any] = []
    sizes = [sliding_size(captured) for captured in range(rules.captures)]
    for captured, tigers, _ in solve_sliding(rules, pool):
        sliding.insert(0, tigers)
        meter.add(_SLIDING * sizes[captured] / sum(sizes))
    wins = np.zeros((_COUNT, 2, rules.captures, 2), np.int64)

    def keep(placed: int, number: int, bitmap: Ints) -> None:
        spool.put(placed, number, bitmap)
        meter.add(_PLACEMENT * _LAYER_COSTS[placed] / sum(_LAYER_COSTS) / _COUNT)

    def blocks(number: int) -> Iterator[Any]:
        planes, wins[number, 0] = spool.planes(number)
        for captured, rows in enumerate(sliding):
            row = rows[number]
            goats_win = np.count_nonzero(row & 1)
            wins[number, 1, captured] = np.count_nonzero(row) - goats_win, goats_win
            yield from planes[captured].astype("<i8", copy=False).reshape(-1, BLOCK_BYTES // 8)
            yield row
        meter.add(_PACKING / _COUNT)

    with Spool(catalogue.folder(), rules.captures, compress_scratch) as spool:
        meter.stage = "placement"
        solve_placement(rules, sliding, pool, keep)
        meter.stage = "packing"
        with TableWriter(rules) as writer:
            pool.run(lambda number: writer.add(number, blocks(number)), range(_COUNT))
            writer.finish(_summary(np.tensordot(CLASS_SIZES, wins, 1)))


def _summary(wins: Ints) -> dict[str, Any]:
    """Tigers-to-move positions, mirror images included, by phase and captures."""
    summary: dict[str, Any] = {"placement": [], "sliding": []}
    for captured in range(wins.shape[1]):
        sizes = sum(comb(BITS, goats) for goats in range(20 - captured)), sliding_size(captured)
        for rows, size, (tigers, goats) in zip(
            summary.values(), sizes, wins[:, captured], strict=True
        ):
            positions = size * int(CLASS_SIZES.sum())
            rows.append({"positions": positions, "tigers": int(tigers), "goats": int(goats)})
    return summary
