"""Kernels for the placement phase, on bitmaps of all 2^21 goat sets of a class.

A bitmap has two *lanes*, which the kernels treat alike. The low 6 bits of an index pick a bit of
a word. Its high 15 bits pick a *cell*: the two lanes' words, side by side. Only a few numbers of
goats matter at a time, so cells with other numbers are skipped and hold rubbish.
"""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.jit import inlined, kernel, popcount
from bagh.compiled.vectors import load2, load4, store
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.index import FULL

CELLS = 1 << 15
WORDS = 2 * CELLS
#: How many goats each cell's own number stands for.
GOATS_IN_CELL = np.bitwise_count(np.arange(CELLS)).astype(np.int64)
#: CLEAR[j]: the bits of a word whose place has bit j clear.
CLEAR = np.array([sum(1 << n for n in range(64) if not n >> j & 1) for j in range(6)], np.int64)
#: EXACTLY[n & 63]: the bits of a word whose place has n bits set. A negative n gives none.
EXACTLY = np.array(
    [sum(1 << place for place in range(64) if place.bit_count() == n) for n in range(64)], np.uint64
).view(np.int64)


def with_goats(numbers: range | list[int]) -> Ints:
    """For a cell of 0 to 15 goats, the bits of its word that make one of these totals."""
    inside = np.array(numbers, np.int64)[:, None] - np.arange(16)
    masks: Ints = np.bitwise_or.reduce(EXACTLY[inside & 63])
    return masks


@inlined
def _place_inside(tigers: Ints, at: int) -> Ints:
    """For two cells: AND over the placements on the six points that lie inside a word."""
    words = load4(tigers, at)
    result: Ints = (words >> 1) | ~CLEAR[0]
    for slot in range(1, 6):
        result = result & ((words >> (1 << slot)) | ~CLEAR[slot])
    return result


@kernel
def goats_place(tigers: Ints, out: Ints, least: int, most: int) -> None:
    """Goats to move, with `least` to `most` on the board: AND over the empty points."""
    for group in range(WORDS // 16):
        goats, at = popcount(group), 16 * group
        if goats > most or goats + 9 < least:
            continue
        d = _place_inside(tigers, at + 12)
        c = _place_inside(tigers, at + 8) & load4(tigers, at + 12)
        b = _place_inside(tigers, at + 4) & load4(tigers, at + 12)
        a = _place_inside(tigers, at) & load4(tigers, at + 4) & load4(tigers, at + 8)
        empty = ~at & (WORDS - 16)
        while empty:
            other = at | empty & -empty
            empty &= empty - 1
            a, b = a & load4(tigers, other), b & load4(tigers, other + 4)
            c, d = c & load4(tigers, other + 8), d & load4(tigers, other + 12)
        store(out, at, a)
        store(out, at + 4, b)
        store(out, at + 8, c)
        store(out, at + 12, d)
        for cell in range(at, at + 16, 4):
            store(out, cell, load2(out, cell) & load2(tigers, cell + 2))


@kernel
def from_sliding(holes: Ints, row: Bytes, holds: Bytes, lane: int, out: Ints) -> None:
    """Enter a row of sliding bytes in a lane: a position's bit becomes holds[byte]."""
    for rank in range(len(holes)):
        bits = holes[rank] ^ FULL
        at, place = 2 * (bits >> 6) + lane, bits & 63
        out[at] = out[at] & ~(1 << place) | int(holds[row[rank]]) << place


@kernel
def clear(cells: NDArray[np.uint16], words: Ints, goats: int, lane: int, out: Ints) -> None:
    """Clear in a lane those bits of some words that stand for so many goats on the board."""
    for n in range(len(cells)):
        cell = int(cells[n])
        out[2 * cell + lane] &= ~(words[n] & EXACTLY[goats - popcount(cell) & 63])
