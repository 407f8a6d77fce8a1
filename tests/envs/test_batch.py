"""The batched environment, move for move against the rules library."""

import random
from collections import Counter

import numpy as np
import pytest

import bagh
from bagh.envs import ACTIONS, BatchEnv, action_of, observe
from bagh.rules import reprieve

pytestmark = pytest.mark.slow

SLIDING = "TGGGT/GGGGG/GG1GG/GGG1G/T1GGT g 0 2"


def follow(rules, plies, start=None, max_plies=1000, size=24, timid=False):
    """Play the same actions in a batch and in Games. Count how the games ended."""
    env = BatchEnv(size, rules, max_plies=max_plies, start=start, seed=1)
    games = [bagh.Game(rules, start) for _ in range(size)]
    endings, rng = Counter(), random.Random(2)
    for _ in range(plies):
        actions, after = env.random_actions(), env.afterstates()
        for n, game in enumerate(games):
            assert env.keys[n] == game.position.key
            assert {ACTIONS[a] for a in np.flatnonzero(env.masks[n])} == set(game.legal_moves)
            endings["banned moves"] += len(game.banned_moves)
            steps = [move for move in game.legal_moves if move.jumped is None]
            if timid and steps:
                actions[n] = action_of(rng.choice(steps))
        assert ((after != 0) == env.masks).all()
        step = env.step(actions)
        for n, game in enumerate(games):
            mover = game.turn
            game.play(ACTIONS[actions[n]])
            outcome = game.outcome()
            winner = outcome and outcome.winner
            assert step.reached[n] == after[n, actions[n]] == game.position.key
            assert step.rewards[n] == (0 if not winner else 1 if winner is mover else -1)
            assert step.terminated[n] == bool(outcome)
            assert step.truncated[n] == (not outcome and game.ply == max_plies)
            if outcome or step.truncated[n]:
                endings[outcome.reason.value if outcome else "cap"] += 1
                games[n] = bagh.Game(rules, start)
    return endings


@pytest.mark.parametrize(
    "rules", ["standard", "traditional", "standard,captures=1", "traditional,captures=20"]
)
def test_random_games_match_the_library(rules):
    assert follow(rules, 250, max_plies=200).keys() & {"captures", "cap"}


def test_third_occurrences_draw():
    assert follow("standard", 300, SLIDING, timid=True)["repetition"] > 0


@pytest.mark.parametrize("rules", ["traditional", "traditional,repetition=ban-both"])
def test_the_mask_honours_the_ban(rules):
    endings = follow(rules, 300, "TGGGT/GGGGG/GG1GG/GGGGG/T1GGT g 0 1", timid=True)
    assert endings["banned moves"] > 0
    assert endings["ban"] + endings["blocked"] > 0


def test_the_cap_truncates():
    assert follow("standard", 20, max_plies=5)["cap"] == 24 * 4


def test_a_reprieve_is_a_loss_for_the_tigers_who_just_captured():
    rng = random.Random(5)
    while True:  # Find a fifth capture after which the goats still force a block.
        points = rng.sample(range(25), 20)
        masks = [sum(1 << p for p in part) for part in (points[:16], points[16:])]
        position = bagh.Position.from_key(masks[0] | masks[1] << 25 | 1 << 55)
        jumps = [move for move in position.moves() if move.jumped is not None]
        if any(reprieve.plies_to_block(position.after(move).key) for move in jumps):
            break
    assert follow("traditional", 10, position)["reprieve"] > 0
    assert follow("standard", 10, position)["reprieve"] == 0


@pytest.mark.parametrize("actions", [[2, 0], [2, 217], [2, -1], [2], [2.0, 2.0], [[2, 2]]])
def test_a_bad_action_changes_nothing(actions):
    env = BatchEnv(2)
    with pytest.raises(bagh.InputError):
        env.step(actions)
    assert (env.keys == bagh.Position().key).all()
    assert env.masks.sum() == 42


@pytest.mark.parametrize(
    "options",
    [
        {"size": 0},
        {"size": 1.5},
        {"size": 1, "max_plies": 0},
        {"size": 1 << 20, "max_plies": 1_000_000},
        {"size": 1, "start": "T3T/5/5/5/T3T g 15 5"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(bagh.InputError):
        BatchEnv(**options)


def test_a_seed_repeats_and_reset_restarts():
    first, second = BatchEnv(50, seed=3), BatchEnv(50, seed=3)
    for _ in range(9):
        first.step(first.random_actions())
        second.step(second.random_actions())
    assert (first.keys == second.keys).all()
    assert len(set(first.keys)) == 50
    assert first.tigers_to_move.all()
    first.reset()
    assert (first.masks == BatchEnv(50).masks).all()
    assert (first.observations() == observe(bagh.Position().key)).all()
    with pytest.raises(ValueError, match="read-only"):
        first.keys[0] = 0


def test_the_actions_never_change():
    assert len(set(ACTIONS)) == 217
    firsts_and_lasts = [str(ACTIONS[n]) for n in (0, 24, 25, 136, 137, 216)]
    assert firsts_and_lasts == ["a1", "e5", "a1b1", "e5d5", "a1c1", "e5c5"]
    assert [action_of(move) for move in ACTIONS] == list(range(217))
    with pytest.raises(bagh.InvalidMoveError):
        action_of("b1a2")


def test_the_planes():
    planes = observe(bagh.Position("2T1T/3G1/5/5/T3T t 18 1").key)
    assert (planes.shape, planes.dtype) == ((5, 5, 5), np.int8)
    assert np.argwhere(planes[..., 0]).tolist() == [[3, 3]]
    assert np.argwhere(planes[..., 1]).tolist() == [[0, 0], [0, 4], [4, 2], [4, 4]]
    assert (planes[..., 2:] == [1, 18, 1]).all()
    assert observe(np.full((2, 3), bagh.Position().key)).shape == (2, 3, 5, 5, 5)
