"""The tigers' move in the placement phase: OR in each neighbouring class's permuted bitmap.

Permuting index bits 7 to 20 only reorders *cells* of two words. Moving a bit into or out of the
cell takes a *swap*, which trades it with a bit that tells two cells apart. The work goes a *tile*
of 256 cells at a time, in the first-level cache, and in *passes* of two swaps over *groups* of 8
cells: the first pass reads the neighbour's bitmap and the last writes the result. Those two also
fetch the next tile, half each, so that the memory is busy all the time. A tile that could add
nothing is skipped.
"""

from typing import Any

import numpy as np

from bagh.compiled.jit import inlined, kernel, popcount, prefetch
from bagh.compiled.vectors import all_set, evens, gather, load4, odds, scatter_or, store
from bagh.solver.links import LANDING, NEXT, VICTIM
from bagh.solver.placement_kernels import CLEAR, WORDS
from bagh.solver.tile_plan import (
    BY_COUNT,
    FIRST_WITH,
    GROUPS,
    LINES,
    LIVE,
    PASSES,
    READS,
    STARTS,
    STEPS,
    TILES,
    WRITES,
    plan,
)
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS

#: Where the next tile starts, and the least and the most goats that matter inside this one.
_Tile = tuple[int, int, int]

# Indexes into `scratch` are masked only to show the compiler that none is negative.


@inlined
def _span(scratch: Ints, at: int, least: int, most: int) -> tuple[int, int]:
    """The listed groups in which some position has from `least` to `most` goats."""
    starts = at + STARTS
    return scratch[starts + min(max(least - 10, 0), 6)], scratch[starts + min(max(most + 1, 0), 6)]


@inlined
def _pass(scratch: Ints, number: int) -> tuple[int, int, Any]:
    """The gaps between a group's vectors in the tile, and the pass's swaps."""
    at = PASSES + 8 * number & 1023
    swaps = scratch[at + 1], scratch[at + 2], scratch[at + 4], scratch[at + 5], scratch[at + 6]
    return 1 << (scratch[at] - 6), 1 << (scratch[at + 3] - 6), swaps


@inlined
def _steps(scratch: Ints, at: int) -> tuple[int, int, int]:
    return scratch[at + STEPS], scratch[at + STEPS + 1], scratch[at + STEPS + 2]


@inlined
def _swap(a: Any, b: Any, distance: int, clear: int) -> Any:
    """Trade the bits of `a` that `clear` leaves out for those of `b` that it holds."""
    if distance == 64:
        return evens(a, b), odds(a, b)
    differ = ((a >> distance) ^ b) & clear
    return a ^ (differ << distance), b ^ differ


@inlined
def _swap_twice(group: Any, swaps: Any) -> Any:
    a, b, c, d = group
    distance, clear, next_distance, next_clear, same_place = swaps
    (a, b), (c, d) = _swap(a, b, distance, clear), _swap(c, d, distance, clear)
    if same_place:
        a, b = _swap(a, b, next_distance, next_clear)
        c, d = _swap(c, d, next_distance, next_clear)
    else:
        a, c = _swap(a, c, next_distance, next_clear)
        b, d = _swap(b, d, next_distance, next_clear)
    return a, b, c, d


@inlined
def _read(source: Ints, at: int, steps: tuple[int, int, int]) -> Any:
    half, one, two = steps
    a, b = gather(source, at, at + half), gather(source, at + one, at + one + half)
    at += two
    return a, b, gather(source, at, at + half), gather(source, at + one, at + one + half)


@inlined
def _write(
    out: Ints, at: int, steps: tuple[int, int, int], group: Any, keep: Any, shift: int
) -> None:
    (a, b, c, d), (half, one, two) = group, steps
    # A step of 0 marks a fixed bit: the cells that have it set are not wanted.
    keep_b, keep_c = keep & (-1 if one else 0), keep & (-1 if two else 0)
    scatter_or(out, at, at + half, (a & keep) << shift)
    scatter_or(out, at + one, at + one + half, (b & keep_b) << shift)
    at += two
    scatter_or(out, at, at + half, (c & keep_c) << shift)
    scatter_or(out, at + one, at + one + half, (d & keep_b & keep_c) << shift)


@inlined
def _load(tile: Ints, at: int, gap: int, next_gap: int) -> Any:
    a, b = load4(tile, at), load4(tile, at + gap)
    return a, b, load4(tile, at + next_gap), load4(tile, at + gap + next_gap)


@inlined
def _store(tile: Ints, at: int, gap: int, next_gap: int, group: Any) -> None:
    store(tile, at, group[0])
    store(tile, at + gap, group[1])
    store(tile, at + next_gap, group[2])
    store(tile, at + gap + next_gap, group[3])


@inlined
def _first_pass(source: Ints, start: int, scratch: Ints, tile: _Tile) -> None:
    ahead, least, most = tile
    (gap, next_gap, swaps), steps = _pass(scratch, 0), _steps(scratch, READS)
    first, last = _span(scratch, READS, least, most)
    for n in range(first, last):
        prefetch(source, ahead + scratch[LINES + n - READS & 1023])
        offsets = scratch[n & 1023]
        group = _swap_twice(_read(source, start + (offsets >> 16), steps), swaps)
        _store(scratch, offsets & 0xFFFF, gap, next_gap, group)


