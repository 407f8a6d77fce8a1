"""The reprieve for kernels, as a hash set: the twin of `bagh.rules.reprieve`."""

import functools

import numpy as np

from bagh.compiled.board import Ints, canonical, successors
from bagh.compiled.hashing import hashed
from bagh.compiled.jit import inlined, kernel
from bagh.rules import keys, reprieve

#: The hash set is followed by a Bloom filter, which fits in the processor's cache.
_SET_BITS, _FILTER_BITS = 20, 23
_FILTER = 1 << _SET_BITS


@inlined
def _slot(reprieves: Ints, key: int) -> int:
    at = hashed(key, _SET_BITS)
    while reprieves[at] and reprieves[at] != key:
        at = at + 1 & (1 << _SET_BITS) - 1
    return at


@kernel
def _fill(reprieves: Ints, keys: Ints) -> None:
    for n in range(len(keys)):
        reprieves[_slot(reprieves, keys[n])] = keys[n]
        bit = hashed(keys[n], _FILTER_BITS)
        reprieves[_FILTER + (bit >> 6)] |= 1 << (bit & 63)


@functools.cache
def reprieve_set() -> Ints:
    """The shipped forced blocks with five captured and the tigers to move, as a hash set."""
    found = np.zeros(_FILTER + (1 << _FILTER_BITS - 6), np.int64)
    for tigers in reprieve.split(reprieve.FILE.read_bytes()):
        entries: Ints = np.array(reprieve.read_wins(tigers).entries, np.int64)
        blocks = reprieve.key_of(np.full_like(entries, tigers), entries)
        _fill(found, blocks[keys.in_hand(blocks) + np.bitwise_count(keys.goats(blocks)) == 15])
    return found


@kernel
def is_reprieved(reprieves: Ints, key: int, later: Ints) -> bool:
    """Whether the goats, to move after the fifth capture, can force a block."""
    for n in range(successors(canonical(key), later)):
        bit = hashed(later[n], _FILTER_BITS)
        if (
            reprieves[_FILTER + (bit >> 6)] >> (bit & 63) & 1
            and reprieves[_slot(reprieves, later[n])]
        ):
            return True
    return False
