"""Positions to learn from: those that a search would meet in the network's own games."""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, Ints, captured, image, successors
from bagh.compiled.jit import kernel, lowest_bit
from bagh.players.engine.network import Shorts, evaluate, views
from bagh.players.engine.pointers import start_of
from bagh.players.network import CAPTURED_INPUT, HAND_INPUT, POINTS, SIDE_INPUT, WIDTH

_LONGEST = 90
#: Beyond these scores a position teaches little, so most such are passed over.
_LOST, _WON = -9 * POINTS, 12 * POINTS


@kernel
def play(start: int, weights: Shorts, chance: np.random.Generator, out: Ints) -> None:
    """Fill `out` with positions up to a few random moves away from noisy one-ply games."""
    later, scratch = np.empty(MAX_MOVES, np.int64), np.empty(WIDTH, np.int16)
    rows, layer, filled = start_of(weights), start_of(scratch), 0
    while filled < len(out):
        key = start
        noise = 2.5 * POINTS * 0.06 ** chance.random(), 4 * POINTS * 0.06 ** chance.random()
        for ply in range(_LONGEST):
            count = successors(key, later)
            if not count or captured(key) >= 5:
                break
            best = -1e9
            for n in range(count):
                score = evaluate(later[n], rows, layer, 0) * (1 - 2 * (ply & 1))
                liking = score + noise[ply & 1] * chance.standard_normal()
                if liking > best:
                    best, key = liking, later[n]
            near = key
            for _ in range(4):
                count = successors(near, later)
                if not count or captured(near) >= 5 or filled == len(out):
                    break
                # The first plies recur in many games, and need fewer samples.
                share = min(1.0, (ply + 1) / 12) * (1.0 if ply < 42 else 0.6)
                if not _LOST < evaluate(near, rows, layer, 0) < _WON:
                    share *= 0.15
                if chance.random() < share:
                    out[filled] = near
                    filled += 1
                near = later[int(chance.random() * count)]
    # The pointers do not keep their array alive; this use of it does.
    scratch[0] = 0


@kernel
def write_inputs(keys: Ints, symmetries: Ints, out: NDArray[np.float32]) -> None:
    """Write the network's inputs for each key, seen under a symmetry."""
    out[:] = 0
    for n in range(len(keys)):
        key, symmetry = keys[n], symmetries[n]
        tigers, goats = image(board.tigers(key), symmetry), image(board.goats(key), symmetry)
        for number, view in enumerate(views(board.make_key(tigers, goats, 0, 0))):
            while view:
                out[n, 25 * number + lowest_bit(view)] = 1
                view &= view - 1
        out[n, HAND_INPUT + board.in_hand(key)] = 1
        out[n, CAPTURED_INPUT + captured(key)] = 1
        out[n, SIDE_INPUT + board.turn_number(key)] = 1
