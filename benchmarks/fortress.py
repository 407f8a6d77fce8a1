"""How much room the goats can force by the end of placement. See docs/siege.md.

Placement is solved again, with the room map in place of the sliding phase's values.
"""

import contextlib
from collections.abc import Iterator
from math import exp

import numpy as np

from bagh import TRADITIONAL, Move
from bagh.players.siege.room import LEVELS, SIEGE, STEP, sliding_with_room
from bagh.solver.placement import first_moves_won
from bagh.solver.threads import ThreadPool, cores
from bagh.tables.file import TableFile
from bagh.tables.index import CLASSES
from benchmarks.common import Row

#: Sliding bytes that stand for a win.
_GOATS_WIN, _TIGERS_WIN = 1, 2


def _openings(level: int) -> list[Move]:
    """The first moves after which the goats can force a win, or a siege of at least this level."""
    byte = np.arange(256)
    enough = np.where(byte < SIEGE, byte & 1, byte >= SIEGE + level)
    verdict = np.where(enough, _GOATS_WIN, _TIGERS_WIN).astype(np.uint8)
    with contextlib.closing(TableFile(TRADITIONAL)) as file:
        rows = [
            verdict[np.stack([sliding_with_room(file, n, lost) for n in range(len(CLASSES))])]
            for lost in range(TRADITIONAL.captures)
        ]
    with ThreadPool(cores()) as pool:
        return [move for move, won in first_moves_won(TRADITIONAL, rows, pool).items() if not won]


def measure() -> Iterator[Row]:
    """One solve for each level, until the goats can force no more."""
    for level in range(LEVELS):
        moves = _openings(level)
        yield Row(
            f"first moves that force a room of {exp(level * STEP):.1f} safe moves a turn",
            " ".join(map(str, moves)) or "none",
        )
        if not moves:
            return


if __name__ == "__main__":
    for row in measure():
        print(row.what, row.measured, sep=": ", flush=True)