@inlined
def _middle_pass(scratch: Ints, number: int, tile: _Tile) -> None:
    _, least, most = tile
    gap, next_gap, swaps = _pass(scratch, number)
    low, high = min(gap, next_gap), max(gap, next_gap)
    for n in range(FIRST_WITH[min(max(least - 10, 0), 6)], FIRST_WITH[min(max(most + 1, 0), 6)]):
        at = BY_COUNT[n & 31] << 2
        at += at & -low  # This inserts a 0 at that bit.
        at += at & -high
        _store(scratch, at, gap, next_gap, _swap_twice(_load(scratch, at, gap, next_gap), swaps))


@inlined
def _last_pass(
    source: Ints, out: Ints, target: Any, scratch: Ints, number: int, tile: _Tile
) -> None:
    (ahead, least, most), (start, keep, shift) = tile, target
    (gap, next_gap, swaps), steps = _pass(scratch, number), _steps(scratch, WRITES)
    first, last = _span(scratch, WRITES, least, most)
    for n in range(first, last):
        prefetch(source, ahead + scratch[LINES + GROUPS + n - WRITES & 1023])
        offsets = scratch[n & 1023]
        group = _swap_twice(_load(scratch, offsets & 0xFFFF, gap, next_gap), swaps)
        _write(out, start + (offsets >> 16), steps, group, keep, shift)


@inlined
def _only_pass(
    source: Ints, start: int, out: Ints, target: Any, scratch: Ints, tile: _Tile
) -> None:
    """With two swaps at most, a group goes straight from one bitmap to the other."""
    (ahead, least, most), (own_start, keep, shift) = tile, target
    swaps, reads, writes = _pass(scratch, 0)[2], _steps(scratch, READS), _steps(scratch, WRITES)
    first, last = _span(scratch, READS, least, most)
    for n in range(first, last):
        prefetch(source, ahead + scratch[LINES + n - READS & 1023])
        prefetch(source, ahead + scratch[LINES + GROUPS + n - READS & 1023])
        group = _swap_twice(_read(source, start + (scratch[n & 1023] >> 16), reads), swaps)
        at = own_start + (scratch[n + WRITES - READS & 1023] >> 16)
        _write(out, at, writes, group, keep, shift)


@inlined
def _is_full(out: Ints, start: int, scratch: Ints, least: int, most: int) -> bool:
    """Whether every bit that a tile could set is set already."""
    steps = _steps(scratch, WRITES)
    first, last = _span(scratch, WRITES, least, most)
    for n in range(first, last):
        a, b, c, d = _read(out, start + (scratch[n & 1023] >> 16), steps)
        if not all_set(a & b & c & d):
            return False
    return True


@kernel
def tigers_move(
    links: Ints, goats_to_move: Ints, out: Ints, least: int, most: int, scratch: Ints
) -> None:
    """Tigers to move, with `least` to `most` goats on the board: OR each of their moves into `out`.

    goats_to_move[c] is the bitmap of class c. `out` must have a word to spare at its end. It is
    quickest if the bits that do not matter are set.
    """
    for n in range(len(links)):
        link = links[n]
        source, landing, victim = goats_to_move[link[NEXT]], link[LANDING], link[VICTIM]
        # A bit that the move decides, if it is inside the cell, is taken care of by a mask.
        keep = load4(CLEAR, 4 * (landing if 0 <= landing < 7 else 8))
        keep = keep & load4(CLEAR, 4 * (victim if 0 <= victim < 7 else 8))
        # The goat that is jumped puts a position so many bits further on in the bitmap.
        further = 1 << victim if victim >= 0 else 0
        tiles, passes = plan(link, scratch)
        live = LIVE
        for number in range(tiles):
            goats, start = popcount(number) + (victim >= 0), scratch[TILES + number] & 0xFFFF
            scratch[live] = number
            live += not _is_full(out, start + (further >> 6), scratch, least - goats, most - goats)
        for at in range(LIVE, live):
            number = scratch[at & 2047]
            goats, offsets = popcount(number) + (victim >= 0), scratch[TILES + (number & 63)]
            ahead = scratch[TILES + (scratch[at + 1 & 2047] & 63)] >> 16
            tile = ahead, least - goats, most - goats
            target = (offsets & 0xFFFF) + (further >> 6), keep, further & 63
            if passes == 1:
                _only_pass(source, offsets >> 16, out, target, scratch, tile)
                continue
            _first_pass(source, offsets >> 16, scratch, tile)
            for middle in range(1, passes - 1):
                _middle_pass(scratch, middle, tile)
            _last_pass(source, out, target, scratch, passes - 1, tile)


@kernel
def reorder(bitmaps: Ints, bits: Ints, out: Ints, scratch: Ints) -> None:
    """Copy bitmaps, so that bit n of an index in `out` is bit bits[n] of an index in `bitmaps`."""
    link = np.empty((1, VICTIM + 1), np.int64)
    for n in range(VICTIM + 1):
        link[0, n] = bits[n] if n < BITS else -1
    least: Any = np.int64(0)  # Numba would compile `tigers_move` again for a literal.
    for number in range(len(bitmaps)):
        link[0, NEXT] = number
        for word in range(WORDS):
            out[number, word] = 0
        tigers_move(link, bitmaps, out[number], least, least + BITS, scratch)
