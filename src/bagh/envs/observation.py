"""Positions as the planes that a network reads."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bagh.errors import InputError
from bagh.rules.keys import goats, in_hand, tigers, turn_number

SHAPE = (5, 5, 5)
#: The largest value in each plane.
HIGHEST = (1, 1, 1, 20, 20)


def points(masks: NDArray[np.int64]) -> NDArray[np.uint8]:
    """[..., point]: 1 where a mask has the point."""
    octets = np.asarray(masks, "<u4", order="C")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=25, bitorder="little")


def observe(keys: ArrayLike) -> NDArray[np.int8]:
    """The planes of one `Position.key`, or of an array of them: [..., rank, file, plane].

    The planes are goats, tigers, tigers to move, goats in hand and goats captured. The last three
    have the same value at every point.

    >>> observe(bagh.Position().key)[0, 0].tolist()
    [0, 1, 0, 20, 0]
    """
    given = np.asarray(keys)
    if given.size and given.dtype.kind not in "iu":
        raise InputError(f"position keys are integers, not {given.dtype}", "key")
    flat = given.reshape(-1).astype(np.int64)
    planes = np.empty((len(flat), 25, 5), np.int8)
    planes[:, :, 0] = points(goats(flat))
    planes[:, :, 1] = points(tigers(flat))
    planes[:, :, 2] = turn_number(flat)[:, None]
    planes[:, :, 3] = in_hand(flat)[:, None]
    planes[:, :, 4] = (20 - in_hand(flat) - np.bitwise_count(goats(flat)))[:, None]
    return planes.reshape(given.shape + SHAPE)
