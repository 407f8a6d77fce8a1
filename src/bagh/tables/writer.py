"""Write a table file, so that it has its name only once it is whole and on the disk."""

import contextlib
import json
import threading
import zlib
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import zstandard

from bagh import files
from bagh.rules import Rules
from bagh.tables import catalogue
from bagh.tables.blocks import CRC, sealed
from bagh.tables.catalogue import Kind
from bagh.tables.file import BLOCKS_START, HEADER, MAGIC, VERSION

#: Short matches cost more than they save in bitmaps.
_SETTINGS = zstandard.ZstdCompressionParameters.from_level(1, min_match=7, write_content_size=1)


def _compressed(blocks: list[Any]) -> list[bytes]:
    """A frame for each block. One call for all saves the threads from queueing for the GIL."""
    compressor = zstandard.ZstdCompressor(compression_params=_SETTINGS)
    if "multi_compress_to_buffer" not in zstandard.backend_features:
        return list(map(compressor.compress, blocks))
    frames = compressor.multi_compress_to_buffer(blocks)
    return [frames[n].tobytes() for n in range(len(frames))]


class TableWriter:
    """Takes the classes from any threads in any order. The caller holds the solver's lock."""

    def __init__(self, rules: Rules, kind: Kind = "values") -> None:
        self._rules, self._kind = rules, kind
        self._closing = contextlib.ExitStack()
        draft = self._closing.enter_context(files.atomic(catalogue.path(rules, kind)))
        self._file = self._closing.enter_context(draft.open("wb"))
        self._file.seek(BLOCKS_START)
        self._lock = threading.Lock()
        self._early: dict[int, list[bytes]] = {}
        self._next = 0
        self._sizes: list[int] = []

    def add(self, number: int, blocks: Iterable[Any]) -> None:
        """Compress and store all the blocks of one class, given as buffers."""
        frames = _compressed(list(blocks))
        packed = [sealed(*block) for block in enumerate(frames, number * len(frames))]
        with self._lock:
            self._early[number] = packed
            while self._next in self._early:
                ready = self._early.pop(self._next)
                self._file.write(b"".join(ready))
                self._sizes += map(len, ready)
                self._next += 1

    def finish(self, summary: dict[str, Any]) -> None:
        """Write the directory and the header. The file gets its name when the `with` block ends."""
        start, rules = self._file.tell(), self._rules
        tail = np.array(self._sizes, "<u2").tobytes() + json.dumps(summary).encode()
        self._file.write(tail)
        head = HEADER.pack(
            MAGIC[self._kind], VERSION, rules.captures, rules.reprieve, start, zlib.crc32(tail)
        )
        self._file.seek(0)
        self._file.write(head + CRC.pack(zlib.crc32(head)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._closing.__exit__(*error)
