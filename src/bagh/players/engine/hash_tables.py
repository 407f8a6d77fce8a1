"""The engine's three hash tables: the positions that have occurred, the transposition table, and
the positions that the reprieve saves."""

import functools

import numpy as np

from bagh.compiled.board import Ints, canonical, successors
from bagh.compiled.jit import inlined, kernel
from bagh.players.engine.memory import CHAIN_BITS, CHAINS, ENTRIES, ROOT_ENTRY
from bagh.players.engine.pointers import Pointer, ahead
from bagh.players.hashing import hashed
from bagh.tables.reprieved import reprieved

#: The reprieve's hash set is followed by a Bloom filter, which fits in the processor's cache.
_REPRIEVE_BITS, _FILTER_BITS = 20, 23
_FILTER = 1 << _REPRIEVE_BITS
#: An entry of the transposition table holds the true score, or only a bound on it.
LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3


@inlined
def push_position(work: Pointer, entry: int, key: int) -> None:
    """Note that a position has occurred."""
    chain = CHAINS + hashed(key, CHAIN_BITS)
    work[ENTRIES + 2 * entry], work[ENTRIES + 2 * entry + 1] = key, work[chain]
    work[chain] = entry


@inlined
def pop_position(work: Pointer, entry: int, key: int) -> None:
    """Forget the latest entry."""
    work[CHAINS + hashed(key, CHAIN_BITS)] = work[ENTRIES + 2 * entry + 1]


@inlined
def _follow_chain(work: Pointer, entry: int, key: int) -> int:
    while entry and work[ENTRIES + 2 * entry] != key:
        entry = work[ENTRIES + 2 * entry + 1]
    return entry


@inlined
def occurrence(work: Pointer, key: int) -> int:
    """The latest entry of a position, or 0 if it has not occurred."""
    return _follow_chain(work, work[CHAINS + hashed(key, CHAIN_BITS)], key)


@inlined
def is_repetition(work: Pointer, key: int) -> bool:
    """Whether this is a third occurrence, or a second within the search, which can be repeated."""
    entry = occurrence(work, key)
    return entry != 0 and (
        entry > work[ROOT_ENTRY] or _follow_chain(work, work[ENTRIES + 2 * entry + 1], key) != 0
    )


@inlined
def bucket_of(table: Pointer, mask: int, key: int) -> Pointer:
    """A key's two places in the transposition table, each a key and a result."""
    return ahead(table, 4 * (hashed(key, 24) & mask))


@inlined
def probe(bucket: Pointer, key: int) -> int:
    """What is stored for a key: score << 24 | depth << 16 | bound << 8 | move. Or 0."""
    result: int = bucket[1] if bucket[0] == key else bucket[3] if bucket[2] == key else 0
    return result


@inlined
def store(bucket: Pointer, key: int, score: int, depth: int, bound: int, move: int) -> None:
    """Keep a result. A bucket's first place holds the deepest, and its second the latest."""
    at = 0 if bucket[0] == key or depth >= bucket[1] >> 16 & 255 else 2
    bucket[at], bucket[at + 1] = key, score << 24 | depth << 16 | bound << 8 | move


@inlined
def _slot(reprieves: Pointer, key: int) -> int:
    at = hashed(key, _REPRIEVE_BITS)
    while reprieves[at] and reprieves[at] != key:
        at = at + 1 & (1 << _REPRIEVE_BITS) - 1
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
    blocks = reprieved()
    _fill(found, blocks.key[blocks.captured == 5])
    return found


@kernel
def is_reprieved(reprieves: Pointer, key: int, later: Pointer) -> bool:
    """Whether the goats, to move after the fifth capture, can force a block."""
    for n in range(successors(canonical(key), later)):
        bit = hashed(later[n], _FILTER_BITS)
        if (
            reprieves[_FILTER + (bit >> 6)] >> (bit & 63) & 1
            and reprieves[_slot(reprieves, later[n])]
        ):
            return True
    return False
