"""The two solves, each from the sliding phase to its file: the values, and then the counts."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np

from bagh.rules import Rules
from bagh.solver import counting
from bagh.solver.placement import Fact, solve_placement, sweeps, value_facts
from bagh.solver.placement_kernels import GOATS_OF_WORD, bits_set, with_goats
from bagh.solver.progress import Meter
from bagh.solver.sliding import solve_sliding
from bagh.solver.spool import Spool
from bagh.solver.threads import ThreadPool
from bagh.tables import catalogue
from bagh.tables.arrays import CLASS_SIZES, Bytes, Ints
from bagh.tables.blocks import BLOCK_BYTES
from bagh.tables.file import TableFile
from bagh.tables.index import BITS, CLASSES, sliding_size
from bagh.tables.writer import TableWriter

_COUNT = len(CLASSES)
#: The measured shares of the time, which are much the same in both solves.
_SLIDING, _PLACEMENT, _PACKING = 0.12, 0.64, 0.24


class Job(NamedTuple):
    """What a solve works with."""

    rules: Rules
    pool: ThreadPool
    meter: Meter
    compress_scratch: bool


def _cost(facts: Sequence[Fact], sweep: int) -> int:
    """How many groups of 2^10 goat sets a sweep has to visit in each bitmap."""
    solved = [goats for fact in facts for goats in fact.goats_on_board(sweep)]
    wanted = range(max(min(solved) - 10, 0), max(solved) + 1) if solved else ()
    return sum(comb(BITS - 10, goats) for goats in wanted)


def _place_and_pack(
    job: Job,
    facts: Sequence[Fact],
    blocks: Callable[[int, Ints], Iterable[Any]],
    open_writer: Callable[[], TableWriter],
    summary: Callable[[], dict[str, Any]],
) -> None:
    """Solve placement, and write the file from blocks(class, its planes)."""
    costs = {sweep: _cost(facts, sweep) for sweep in sweeps(facts)}
    share = _PLACEMENT / sum(costs.values()) / _COUNT

    def keep(sweep: int, number: int, bitmap: Ints) -> None:
        spool.put(sweep, number, bitmap)
        job.meter.add(share * costs[sweep])

    def pack(number: int) -> None:
        writer.add(number, blocks(number, spool.planes(number)))
        job.meter.add(_PACKING / _COUNT)

    with Spool(catalogue.folder(), facts, job.compress_scratch) as spool:
        job.meter.begin("placement")
        solve_placement(facts, job.pool, keep)
        job.meter.begin("packing")
        with open_writer() as writer:
            job.pool.run(pack, range(_COUNT))
            writer.finish(summary())


def build_values(job: Job) -> None:
    """Solve the game, and write the file of values."""
    rules, limit = job.rules, job.rules.captures
    job.meter.begin("sliding")
    sliding: list[Bytes] = []
    for captured, tigers, _ in solve_sliding(rules, job.pool):
        sliding.insert(0, tigers)
        job.meter.add(_SLIDING * sliding_size(captured) / sum(map(sliding_size, range(limit))))
    wins = np.zeros((_COUNT, 2, limit, 2), np.int64)
    placing = np.array([with_goats(range(20 - lost))[GOATS_OF_WORD] for lost in range(limit)])

    def blocks(number: int, planes: Ints) -> Iterator[Any]:
        planes[limit:] ^= placing  # From "the goats do not win" to their wins.
        wins[number, 0] = bits_set(planes).reshape(2, -1).T
        for captured, rows in enumerate(sliding):
            row = rows[number]
            goats_win = np.count_nonzero(row & 1)
            wins[number, 1, captured] = np.count_nonzero(row) - goats_win, goats_win
            for plane in planes[captured::limit]:
                yield from plane.astype("<i8", copy=False).reshape(-1, BLOCK_BYTES // 8)
            yield row

    def summary() -> dict[str, Any]:
        return _summary(np.tensordot(CLASS_SIZES, wins, 1))

    _place_and_pack(job, value_facts(rules, sliding), blocks, lambda: TableWriter(rules), summary)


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


def build_counts(job: Job) -> None:
    """Solve the counts from the file of values, and write theirs."""
    job.meter.begin("sliding")
    with contextlib.closing(TableFile(job.rules)) as values:
        facts = counting.count_facts(values, job.pool, lambda done: job.meter.add(_SLIDING * done))

    def open_writer() -> TableWriter:
        return TableWriter(job.rules, "counts")

    if facts:
        _place_and_pack(job, facts, lambda *done: counting.blocks(facts, *done), open_writer, dict)
    else:  # The first capture wins, so every count is 0.
        with open_writer() as writer:
            writer.finish({})
