"""Kernels for the placement phase, on bitmaps of all 2^21 goat sets of a class.

The low 6 bits of an index pick a bit of a word, and the high 15 pick the word. Only some numbers
of goats matter at a time, so words with other numbers are skipped and hold rubbish.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.jit import inlined, kernel, lowest_bit, popcount
from bagh.compiled.vectors import gather, load4, odds, store
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.index import FULL

WORDS = 1 << 15
#: How many goats the high bits of each word's index stand for.
GOATS_OF_WORD = np.bitwise_count(np.arange(WORDS)).astype(np.int64)
#: From CLEAR[4 * j] on, the mask of those of a vector's 256 bits whose place has bit j clear.
CLEAR = np.packbits(~np.arange(256) >> np.arange(9)[:, None] & 1, bitorder="little").view("<i8")
#: EXACTLY[n & 63]: the bits of a word whose place has n bits set. A negative n gives none.
EXACTLY = np.array(
    [sum(1 << place for place in range(64) if place.bit_count() == n) for n in range(64)], np.uint64
).view(np.int64)


def with_goats(totals: Sequence[int]) -> Ints:
    """For a word of 0 to 15 goats, the mask of its bits that make one of these totals."""
    inside = np.array(totals, np.int64)[:, None] - np.arange(16)
    masks: Ints = np.bitwise_or.reduce(EXACTLY[inside & 63])
    return masks


@inlined
def _place_inside(tigers: Ints, at: int) -> Any:
    """AND over the placements on the eight points that lie inside a vector."""
    words = load4(tigers, at)
    result = odds(words, words) | load4(CLEAR, 4 * 6) ^ -1
    result = result & (gather(tigers, at + 2, at + 2) | load4(CLEAR, 4 * 7) ^ -1)
    for bit in range(6):
        result = result & (words >> (1 << bit) | ~CLEAR[4 * bit])
    return result


@kernel
def goats_place(tigers: Ints, out: Ints, least: int, most: int) -> None:
    """Goats to move, with `least` to `most` on the board: AND over the empty points."""
    for at in range(0, WORDS, 16):
        if not least - 10 <= popcount(at) <= most:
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


@kernel
def from_sliding(holes: Ints, bits: Ints, row: Bytes, holds: Bytes, out: Ints) -> None:
    """Enter a row of sliding bytes in a bitmap: a position's bit becomes holds[byte].

    Bit n of a set of holes is bit bits[n] of the bitmap's index.
    """
    for rank in range(len(holes)):
        rest, goats = holes[rank], FULL
        while rest:
            goats ^= 1 << bits[lowest_bit(rest) & 31]
            rest &= rest - 1
        word, place = goats >> 6, goats & 63
        out[word] = out[word] & ~(1 << place) | int(holds[row[rank]]) << place


@kernel
def clear(numbers: NDArray[np.uint16], words: Ints, goats: int, out: Ints) -> None:
    """Clear those bits of some numbered words that stand for so many goats on the board."""
    for n in range(len(numbers)):
        out[numbers[n]] &= ~(words[n] & EXACTLY[goats - popcount(numbers[n]) & 63])


@kernel
def bits_set(bitmaps: Ints) -> Ints:
    """How many bits each bitmap has set."""
    found = np.empty(len(bitmaps), np.int64)
    for number in range(len(bitmaps)):
        total = 0
        for word in range(WORDS):
            total += popcount(bitmaps[number, word])
        found[number] = total
    return found
