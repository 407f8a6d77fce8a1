"""The tigers' move in the placement phase: OR in each neighbouring class's permuted bitmap.

Permuting index bits 6 to 20 only reorders cells. Moving a bit into or out of the word takes a
*swap*, which trades it with a bit that tells two cells apart. The work goes a *tile* of 256 cells
at a time, in the first-level cache, and in *passes* of two swaps over *groups* of 8 cells: the
first pass reads the neighbour's bitmap and the last writes the result.

Index bits are named as in the neighbour's index, unless a name says "own".
"""

from typing import Any

import numpy as np

from bagh.compiled.jit import inlined, kernel, popcount, prefetch
from bagh.compiled.vectors import gather, load4, scatter_or, store
from bagh.solver.links import LANDING, NEXT, VICTIM
from bagh.solver.placement_kernels import CLEAR
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS

_GROUPS = 32
_BY_COUNT = np.array(sorted(range(_GROUPS), key=int.bit_count), np.int64)

# Regions of a thread's scratch array. The tile comes first, so that it is aligned.
#: The groups to read and to write, as `_list_groups` leaves them.
_READS, _WRITES = 512, 560
_STARTS, _STEPS = _GROUPS, _GROUPS + 8
#: The index bit at each place: 0 to 5 inside the word, 6 inside a vector, 7 to 13 in the tile.
_HELD = 608
#: For each index bit, the own bit that it becomes.
_OWN = 624
#: For each swap, its place in the tile, its distance inside the word, and its mask.
_SWAPS = 648
#: The offsets of a tile's cache lines, then those of each tile in the two bitmaps.
_LINES, _TILES = 768, 896
SCRATCH = _TILES + 256


@kernel
def _list_groups(scratch: Ints, at: int, swap: int, fixed: int) -> None:
    """List, by goat count, the groups for the pass that begins with a given swap.

    An entry is the group's offset in the bitmap and in the tile. Groups with a `fixed` bit set
    are left out. Then come where each count starts, and the offsets inside a group.
    """
    first, second = scratch[_SWAPS + 3 * swap], scratch[_SWAPS + 3 * swap + 3]
    for n in range(3):
        bit = scratch[_HELD + (6, first, second)[n]]
        scratch[at + _STEPS + n] = (1 << bit & ~fixed) >> 5
    end = scratch[at + _STARTS] = at
    for n in range(_GROUPS):
        group, bits, cell = _BY_COUNT[n], 0, 0
        for place in range(7, 14):
            if place != first and place != second:
                bits |= (group & 1) << scratch[_HELD + place]
                cell |= (group & 1) << (place - 5)
                group >>= 1
        scratch[end] = bits >> 5 << 16 | cell
        end += not bits & fixed
        scratch[at + _STARTS + 1 + popcount(_BY_COUNT[n])] = end


@kernel
def _choose_tile(link: Ints, scratch: Ints, own_fixed: int) -> int:
    """Give the tile the bits that must enter the word, and then the lowest others, so that whole
    cache lines are used. The rest tell the tiles apart. Returns the number of tiles.
    """
    free, top, place = 0, 14, 6
    for own in range(BITS):
        scratch[_OWN + link[own]] = own
        if own < 6:
            scratch[_HELD + own] = own
            if link[own] >= 6:
                top -= 1
                scratch[_HELD + top] = link[own]
        elif link[own] >= 6 and not own_fixed >> own & 1:
            free |= 1 << link[own]
    for n in range(12, 2 * BITS):
        bit = link[n >> 1] if n & 1 else n >> 1
        if free >> bit & 1 and place < top:
            free ^= 1 << bit
            scratch[_HELD + place] = bit
            place += 1
    scratch[_TILES] = scratch[_LINES] = 0
    tiles = lines = 1
    for bit in range(6, BITS):
        if free >> bit & 1:
            for n in range(tiles):
                both = 1 << (bit + 11) | 1 << (scratch[_OWN + bit] - 5)
                scratch[_TILES + tiles + n] = scratch[_TILES + n] | both
            tiles *= 2
    for place in range(6, 14):
        if scratch[_HELD + place] >= 8 and lines < 2 * _GROUPS:
            for n in range(lines):
                scratch[_LINES + lines + n] = scratch[_LINES + n] | 1 << scratch[_HELD + place] >> 5
            lines *= 2
    return tiles


