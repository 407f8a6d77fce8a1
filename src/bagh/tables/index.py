"""The index of a position: its class, and its goats as a 21-bit number.

A class is a way to stand four tigers, up to symmetry. Each class orders its 21 other points from
the least to the most important to the tigers, and bit n of an index says whether point n of that
order holds a goat. Like positions are then neighbours, which compresses well, and a tiger's move
seldom touches the low bits, which makes the solver fast. Both orders are part of the file format.
"""

import bisect
import functools
import itertools
from math import comb

from bagh.rules import Rules, keys, legal
from bagh.rules.geometry import JUMPS, NEIGHBOURS, SYMMETRIES, canonical_tigers, points_of

BITS = 21
FULL = (1 << BITS) - 1
_CORNERS = (0, 4, 20, 24)


def _classes() -> tuple[int, ...]:
    images = (itertools.combinations([1 << to for to in image], 4) for image in SYMMETRIES)
    return tuple(sorted(set(map(min, *(map(sum, tigers) for tigers in images)))))


#: The canonical tiger mask of each of the 1,666 classes, in rising order.
CLASSES = _classes()


@functools.cache
def _weights_by(tiger: int) -> list[int]:
    """What a tiger adds to each point's weight, wherever the other tigers stand."""
    weights = [0] * 25
    weights[tiger] = 1 << 20
    for near in NEIGHBOURS[tiger]:
        weights[near] -= 3
        for point in NEIGHBOURS[near]:
            weights[point] -= 2
    for _, landing in JUMPS[tiger]:
        weights[landing] += 10
    return weights


@functools.cache
def point_order(number: int) -> tuple[int, ...]:
    """The point of each bit of a class, on the canonical board. The last four are the tigers'.

    A point's weight estimates how often a goat there changes the value. The numbers are a
    least-squares fit to solved tables.
    """
    tigers = points_of(CLASSES[number])
    weights = list(map(sum, zip(*map(_weights_by, tigers), strict=True)))
    jumps = [(o, to) for p in tigers for o, to in JUMPS[p] if o not in tigers and to not in tigers]
    for over, landing in jumps:
        weights[over] += 32
        weights[landing] += 28
    for over in {over for over, _ in jumps}:
        weights[over] -= 21
    for landing in {landing for _, landing in jumps}:
        weights[landing] += 9
    for corner in _CORNERS:
        weights[corner] -= 40
    return tuple(sorted(range(25), key=weights.__getitem__))


@functools.cache
def frame(tigers: int) -> tuple[int, tuple[int, ...]]:
    """The class of any tiger mask, and for each point of the board its bit, as a mask."""
    canonical, symmetry = canonical_tigers(tigers)
    number = bisect.bisect_left(CLASSES, canonical)
    order = point_order(number)
    return number, tuple(1 << order.index(image) for image in SYMMETRIES[symmetry])


def stored_for(key: int, rules: Rules) -> tuple[int, list[int]]:
    """A key's class, and the empty points, as bits, of the stored positions that stand for it.

    Only those with the tigers to move are stored. So for the goats, it is those after their moves.
    """
    number, bits = frame(keys.tigers(key))
    holes, empty = 0, keys.empty(key)
    while empty:
        point = empty.bit_length() - 1
        holes, empty = holes | bits[point], empty ^ 1 << point
    if keys.tigers_to_move(key):
        return number, [holes]
    moves = legal.moves(key, rules)
    if keys.in_hand(key):
        return number, [holes ^ bits[move.target] for move in moves]
    return number, [holes ^ bits[move.target] ^ bits[move.origin or 0] for move in moves]


def key_at(number: int, bits: int, captured: int) -> int:
    """The tigers-to-move position at an index of a class, on the canonical board."""
    order = point_order(number)
    goats = sum(1 << order[bit] for bit in points_of(bits))
    return keys.make_key(CLASSES[number], goats, 20 - captured - bits.bit_count(), True)


def sliding_size(captured: int) -> int:
    """The number of sliding positions in a class, for one side to move."""
    return comb(BITS, captured + 1)


@functools.cache
def rank(holes: int) -> int:
    """The place of a set of empty points among the sets of its size, in rising order."""
    return sum(comb(bit, count) for count, bit in enumerate(points_of(holes), 1))
