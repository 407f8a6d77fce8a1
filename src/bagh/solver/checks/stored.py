"""What the checks read, and what they report."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bagh.rules import TRADITIONAL, Rules
from bagh.tables import counts
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds import file as bounds_file
from bagh.tables.catalogue import KINDS
from bagh.tables.file import TableFile
from bagh.tables.reprieved import reprieved

#: What `Findings.checked` counts the bounds under, beside the positions.
BOUNDS = "bounds"


class Stored(NamedTuple):
    """The blocks of one rule set. The counts may not be built."""

    values: BlockSource
    counts: BlockSource | None

    def has_counts(self, captured: int) -> bool:
        """Whether counts are stored for so many captures."""
        return self.counts is not None and captured + 1 < self.values.rules.captures

    def _count_blocks(self, number: int, captured: int, parts: range) -> Bytes:
        """Some blocks of counts of one class, a row each."""
        assert self.counts
        first = counts.first_block(self.counts.rules, number, captured)
        data = b"".join(self.counts.block(first + part) for part in parts)
        return np.frombuffer(data, np.uint8).reshape(len(parts), -1)

    def count_planes(self, number: int, captured: int) -> Bytes:
        """A class's placement bitmaps, one for each count above the goats captured."""
        blocks = self._count_blocks(number, captured, range(counts.SLIDING))
        bitmaps = blocks.reshape(len(blocks), -1, counts.BITMAP_BYTES).transpose(1, 0, 2)
        return bitmaps.reshape(len(bitmaps), -1)

    def sliding_counts(self, number: int, captured: int) -> Bytes:
        """Two rows by rank: the counts, and the plies to collect them."""
        return self._count_blocks(number, captured, range(counts.SLIDING, counts.PARTS)).reshape(
            2, -1
        )

    def reprieves(self, number: int) -> tuple[Ints, Ints]:
        """The indexes at which a class's goats win in spite of the last capture, and the plies."""
        if not self.values.rules.reprieve:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        book = reprieved()
        span = slice(*book.number.searchsorted([number, number + 1]))
        chosen = book.captured[span] == self.values.rules.captures
        return book.bits[span][chosen], book.plies[span][chosen]


@contextlib.contextmanager
def open_stored(rules: Rules, with_counts: bool, checksums: bool = False) -> Iterator[Stored]:
    """Open the files of a rule set, and if wanted check all their checksums first."""
    with contextlib.ExitStack() as stack:
        files = [
            stack.enter_context(contextlib.closing(TableFile(rules, kind)))
            for kind in KINDS[: 1 + with_counts]
        ]
        for file in files if checksums else ():
            file.check()
        if checksums and rules == TRADITIONAL:
            bounds_file.check()
        yield Stored(files[0], files[1] if with_counts else None)


class Findings(NamedTuple):
    """How many positions were checked, by phase and value, and the keys of some wrong ones."""

    checked: Counter[str]
    wrong: list[int]
