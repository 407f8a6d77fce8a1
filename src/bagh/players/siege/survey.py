"""Compute the room map, by value iteration over every sliding siege position.

A position's weight is the sum of the weights of the goats' safe replies to the tigers' best
move, raised to the power `DISCOUNT`. If the goats always had n safe moves it would settle at
n ** (DISCOUNT / (1 - DISCOUNT)), which turns a weight back into moves a turn.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.board import MAX_MOVES, Ints, captured, empty, rank, successors
from bagh.compiled.jit import inlined, kernel
from bagh.players.siege.room import DISCOUNT, LEVELS, STEP
from bagh.rules.keys import make_key
from bagh.tables import index
from bagh.tables.arrays import POINT_AT, Bytes, hole_sets, sliding
from bagh.tables.blocks import BlockSource
from bagh.tables.kernels import CLASS, frame_of, framed, frames

_CAPTURES = 5
_STARTS = np.cumsum([0, *map(index.sliding_size, range(_CAPTURES))])
_TIGERS_WIN, _GOATS_WIN = -1, -2
_SWEEPS = 24


@inlined
def _place(key: int, frames: Ints) -> int:
    row = frame_of(key)
    holes = framed(empty(key), frames, row)
    return int(frames[row, CLASS] * _STARTS[_CAPTURES] + _STARTS[captured(key)] + rank(holes))


@kernel
def _link(keys: Ints, numbers: NDArray[np.int32], frames: Ints, links: NDArray[np.int32]) -> int:
    """List each safe tigers' move as a count and the goats' safe replies; -1 ends a position."""
    moves, replies = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    end = 0
    for key in keys:
        for move in range(successors(key, moves)):
            if captured(moves[move]) == _CAPTURES:
                continue  # In a siege, only a reprieve can follow.
            count = 0
            for reply in range(successors(moves[move], replies)):
                number = numbers[_place(replies[reply], frames)]
                if number == _GOATS_WIN:
                    count = 0
                    break
                if number >= 0:
                    count += 1
                    links[end + count] = number
            if count:
                links[end] = count
                end += count + 1
        links[end] = -1
        end += 1
    return end


@kernel
def _sweep(links: NDArray[np.int32], first: int, end: int, weights: NDArray[np.float32]) -> None:
    at = 0
    for number in range(first, end):
        least = np.inf
        while links[at] >= 0:
            total = 0.0
            for reply in range(at + 1, at + 1 + links[at]):
                total += weights[links[reply]]
            least = min(least, total)
            at += links[at] + 1
        weights[number] = least**DISCOUNT
        at += 1


def siege_keys(source: BlockSource, number: int, lost: int) -> Ints:
    """The tigers-to-move sieges of one sliding block, in its order."""
    holes = hole_sets(lost)[sliding(source, number, lost) == 0]
    bits: NDArray[Any] = ~holes[:, None] >> np.arange(index.BITS) & 1
    goats: Ints = bits @ (1 << POINT_AT[number, : index.BITS])
    return goats | make_key(index.CLASSES[number], 0, 0, True)


def survey(source: BlockSource) -> list[Bytes]:
    """The levels of the siege positions in each sliding block of the traditional tables."""
    blocks = [(number, lost) for number in range(len(index.CLASSES)) for lost in range(_CAPTURES)]
    numbers, ends = np.empty(len(index.CLASSES) * _STARTS[_CAPTURES], np.int32), [0]
    for number, lost in blocks:
        table = sliding(source, number, lost)
        ends.append(ends[-1] + int((table == 0).sum()))
        part = numbers[number * _STARTS[_CAPTURES] + _STARTS[lost] :][: len(table)]
        part[:] = np.where(table & 1, _GOATS_WIN, _TIGERS_WIN)
        part[table == 0] = np.arange(ends[-2], ends[-1])
    spare = np.empty(index.sliding_size(_CAPTURES - 1) * MAX_MOVES**2, np.int32)
    links = [
        spare[: _link(siege_keys(source, *b), numbers, frames(), spare)].copy() for b in blocks
    ]
    del numbers, part
    weights = np.ones(ends[-1], np.float32)
    for _ in range(_SWEEPS):
        for n, linked in enumerate(links):
            _sweep(linked, ends[n], ends[n + 1], weights)
    levels = np.rint(np.log(weights) * ((1 - DISCOUNT) / DISCOUNT / STEP))
    return np.split(levels.clip(0, LEVELS - 1).astype(np.uint8), ends[1:-1])
