"""Starting anywhere, any opponent, and rules that show."""

import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest

import bagh
from bagh import envs

pytestmark = pytest.mark.slow

FENS = ["T3T/5/2G2/5/T3T g 19 0", "TGGGT/GGGGG/GG1GG/G1GGG/T1GGT g 0 2"]
KEYS = [bagh.Position(fen).key for fen in FENS]
SAMPLERS = [FENS, np.array(KEYS), lambda random: FENS[random.integers(2)]]


def gymnasium_starts(start, seed):
    env = envs.gymnasium_env(start=start)
    return [env.reset(seed=None if n else seed)[1]["key"] for n in range(30)]


def pettingzoo_starts(start, seed):
    env = envs.pettingzoo_env(start=start)
    return [env.reset(None if n else seed) or env.unwrapped.game.start.key for n in range(30)]


def openspiel_starts(start, seed):
    game = envs.openspiel_game(start=start, seed=seed)
    return [game.new_initial_state().clone().game.start.key for _ in range(30)]


def batch_starts(start, seed):
    batch, found = envs.BatchEnv(1, start=start, seed=seed, max_plies=1), []
    for _ in range(30):
        found.append(int(batch.keys[0]))
        batch.step(batch.random_actions())
    return found


every_kind = pytest.mark.parametrize(
    "starts", [gymnasium_starts, pettingzoo_starts, openspiel_starts, batch_starts]
)


@every_kind
def test_every_environment_starts_from_a_position_or_a_sampler(starts):
    assert set(starts(FENS[1], 1)) == {KEYS[1]}
    for sampler in SAMPLERS:
        assert set(starts(sampler, 1)) == set(KEYS)
        assert starts(sampler, 1) == starts(sampler, 1) != starts(sampler, 2)


@every_kind
@pytest.mark.parametrize(
    "start", [[], "nonsense", [7], lambda _: "TGGGT/GGGGG/GGGGG/GGGG1/T2GT t 0 5 x", 2.5]
)
def test_bad_starts_are_refused(starts, start):
    with pytest.raises(bagh.InputError):
        starts(start, 1)


@pytest.mark.parametrize("make", [envs.gymnasium_env, envs.pettingzoo_env])
def test_reset_takes_a_start_for_one_game_and_no_other_option(make):
    env = make()
    env.reset(options={"start": FENS[0]})
    assert env.unwrapped.game.start.fen() == FENS[0]
    env.reset()
    assert env.unwrapped.game.start == bagh.Position()
    with pytest.raises(bagh.InputError, match="no option 'strat'"):
        env.reset(options={"strat": FENS[0]})
    with pytest.raises(bagh.InputError, match="finished"):
        env.reset(options={"start": "T3T/5/5/5/T3T g 10 10"})


def test_an_openspiel_game_keeps_its_starts_and_rules_when_pickled():
    game = pickle.loads(
        pickle.dumps(envs.openspiel_game("traditional,repetition=ban-both", start=FENS))
    )
    state = game.new_initial_state()
    assert (state.game.start.fen() in FENS, state.game.rules.repetition) == (True, "ban-both")


def test_openspiels_own_serialisation_keeps_the_starts_or_refuses():
    game = envs.openspiel_game("standard,captures=3", start=FENS, seed=1)
    state = game.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    again, same = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert same.game.positions == state.game.positions
    for loaded in (again, pyspiel.load_game(str(game))):
        assert {loaded.new_initial_state().game.start.fen() for _ in range(60)} == set(FENS)
    with pytest.raises(bagh.InputError, match="cannot serialise"):
        pyspiel.load_game(str(envs.openspiel_game(start=SAMPLERS[2])))


@pytest.mark.parametrize("before", ["", "import bagh.envs"])
def test_gymnasium_finds_the_game_in_a_new_process(before):
    script = f"{before}\nimport gymnasium\ngymnasium.make('bagh.envs:bagh/BaghChal-v0').reset()"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_any_function_may_be_the_opponent():
    env = envs.gymnasium_env(opponent=lambda game: envs.action_of(game.legal_moves[-1]))
    env.reset()
    env.step(envs.action_of("c3"))
    assert env.game.moves[1] == bagh.Position().after("c3").moves()[-1]
    env = envs.gymnasium_env(opponent=lambda game: "c3")
    env.reset()
    with pytest.raises(bagh.IllegalMoveError, match="the opponent played 'c3' in T3T"):
        env.step(envs.action_of("c3"))


@pytest.mark.parametrize("make", [envs.gymnasium_env, envs.pettingzoo_env, envs.openspiel_game])
def test_each_shows_its_rules(make):
    assert "traditional rules" in repr(make())
    assert "standard,captures=3 rules" in repr(make("standard,captures=3"))
    assert "traditional rules" in repr(envs.BatchEnv(1))
