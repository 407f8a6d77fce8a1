"""The reprieve: positions with five or more goats captured in which the goats force a block.

They ship in `reprieve.bin`, which `scripts/make_reprieve.py` computes. The file holds those with
the tigers to move, each with its distance to the block; the others are one move away. Its format
is in docs/solver.md.
"""

import bisect
import functools
import itertools
import struct
import zlib
from array import array
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bagh.errors import BaghError
from bagh.rules import keys
from bagh.rules.geometry import BOARD, canonical_tigers, transform
from bagh.rules.move import Move

FILE = Path(__file__).with_name("reprieve.bin")
_MAGIC = b"bagh reprieve 1\n"
_ENTRY = struct.Struct("<II")


def entry_of(goats: int, in_hand: int) -> int:
    """How the file names a position of a class."""
    return in_hand << 25 | goats


def key_of(tigers: keys.Keys, entry: keys.Keys) -> keys.Keys:
    """The key of an entry. Both may be arrays."""
    pieces = tigers << keys.TIGER_SHIFT | entry & BOARD
    return pieces | entry >> 25 << keys.HAND_SHIFT | keys.TIGERS_TO_MOVE


def encode(book: Mapping[int, Mapping[int, int]]) -> bytes:
    """The file for {canonical tigers: {entry: plies}}."""
    parts = [_MAGIC]
    for tigers, wins in sorted(book.items()):
        order = sorted(wins)
        gaps = struct.pack(f"<{len(order)}I", *(b - a for a, b in itertools.pairwise([0, *order])))
        planes = b"".join(gaps[n::4] for n in range(4))
        block = zlib.compress(planes + bytes(wins[entry] for entry in order), 9)
        parts += [_ENTRY.pack(tigers, len(block)), block]
    return b"".join(parts)


def split(data: bytes) -> dict[int, bytes]:
    """A file's compressed block for each canonical tiger mask."""
    blocks, at = {}, len(_MAGIC)
    while data.startswith(_MAGIC) and at + _ENTRY.size <= len(data):
        tigers, size = _ENTRY.unpack_from(data, at)
        at += _ENTRY.size + size
        blocks[tigers] = data[at - size : at]
    return blocks


@functools.cache
def _blocks() -> dict[int, bytes]:
    return split(FILE.read_bytes())


class Wins(NamedTuple):
    """The entries in rising order, and the plies of each. A dict would be far larger."""

    entries: Sequence[int]
    plies: bytes

    def get(self, entry: int) -> int | None:
        """The plies of an entry, if it is here."""
        entries, plies = self
        at = bisect.bisect_left(entries, entry)
        return plies[at] if at < len(entries) and entries[at] == entry else None


def read_wins(tigers: int) -> Wins:
    """The goats' wins against canonical tigers that are to move."""
    try:
        data = zlib.decompress(_blocks()[tigers])
    except (OSError, KeyError, zlib.error):
        message = f"{FILE} is missing or damaged: install bagh again"
        raise BaghError(message, "reprieve-damaged") from None
    count = len(data) // 5
    gaps = bytearray(4 * count)
    for n in range(4):
        gaps[n::4] = data[n * count : (n + 1) * count]
    entries = itertools.accumulate(struct.unpack(f"<{count}I", gaps))
    return Wins(array("I", entries), data[4 * count :])


_wins = functools.cache(read_wins)


def plies_to_block(key: int) -> int | None:
    """With five or more captured: the length of the forced block, or None if there is none."""
    tigers, symmetry = canonical_tigers(keys.tigers(key))
    wins = _wins(tigers)
    if not wins.entries:
        return None
    goats, in_hand = transform(keys.goats(key), symmetry), keys.in_hand(key)
    if keys.tigers_to_move(key):
        return wins.get(entry_of(goats, in_hand))
    key = keys.make_key(tigers, goats, in_hand, False)
    hand = entry_of(0, max(in_hand - 1, 0))
    entries = [hand | after & BOARD for after in keys.successors(key)]
    return min((plies + 1 for plies in map(wins.get, entries) if plies is not None), default=None)


def best_move(key: int) -> Move | None:
    """In a reprieved position: the goats' fastest move or the tigers' most stubborn one.

    None once the tigers are blocked, and where there is no reprieve.
    """
    plies = plies_to_block(key)
    if not plies:
        return None
    return next(m for m in keys.moves(key) if plies_to_block(keys.after(key, m)) == plies - 1)
