"""The shipped reprieve as arrays, for the solver and for look-ups in bulk."""

import functools
from typing import NamedTuple

import numpy as np

from bagh.rules import keys, reprieve
from bagh.tables.arrays import Ints, captured, indexes
from bagh.tables.index import CLASSES


class Reprieved(NamedTuple):
    """Tigers-to-move positions that the goats win, sorted by class."""

    number: Ints
    in_hand: Ints
    captured: Ints
    bits: Ints
    plies: Ints
    key: Ints


@functools.cache
def reprieved() -> Reprieved:
    """Every forced block with five or more captured and the tigers to move."""
    wins = list(map(reprieve.read_wins, CLASSES))
    number = np.repeat(np.arange(len(CLASSES)), [len(each.entries) for each in wins])
    entries = np.concatenate([each.entries for each in wins]).astype(np.int64)
    plies = np.frombuffer(b"".join(each.plies for each in wins), np.uint8).astype(np.int64)
    key = reprieve.key_of(np.array(CLASSES, np.int64)[number], entries)
    bits = indexes(number, keys.goats(key))
    return Reprieved(number, keys.in_hand(key), captured(key), bits, plies, key)
