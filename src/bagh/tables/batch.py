"""Look up many positions at once: sorted by class, so that each block is read at most once."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.jit import kernel, popcount
from bagh.errors import InvalidPositionError
from bagh.rules import Position, reprieve
from bagh.rules.keys import KEY_BITS, tigers
from bagh.tables.arrays import ARRANGEMENTS, CLASS_OF, Bytes, Ints, captured
from bagh.tables.blocks import BLOCK_BYTES, GOATS_WIN, PARTS, SLIDING, BlockSource, first_block
from bagh.tables.index import CLASSES
from bagh.tables.kernels import frame_of, framed, frames, placement_fact, placement_part

#: A group is a class and a count of captures. These two come after all the others.
_ENDED, _UNSOUND = len(CLASSES) * 5, len(CLASSES) * 5 + 1
#: Fewer positions than this are not worth a second thread.
_SHARED_FROM = 20_000
#: A group with more positions than this needs most of its blocks, so all are read.
_WHOLE_FROM = 2000


@kernel
def _group(keys: Ints, rules: int, class_of: Ints, order: Ints, ends: Ints) -> None:
    """Sort the positions' numbers by class and captures; group g ends at ends[g + 1]."""
    groups = np.empty(len(keys), np.int16)
    for n in range(len(keys)):
        key = keys[n]
        mask, lost = board.tigers(key), board.captured(key)
        if key >> KEY_BITS or popcount(mask) != 4 or mask & board.goats(key) or lost < 0:
            groups[n] = _UNSOUND
        elif legal.captures_reached(key, rules):
            groups[n] = _ENDED
        else:
            groups[n] = class_of[frame_of(key)] * 5 + lost
        ends[groups[n] + 2] += 1
    for group in range(1, len(ends)):
        ends[group] += ends[group - 1]
    for n in range(len(keys)):
        order[ends[groups[n] + 1]] = n
        ends[groups[n] + 1] += 1


@kernel
def _look_up(
    keys: Ints, rules: int, frames: Ints, data: Bytes, touched: Bytes, found: NDArray[Any]
) -> None:
    """Write the value and plies of positions of one group, and mark the blocks that they need."""
    later = np.empty(board.MAX_MOVES, np.int64)
    for n in range(len(keys)):
        key = keys[n]
        row = frame_of(key)
        holes = framed(board.empty(key), frames, row)
        ahead = 1 - board.turn_number(key)  # Only positions with the tigers to move are stored.
        if ahead:
            count = legal.successors(key, rules, later)
        else:
            later[0], count = key, 1
        value, plies = -1, 0
        for m in range(count):
            after = holes ^ framed(board.goats(key ^ later[m]), frames, row)
            if board.in_hand(later[m]):
                part = placement_part(after)
                touched[part] = touched[GOATS_WIN + part] = 1
                goats_win = placement_fact(data, (GOATS_WIN + part) * BLOCK_BYTES, after)
                value = max(value, goats_win - placement_fact(data, part * BLOCK_BYTES, after))
                continue
            touched[SLIDING] = 1
            byte = int(data[SLIDING * BLOCK_BYTES + board.rank(after)])
            this, length = 2 * (byte & 1) - 1 if byte else 0, byte - 1 + ahead
            if this > value or (this == value and this * length < this * plies):
                value, plies = this, length
        if board.in_hand(key):
            plies = 0 if value > 0 and not ahead and not legal.successors(key, rules, later) else -1
        found[n, 0], found[n, 1] = value, plies if value else -1


def as_keys(positions: NDArray[Any] | Iterable[Position | str]) -> Ints:
    """Positions, FENs or keys as an int64 array. Keys in an array are not checked here."""
    if isinstance(positions, str | Position):
        raise InvalidPositionError("probe_many takes many positions: use probe for one", "key")
    if isinstance(positions, np.ndarray) and positions.dtype.kind not in "UO":
        if positions.dtype.kind not in "iu" and positions.size:
            raise InvalidPositionError(f"keys are 64-bit integers, not {positions.dtype}", "key")
        return positions.astype(np.int64, order="C", copy=False)
    items: Any = positions
    return np.array(
        [
            (Position.from_key(p) if isinstance(p, int | np.integer) else Position(p)).key
            for p in items
        ],
        np.int64,
    )


def by_class(keys: Ints, wanted: NDArray[np.bool_]) -> Iterator[tuple[int, int, Ints]]:
    """Each class and number of captures among the wanted keys, and the places of its keys."""
    places = np.flatnonzero(wanted)
    groups = CLASS_OF[ARRANGEMENTS.searchsorted(tigers(keys[places]))] * 5 + captured(keys[places])
    order = groups.argsort()
    names, starts = np.unique(groups[order], return_index=True)
    for group, members in zip(names.tolist(), np.split(places[order], starts)[1:], strict=True):
        yield group // 5, group % 5, members


def probe_many(
    source: BlockSource, positions: NDArray[Any] | Iterable[Position | str]
) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    """See `Tables.probe_many`."""
    shaped = as_keys(positions)
    keys, rules = shaped.ravel(), source.rules
    order, ends = np.empty(len(keys), np.int64), np.zeros(_UNSOUND + 3, np.int64)
    _group(keys, legal.packed(rules), CLASS_OF, order, ends)
    if ends[_UNSOUND] < len(keys):
        at = order[ends[_UNSOUND]]
        raise InvalidPositionError(f"item {at}, {keys[at]}, is not the key of a position", "key")
    found, rows = np.empty((len(keys), 2), np.int16), frames()

    def work(groups: Ints) -> None:
        data = np.zeros((PARTS + 1) * BLOCK_BYTES, np.uint8)
        for group in groups.tolist():
            number, lost = divmod(group, 5)
            span, touched = slice(ends[group], ends[group + 1]), np.zeros(PARTS, np.uint8)
            task = keys[order[span]], legal.packed(rules), rows, data, touched
            if span.stop - span.start > _WHOLE_FROM:
                touched[:] = 1
            else:
                _look_up(*task, found[span])
            first = first_block(rules, number, lost)
            for part in np.flatnonzero(touched).tolist():
                block = source.block(first + part)
                data.data[part * BLOCK_BYTES : part * BLOCK_BYTES + len(block)] = block
            _look_up(*task, found[span])

    groups = np.flatnonzero(np.diff(ends[: _ENDED + 1]))
    if len(keys) < _SHARED_FROM:
        work(groups)
    else:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(work, np.array_split(groups, 64)))
    found[ends[_ENDED] :] = -1, 0
    if rules.reprieve:
        for at, key in enumerate(keys[order[ends[_ENDED] :]].tolist(), ends[_ENDED]):
            if (length := reprieve.plies_to_block(key)) is not None:
                found[at] = 1, length
    values, plies = np.empty(len(keys), np.int8), np.empty(len(keys), np.int16)
    values[order], plies[order] = found.T
    return values.reshape(shaped.shape), plies.reshape(shaped.shape)
