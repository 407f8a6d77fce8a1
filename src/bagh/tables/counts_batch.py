"""Look up many counts at once: sorted by class, so that each block is read at most once."""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.jit import kernel
from bagh.tables import arrays
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.batch import by_class
from bagh.tables.blocks import BlockSource
from bagh.tables.counts import BITMAP_BYTES, BLOCK_BITS, PARTS, SLIDING, first_block
from bagh.tables.index import FULL
from bagh.tables.kernels import frame_of, framed, frames


@kernel
def _look_up(keys: Ints, rules: int, frames: Ints, blocks: Bytes, touched: Bytes) -> Ints:
    """The counts of positions of one class and one number of captures. Marks the blocks used."""
    later, found = np.empty(board.MAX_MOVES, np.int64), np.empty_like(keys)
    for n, key in enumerate(keys):
        row = frame_of(key)
        later[0], found[n] = key, 20
        choices = 1 if board.tigers_to_move(key) else legal.successors(key, rules, later)
        for after in later[:choices]:
            holes = framed(board.empty(after), frames, row)
            if board.in_hand(after):
                bits, count = holes ^ FULL, board.captured(key)
                part, at = bits >> BLOCK_BITS, bits >> 3 & BITMAP_BYTES - 1
                for bitmap in range(legal.captures_left(key, rules) - 1):
                    count += int(blocks[part, bitmap * BITMAP_BYTES + at]) >> (bits & 7) & 1
            else:
                part, count = SLIDING, int(blocks[SLIDING, board.rank(holes)])
            touched[part], found[n] = 1, min(found[n], count)
    return found


def count_many(source: BlockSource, keys: Ints, values: NDArray[np.int8]) -> NDArray[np.int8]:
    """The count of each sound key, or -1 where its value from `probe_many` is a win."""
    rules, flat = source.rules, keys.ravel()
    captured = arrays.captured(flat)
    counts = np.where(values.ravel() == 0, captured, -1).astype(np.int8)
    blocks = np.zeros((PARTS, 4 * BITMAP_BYTES), np.uint8)
    for number, lost, places in by_class(flat, (counts >= 0) & (captured + 1 < rules.captures)):
        touched = np.zeros(PARTS, np.uint8)
        task = flat[places], legal.packed(rules), frames(), blocks, touched
        _look_up(*task)  # The first run only finds out which blocks to read.
        for part in np.flatnonzero(touched).tolist():
            block = source.block(first_block(rules, number, lost) + part)
            blocks[part].data[: len(block)] = block
        counts[places] = _look_up(*task)
    return counts.reshape(keys.shape)
