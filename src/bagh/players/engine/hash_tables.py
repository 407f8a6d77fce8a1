"""The engine's hash tables: the positions that have occurred, and the transposition table."""

from bagh.compiled.hashing import hashed
from bagh.compiled.jit import inlined
from bagh.players.engine.memory import CHAIN_BITS, CHAINS, ENTRIES, ROOT_ENTRY
from bagh.players.engine.pointers import Pointer, ahead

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
