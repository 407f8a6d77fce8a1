"""A key's parts and the pieces' moves, for kernels: the compiled twin of `bagh.rules.keys`.

Its tables come from `bagh.rules.geometry`, and the tests compare it with the plain version.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.jit import inlined, kernel, lowest_bit, popcount
from bagh.rules import keys
from bagh.rules.geometry import BOARD, NEIGHBOUR_MASKS, mask_of, transform
from bagh.rules.keys import HAND_SHIFT, ONE_IN_HAND, TIGER_SHIFT, TIGERS_TO_MOVE

Ints = NDArray[np.int64]

#: No position has more moves than this.
MAX_MOVES = 48
NEAR = np.array(NEIGHBOUR_MASKS, np.int64)
#: The four directions of the lines, as differences between point numbers.
STRIDES = (1, 4, 5, 6)
#: For each stride, the points from which a line goes up by it.
GOES_UP = tuple(mask_of(p for p in range(25) if NEIGHBOUR_MASKS[p] >> (p + s) & 1) for s in STRIDES)
_IMAGES = np.array(
    [
        [transform(bits << at & BOARD, s) for at in (0, 9, 18) for bits in range(512)]
        for s in range(8)
    ],
    np.int64,
)
_CHOOSE = np.array([[comb(n, k) for n in range(26)] for k in range(7)], np.int64)

make_key = inlined(keys.make_key)
goats = inlined(keys.goats)
tigers = inlined(keys.tigers)
empty = inlined(keys.empty)
in_hand = inlined(keys.in_hand)
turn_number = inlined(keys.turn_number)
tigers_to_move = inlined(keys.tigers_to_move)


@inlined
def goats_to_step(key: int) -> bool:
    """Whether the goats are to move, with none in hand."""
    return key < ONE_IN_HAND


@inlined
def after_tiger_move(key: int, origin: int, target: int) -> int:
    """The key after a tiger's step or jump."""
    victim: int = (~NEAR[origin] >> target & 1) << ((origin + target) >> 1)
    return key - TIGERS_TO_MOVE + ((1 << target) - (1 << origin) << TIGER_SHIFT) - victim


@inlined
def rank(bits: int) -> int:
    """The place of a set of at most six among the sets of its size, in rising order."""
    total = count = 0
    while bits:
        count += 1
        total += _CHOOSE[count, lowest_bit(bits)]
        bits &= bits - 1
    return total


@inlined
def captured(key: int) -> int:
    """The number of goats captured."""
    on_board: int = popcount(key & BOARD)
    return 20 - (key >> HAND_SHIFT & 31) - on_board


@inlined
def image(mask: int, symmetry: int) -> int:
    """A set of points under a symmetry."""
    moved: int = _IMAGES[symmetry, mask & 511] | _IMAGES[symmetry, 512 + (mask >> 9 & 511)]
    return moved | int(_IMAGES[symmetry, 1024 + (mask >> 18 & 127)])


@kernel
def canonical(key: int) -> int:
    """The smallest key among the position's 8 images."""
    best, rest = key, key >> HAND_SHIFT << HAND_SHIFT
    for s in range(1, 8):
        tigers = image(key >> TIGER_SHIFT & BOARD, s)
        best = min(best, rest | tigers << TIGER_SHIFT | image(key & BOARD, s))
    return best


@inlined
def around(points: int) -> int:
    """The neighbours of a set of points."""
    found = 0
    for n in range(4):
        found |= (points & GOES_UP[n]) << STRIDES[n] | points >> STRIDES[n] & GOES_UP[n]
    return found


@inlined
def landings(tigers: int, goats: int, empty: int) -> int:
    """The empty points on which these tigers can land by a jump."""
    found = 0
    for n in range(4):
        stride, up = STRIDES[n], GOES_UP[n]
        found |= ((tigers & up) << stride & goats & up) << stride
        found |= (tigers >> stride & up & goats) >> stride & up
    return found & empty


@inlined
def jump_landings(key: int) -> int:
    """The points on which the tigers could land by a jump, if they were to move."""
    return landings(tigers(key), goats(key), empty(key))


@inlined
def tiger_targets(key: int) -> int:
    """The points to which the tigers could step or jump, if they were to move."""
    return around(tigers(key)) & empty(key) | jump_landings(key)


@kernel
def successors(key: int, out: Ints) -> int:
    """Write the key after each move that the pieces can make, and return how many there are."""
    goats, tigers = key & BOARD, key >> TIGER_SHIFT & BOARD
    empty = BOARD ^ goats ^ tigers
    count = 0
    if key >= TIGERS_TO_MOVE:
        while tigers:
            origin = lowest_bit(tigers)
            tigers &= tigers - 1
            targets = NEAR[origin] & empty | landings(1 << origin, goats, empty)
            while targets:
                out[count] = after_tiger_move(key, origin, lowest_bit(targets))
                targets &= targets - 1
                count += 1
        return count
    while empty:
        target = lowest_bit(empty)
        empty &= empty - 1
        filled = key + TIGERS_TO_MOVE + (1 << target)
        if key >= ONE_IN_HAND:
            out[count] = filled - ONE_IN_HAND
            count += 1
            continue
        origins = NEAR[target] & goats
        while origins:
            out[count] = filled - (origins & -origins)
            origins &= origins - 1
            count += 1
    return count
