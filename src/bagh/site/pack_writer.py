"""Cut the local table files into the packs that `bagh.site.packs` describes."""

import contextlib
import hashlib
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import zstandard

from bagh.rules import STANDARD, TRADITIONAL
from bagh.site.file_sets import lay_out
from bagh.site.packs import GROUPS, UNITS, VERSION, Index, blocks_of
from bagh.solver.threads import cores
from bagh.tables.catalogue import KINDS
from bagh.tables.file import TableFile

#: Hosts allow 20,000 files. This leaves some for the app, and for the publisher's own.
_PLACEMENT_PACKS = 19_000
#: Every phone fetches all of these, so they may be larger.
_SLIDING_PACKS = 40
_PACKS_IN_A_FOLDER = 500


def file_name(pack: int) -> str:
    """A pack's path in the folder of packs. site/packs.js has the same rule."""
    return f"{pack // _PACKS_IN_A_FOLDER}/{pack}.bin"


def _cut(sizes: list[int], units: range, packs: int) -> list[int]:
    """The first units of at most so many runs of about equal size."""
    ends = np.cumsum(sizes[units.start : units.stop])
    firsts = np.unique(ends.searchsorted(np.arange(packs) * (ends[-1] / packs), "right"))
    return [units[first] for first in firsts]


class PackWriter(contextlib.ExitStack):
    """Holds the four files open: the values and the counts of both rule sets."""

    def __init__(self) -> None:
        super().__init__()
        self._traditional, self._standard = (
            {kind: self.enter_context(contextlib.closing(TableFile(rules, kind))) for kind in KINDS}
            for rules in (TRADITIONAL, STANDARD)
        )
        sizes = [
            sum(self._traditional[kind].stored_size(block) for kind, block in blocks_of(unit))
            for unit in range(UNITS)
        ]
        sliding = _cut(sizes, range(GROUPS), _SLIDING_PACKS)
        placement = _cut(sizes, range(GROUPS, UNITS), _PLACEMENT_PACKS)
        summaries = [file.summary for file in self._standard.values()]
        name = hashlib.sha256(repr((VERSION, sizes, summaries, sliding, placement)).encode())
        self.index = Index(name.hexdigest()[:12], [*sliding, *placement, UNITS])
        self.sliding_packs, self.all_packs = len(sliding), len(sliding) + len(placement)

    def _entries(self, pack: int) -> Iterator[bytes]:
        compressor = zstandard.ZstdCompressor()
        for kind, number in self.index.blocks_in(pack):
            both = self._traditional[kind], self._standard[kind]
            frame = both[0].frame(number)
            yield frame
            if both[1].frame(number) == frame:
                yield b""
            else:
                one, other = (np.frombuffer(file.block(number), np.uint8) for file in both)
                yield compressor.compress((one ^ other).data)

    def _write(self, pack: int, folder: Path) -> int:
        with contextlib.suppress(FileNotFoundError):
            if self.index.is_sound(pack, data := (folder / file_name(pack)).read_bytes()):
                return len(data)
        data = self.index.packed(pack, list(self._entries(pack)))
        lay_out(folder, {file_name(pack): data})
        return len(data)

    def write(self, folder: Path, packs: int) -> Iterator[int]:
        """Write the first so many packs, but for those that are there already. Yield each size."""
        threads = ThreadPoolExecutor(cores())
        try:
            yield from threads.map(self._write, range(packs), itertools.repeat(folder))
        finally:
            threads.shutdown(cancel_futures=True)
