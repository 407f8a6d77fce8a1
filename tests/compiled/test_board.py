import numpy as np
import pytest

from bagh.compiled import board
from bagh.compiled import legal as compiled
from bagh.compiled.jit import kernel, prefetch
from bagh.compiled.reprieve import reprieve_set
from bagh.rules import Position, Reason, Rules, keys, legal
from tests.plain import random_positions

pytestmark = pytest.mark.slow

#: One move before a block, a reprieve, and goats that cannot step.
BEFORE_THE_END = (
    "GGGGG/GTGGG/GGGTG/GTT1G/GGGGG g 0 0",
    "G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4",
    "GGGGG/GGGGG/GGGGG/TTGGG/T1TGG t 0 0",
)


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


@pytest.mark.parametrize("rules", ["traditional", "standard", "standard,captures=2"])
def test_the_compiled_rules_agree_with_the_plain_ones(rules):
    rules, reasons = Rules.parse(rules), set()
    packed, out = compiled.packed(rules), np.empty(board.MAX_MOVES, np.int64)
    for position in [*map(Position, BEFORE_THE_END), *random_positions(1000)]:
        later = out[: compiled.successors(position.key, packed, out)].tolist()
        assert later == legal.successors(position.key, rules)
        for key in later:
            outcome = legal.ending(key, rules)
            expected = compiled.GOES_ON
            if outcome:
                expected = compiled.WON if outcome.winner is keys.turn(key) else compiled.LOST
                reasons.add(outcome.reason)
            assert compiled.ending(key, packed, reprieve_set(), out) == expected
    assert {Reason.BLOCKED, Reason.CAPTURES, Reason.IMMOBILISED} <= reasons
    assert (Reason.REPRIEVE in reasons) == rules.reprieve