@kernel
def _choose_swaps(link: Ints, scratch: Ints, fixed: int, own_fixed: int) -> int:
    """Find swaps that put the right bits inside the word, and return the number of passes.

    The two swaps of a pass need different places, so some swaps do nothing: their mask is 0.
    """
    swaps = 0
    before = scratch[_HELD : _HELD + 14].copy()
    while True:
        taken = scratch[_SWAPS + 3 * swaps - 3] if swaps & 1 else 0
        wrong, slot, place, waiting = -1, -1, 8 if taken == 7 else 7, False
        for n in range(6):
            if scratch[_HELD + n] != link[n]:
                wrong = n
        if wrong < 0 and swaps >= 4 and not swaps & 1:
            break
        for n in range(7, 14):
            own = scratch[_OWN + scratch[_HELD + n]]
            waiting |= own < 6
            # A swap that brings out a bit which must go back in starts a chain: do those first.
            if own < 6 and n != taken and (slot < 0 or scratch[_OWN + scratch[_HELD + own]] < 6):
                slot, place = own, n
        if not waiting:
            slot = wrong
        at = _SWAPS + 3 * swaps
        scratch[at], scratch[at + 1], scratch[at + 2] = place, 0, 0
        if slot >= 0:
            scratch[at + 1], scratch[at + 2] = 1 << slot, CLEAR[slot]
            inside = scratch[_HELD + slot]
            scratch[_HELD + slot] = scratch[_HELD + place]
            scratch[_HELD + place] = inside
        swaps += 1
    for place in range(6, 14):
        scratch[_HELD + place] = scratch[_OWN + scratch[_HELD + place]]
    _list_groups(scratch, _WRITES, swaps - 2, own_fixed)
    for place in range(6, 14):
        scratch[_HELD + place] = before[place]
    _list_groups(scratch, _READS, 0, fixed)
    return swaps // 2


@inlined
def _span(scratch: Ints, at: int, least: int, most: int) -> tuple[int, int]:
    """The listed groups in which some position has from `least` to `most` goats."""
    starts = at + _STARTS
    return scratch[starts + min(max(least - 9, 0), 6)], scratch[starts + min(max(most + 1, 0), 6)]


@inlined
def _pass(scratch: Ints, number: int) -> tuple[int, int, tuple[int, int, int, int]]:
    """The gaps between a group's vectors in the tile, and the pass's distances and masks."""
    at = _SWAPS + 6 * number & 1023
    swaps = scratch[at + 1], scratch[at + 2], scratch[at + 4], scratch[at + 5]
    return 1 << (scratch[at] - 5), 1 << (scratch[at + 3] - 5), swaps


@inlined
def _swap_twice(a: Any, b: Any, c: Any, d: Any, swaps: tuple[int, int, int, int]) -> Any:
    distance, clear, next_distance, next_clear = swaps
    x, y = ((a >> distance) ^ b) & clear, ((c >> distance) ^ d) & clear
    a, b, c, d = a ^ (x << distance), b ^ x, c ^ (y << distance), d ^ y
    x, y = ((a >> next_distance) ^ c) & next_clear, ((b >> next_distance) ^ d) & next_clear
    return a ^ (x << next_distance), b ^ (y << next_distance), c ^ x, d ^ y


