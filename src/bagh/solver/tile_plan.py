"""How `tigers_kernel` is to follow one link: its tiles, its swaps and its groups.

The plan is left in a thread's scratch array, whose regions are named here. Index bits are named as
in the neighbour's index, unless a name says "own". A *place* is where a bit is while a tile is
worked on: 0 to 6 inside the cell, 7 inside a vector, and 8 to 14 in the tile.
"""

import numpy as np

from bagh.compiled.jit import kernel, popcount
from bagh.solver.links import LANDING, VICTIM
from bagh.solver.placement_kernels import CLEAR
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS

GROUPS = 32
#: A tile's groups by their number of goats, and where each number starts.
BY_COUNT = np.array(sorted(range(GROUPS), key=int.bit_count), np.int64)
FIRST_WITH = np.bitwise_count(BY_COUNT).searchsorted(np.arange(7)).astype(np.int64)

# The tile itself comes first, so that it is aligned.
#: The groups to read and to write, and two regions inside each, as `_list_groups` leaves them.
READS, WRITES = 512, 560
STARTS, STEPS = GROUPS, GROUPS + 8
#: The index bit at each place.
_HELD = 608
#: For each index bit, the own bit that it becomes.
_OWN = 624
#: For each pass, 8 items: a place, a distance inside the cell and a mask for each of its swaps,
#: and whether the second uses the first one's place instead of its own.
PASSES = 648
#: The offsets of a tile's cache lines, then those of each tile in the two bitmaps.
LINES, TILES = 768, 896
#: The numbers of the tiles that have work to do.
LIVE = TILES + 64
SCRATCH = LIVE + 72


@kernel
def _list_groups(scratch: Ints, at: int, number: int, fixed: int) -> None:
    """List the groups of one pass, by their number of goats.

    An entry is the group's offset in the bitmap and in the tile. Groups with a `fixed` bit set
    are left out. Then come where each number starts, and the offsets inside a group.
    """
    first, second = scratch[PASSES + 8 * number], scratch[PASSES + 8 * number + 3]
    for n in range(3):
        bit = scratch[_HELD + (7, first, second)[n]]
        scratch[at + STEPS + n] = (1 << bit & ~fixed) >> 6
    end = scratch[at + STARTS] = at
    for n in range(GROUPS):
        group, bits, offset = BY_COUNT[n], 0, 0
        for place in range(8, 15):
            if place != first and place != second:
                bits |= (group & 1) << scratch[_HELD + place]
                offset |= (group & 1) << (place - 6)
                group >>= 1
        scratch[end] = bits >> 6 << 16 | offset
        end += not bits & fixed
        scratch[at + STARTS + 1 + popcount(BY_COUNT[n])] = end


@kernel
def _choose_tile(link: Ints, scratch: Ints, own_fixed: int) -> int:
    """Give the tile the bits that must enter the cell, and then the lowest others, so that whole
    cache lines are used. The rest tell the tiles apart. Returns the number of tiles.
    """
    free, top, place = 0, 15, 7
    for own in range(BITS):
        scratch[_OWN + link[own]] = own
        if own < 7:
            scratch[_HELD + own] = own
            if link[own] >= 7:
                top -= 1
                scratch[_HELD + top] = link[own]
        elif link[own] >= 7 and not own_fixed >> own & 1:
            free |= 1 << link[own]
    for n in range(14, 2 * BITS):
        bit = link[n >> 1] if n & 1 else n >> 1
        if free >> bit & 1 and place < top:
            free ^= 1 << bit
            scratch[_HELD + place] = bit
            place += 1
    scratch[TILES] = scratch[LINES] = 0
    tiles = lines = 1
    for bit in range(7, BITS):
        if free >> bit & 1:
            for n in range(tiles):
                both = 1 << (bit + 10) | 1 << (scratch[_OWN + bit] - 6)
                scratch[TILES + tiles + n] = scratch[TILES + n] | both
            tiles *= 2
    for place in range(7, 15):
        if scratch[_HELD + place] >= 9 and lines < 2 * GROUPS:
            for n in range(lines):
                scratch[LINES + lines + n] = scratch[LINES + n] | 1 << scratch[_HELD + place] >> 6
            lines *= 2
    return tiles


@kernel
def _choose_swaps(link: Ints, scratch: Ints) -> int:
    """Find swaps that put the right bits inside the cell, and return the number of passes.

    A pass has two swaps, so some may have to do nothing: their mask is 0.
    """
    swaps = 0
    while True:
        slot, place = -1, 8
        for n in range(7):
            if scratch[_HELD + n] != link[n]:
                slot = n
        if slot < 0 and swaps >= 2 and not swaps & 1:
            return swaps // 2
        # Send in a bit that is waiting. If none is, the wrong ones must first come out.
        for n in range(8, 15):
            if scratch[_OWN + scratch[_HELD + n]] < 7:
                slot, place = scratch[_OWN + scratch[_HELD + n]], n
        at = PASSES + 8 * (swaps >> 1) + 3 * (swaps & 1)
        scratch[at], scratch[at + 1], scratch[at + 2] = place, 0, 0
        if slot >= 0:
            scratch[at + 1], scratch[at + 2] = 1 << slot, CLEAR[4 * slot]
            inside = scratch[_HELD + slot]
            scratch[_HELD + slot] = scratch[_HELD + place]
            scratch[_HELD + place] = inside
        if swaps & 1:
            scratch[at + 3] = place == scratch[at - 3]
            if scratch[at + 3]:  # A group still needs a second place.
                scratch[at] = 9 if place == 8 else 8
        swaps += 1


@kernel
def plan(link: Ints, scratch: Ints) -> tuple[int, int]:
    """Plan a link, and return its numbers of tiles and of passes."""
    # The bits that the move decides: where it lands, and what it jumps.
    fixed = own_fixed = 0
    for own in (link[LANDING], link[VICTIM]):
        if own >= 0:
            fixed, own_fixed = fixed | 1 << link[own], own_fixed | 1 << own
    tiles = _choose_tile(link, scratch, own_fixed)
    before = scratch[_HELD : _HELD + 15].copy()
    passes = _choose_swaps(link, scratch)
    for place in range(7, 15):
        scratch[_HELD + place] = scratch[_OWN + scratch[_HELD + place]]
    _list_groups(scratch, WRITES, passes - 1, own_fixed)
    for place in range(7, 15):
        scratch[_HELD + place] = before[place]
    _list_groups(scratch, READS, 0, fixed)
    return tiles, passes
