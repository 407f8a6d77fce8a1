"""Carry the bounds of the sliding phase back through placement, to the start."""

from collections.abc import Callable

import numpy as np

from bagh.rules import TRADITIONAL
from bagh.solver import resources
from bagh.solver.placement import TIGERS_WIN, first_moves_won
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds.arrays import known_plies
from bagh.tables.index import CLASSES

#: The ply on which the last goat is placed.
LAST_PLACEMENT = 39
#: A sliding byte that says that the tigers win.
_WON = np.uint8(TIGERS_WIN.argmax())


def start_is_won_within(
    source: BlockSource, plies: int, report: Callable[[Progress], None] = lambda _: None
) -> bool:
    """Whether the bounds prove that the tigers win a traditional game within so many plies.

    They must force a position whose bound fits what is left after placement, or win sooner. This
    is a solve of its own, which stores nothing. `plies` must be at least 40.
    """
    resources.check_memory()
    sliding = []
    for captured in range(TRADITIONAL.captures):
        known = np.stack([known_plies(source, n, captured) for n in range(len(CLASSES))])
        sliding.append(_WON * ((known > 0) & (known <= plies - LAST_PLACEMENT)))
    meter = Meter(report)
    meter.begin("placement")
    with ThreadPool(cores(), meter.report) as pool:
        return all(first_moves_won(TRADITIONAL, sliding, pool, meter.add).values())
