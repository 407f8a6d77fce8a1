"""The three frameworks' own checks, and what they leave unchecked."""

import pickle
import random
import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import bagh
from bagh import envs
from bagh.envs import ACTIONS, action_of

strict_warnings = pytest.mark.filterwarnings(
    "error::UserWarning",
    # Every game with a mask gets these, bar PettingZoo's own, which it exempts by name.
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)
pytestmark = [strict_warnings, pytest.mark.slow]
both_rules = pytest.mark.parametrize("rules", ["traditional", "standard"])
SLIDING = "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT g 0 2"
THERE_AND_BACK = ["c2c3", "a5b5", "c3c2", "b5a5"]


@both_rules
def test_pettingzoo_passes_its_own_tests(rules):
    make = partial(envs.pettingzoo_env, rules)
    api_test(make(), num_cycles=200)
    api_test(make(max_plies=7), num_cycles=20)
    seed_test(make)
    render_test(make)


def play(env, moves):
    env.reset()
    for move in moves:
        env.step(action_of(move))
    return env


def test_pettingzoo_masks_the_ban_and_the_side_off_turn():
    for rules, allowed in (("traditional", 0), ("standard", 1)):
        env = play(envs.pettingzoo_env(rules, start=SLIDING), THERE_AND_BACK)
        assert env.observe("goats_0")["action_mask"][action_of("c2c3")] == allowed
        assert not env.observe("tigers_0")["action_mask"].any()


def test_a_draw_terminates_and_the_cap_truncates():
    env = play(envs.pettingzoo_env("standard", start=SLIDING), THERE_AND_BACK * 2)
    assert env.last()[1:4] == (0, True, False)
    assert env.last()[4]["reason"] == "repetition"
    assert play(envs.pettingzoo_env(max_plies=1), ["c3"]).last()[1:4] == (0, False, True)


def test_pettingzoo_rewards_a_win_and_an_illegal_action_forfeits():
    env = play(envs.pettingzoo_env("standard,captures=1"), ["b1", "a1c1"])
    assert env.rewards == {"goats_0": -1, "tigers_0": 1}
    env = play(env, ["b1", "c3"])
    assert env.rewards == {"goats_0": 1, "tigers_0": -1}
    assert env.unwrapped.game.outcome().reason == "forfeit"
    env.reset()
    with pytest.raises(bagh.InvalidMoveError, match="0 to 216"):
        env.step(217)


@both_rules
@pytest.mark.parametrize("side", ["goats", "tigers"])
def test_gymnasium_passes_check_env(rules, side):
    check_env(envs.gymnasium_env(rules, side=side))


def episode(env, seed):
    seen, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    over = False
    while not over:
        assert (env.action_masks() == seen["action_mask"]).all()
        seen, reward, terminated, truncated, _ = env.step(
            env.action_space.sample(seen["action_mask"])
        )
        over = terminated or truncated
    return reward, env.game


@pytest.mark.parametrize("level", range(1, 9))
def test_gymnasium_plays_every_level_repeatably(level, home_with_tables):
    env = envs.gymnasium_env("standard", level=level, max_plies=4)
    assert episode(env, 1)[1].moves == episode(env, 1)[1].moves
    assert env.game.ply == 4
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_gymnasium_rewards_the_agents_side():
    for side in ("goats", "tigers"):
        reward, game = episode(envs.gymnasium_env(side=side), 4)
        assert reward == (1 if game.outcome().winner == side else -1)


@pytest.mark.parametrize("options", [{"side": "cats"}, {"level": 9}, {"max_plies": 0}])
def test_gymnasium_refuses_bad_options(options):
    with pytest.raises(bagh.InputError):
        envs.gymnasium_env(**options)


def test_the_frameworks_make_the_game_by_name():
    envs.register()
    envs.register()
    assert pettingzoo.make("aec", "bagh/BaghChal-v0").possible_agents == ["goats_0", "tigers_0"]
    vector = gymnasium.make_vec("bagh/BaghChal-v0", 2, side="tigers")
    assert vector.reset(seed=1)[0]["observation"].shape == (2, 5, 5, 5)


@pytest.mark.parametrize("rules", ["traditional", "standard", "standard,reprieve=on"])
def test_openspiel_passes_random_sim_test(rules):
    pyspiel = pytest.importorskip("pyspiel")
    game = envs.openspiel_game(rules)
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert again.new_initial_state().game.rules == bagh.Rules.parse(rules)
    pyspiel.random_sim_test(envs.openspiel_game(rules, max_plies=5), 1, False, False)


@both_rules
def test_openspiels_mcts_bot_beats_random_goats(rules):
    mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
    game, seeded, rng = envs.openspiel_game(rules), np.random.RandomState(1), random.Random(1)
    bot = mcts.MCTSBot(game, 2, 12, mcts.RandomRolloutEvaluator(1, seeded), random_state=seeded)
    state, twin = game.new_initial_state(), bagh.Game(rules)
    while not state.is_terminal():
        assert {ACTIONS[action] for action in state.legal_actions()} == set(twin.legal_moves)
        action = bot.step(state) if state.current_player() else rng.choice(state.legal_actions())
        state.apply_action(action)
        twin.play(ACTIONS[action])
    assert twin.outcome().winner == "tigers"
    assert state.returns() == [-1, 1]


def test_a_missing_extra_says_how_to_install_it():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "numba"]))
from bagh import envs
envs.register()
for make in (envs.pettingzoo_env, envs.gymnasium_env, envs.openspiel_game):
    try:
        make()
    except ImportError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    for extra in ("pettingzoo", "gymnasium", "openspiel"):
        assert f'pip install ".[{extra}]"' in done.stdout, done.stderr
