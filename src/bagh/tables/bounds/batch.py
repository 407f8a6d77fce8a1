"""Look up many bounds at once: the twin of `lookup.within`."""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.jit import kernel
from bagh.rules import TRADITIONAL
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.batch import by_class
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds.arrays import known_plies
from bagh.tables.bounds.lookup import NEVER, in_reach
from bagh.tables.kernels import frame_of, framed, frames


@kernel
def _look_up(sieges: Ints, rules: int, frames: Ints, known: Bytes) -> Ints:
    """The bounds of sieges of one class and one number of captures, or -1, from `known_plies`."""
    later, found = np.empty(board.MAX_MOVES, np.int64), np.empty_like(sieges)
    for n, key in enumerate(sieges):
        row, ahead, longest = frame_of(key), 1 - board.turn_number(key), 0
        later[0] = key
        for after in later[: legal.successors(key, rules, later) if ahead else 1]:
            plies = int(known[board.rank(framed(board.empty(after), frames, row))])
            longest = max(longest, plies if plies else NEVER)
        found[n] = -1 if longest == NEVER else longest + ahead
    return found


def within_many(source: BlockSource, keys: Ints, values: NDArray[np.int8]) -> NDArray[np.int16]:
    """The bound of each sound key, or -1. The `values` are those of `probe_many`."""
    flat, bounds = keys.ravel(), np.full(keys.size, -1, np.int16)
    if source.rules == TRADITIONAL:
        wanted = (values.ravel() == 0) & in_reach(flat)  # type: ignore[arg-type]
        for number, lost, places in by_class(flat, wanted):
            known = known_plies(source, number, lost)
            bounds[places] = _look_up(flat[places], legal.packed(TRADITIONAL), frames(), known)
    return bounds.reshape(keys.shape)
