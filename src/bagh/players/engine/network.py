"""The network in compiled form. Its plain twin is `bagh.players.network.Network`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.board import GOES_UP, STRIDES, landings
from bagh.compiled.jit import inlined, kernel
from bagh.players.engine.pointers import Pointer, add_views, ahead, later_layers
from bagh.players.network import (
    CEILING,
    HEADS,
    NARROW,
    PHASE_ROW,
    POINTS,
    SCALE_BITS,
    WIDTH,
    Shorts,
    Weights,
    summed_rows,
)

#: After the first layer's rows, each head has NARROW rows, and one more for its small parts.
_HEAD_ROW = PHASE_ROW + 64 * 5


def aligned_zeros(count: int, kind: type[np.integer[Any]]) -> NDArray[Any]:
    """An array that starts on a cache line."""
    padded = np.zeros(count + 64, kind)
    return padded[-padded.ctypes.data % 64 // padded.itemsize :][:count]


def packed(weights: Weights) -> Shorts:
    """The weights as `evaluate` reads them, starting on a cache line."""
    heads = np.zeros((HEADS, NARROW + 1, WIDTH), np.int16)
    by_pairs = weights.second.reshape(HEADS, NARROW, WIDTH // 2, 2).swapaxes(1, 2)
    heads[:, :NARROW] = by_pairs.reshape(HEADS, NARROW, WIDTH)
    small = weights.second_bias, weights.third, weights.third_bias[:, None]
    heads[:, NARROW, : 2 * NARROW + 1] = np.concatenate(small, axis=1)
    numbers = np.concatenate([summed_rows(weights).ravel(), heads.ravel()])
    aligned = aligned_zeros(len(numbers), np.int16)
    aligned[:] = numbers
    return aligned


@inlined
def around(points: int) -> int:
    """The neighbours of a set of points."""
    found = 0
    for n in range(4):
        found |= (points & GOES_UP[n]) << STRIDES[n] | points >> STRIDES[n] & GOES_UP[n]
    return found


@inlined
def views(key: int) -> tuple[int, int, int, int, int, int]:
    """See `bagh.players.network.views`."""
    goats, tigers, empty = board.goats(key), board.tigers(key), board.empty(key)
    steps = around(tigers) & empty
    return (
        goats,
        tigers,
        steps,
        landings(tigers, goats, empty),
        landings(steps, goats, empty),
        landings(empty, goats, empty),
    )


@kernel
def evaluate(key: int, weights: Pointer, scratch: Pointer, cost: int) -> int:
    """The score for the goats, less `cost`. `scratch` holds WIDTH int16."""
    turn, in_hand = board.turn_number(key), board.in_hand(key)
    phase = (32 * turn + in_hand) * 5 + min(board.captured(key), 4)
    add_views(scratch, weights, PHASE_ROW + phase, views(key))
    head = ahead(weights, (_HEAD_ROW + (2 * turn + (in_hand > 0)) * (NARROW + 1)) * WIDTH)
    total: int = later_layers(scratch, head) + (head[(WIDTH + 2) * NARROW] << 2 * SCALE_BITS)
    return max(-CEILING, min((total * POINTS >> 3 * SCALE_BITS) - cost, CEILING))
