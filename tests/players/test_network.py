"""The network: its compiled form against its plain one, its file, and its training."""

import random
import zlib

import numba
import numpy as np
import pytest

from bagh import BaghError, Game, Rules
from bagh.players import network
from bagh.players.engine.network import evaluate, packed
from bagh.players.engine.pointers import start_of
from bagh.rules.geometry import points_of
from bagh.rules.keys import captured, tigers_to_move
from scripts.training.learner import Learner


@pytest.fixture(scope="module")
def positions():
    chance, found = random.Random(1), []
    for _ in range(40):
        game = Game("standard,captures=9")
        while not game.outcome() and game.ply < 70:
            found.append(game.position)
            game.play(chance.choice(game.legal_moves))
    return found


def test_the_compiled_network_equals_the_plain_one(positions):
    @numba.njit
    def compiled(key, weights, scratch, cost):
        return evaluate(key, start_of(weights), start_of(scratch), cost)

    rules = Rules(captures=9)
    judge, costs = network.Network(network.shipped(), rules), network.capture_costs(rules)
    weights, scratch = packed(network.shipped()), np.empty(network.WIDTH, np.int16)
    for key in (position.key for position in positions):
        assert compiled(key, weights, scratch, costs[captured(key)]) == judge(key)


def test_no_sum_can_overflow_its_field():
    weights = network.shipped()
    first = np.reshape(weights.first, network.SHAPES[0])
    assert np.abs(first).sum(axis=0).max() < 2**15
    second = np.abs(np.reshape(weights.second, (-1, network.WIDTH)))
    largest = second @ first.clip(0).sum(axis=0) + np.abs(weights.second_bias) * 256
    assert largest.max() < 2**31


def test_the_file_is_what_encode_writes():
    written, shipped = network.encode(network.shipped()), network.FILE.read_bytes()
    assert zlib.decompress(written.split(b"\n", 1)[1]) == zlib.decompress(
        shipped.split(b"\n", 1)[1]
    )


def test_the_views_show_the_tigers_moves(positions):
    for position in positions:
        if tigers_to_move(position.key):
            _, _, steps, jumps, _, _ = network.views(position.key)
            moves = position.moves()
            assert set(points_of(steps)) == {m.target for m in moves if m.jumped is None}
            assert set(points_of(jumps)) == {m.target for m in moves if m.jumped is not None}


def test_a_damaged_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "network.bin").write_bytes(network.FILE.read_bytes()[:-9])
    monkeypatch.setattr(network, "FILE", tmp_path / "network.bin")
    with pytest.raises(BaghError, match=r"network\.bin is missing or damaged"):
        network.shipped.__wrapped__()


def test_training_lowers_the_error(positions):
    keys = np.array([position.key for position in positions[:256]])
    graded = np.array([1 if position.captured > 1 else 6 for position in positions[:256]], np.int8)
    learner = Learner(np.random.default_rng(0))
    wrong = [learner.step(keys, graded, 0.004) for _ in range(150)]
    assert wrong[-1] < 0.1 < 0.5 < wrong[0]
