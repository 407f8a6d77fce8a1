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
from io import BufferedRandom
from pathlib import Path
from typing import Self

import numpy as np
import zstandard

from bagh.compiled.jit import kernel, lowest_bit
from bagh.compiled.vectors import load4, store
from bagh.solver.placement import Fact, aligned, sweeps, to_file_order
from bagh.solver.placement_kernels import EXACTLY, GOATS_OF_WORD, WORDS, with_goats
from bagh.tables.arrays import Ints

#: The words by their number of goats, and where each number starts.
_SORTED = GOATS_OF_WORD.argsort(kind="stable").astype(np.uint16)
_STARTS = GOATS_OF_WORD[_SORTED].searchsorted(np.arange(17)).astype(np.int64)
#: A row of `_unpack`, with space for the zeros that fill up its last run.
_ROW = WORDS + 64

# A packed layer takes the words in that order, and keeps the XOR of each with the one before,
# where that is not 0. Each run of up to 64 words begins with a word of flags that says which.
# The kernels mask some indexes only to show the compiler that none is negative.


@kernel
def _pack(bitmap: Ints, wanted: Ints, out: Ints) -> int:
    """Pack the bits wanted[a word's goats], and return the length."""
    end = 0
    for goats in range(16):
        mask, previous, stop = wanted[goats], 0, _STARTS[goats + 1]
        for start in range(_STARTS[goats], stop if mask else 0, 64):
            head, flags = end, 0
            end += 1
            for n in range(min(64, stop - start)):
                word = bitmap[_SORTED[start + n & 0x7FFF]] & mask
                out[end & 0xFFFF] = word ^ previous
                end += word != previous
                flags |= (word != previous) << n
                previous = word
            out[head] = flags
    return end


@kernel
def _unpack(packed: Ints, totals: Ints, planes: Ints) -> None:
    """Add a packed layer's XORs to each plane: those of the bits with totals[plane] goats."""
    at, masks, used = 0, np.empty(len(planes), np.int64), np.empty(len(planes), np.int64)
    run = np.empty(64, np.int64)
    for goats in range(16):
        count = 0
        for plane in range(len(planes)):
            masks[count], used[count] = EXACTLY[totals[plane] - goats & 63], plane
            count += masks[count] != 0
        for start in range(_STARTS[goats], _STARTS[goats + 1] if count else 0, 64):
            flags = packed[at]
            at += 1
            if not flags:
                continue
            run[:] = 0
            while flags:
                run[lowest_bit(flags) & 63] = packed[at & 0xFFFF]
                flags &= flags - 1
                at += 1
            for n in range(count):
                base, mask = used[n] * _ROW + start, masks[n]
                for k in range(0, 64, 4):
                    store(planes, base + k, load4(planes, base + k) | load4(run, k) & mask)


@kernel
def _unsort(changes: Ints, out: Ints) -> None:
    """From XORs in sorted order, which it clears, to the words themselves in index order."""
    for plane in range(len(changes)):
        for goats in range(16):
            word = 0
            for n in range(_STARTS[goats], _STARTS[goats + 1]):
                word ^= changes[plane, n & 0x7FFF]
                changes[plane, n & 0x7FFF] = 0
                out[plane, _SORTED[n & 0x7FFF]] = word


class _Buffers(threading.local):
    def __init__(self, planes: int) -> None:
        self.packed = np.zeros(2 * WORDS, np.int64)
        self.changes = np.zeros((planes, _ROW), np.int64)
        self.planes, self.reordered = aligned(2, planes, WORDS)


def _totals(facts: Sequence[Fact], sweep: int) -> Ints:
    """For each plane, the goats on the board that a sweep solves, or -1 if it solves none."""
    totals = []
    for fact in facts:
        goats = fact.goats_on_board(sweep)
        totals += [*goats, *[-1] * (len(fact.sliding) - len(goats))]
    return np.array(totals, np.int64)


class Spool:
    """Each thread writes a file of its own. The files have no names, so a kill leaves nothing."""

    def __init__(self, folder: Path, facts: Sequence[Fact], compress: bool) -> None:
        self._folder, self._compress = folder, compress
        self._totals = {sweep: _totals(facts, sweep) for sweep in sweeps(facts)}
        self._wanted = {sweep: with_goats(goats.tolist()) for sweep, goats in self._totals.items()}
        self._buffers = _Buffers(sum(len(fact.sliding) for fact in facts))
        self._files: dict[int, tuple[BufferedRandom, threading.Lock]] = {}
        self._places: dict[int, list[tuple[int, int, int, int, int]]] = {}

    def put(self, sweep: int, number: int, bitmap: Ints) -> None:
        """Keep one class of one sweep."""
        packed, thread = self._buffers.packed, threading.get_ident()
        size = _pack(bitmap, self._wanted[sweep], packed)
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
        """A class's planes, as the files hold them. The thread's next call reuses them."""
        buffers = self._buffers
        packed = buffers.packed.data.cast("B")
        for sweep, thread, offset, length, total in self._places[number]:
            file, lock = self._files[thread]
            with lock:
                file.seek(offset)
                size = file.readinto(packed[:length])
            if self._compress:
                words = zstandard.decompress(packed[:size])
                packed[: len(words)], size = words, len(words)
            if buffers.packed[: size // 8].sum() != total:
                raise OSError(errno.EIO, "a scratch file did not read back as it was written")
            _unpack(buffers.packed, self._totals[sweep], buffers.changes)
        _unsort(buffers.changes, buffers.planes)
        return to_file_order(number, buffers.planes, buffers.reordered)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for file, _lock in list(self._files.values()):
            with contextlib.suppress(OSError):  # A full disk refuses the last flush too.
                file.close()
