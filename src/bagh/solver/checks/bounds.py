"""Prove every stored bound again from smaller ones."""

from collections import Counter

import numpy as np

from bagh.solver.bounds.on_the_board import StoredLengths
from bagh.solver.checks.stored import BOUNDS, Findings, Stored
from bagh.solver.threads import ThreadPool
from bagh.tables.index import CLASSES


def check_bounds(stored: Stored, captured: int, pool: ThreadPool) -> Findings:
    """Check every bound with so many captures. The tables must be the traditional ones."""
    lengths = StoredLengths(stored.values, captured, pool)
    checked, wrong = np.zeros(len(CLASSES), np.int64), []

    def prove(number: int) -> None:
        _, sieges, bounds = lengths.bounded(number, captured)
        checked[number] = len(sieges)
        wrong.extend(sieges[~lengths.proved(sieges, bounds)][:1].tolist())

    pool.run(prove, range(len(CLASSES)))
    return Findings(Counter({BOUNDS: int(checked.sum())}), sorted(wrong))
