"""How many captures the tigers can force before the sliding phase."""

from collections.abc import Callable

import numpy as np

from bagh.errors import InputError
from bagh.rules import Move, Rules
from bagh.solver import resources
from bagh.solver.links import LANDING, VICTIM, links
from bagh.solver.placement import first_moves_won
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables import arrays, index
from bagh.tables.arrays import Bytes
from bagh.tables.catalogue import MAX_CAPTURES
from bagh.tables.index import CLASSES

_WON = 2


def _last_replies(count: int) -> list[Bytes]:
    """Stand in for the sliding phase: the tigers win only by making the last capture at once."""
    rows = [np.zeros((len(CLASSES), index.sliding_size(c)), np.uint8) for c in range(count)]
    holes = arrays.hole_sets(count - 1)
    for number in range(len(CLASSES)):
        for landing, victim in links().of(number)[:, [LANDING, VICTIM]].tolist():
            if victim >= 0:
                rows[-1][number, holes & (1 << landing | 1 << victim) == 1 << landing] = _WON
    return rows


def can_force(count: int, report: Callable[[Progress], None] = lambda _: None) -> dict[Move, bool]:
    """For each first move: whether the tigers can force `count` captures during placement.

    Their reply to the 20th goat counts. This is a solve of its own, which stores nothing.
    """
    if not 1 <= count <= MAX_CAPTURES:
        raise InputError(f"the count of captures must be from 1 to {MAX_CAPTURES}, not {count}")
    resources.check_memory()
    meter = Meter(report)
    meter.begin("placement")
    with ThreadPool(cores(), meter.report) as pool:
        return first_moves_won(Rules(count, reprieve=False), _last_replies(count), pool, meter.add)
