import itertools
import random

import pytest

import bagh
from bagh import GOATS, TIGERS, Game, GoatResult, Outcome, Reason, duel_score
from tests.plain import played

#: From best to worst. The results in one row tie.
LADDER = [
    [GoatResult(GOATS, 0, 30)],
    [GoatResult(GOATS, 0, 90)],
    [GoatResult(GOATS, 1, 20)],
    [GoatResult(GOATS, 5, 20)],
    [GoatResult(None, 0, 1), GoatResult(None, 0, 200)],
    [GoatResult(None, 4, 200)],
    [GoatResult(TIGERS, 5, 300), GoatResult(TIGERS, 0, 300)],
    [GoatResult(TIGERS, 0, 10)],
]


def test_the_order_of_results():
    results = [(place, result) for place, row in enumerate(LADDER) for result in row]
    for (place, one), (other_place, other) in itertools.product(results, repeat=2):
        expected = 0.5 if place == other_place else place < other_place
        assert one.score_against(other) == expected
    assert len({result for _, result in results}) == len(LADDER)


@pytest.mark.parametrize("reason", [Reason.RESIGNATION, Reason.TIME, Reason.FORFEIT])
def test_a_game_that_ends_off_the_board_counts_as_it_stood(reason):
    game = played("b1 a1c1 a1")
    game.end(Outcome(TIGERS, reason))
    result = GoatResult.of(game)
    assert (result.winner, result.goats_lost, result.moves) == (TIGERS, 1, 2)


def test_a_stopped_game_is_a_draw_and_only_the_goats_moves_count():
    result = GoatResult.of(played("a1c1 a1 c1c2", start="T3T/5/5/5/TG2T t 19 0"))
    assert (result.winner, result.goats_lost, result.moves) == (None, 1, 1)


@pytest.mark.parametrize("seed", range(20))
def test_giving_up_never_pays_the_goats(seed):
    rng, game = random.Random(seed), Game()
    given_up = []
    while not game.outcome():
        given_up.append(game.copy())
        given_up[-1].resign(GOATS)
        game.play(rng.choice(game.legal_moves))
    assert {duel_score(game, other) for other in given_up} <= {0.5, 1}
    assert all(duel_score(game, other) + duel_score(other, game) == 1 for other in given_up)


@pytest.mark.parametrize("other", [Game("standard"), Game(start="T3T/5/5/5/TG2T t 19 0")])
def test_the_two_games_need_the_same_rules_and_start(other):
    with pytest.raises(bagh.InputError, match="same rules and start"):
        duel_score(Game(), other)
