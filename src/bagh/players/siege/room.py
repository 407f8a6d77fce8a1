"""The room map: for each siege position, how many safe moves a turn the goats keep in the long run.

It ships in `room.bin`, which `scripts/make_room.py` computes from the traditional tables. It only
guides the choice among moves that keep the value. The format is in docs/siege.md.
"""

import functools
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from bagh.errors import BaghError
from bagh.rules import TRADITIONAL
from bagh.tables.arrays import Bytes, sliding
from bagh.tables.blocks import BlockSource
from bagh.tables.index import CLASSES

FILE = Path(__file__).with_name("room.bin")
_MAGIC = b"bagh room 1\n"
_COUNTS = struct.Struct(f"<{len(CLASSES) * TRADITIONAL.captures}H")
#: Level n stands for about exp(n * STEP) safe moves a turn.
LEVELS, STEP = 16, 0.15
#: How much the next turn counts beside this one.
DISCOUNT = 0.92
#: A sliding byte from here up is a siege, plus its level. No distance in the tables is as long.
SIEGE = 256 - LEVELS


def encode(blocks: Iterable[Bytes]) -> bytes:
    """The file for the levels of the siege positions in each sliding block, in order."""
    parts = list(blocks)
    # Levels hold no repeats worth finding, and plain Huffman coding unpacks the fastest.
    packer = zlib.compressobj(9, strategy=zlib.Z_HUFFMAN_ONLY)
    data = _COUNTS.pack(*map(len, parts)) + np.concatenate(parts).tobytes()
    return _MAGIC + packer.compress(data) + packer.flush()


@functools.cache
def levels() -> list[Bytes]:
    """The levels of the siege positions in each sliding block of the traditional tables."""
    try:
        data = zlib.decompress(FILE.read_bytes().removeprefix(_MAGIC))
    except (OSError, zlib.error):
        message = f"{FILE} is missing or damaged: install bagh again"
        raise BaghError(message, "room-damaged") from None
    joined = np.frombuffer(data, np.uint8, offset=_COUNTS.size)
    return np.split(joined, np.cumsum(_COUNTS.unpack_from(data))[:-1])


def sliding_with_room(source: BlockSource, number: int, captured: int) -> Bytes:
    """A sliding block, with `SIEGE` plus the level in place of each 0. House rules have level 0."""
    found = sliding(source, number, captured).copy()
    mapped = source.rules == TRADITIONAL
    found[found == 0] = SIEGE + (
        levels()[number * TRADITIONAL.captures + captured] if mapped else 0
    )
    return found
