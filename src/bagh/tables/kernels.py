"""Where a position lies in the blocks, for kernels: the twin of `index` and of `lookup`."""

import functools

import numpy as np

from bagh.compiled import board
from bagh.compiled.jit import inlined, lowest_bit
from bagh.rules.geometry import SYMMETRIES
from bagh.tables.arrays import BIT_OF, CLASS_OF, SYMMETRY_OF, Bytes, Ints
from bagh.tables.blocks import BLOCK_BITS, BLOCK_BYTES
from bagh.tables.index import FULL

#: The column of `frames` that holds the class. Those before it hold each point's bit, as a mask.
CLASS = 25


@functools.cache
def frames() -> Ints:
    """`index.frame` of every arrangement of the tigers, a row for each."""
    bits = np.take_along_axis(BIT_OF[CLASS_OF], np.array(SYMMETRIES)[SYMMETRY_OF], axis=1)
    return np.column_stack([1 << bits, CLASS_OF]).astype(np.int64)


@inlined
def frame_of(key: int) -> int:
    """The row of `frames` for a position."""
    return board.rank(board.tigers(key))


@inlined
def framed(points: int, frames: Ints, row: int) -> int:
    """A set of points as bits of an index."""
    bits = 0
    while points:
        bits |= frames[row, lowest_bit(points)]
        points &= points - 1
    return bits


@inlined
def placement_part(holes: int) -> int:
    """Which block of a placement bitmap holds the position with these framed empty points."""
    return (holes ^ FULL) >> BLOCK_BITS


@inlined
def placement_fact(data: Bytes, start: int, holes: int) -> int:
    """That position's bit, from the block that lies at `start` in `data`."""
    bits = holes ^ FULL
    return int(data[start + (bits >> 3 & BLOCK_BYTES - 1)] >> (bits & 7) & 1)
