"""A file of values or of counts, and checked reading. docs/solver.md describes the format."""

import itertools
import json
import os
import struct
import threading
import weakref
import zlib
from array import array
from pathlib import Path
from typing import Any

import zstandard

from bagh import files
from bagh.errors import DamagedTablesError, MissingTablesError, TablesError
from bagh.rules import Rules
from bagh.tables import catalogue, counts
from bagh.tables.blocks import CRC, first_block, unsealed
from bagh.tables.catalogue import Kind
from bagh.tables.index import CLASSES

MAGIC: dict[Kind, bytes] = {"values": b"bagh tables\n", "counts": b"bagh counts\n"}
VERSION = 1
#: Magic, version, captures, reprieve, where the directory starts, and the CRC-32 of all from
#: there on. The CRC-32 of this header follows it.
HEADER = struct.Struct("<12sIIIQI")
BLOCKS_START = HEADER.size + CRC.size


def block_count(rules: Rules, kind: Kind) -> int:
    """How many blocks a file has. Every class has the same number."""
    return (first_block if kind == "values" else counts.first_block)(rules, len(CLASSES), 0)


class TableFile:
    """A table file as a `BlockSource`. Threads may share it."""

    def __init__(self, rules: Rules, kind: Kind = "values", path: Path | None = None) -> None:
        self.rules, self.kind = rules, kind
        self.path = path or catalogue.path(rules, kind)
        self.damage: TablesError | None = None
        self._lock = threading.Lock()
        self._local = threading.local()
        try:
            self._file = files.open_shared(self.path)
        except FileNotFoundError:
            command = catalogue.solve_command(rules)
            raise MissingTablesError(
                f"the {'tables' if kind == 'values' else kind} for {rules} rules are not built. "
                f"Run `{command}`: it takes about a minute",
                "tables-missing",
                command=command,
            ) from None
        except OSError as error:
            raise TablesError(f"cannot open {self.path}: {error.strerror}", "tables-io") from None
        weakref.finalize(self, self._file.close)
        try:
            self._read_directory()
        except BaseException:
            self.close()
            raise

    def _damaged(self, cause: str) -> TablesError:
        command = catalogue.solve_command(self.rules)
        self.damage = DamagedTablesError(
            f"{self.path} is damaged: {cause}. Run `{command}` to build it again",
            "tables-damaged",
            path=str(self.path),
            command=command,
        )
        return self.damage

    def _read(self, offset: int, size: int) -> bytes:
        if self._file.closed:
            raise TablesError("these tables are closed", "tables-closed")
        try:
            if hasattr(os, "pread"):  # It shares no offset with a forked process.
                return os.pread(self._file.fileno(), size, offset)
            with self._lock:
                self._file.seek(offset)
                return self._file.read(size)
        except OSError as error:
            raise self._damaged(f"it cannot be read ({error.strerror})") from None

    def _read_directory(self) -> None:
        self.size = os.fstat(self._file.fileno()).st_size
        head = self._read(0, BLOCKS_START)
        if len(head) < BLOCKS_START or not head.startswith(MAGIC[self.kind]):
            raise self._damaged("it does not begin like a table file")
        _, version, captures, reprieve, start, crc = HEADER.unpack_from(head)
        if head[HEADER.size :] != CRC.pack(zlib.crc32(head[: HEADER.size])):
            raise self._damaged("its header fails its checksum")
        if version != VERSION:
            raise TablesError(
                f"{self.path} has format version {version}, and this bagh reads version {VERSION}."
                f" Upgrade bagh, or run `{catalogue.solve_command(self.rules)} --force`",
                "tables-version",
            )
        if (captures, reprieve) != (self.rules.captures, self.rules.reprieve):
            raise self._damaged("it holds the tables of other rules")
        count = block_count(self.rules, self.kind)
        if not 2 * count < self.size - start < 2 * count + 100_000:
            raise self._damaged("it has the wrong length")
        tail = self._read(start, self.size - start)
        if zlib.crc32(tail) != crc:
            raise self._damaged("its directory fails its checksum")
        sizes = struct.unpack_from(f"<{count}H", tail)
        self._offsets = array("q", itertools.accumulate(sizes, initial=BLOCKS_START))
        #: The solver's counts of positions by value.
        self.summary: dict[str, Any] = json.loads(tail[2 * count :])

    def stored_size(self, block: int) -> int:
        """The bytes that a block takes in the file, its checksum included."""
        return self._offsets[block + 1] - self._offsets[block]

    def frame(self, block: int) -> bytes:
        """The checked Zstandard frame of one block."""
        frame = unsealed(block, self._read(self._offsets[block], self.stored_size(block)))
        if frame is None:
            raise self._damaged(f"block {block} fails its checksum")
        return frame

    def block(self, block: int) -> bytes:
        """The contents of one block."""
        try:
            decompressor: zstandard.ZstdDecompressor = self._local.decompressor
        except AttributeError:
            decompressor = self._local.decompressor = zstandard.ZstdDecompressor()
        return decompressor.decompress(self.frame(block))

    def check(self) -> None:
        """Check every block's checksum."""
        for block in range(len(self._offsets) - 1):
            self.frame(block)

    def close(self) -> None:
        """Close the file."""
        self._file.close()


class CountsFile:
    """The counts beside an open file of values. They may be built, or mended, at any time."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._path = rules, catalogue.path(rules, "counts")
        self._lock = threading.Lock()
        self._counts: counts.Counts | None = None
        self._identity: object = None

    def __call__(self) -> counts.Counts:
        """The counts, opened when first needed and again when a damaged file has been replaced."""
        with self._lock:
            if self._counts is None or self._counts.source.damage:
                identity = catalogue.identity(self._path)
                if self._counts is None or identity != self._identity:
                    self._counts = counts.Counts(TableFile(self._rules, "counts", self._path))
                    self._identity = identity
            return self._counts

    def close(self) -> None:
        """Close the file, if it was opened."""
        if self._counts:
            self._counts.close()
