"""The tables as small files, *packs*, so that a phone fetches little more than it needs.

A *unit* is the blocks that are needed together: the values and the counts of one class and one
number of captures, in the sliding phase or in one sixteenth of placement. A pack holds a run of
units. It is a CRC-32, the size of each entry as a 16-bit number, and the entries.

Each block has two entries: its Zstandard frame under traditional rules, then a frame of its
exclusive-or with the block under standard rules, or nothing if they are equal. The two rule sets
differ so little that the second adds a few per cent.
"""

import bisect
import functools
import itertools
import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bagh.rules import TRADITIONAL, Rules
from bagh.tables import blocks, counts
from bagh.tables.blocks import CRC, PLANE_BLOCKS
from bagh.tables.catalogue import Kind
from bagh.tables.index import CLASSES

VERSION = 1
#: A group is a class and a number of captures. The sliding phase's units come first, one a group.
GROUPS = len(CLASSES) * TRADITIONAL.captures
UNITS = GROUPS * (1 + PLANE_BLOCKS)
#: A sixteenth says which of the four points that matter most hold goats. A goat's placement adds
#: at most one, and usually there are none, so this order keeps one look-up's units side by side.
_SIXTEENTHS = sorted(range(PLANE_BLOCKS), key=int.bit_count)
_COUNT_BLOCKS = counts.SLIDING // PLANE_BLOCKS
_CACHED_PACKS = 200

Block = tuple[Kind, int]


def blocks_of(unit: int) -> Iterator[Block]:
    """The blocks of a unit, in the order of their entries."""
    group, place = (unit, None) if unit < GROUPS else divmod(unit - GROUPS, PLANE_BLOCKS)
    captured, number = divmod(group, len(CLASSES))
    if place is None:
        value_parts, count_parts = [blocks.SLIDING], [counts.SLIDING]
    else:
        part = _SIXTEENTHS[place]
        value_parts = [blocks.TIGERS_WIN + part, blocks.GOATS_WIN + part]
        count_parts = [part * _COUNT_BLOCKS + quarter for quarter in range(_COUNT_BLOCKS)]
    for part in value_parts:
        yield "values", blocks.first_block(TRADITIONAL, number, captured) + part
    for part in count_parts if captured + 1 < TRADITIONAL.captures else ():
        yield "counts", counts.first_block(TRADITIONAL, number, captured) + part


def unit_of(kind: Kind, block: int) -> int:
    """The unit that holds a block."""
    if kind == "values":
        group, part = divmod(block, blocks.PARTS)
        number, captured = divmod(group, TRADITIONAL.captures)
        sliding, sixteenth = part == blocks.SLIDING, part % PLANE_BLOCKS
    else:
        group, part = divmod(block, counts.PARTS)
        number, captured = divmod(group, TRADITIONAL.captures - 1)
        sliding, sixteenth = part == counts.SLIDING, part // _COUNT_BLOCKS
    group = captured * len(CLASSES) + number
    return group if sliding else GROUPS + group * PLANE_BLOCKS + _SIXTEENTHS.index(sixteenth)


class Index(NamedTuple):
    """Where the runs of units are cut. `name` differs whenever the packs' contents do."""

    name: str
    #: The first unit of each pack, and last of all `UNITS`.
    firsts: Sequence[int]

    def pack_of(self, kind: Kind, block: int) -> int:
        """The number of the pack that holds a block."""
        return bisect.bisect_right(self.firsts, unit_of(kind, block)) - 1

    def blocks_in(self, pack: int) -> list[Block]:
        """The blocks of a pack, in order."""
        return [block for unit in range(*self.firsts[pack : pack + 2]) for block in blocks_of(unit)]

    def _checksum(self, pack: int, body: bytes) -> bytes:
        # It covers the pack's name too, so that one from another place or version fails.
        return CRC.pack(zlib.crc32(body, zlib.crc32(f"{self.name}/{pack}".encode())))

    def packed(self, pack: int, entries: Sequence[bytes]) -> bytes:
        """The file of a pack."""
        body = struct.pack(f"<{len(entries)}H", *map(len, entries)) + b"".join(entries)
        return self._checksum(pack, body) + body

    def is_sound(self, pack: int, data: bytes) -> bool:
        """Whether a file is this pack, whole."""
        return data[: CRC.size] == self._checksum(pack, data[CRC.size :])


class PackReader:
    """Gives blocks from packs. `read` gives a sound pack, or raises `OutOfReachError`."""

    def __init__(
        self, index: Index, read: Callable[[int], bytes], decompress: Callable[[bytes], bytes]
    ) -> None:
        self._index, self._read, self._decompress = index, read, decompress
        self._entries = functools.lru_cache(_CACHED_PACKS)(self._unpack)

    def _unpack(self, pack: int) -> dict[Block, tuple[bytes, bytes]]:
        data, held = self._read(pack), self._index.blocks_in(pack)
        sizes = struct.unpack_from(f"<{2 * len(held)}H", data, CRC.size)
        starts = itertools.accumulate(sizes, initial=CRC.size + 2 * len(sizes))
        entries = [data[start:end] for start, end in itertools.pairwise(starts)]
        return dict(zip(held, zip(entries[::2], entries[1::2], strict=True), strict=True))

    def block(self, rules: Rules, kind: Kind, number: int) -> bytes:
        """The contents of a block, under rules with five captures."""
        frame, difference = self._entries(self._index.pack_of(kind, number))[kind, number]
        block = self._decompress(frame)
        if rules.reprieve or not difference:
            return block
        changes = int.from_bytes(self._decompress(difference))
        return (int.from_bytes(block) ^ changes).to_bytes(len(block))
