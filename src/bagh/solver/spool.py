"""Hold the solved layers in scratch files, and hand each class back regrouped by captures.

In a layer, one more goat on the board means one capture fewer, so neighbouring bits disagree. With
the captures fixed they mostly agree, and the tables shrink to less than half. But such a *plane*,
of one fact and one count of captures, needs every layer, and they do not all fit in memory.
"""

import contextlib
import errno
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Self

import numpy as np
import zstandard

from bagh.compiled.jit import kernel
from bagh.solver.placement import Fact, sweeps
from bagh.solver.placement_kernels import CELLS, EXACTLY, GOATS_IN_CELL, WORDS, with_goats
from bagh.tables.arrays import Ints

#: The cells by their number of goats, and where each number starts.
_SORTED = GOATS_IN_CELL.argsort(kind="stable").astype(np.int64)
_STARTS = GOATS_IN_CELL[_SORTED].searchsorted(np.arange(17)).astype(np.int64)
#: A packed layer begins with a flag for each word, set if the word itself follows.
_FLAGS = WORDS // 64

# The kernels mask their indexes only to show the compiler that none is negative.


@kernel
def _pack(bitmap: Ints, cells: Ints, wanted: Ints, out: Ints) -> int:
    """Keep the bits wanted[lane, a cell's goats], in the words that differ from the one before."""
    end, left, right, flags, at = _FLAGS, 0, 0, 0, 0
    for goats in range(16):
        left_mask, right_mask = wanted[0, goats], wanted[1, goats]
        for n in range(_STARTS[goats], _STARTS[goats + 1] if left_mask | right_mask else 0):
            cell = 2 * cells[n & 0x7FFF] & 0xFFFE
            first, second = bitmap[cell] & left_mask, bitmap[cell + 1] & right_mask
            out[end & 0x1FFFF] = first
            end += first != left
            out[end & 0x1FFFF] = second
            end += second != right
            changed = (first != left) | (second != right) << 1
            flags = (flags if at & 63 else 0) | changed << (at & 63)
            out[at >> 6 & 0xFFFF] = flags
            left, right, at = first, second, at + 2
    return end


@kernel
def _unpack(packed: Ints, wanted: Ints, sources: Ints, words: Ints, planes: Ints) -> None:
    """OR a packed layer into planes whose cells are in sorted order.

    sources[plane] is its lane and its goats on the board in this layer, or -1 if it has none.
    """
    end, left, right, at = _FLAGS, 0, 0, 0
    for goats in range(16):
        start, size = _STARTS[goats], _STARTS[goats + 1] - _STARTS[goats]
        if not wanted[0, goats] | wanted[1, goats]:
            continue
        for n in range(size):
            flags = packed[at >> 6 & 0xFFFF] >> (at & 63)
            left ^= (left ^ packed[end & 0x1FFFF]) & -(flags & 1)
            end += flags & 1
            right ^= (right ^ packed[end & 0x1FFFF]) & -(flags >> 1 & 1)
            end += flags >> 1 & 1
            words[0, n], words[1, n] = left, right
            at += 2
        for number in range(len(planes)):
            mask = EXACTLY[sources[number, 1] - goats & 63]
            plane, lane = planes[number][start:], words[sources[number, 0]]
            for n in range(size if mask else 0):
                plane[n] |= lane[n] & mask


@kernel
def _unsort(planes: Ints, cells: Ints, out: Ints) -> None:
    for number in range(len(planes)):
        for n in range(CELLS):
            out[number, cells[n] & 0x7FFF] = planes[number, n]


class _Buffers(threading.local):
    def __init__(self, planes: int) -> None:
        self.packed = np.zeros(_FLAGS + WORDS + 1, np.int64)
        self.words = np.empty((2, CELLS), np.int64)
        self.sorted, self.planes = np.empty((2, planes, CELLS), np.int64)


def _layout(facts: Sequence[Fact], sweep: int) -> tuple[Ints, Ints]:
    """The arguments `wanted` and `sources` of the kernels, for one sweep."""
    wanted, sources = np.zeros((2, 16), np.int64), []
    for fact in facts:
        goats = fact.goats_on_board(sweep)
        wanted[fact.lane] |= with_goats(goats)
        sources += [(fact.lane, n) for n in [*goats, *[-1] * (len(fact.sliding) - len(goats))]]
    return wanted, np.array(sources, np.int64)


class Spool:
    """Each thread writes a file of its own. The files have no names, so a kill leaves nothing."""

    def __init__(self, folder: Path, facts: Sequence[Fact], compress: bool) -> None:
        self._folder, self._compress = folder, compress
        self._layouts = {sweep: _layout(facts, sweep) for sweep in sweeps(facts)}
        self._buffers = _Buffers(sum(len(fact.sliding) for fact in facts))
        self._files: dict[int, tuple[IO[bytes], threading.Lock]] = {}
        self._places: dict[int, list[tuple[int, int, int, int, int]]] = {}

    def put(self, sweep: int, number: int, bitmap: Ints) -> None:
        """Keep one class of one sweep."""
        packed, thread = self._buffers.packed, threading.get_ident()
        size = _pack(bitmap, _SORTED, self._layouts[sweep][0], packed)
        total = int(packed[:size].sum())
        data = packed[:size].data.cast("B")
        if self._compress:
            data = memoryview(zstandard.compress(data, 1))
        if thread not in self._files:
            self._files[thread] = tempfile.TemporaryFile(dir=self._folder), threading.Lock()  # noqa: SIM115
        file = self._files[thread][0]
        self._places.setdefault(number, []).append((sweep, thread, file.tell(), len(data), total))
        file.write(data)

    def planes(self, number: int) -> Ints:
        """A class's planes, by fact and then by captures. The thread's next call reuses them."""
        buffers = self._buffers
        buffers.sorted.fill(0)
        for sweep, thread, offset, size, total in self._places[number]:
            file, lock = self._files[thread]
            with lock:
                file.seek(offset)
                data = file.read(size)
            data = zstandard.decompress(data) if self._compress else data
            buffers.packed.data.cast("B")[: len(data)] = data
            if buffers.packed[: len(data) // 8].sum() != total:
                raise OSError(errno.EIO, "a scratch file did not read back as it was written")
            _unpack(buffers.packed, *self._layouts[sweep], buffers.words, buffers.sorted)
        _unsort(buffers.sorted, _SORTED, buffers.planes)
        return buffers.planes

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file, _lock in list(self._files.values()):
            with contextlib.suppress(OSError):  # A full disk refuses the last flush too.
                file.close()
