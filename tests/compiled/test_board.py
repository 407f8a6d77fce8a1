import numpy as np
import pytest

from bagh.compiled import board
from bagh.compiled.jit import kernel, prefetch
from bagh.rules import keys
from tests.plain import random_positions

pytestmark = pytest.mark.slow


def test_the_compiled_board_agrees_with_the_plain_one():
    out = np.empty(board.MAX_MOVES, np.int64)
    for position in random_positions(2000):
        later = out[: board.successors(position.key, out)].tolist()
        assert sorted(later) == sorted(position.after(move).key for move in position.moves())
        assert board.canonical(position.key) == position.canonical().key


@kernel
def _parts(key, scratch):
    prefetch(scratch, key)
    return board.goats(key), board.tigers(key), board.in_hand(key), board.jump_landings(key)


def test_a_keys_parts_and_jumps():
    for position in random_positions(2000):
        key = position.key
        jumps = [m for m in keys.moves(keys.with_tigers_to_move(key)) if m.jumped is not None]
        landings = sum({1 << move.target for move in jumps})
        parts = position.goats, position.tigers, position.in_hand, landings
        assert _parts(key, np.zeros(1)) == parts
        assert set(keys.jumps(key)) == set(jumps)
        assert keys.threatened(key) == sum({1 << move.jumped for move in jumps})
