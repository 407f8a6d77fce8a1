"""Hold the solved layers in scratch files, and hand each class back regrouped by captures.

In a layer, one more goat on the board means one capture fewer, so neighbouring bits disagree. With
the captures fixed they mostly agree, and the tables shrink to less than half. But a bitmap for one
count of captures needs every layer, and they do not all fit in memory.
"""

import contextlib
import errno
import tempfile
import threading
from pathlib import Path
from typing import IO, Self

import numpy as np
import zstandard

from bagh.compiled.jit import inlined, kernel, popcount
from bagh.solver.placement_kernels import WORDS, fewer
from bagh.tables.arrays import Ints

_CELLS = WORDS // 2
_GOATS_IN_CELL = np.bitwise_count(np.arange(_CELLS))
#: The cells by their count of goats, and where each count starts.
_SORTED = _GOATS_IN_CELL.argsort(kind="stable").astype(np.int64)
_STARTS = _GOATS_IN_CELL[_SORTED].searchsorted(np.arange(17)).astype(np.int64)
#: A packed layer begins with a flag for each word, set if the word itself follows.
_FLAGS = WORDS // 64


@inlined
def _counts(least: int, most: int) -> tuple[int, int]:
    """The range of the cells' goat counts that a layer touches."""
    return max(least - 6, 0), min(most, 15) + 1


@kernel
def _pack(bitmap: Ints, cells: Ints, least: int, most: int, out: Ints) -> int:
    """Keep the tigers' wins that differ from the word before, and the goats' that are not 0."""
    end, last, flags, at = _FLAGS, 0, 0, 0
    first_count, end_count = _counts(least, most)
    for goats in range(first_count, end_count):
        window = fewer(most - goats + 1) & ~fewer(least - goats)
        for n in range(_STARTS[goats], _STARTS[goats + 1]):
            cell = 2 * cells[n & 0x7FFF] & 0xFFFE
            tigers, wins = bitmap[cell] & window, ~bitmap[cell + 1] & window
            out[end & 0x1FFFF] = tigers
            end += tigers != last
            out[end & 0x1FFFF] = wins
            end += wins != 0
            flags = (flags if at & 63 else 0) | ((tigers != last) | (wins != 0) << 1) << (at & 63)
            out[at >> 6 & 0xFFFF] = flags
            last, at = tigers, at + 2
    return end


@kernel
def _unpack(packed: Ints, least: int, most: int, words: Ints, planes: Ints) -> None:
    """OR a packed layer into planes[captures], whose cells are in sorted order."""
    end, last, at = _FLAGS, 0, 0
    first_count, end_count = _counts(least, most)
    for goats in range(first_count, end_count):
        start, size = 2 * _STARTS[goats], 2 * (_STARTS[goats + 1] - _STARTS[goats])
        for n in range(size // 2):
            flags = packed[at >> 6 & 0xFFFF] >> (at & 63)
            last ^= (last ^ packed[end & 0x1FFFF]) & -(flags & 1)
            end += flags & 1
            words[2 * n], words[2 * n + 1] = last, packed[end & 0x1FFFF] & -(flags >> 1 & 1)
            end += flags >> 1 & 1
            at += 2
        for captured in range(len(planes)):
            inside = most - captured - goats
            if 0 <= inside <= 6:
                exact, plane = fewer(inside + 1) & ~fewer(inside), planes[captured][start:]
                for n in range(size):
                    plane[n] |= words[n] & exact


@kernel
def _unsort(planes: Ints, cells: Ints, out: Ints, wins: Ints) -> None:
    """Write out[captures, fact] in index order, and count its set bits."""
    for captured in range(len(planes)):
        tigers = goats = 0
        for n in range(_CELLS):
            out[captured, 0, cells[n] & 0x7FFF] = planes[captured, 2 * n]
            out[captured, 1, cells[n] & 0x7FFF] = planes[captured, 2 * n + 1]
            tigers += popcount(planes[captured, 2 * n])
            goats += popcount(planes[captured, 2 * n + 1])
        wins[captured, 0], wins[captured, 1] = tigers, goats


class _Buffers(threading.local):
    def __init__(self, captures: int) -> None:
        self.packed, self.words = np.zeros((2, _FLAGS + WORDS + 1), np.int64)
        self.sorted = np.empty((captures, WORDS), np.int64)
        self.planes = np.empty((captures, 2, _CELLS), np.int64)


class Spool:
    """Each thread writes a file of its own. The files have no names, so a kill leaves nothing."""

    def __init__(self, folder: Path, captures: int, compress: bool) -> None:
        self._folder, self._captures, self._compress = folder, captures, compress
        self._buffers = _Buffers(captures)
        self._files: dict[int, tuple[IO[bytes], threading.Lock]] = {}
        self._places: dict[tuple[int, int], tuple[int, int, int, int]] = {}

    def put(self, placed: int, number: int, bitmap: Ints) -> None:
        """Keep one class of one layer."""
        packed, thread = self._buffers.packed, threading.get_ident()
        size = _pack(bitmap, _SORTED, placed - self._captures + 1, placed, packed)
        total = int(packed[:size].sum())
        data = packed[:size].data.cast("B")
        if self._compress:
            data = memoryview(zstandard.compress(data, 1))
        if thread not in self._files:
            self._files[thread] = tempfile.TemporaryFile(dir=self._folder), threading.Lock()  # noqa: SIM115
        file = self._files[thread][0]
        self._places[placed, number] = thread, file.tell(), len(data), total
        file.write(data)

    def planes(self, number: int) -> tuple[Ints, Ints]:
        """A class's bitmaps, by captures and fact, and their counts of wins.

        The facts are the tigers' wins and the goats'. The thread's next call reuses the bitmaps.
        """
        buffers = self._buffers
        buffers.sorted.fill(0)
        for placed in range(20):
            thread, offset, size, total = self._places[placed, number]
            file, lock = self._files[thread]
            with lock:
                file.seek(offset)
                data = file.read(size)
            data = zstandard.decompress(data) if self._compress else data
            buffers.packed.data.cast("B")[: len(data)] = data
            if buffers.packed[: len(data) // 8].sum() != total:
                raise OSError(errno.EIO, "a scratch file did not read back as it was written")
            least = placed - self._captures + 1
            _unpack(buffers.packed, least, placed, buffers.words, buffers.sorted)
        wins = np.empty((self._captures, 2), np.int64)
        _unsort(buffers.sorted, _SORTED, buffers.planes, wins)
        return buffers.planes, wins

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file, _lock in list(self._files.values()):
            with contextlib.suppress(OSError):  # A full disk refuses the last flush too.
                file.close()
