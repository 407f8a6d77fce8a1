"""The bounds as NumPy arrays, for work on many positions at once."""

import numpy as np

from bagh.rules import keys
from bagh.tables import arrays, index
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds import file


def siege_keys(source: BlockSource, number: int, captured: int) -> Ints:
    """The sieges of one sliding block, in its order."""
    holes = arrays.hole_sets(captured)[arrays.sliding(source, number, captured) == 0]
    bits = ~holes[:, None] >> np.arange(index.BITS) & 1
    goats: Ints = bits @ (1 << arrays.POINT_AT[number, : index.BITS])
    return goats | keys.make_key(index.CLASSES[number], 0, 0, True)


def known_plies(source: BlockSource, number: int, captured: int) -> Bytes:
    """For a traditional sliding block, by rank: the tigers' distance or their bound, or else 0."""
    block = arrays.sliding(source, number, captured)
    plies = np.where(block & 1, 0, block - 1)
    plies[block == 0] = np.frombuffer(file.rows(number)[captured], np.uint8)
    return plies