@kernel
def _read_tile(source: Ints, base: int, scratch: Ints, least: int, most: int) -> None:
    gap, next_gap, swaps = _pass(scratch, 0)
    half, one, two = (
        scratch[_READS + _STEPS],
        scratch[_READS + _STEPS + 1],
        scratch[_READS + _STEPS + 2],
    )
    first, last = _span(scratch, _READS, least, most)
    for n in range(first, last):
        at, to = base + (scratch[n & 1023] >> 16), scratch[n & 1023] & 0xFFFF
        a, b = gather(source, at, at + half), gather(source, at + one, at + one + half)
        at += two
        c, d = gather(source, at, at + half), gather(source, at + one, at + one + half)
        a, b, c, d = _swap_twice(a, b, c, d, swaps)
        store(scratch, to, a)
        store(scratch, to + gap, b)
        store(scratch, to + next_gap, c)
        store(scratch, to + gap + next_gap, d)


@kernel
def _middle_pass(scratch: Ints, number: int) -> None:
    gap, next_gap, swaps = _pass(scratch, number)
    at, both = 0, gap + next_gap
    for _ in range(_GROUPS):
        a, b = load4(scratch, at), load4(scratch, at + gap)
        c, d = load4(scratch, at + next_gap), load4(scratch, at + both)
        a, b, c, d = _swap_twice(a, b, c, d, swaps)
        store(scratch, at, a)
        store(scratch, at + gap, b)
        store(scratch, at + next_gap, c)
        store(scratch, at + both, d)
        at = (at + both + 4) & ~both


@kernel
def tigers_move(
    links: Ints, goats_to_move: Ints, slots: Ints, out: Ints, least: int, most: int, scratch: Ints
) -> None:
    """Tigers to move, with `least` to `most` goats on the board: OR in each of their moves.

    goats_to_move[slots[c]] is the goats-to-move bitmap of class c.
    """
    for number in range(len(links)):
        link = links[number]
        source, landing, victim = goats_to_move[slots[link[NEXT]]], link[LANDING], link[VICTIM]
        fixed, own_fixed = 1 << link[landing], 1 << landing
        keep, shift, raised = CLEAR[landing] if landing < 6 else -1, 0, 0
        if victim >= 0:
            fixed, own_fixed = fixed | 1 << link[victim], own_fixed | 1 << victim
            if victim >= 6:
                raised = 1 << (victim - 5)
            else:
                keep, shift = keep & CLEAR[victim], 1 << victim
        tiles = _choose_tile(link, scratch, own_fixed)
        passes = _choose_swaps(link, scratch, fixed, own_fixed)
        half = scratch[_WRITES + _STEPS]
        one, two = scratch[_WRITES + _STEPS + 1], scratch[_WRITES + _STEPS + 2]
        # An offset of 0 marks a fixed bit: the cells that have it set are not wanted.
        keep_b, keep_c = keep if one else 0, keep if two else 0
        for tile in range(tiles):
            goats = popcount(tile) + (victim >= 0)
            first, last = _span(scratch, _WRITES, least - goats, most - goats)
            if first == last:
                continue
            base, ahead = scratch[_TILES + tile], scratch[_TILES + (tile + 1) % 256] >> 16
            _read_tile(source, base >> 16, scratch, least - goats, most - goats)
            for middle in range(1, passes - 1):
                _middle_pass(scratch, middle)
            gap, next_gap, swaps = _pass(scratch, passes - 1)
            base = (base & 0xFFFF) + raised
            for n in range(first, last):
                prefetch(source, ahead + scratch[_LINES + 2 * (n - _WRITES) & 1023])
                prefetch(source, ahead + scratch[_LINES + 2 * (n - _WRITES) + 1 & 1023])
                to, at = base + (scratch[n & 1023] >> 16), scratch[n & 1023] & 0xFFFF
                a, b = load4(scratch, at), load4(scratch, at + gap)
                c, d = load4(scratch, at + next_gap), load4(scratch, at + gap + next_gap)
                a, b, c, d = _swap_twice(a, b, c, d, swaps)
                scatter_or(out, to, to + half, (a & keep) << shift)
                scatter_or(out, to + one, to + one + half, (b & keep_b) << shift)
                to += two
                scatter_or(out, to, to + half, (c & keep_c) << shift)
                scatter_or(out, to + one, to + one + half, (d & keep_b & keep_c) << shift)
