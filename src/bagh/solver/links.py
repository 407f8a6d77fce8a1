"""The tigers' moves as links between classes.

A move takes a position of one class to a position of another, and on the way it permutes the
bits of the index. The bit of the point that the tiger reaches becomes that of the point it left.
"""

import functools
from typing import NamedTuple

import numpy as np

from bagh.rules.geometry import JUMPS, NEIGHBOURS, SYMMETRIES, points_of
from bagh.tables import arrays, index
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS, CLASSES

# Columns of a link, after the 21 that say where each bit goes.
#: The class that the move leads to.
NEXT = 21
#: The bit of the point that the tiger moves to, which must be empty.
LANDING = 22
#: The bit of the goat that it jumps, or -1 for a step.
VICTIM = 23


class Links(NamedTuple):
    """All links, one a row, with those of class c in rows starts[c] to starts[c + 1]."""

    rows: Ints
    starts: Ints
    #: near[class, bit]: the neighbours of that bit's point, as bits.
    near: Ints

    def of(self, number: int) -> Ints:
        """The links of one class."""
        return self.rows[self.starts[number] : self.starts[number + 1]]


@functools.cache
def links() -> Links:
    """Work out every link."""
    moves = [
        (number, origin, over, target)
        for number, tigers in enumerate(CLASSES)
        for origin in points_of(tigers)
        for over, target in (*JUMPS[origin], *((25, to) for to in NEIGHBOURS[origin]))
        if not tigers & (1 << over | 1 << target)
    ]
    number, origin, over, target = np.array(moves, np.int64).T
    at = arrays.ARRANGEMENTS.searchsorted(np.array(CLASSES)[number] ^ 1 << origin ^ 1 << target)
    following = arrays.CLASS_OF[at]
    points = arrays.POINT_AT[number, :BITS]
    points = np.where(points == target[:, None], origin[:, None], points)
    images = np.array(SYMMETRIES)[arrays.SYMMETRY_OF[at][:, None], points]
    victim = np.where(over == 25, -1, arrays.BIT_OF[number, over % 25])
    columns = [arrays.BIT_OF[following[:, None], images], following, arrays.BIT_OF[number, target]]
    near = np.stack([(1 << arrays.BIT_OF[:, list(n)]).sum(axis=1) for n in NEIGHBOURS], axis=1)
    return Links(
        np.ascontiguousarray(np.column_stack([*columns, victim]), np.int64),
        number.searchsorted(np.arange(len(CLASSES) + 1)).astype(np.int64),
        np.take_along_axis(near, arrays.POINT_AT, axis=1).astype(np.int64) & index.FULL,
    )
