"""The board: its points, its lines and its symmetries.

A point is a number from 0 (a1) through 4 (e1) to 24 (e5). A set of points is a mask with one bit
for each.
"""

import functools
from collections.abc import Iterable

BOARD = (1 << 25) - 1
NAMES = tuple(file + rank for rank in "12345" for file in "abcde")
EDGE = sum(1 << point for point, name in enumerate(NAMES) if set(name) & set("ae15"))
POINTS = {name: point for point, name in enumerate(NAMES)}


def mask_of(points: Iterable[int]) -> int:
    """The mask of some distinct points."""
    return sum(1 << point for point in points)


def points_of(mask: int) -> list[int]:
    """The points of a mask, in rising order."""
    points = []
    while mask:
        lowest = mask & -mask
        points.append(lowest.bit_length() - 1)
        mask ^= lowest
    return points


def _along_lines(point: int, distance: int) -> tuple[int, ...]:
    rank, file = divmod(point, 5)
    return tuple(
        point + (5 * up + right) * distance
        for up in (-1, 0, 1)
        for right in (-1, 0, 1)
        if (up or right)
        and not (up and right and point % 2)
        and 0 <= rank + up * distance < 5
        and 0 <= file + right * distance < 5
    )


NEIGHBOURS = tuple(_along_lines(point, 1) for point in range(25))
NEIGHBOUR_MASKS = tuple(map(mask_of, NEIGHBOURS))
#: For each point, the (jumped point, landing point) of each jump from it.
JUMPS = tuple(
    tuple(((point + landing) // 2, landing) for landing in _along_lines(point, 2))
    for point in range(25)
)
#: Each line between neighbours, once.
LINES = tuple((a, b) for a in range(25) for b in NEIGHBOURS[a] if a < b)


def _image(point: int, symmetry: int) -> int:
    rank, file = divmod(point, 5)
    if symmetry & 1:
        file = 4 - file
    if symmetry & 2:
        rank = 4 - rank
    return 5 * file + rank if symmetry & 4 else 5 * rank + file


#: SYMMETRIES[s][point]. Bit 0 of s mirrors the files, bit 1 the ranks, and bit 2 then swaps them.
SYMMETRIES = tuple(tuple(_image(point, s) for point in range(25)) for s in range(8))
INVERSE = (0, 1, 2, 3, 4, 6, 5, 7)

_RANK_IMAGES = tuple(
    [
        mask_of(images[5 * rank + file] for file in points_of(bits))
        for rank in range(5)
        for bits in range(32)
    ]
    for images in SYMMETRIES
)


def transform(mask: int, symmetry: int) -> int:
    """The image of a set of points."""
    images = _RANK_IMAGES[symmetry]
    return (
        images[mask & 31]
        | images[32 + (mask >> 5 & 31)]
        | images[64 + (mask >> 10 & 31)]
        | images[96 + (mask >> 15 & 31)]
        | images[128 + (mask >> 20)]
    )


@functools.cache
def canonical_tigers(tigers: int) -> tuple[int, int]:
    """The smallest image of the tigers' mask, and the first symmetry that gives it."""
    return min((transform(tigers, symmetry), symmetry) for symmetry in range(8))
