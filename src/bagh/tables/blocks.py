"""The tables as numbered blocks, and the interface through which they are read."""

import struct
import zlib
from typing import Protocol

from bagh.errors import TablesError
from bagh.rules import Rules
from bagh.tables.index import BITS

#: A placement block holds one fact about 2^17 goat sets.
BLOCK_BITS = 17
BLOCK_BYTES = 1 << (BLOCK_BITS - 3)
PLANE_BLOCKS = 1 << (BITS - BLOCK_BITS)
#: The blocks of one class and one count of captures, in order.
TIGERS_WIN, GOATS_WIN, SLIDING = 0, PLANE_BLOCKS, 2 * PLANE_BLOCKS
PARTS = SLIDING + 1
CRC = struct.Struct("<I")


class OutOfReachError(TablesError):
    """A block cannot be had just now, as when a phone is offline. Later look-ups may succeed."""


class BlockSource(Protocol):
    """Where the blocks of one rule set come from. A local file is one source."""

    rules: Rules
    #: Set once a read has shown that the source must be built again.
    damage: TablesError | None

    def block(self, number: int, /) -> bytes:
        """The checked and unpacked contents of a block, or a `TablesError`."""

    def close(self) -> None:
        """Let go of whatever is held."""


def first_block(rules: Rules, number: int, captured: int) -> int:
    """The number of the first block of a class and a count of captures."""
    return (number * rules.captures + captured) * PARTS


def sealed(number: int, frame: bytes) -> bytes:
    """A block as it is stored: a checksum that also covers its number, then its Zstandard frame."""
    return CRC.pack(zlib.crc32(frame, number)) + frame


def unsealed(number: int, stored: bytes) -> bytes | None:
    """The frame of a stored block; None if it fails its checksum."""
    frame = stored[CRC.size :]
    return frame if stored[: CRC.size] == CRC.pack(zlib.crc32(frame, number)) else None
