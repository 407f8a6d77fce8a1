"""The shipped bounds, which `scripts/make_bounds.py` computes. docs/siege.md has the format.

The file has a *part* for each class of tigers, so that a look-up unpacks only a few kilobytes.
"""

import functools
import itertools
import struct
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from bagh.errors import DamagedTablesError
from bagh.rules import TRADITIONAL
from bagh.tables.blocks import CRC
from bagh.tables.index import CLASSES

FILE = Path(__file__).with_name("bounds.bin")
_MAGIC = b"bagh bounds 1\n"
_PART_SIZES = struct.Struct(f"<{len(CLASSES)}H")
_ROW_SIZES = struct.Struct(f"<{TRADITIONAL.captures}H")


def encode(classes: Iterable[Sequence[bytes]]) -> bytes:
    """The file that holds these `rows` of each class."""
    parts = [_pack(rows) for rows in classes]
    body = _PART_SIZES.pack(*map(len, parts)) + b"".join(parts)
    return _MAGIC + CRC.pack(zlib.crc32(body)) + body


def _pack(rows: Sequence[bytes]) -> bytes:
    # Bounds hold few repeats worth finding, apart from runs of unknown ones.
    packer = zlib.compressobj(9, strategy=zlib.Z_RLE)
    return packer.compress(_ROW_SIZES.pack(*map(len, rows)) + b"".join(rows)) + packer.flush()


def _damaged(cause: str) -> DamagedTablesError:
    message = f"the bounds in {FILE} {cause}. Install bagh again"
    return DamagedTablesError(message, "bounds-damaged", path=str(FILE))


def _cut(data: bytes, sizes: struct.Struct) -> list[bytes]:
    """The pieces of some data that begins with their sizes."""
    starts = itertools.accumulate(sizes.unpack_from(data), initial=sizes.size)
    return [data[start:end] for start, end in itertools.pairwise(starts)]


@functools.cache
def _parts() -> list[bytes]:
    try:
        data = FILE.read_bytes()
    except OSError as error:
        raise _damaged(f"cannot be read ({error.strerror})") from None
    if not data.startswith(_MAGIC):
        raise _damaged("are not in the format that this version reads")
    body = data[len(_MAGIC) + CRC.size :]
    if not data.startswith(CRC.pack(zlib.crc32(body)), len(_MAGIC)) or not body:
        raise _damaged("fail their checksum")
    return _cut(body, _PART_SIZES)


def check() -> None:
    """Read the file afresh, and check its checksum."""
    _parts.cache_clear()
    rows.cache_clear()
    _parts()


@functools.cache
def rows(number: int) -> list[bytes]:
    """A class's bounds for each count of captures: a byte for each siege of its sliding block."""
    return _cut(zlib.decompress(_parts()[number]), _ROW_SIZES)
