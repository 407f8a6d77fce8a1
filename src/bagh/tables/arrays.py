"""The index and the blocks as NumPy arrays, for work on many positions at once."""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from bagh.rules import keys
from bagh.rules.geometry import SYMMETRIES
from bagh.tables.blocks import SLIDING, BlockSource, first_block
from bagh.tables.index import BITS, CLASSES, point_order

Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]


def _arrangements() -> tuple[Ints, Ints, Ints]:
    points = np.array(list(itertools.combinations(range(25), 4)), np.int64)
    images = (1 << np.array(SYMMETRIES, np.int64)[:, points]).sum(axis=2)
    images = images[:, images[0].argsort()]
    return images[0], np.searchsorted(CLASSES, images.min(axis=0)), images.argmin(axis=0)


#: All 12,650 tiger masks in rising order, each one's class, and the symmetry that leads there.
ARRANGEMENTS, CLASS_OF, SYMMETRY_OF = _arrangements()
#: How many arrangements each class stands for.
CLASS_SIZES = np.bincount(CLASS_OF)
#: POINT_AT[class, bit] is `index.point_order`, and BIT_OF[class, point] is the reverse.
POINT_AT = np.array([point_order(number) for number in range(len(CLASSES))], np.int64)
BIT_OF = POINT_AT.argsort(axis=1)


def captured(of_keys: Ints) -> Ints:
    """`keys.captured` of each key."""
    return 20 - keys.in_hand(of_keys) - np.bitwise_count(keys.goats(of_keys))


def indexes(classes: Ints, goats: Ints) -> Ints:
    """The index of each goat mask on the canonical board of its class."""
    found = np.zeros_like(goats)
    for point in range(25):
        found |= (goats >> point & 1) << BIT_OF[classes, point]
    return found


@functools.cache
def sets_of_size(size: int) -> Ints:
    """Every 21-bit number with so many bits set, in rising order."""
    numbers = np.arange(1 << BITS, dtype=np.int32)
    return np.flatnonzero(np.bitwise_count(numbers) == size).astype(np.int64)


def hole_sets(captured: int) -> Ints:
    """The empty points of each sliding position, in rising order. Its place here is its rank."""
    return sets_of_size(captured + 1)


@functools.cache
def rank_table(captured: int) -> NDArray[np.uint16]:
    """`index.rank` in two look-ups: the share of the low 11 bits, then that of the high 10."""
    holes = hole_sets(captured)
    table = np.zeros(2048 + 1024, np.uint16)
    firsts = holes.searchsorted(np.arange(1024) << 11)
    table[2048:] = firsts
    table[holes & 2047] = np.arange(len(holes)) - firsts[holes >> 11]
    return table


def sliding(source: BlockSource, number: int, captured: int) -> Bytes:
    """A class's tigers-to-move sliding bytes, by rank: plies plus one, or 0 for no win."""
    return np.frombuffer(source.block(first_block(source.rules, number, captured) + SLIDING), "u1")


def planes(source: BlockSource, number: int, captured: int) -> Bytes:
    """A class's two tigers-to-move placement bitmaps: the tigers' wins, then the goats'."""
    first = first_block(source.rules, number, captured)
    data = b"".join(map(source.block, range(first, first + SLIDING)))
    return np.frombuffer(data, np.uint8).reshape(2, -1)
