"""Kernels for the placement phase, on bitmaps of all 2^21 goat sets of a class.

A bitmap holds two facts, "the tigers win" and "the goats don't win". The low 6 bits of an index
pick a bit of a word. Its high 15 bits pick a cell: the two facts' words, side by side. In a layer
only a few goat counts can occur, so cells with other counts are skipped and hold rubbish.
"""

import numpy as np

from bagh.compiled.jit import inlined, kernel, lowest_bit, popcount
from bagh.compiled.vectors import load2, load4, store
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.index import FULL

WORDS = 1 << 16
#: CLEAR[j]: the bits of a word whose place has bit j clear.
CLEAR = np.array([sum(1 << n for n in range(64) if not n >> j & 1) for j in range(6)], np.int64)
#: FEWER[n]: the bits of a word whose place has fewer than n bits set.
FEWER = np.array(
    [sum(1 << place for place in range(64) if place.bit_count() < n) for n in range(8)], np.uint64
).view(np.int64)


@inlined
def fewer(count: int) -> int:
    """The bits of a word whose place has fewer than `count` bits set."""
    return int(FEWER[min(max(count, 0), 7)])


@inlined
def _place_inside(tigers: Ints, at: int) -> Ints:
    """For two cells: AND over the placements on the six points that lie inside a word."""
    words = load4(tigers, at)
    result: Ints = (words >> 1) | ~CLEAR[0]
    for slot in range(1, 6):
        result = result & ((words >> (1 << slot)) | ~CLEAR[slot])
    return result


@kernel
def goats_place(tigers: Ints, out: Ints, least: int, most: int, reprieved: Ints) -> None:
    """Goats to move, with `least` to `most` on the board: AND over the empty points.

    With one goat fewer than `least` the tigers have won, unless a placement leads to one of the
    `reprieved` indexes.
    """
    for group in range(WORDS // 16):
        goats, at = popcount(group), 16 * group
        if goats > most or goats + 9 < least - 1:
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
        for pair in range(4):
            cell, missing = at + 4 * pair, least - goats - popcount(pair)
            store(out, cell, (load2(out, cell) & load2(tigers, cell + 2)) | fewer(missing))
            store(out, cell + 2, load2(out, cell + 2) | fewer(missing - 1))
    for n in range(len(reprieved)):
        rest = reprieved[n]
        while rest:
            before = reprieved[n] ^ 1 << lowest_bit(rest)
            rest &= rest - 1
            store(out, 2 * (before >> 6), load2(out, 2 * (before >> 6)) & ~(1 << (before & 63)))


@kernel
def from_sliding(holes: Ints, row: Bytes, out: Ints) -> None:
    """Enter a row of tigers-to-move sliding bytes in a bitmap that began as zeros."""
    for rank in range(len(holes)):
        bits, byte = holes[rank] ^ FULL, int(row[rank])
        not_goats = ~byte & 1
        out[2 * (bits >> 6)] |= (not_goats & (byte > 0)) << (bits & 63)
        out[2 * (bits >> 6) + 1] |= not_goats << (bits & 63)
