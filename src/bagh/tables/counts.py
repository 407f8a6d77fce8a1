"""The counts of forced captures: their blocks, and single look-ups in plain Python.

In a position that neither side wins, the *count* is the most goats that the tigers can be sure to
have captured in all, without ever letting the goats force a block. docs/solver.md has the format.
"""

import functools

from bagh.rules import Rules, keys
from bagh.tables import index
from bagh.tables.blocks import BlockSource

#: A placement block covers 2^15 goat sets, with a bitmap for each count above the goats captured.
BLOCK_BITS = 15
BITMAP_BYTES = 1 << (BLOCK_BITS - 3)
#: The blocks of one class and one number of captures: those for placement, then this one.
SLIDING = 1 << (index.BITS - BLOCK_BITS)
PARTS = SLIDING + 1
#: At most 32 MB.
_CACHED_BLOCKS = 2000


def first_block(rules: Rules, number: int, captured: int) -> int:
    """The first block of a class and a number of captures. One short of the limit needs none."""
    return (number * (rules.captures - 1) + captured) * PARTS


class Counts:
    """The counts of one rule set, from a source of their blocks. Threads may share it."""

    def __init__(self, source: BlockSource, cached_blocks: int = _CACHED_BLOCKS) -> None:
        self.source = source
        self._block = functools.lru_cache(cached_blocks)(source.block)

    def probe_key(self, key: int) -> tuple[int, int | None]:
        """The count of a key that neither side wins, and in the sliding phase its plies.

        Those are the plies until the tigers have the last goat of the count, when they hurry, the
        goats delay, and both keep the count as it is. They are 0 if there is nothing to collect.
        """
        rules, captured, in_hand = self.source.rules, keys.captured(key), keys.in_hand(key)
        if captured + 1 >= rules.captures:
            return captured, None if in_hand else 0
        number, choices = index.stored_for(key, rules)
        first, ahead = first_block(rules, number, captured), 1 - keys.turn_number(key)
        if in_hand > ahead:
            return captured + self._placing(first, choices), None
        count, plies = self._sliding(first, choices)
        return count, None if in_hand else plies and plies + ahead

    def _sliding(self, first: int, choices: list[int]) -> tuple[int, int]:
        """The best for the goats of some tigers-to-move positions, given by their empty points."""
        block = self._block(first + SLIDING)
        half = len(block) // 2
        count, delay = min((block[at], -block[half + at]) for at in map(index.rank, choices))
        return count, -delay

    def _placing(self, first: int, choices: list[int]) -> int:
        """The fewest further captures among some tigers-to-move positions, given likewise."""
        fewest = 20
        for holes in choices:
            bits = holes ^ index.FULL
            block = self._block(first + (bits >> BLOCK_BITS))
            further, mask = 0, 1 << (bits & 7)
            for byte in block[bits >> 3 & BITMAP_BYTES - 1 :: BITMAP_BYTES]:
                further += bool(byte & mask)
            if not (fewest := min(fewest, further)):
                break
        return fewest

    def close(self) -> None:
        """Close the source, and free the cached blocks."""
        self._block.cache_clear()
        self.source.close()
