"""Carry the bounds of the sliding phase back through placement, to the start."""

from collections.abc import Callable

import numpy as np

from bagh.rules import TRADITIONAL
from bagh.solver import resources
from bagh.solver.bounds.on_the_board import StoredLengths
from bagh.solver.placement import TIGERS_WIN, first_moves_won
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables.arrays import Bytes
from bagh.tables.blocks import BlockSource

#: The ply on which the last goat is placed.
LAST_PLACEMENT = 39
#: A sliding byte that says that the tigers win.
_WON = np.uint8(TIGERS_WIN.argmax())
#: The bounds that are searched again, by captures. The longest defences pass through these.
_SHORTENED = {
    3: range(57, 102, 2),
    2: range(45, 102, 2),
    1: range(45, 122, 2),
    0: range(45, 122, 2),
}


def sliding_lengths(source: BlockSource) -> list[Bytes]:
    """For each count of captures: the plies within which sliding tigers are proved to win, or 0."""
    resources.check_memory()
    with ThreadPool(cores()) as pool:
        lengths = StoredLengths(source, 0, pool)
        for captured, bounds in _SHORTENED.items():
            lengths.shorten(captured, bounds, pool)
    return [lengths.plies(captured).astype(np.uint8) for captured in range(TRADITIONAL.captures)]


def start_is_won_within(
    lengths: list[Bytes], plies: int, report: Callable[[Progress], None] = lambda _: None
) -> bool:
    """Whether `sliding_lengths` prove that the tigers win a traditional game within so many plies.

    They must force a position whose length fits what is left after placement, or win sooner. This
    is a solve of its own, which stores nothing. `plies` must be at least 40.
    """
    sliding = [_WON * ((known > 0) & (known <= plies - LAST_PLACEMENT)) for known in lengths]
    meter = Meter(report)
    meter.begin("placement")
    with ThreadPool(cores(), meter.report) as pool:
        return all(first_moves_won(TRADITIONAL, sliding, pool, meter.add).values())
