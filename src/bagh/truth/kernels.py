"""Compiled loops: the legal actions of many positions, and quick games to sample from."""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, Ints
from bagh.compiled.jit import inlined, kernel
from bagh.compiled.legal import successors
from bagh.envs.batch_kernels import action_between
from bagh.rules import Position

_START = Position().key
#: 40 plies of placement, then as many of sliding.
_PLIES = 80


@kernel
def make_canonical(keys: Ints) -> None:
    """Replace each key by the smallest among its images."""
    for n in range(len(keys)):
        keys[n] = board.canonical(keys[n])


@kernel
def mark_legal(keys: Ints, rules: int, legal: NDArray[np.bool_]) -> None:
    """Mark the action of each legal move."""
    later = np.empty(MAX_MOVES, np.int64)
    for n in range(len(keys)):
        for m in range(successors(keys[n], rules, later)):
            legal[n, action_between(keys[n], later[m])] = True


@inlined
def _next(state: int) -> int:
    """A step of a 62-bit linear congruential generator. Only its high bits are used."""
    product = np.uint64(state) * np.uint64(6364136223846793005)  # Signed ones must not wrap.
    return int(np.int64(product + np.uint64(1442695040888963407))) & ((1 << 62) - 1)


@inlined
def _sensible(key: int, after: int) -> bool:
    """Whether a tiger captures, or the goats leave nothing to capture."""
    if board.tigers_to_move(key):
        return board.goats(key) != board.goats(after)
    return board.jump_landings(after) == 0


@kernel
def sample_games(state: int, rules: int, out: Ints) -> None:
    """Fill `out` with unfinished positions: one in eight of those of quick games from the start.

    In each game, each side has its own chance of playing a sensible move where there is one,
    and otherwise plays at random. So the games have good and bad play on both sides.
    """
    later = np.empty(MAX_MOVES, np.int64)
    filled = 0
    while filled < len(out):
        state = _next(state)
        key, goats_care, tigers_care = _START, 128 + (state >> 55), state >> 47 & 255
        for _ in range(_PLIES):
            count = successors(key, rules, later)
            if not count:
                break
            state = _next(state)  # Its top bits decide: 3 to keep, 8 for care, 20 for the move.
            if state >> 59 == 0 and filled < len(out):
                out[filled] = key
                filled += 1
            if state >> 51 & 255 < (tigers_care if board.tigers_to_move(key) else goats_care):
                kept = 0
                for m in range(count):
                    if _sensible(key, later[m]):
                        later[kept] = later[m]
                        kept += 1
                count = kept if kept else count
            key = later[(state >> 31 & 0xFFFFF) * count >> 20]
