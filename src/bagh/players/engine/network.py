"""The network in compiled form. Its plain twin is `bagh.players.network.Network`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.board import around, landings
from bagh.compiled.jit import inlined, kernel
from bagh.players import network
from bagh.players.engine.pointers import CHUNK_BITS, CHUNKS, Pointer, add_views, ahead, later_layers
from bagh.players.network import CEILING, HEADS, NARROW, POINTS, SCALE_BITS, VIEWS, WIDTH

Shorts = NDArray[np.int16]
#: After the chunks' rows comes one for each phase: the side to move, goats in hand and captures.
PHASE_ROW = VIEWS * CHUNKS << CHUNK_BITS
#: After those, each head has NARROW rows, and one more for its small parts.
_HEAD_ROW = PHASE_ROW + 64 * 5


def aligned_zeros(count: int, kind: type[np.integer[Any]]) -> NDArray[Any]:
    """An array that starts on a cache line."""
    padded = np.zeros(count + 64, kind)
    return padded[-padded.ctypes.data % 64 // padded.itemsize :][:count]


def _summed_rows(first: Shorts) -> Shorts:
    """The first layer by chunks and phases. A phase's number is (32 turn + hand) * 5 + captures."""
    starts = [network.HAND_INPUT, network.CAPTURED_INPUT, network.SIDE_INPUT]
    by_point, by_hand, by_captures, by_side = np.split(first, starts)
    points = np.zeros((VIEWS, CHUNKS * CHUNK_BITS, WIDTH), np.int16)
    points[:, :25] = by_point.reshape(VIEWS, 25, WIDTH)
    chunks = np.zeros((VIEWS * CHUNKS, 1, WIDTH), np.int16)
    for point in points.reshape(-1, CHUNK_BITS, 1, WIDTH).swapaxes(0, 1):
        chunks = np.concatenate([chunks, chunks + point], axis=1)
    phases = np.zeros((2, 32, 5, WIDTH), np.int16)
    phases[:, :21] = by_hand[:, None] + by_captures
    phases += by_side[:, None, None]
    return np.concatenate([chunks.reshape(-1, WIDTH), phases.reshape(-1, WIDTH)])


def packed(weights: network.Weights) -> Shorts:
    """The weights as `evaluate` reads them, starting on a cache line."""
    first, second, second_bias, third, third_bias = (
        np.array(part, np.int16).reshape(shape)
        for part, shape in zip(weights, network.SHAPES, strict=True)
    )
    heads = np.zeros((HEADS, NARROW + 1, WIDTH), np.int16)
    by_pairs = second.reshape(HEADS, NARROW, WIDTH // 2, 2).swapaxes(1, 2)
    heads[:, :NARROW] = by_pairs.reshape(HEADS, NARROW, WIDTH)
    heads[:, NARROW, : 2 * NARROW + 1] = np.hstack([second_bias, third, third_bias[:, None]])
    numbers = np.concatenate([_summed_rows(first).ravel(), heads.ravel()])
    aligned = aligned_zeros(len(numbers), np.int16)
    aligned[:] = numbers
    return aligned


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
