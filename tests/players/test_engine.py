"""The compiled search, against the rules library, the tables and its own limits."""

import itertools
import math
import random
import threading

import pytest

from bagh import GOATS, Game, InputError, Position, Reason, Rules
from bagh.players import Player, analyse, warm_up
from bagh.players.engine import driver
from bagh.players.thinking import SearchLimits
from bagh.rules.geometry import mask_of
from bagh.rules.keys import make_key
from benchmarks.search import searches

pytestmark = pytest.mark.slow

REPRIEVE_AFTER_JUMP = "G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4"


@pytest.fixture(autouse=True, scope="module")
def _compiled():
    warm_up()


def search(game, **limits):
    return Player(seed=1, tables=False).choose(game, **limits)


def crowded(chance, captured, in_hand=0, tigers_turn=None):
    points = chance.sample(range(25), 24 - captured - in_hand)
    turn = chance.random() < 0.5 if tigers_turn is None else tigers_turn
    return Position.from_key(make_key(mask_of(points[:4]), mask_of(points[4:]), in_hand, turn))


def wins_within(game, side, plies):
    """By brute force through the rules library, history and all."""
    if game.outcome() or not plies:
        return bool(game.outcome()) and game.outcome().winner is side

    def wins_after(move):
        game.play(move)
        won = wins_within(game, side, plies - 1)
        game.undo()
        return won

    return (any if game.turn is side else all)(map(wins_after, game.legal_moves))


def wander(game, chance, plies):
    """Play on, often straight back, so that the history matters."""
    for _ in range(plies):
        quiet = [move for move in game.legal_moves if move.jumped is None]
        back = [m for m in quiet if game.ply > 1 and m.target == game.moves[-2].origin]
        if not quiet:
            return
        game.play(chance.choice(back if back and chance.random() < 0.7 else quiet))
        if game.outcome():
            game.undo()


@pytest.mark.parametrize(
    "rules",
    [
        "traditional",
        "standard",
        "standard,reprieve=on",
        "traditional,repetition=ban-both",
        "traditional,captures=1",
        "standard,captures=20",
    ],
)
def test_proved_ends_are_real_and_short_ones_are_found(rules):
    chance, proved, by_history = random.Random(rules), 0, 0
    limit = Rules.parse(rules).captures
    for _ in range(400):
        captured = chance.choice([0, 0, limit - 1])
        game = Game(rules, crowded(chance, captured, chance.choice([0, 0, 0, 1])))
        wander(game, chance, chance.randrange(30))
        if game.outcome():
            continue
        info = search(game, depth=8).info
        line = game.copy()
        for move in info.pv:
            line.play(move)
        if info.mate and abs(info.mate) <= 7:
            proved += 1
            winner = game.turn if info.mate > 0 else game.turn.opponent
            assert wins_within(game, winner, abs(info.mate)), game.positions
            by_history += not wins_within(Game(rules, game.position), winner, abs(info.mate))
        else:
            assert not wins_within(game, game.turn, 3), game.positions
    assert proved > 30
    if rules in ("traditional", "traditional,repetition=ban-both"):
        assert by_history


def test_proofs_agree_with_the_tables(standard_tables):
    chance, proved = random.Random(2), 0
    for _ in range(150):
        game = Game("standard", crowded(chance, chance.randrange(5), chance.randrange(4)))
        if not game.outcome() and (mate := search(game, nodes=20_000).info.mate):
            proved += 1
            assert standard_tables.value(game.position).score(game.turn) == math.copysign(1, mate)
    assert proved > 50


def test_every_fifth_capture_is_judged_as_the_rules_do():
    chance, reprieves = random.Random(3), 0
    for _ in range(8000):
        game = Game(start=crowded(chance, 4, chance.choice([0, 0, 1, 3]), tigers_turn=True))
        jumps = [move for move in game.legal_moves if move.jumped is not None]
        if not jumps or len(game.legal_moves) > 4:  # Reprieves need cramped tigers.
            continue
        scores = driver.think(
            game, SearchLimits(depth=1), chance.randrange(8), every_move=True
        ).scores
        for jump in jumps:
            game.play(jump)
            assert (scores[jump] < 0) == (game.outcome().winner is GOATS)
            reprieves += game.outcome().reason is Reason.REPRIEVE
            game.undo()
    assert reprieves > 10


def test_it_avoids_a_capture_that_is_reprieved_but_takes_it_under_standard_rules():
    assert str(search(Game(start=REPRIEVE_AFTER_JUMP), depth=6).move) != "c1a1"
    scores = {
        str(m.move): m.value
        for m in analyse(Game("standard", REPRIEVE_AFTER_JUMP), seconds=0).moves
    }
    assert scores["c1a1"] == "tigers"


def test_a_third_occurrence_counts_as_a_draw_and_a_second_does_not():
    game = Game("standard,captures=20", "T3T/5/5/1G1G1/T3T g 0 18")
    cycle = itertools.cycle(["b2b3", "a5a4", "b3b2", "a4a5"])
    for ply, move in zip(range(8), cycle, strict=False):
        if ply in (3, 7):
            scores = driver.think(game, SearchLimits(depth=1), every_move=True).scores
            assert ({str(m): s for m, s in scores.items()}[move] == 0) == (ply == 7)
        game.play(move)
    assert game.outcome().reason is Reason.REPETITION


def test_it_keeps_the_value_where_most_moves_lose_it(standard_tables):
    chance, kept, tried = random.Random(4), 0, 0
    while tried < 100:
        game = Game("standard")
        while not game.outcome() and game.ply < 44:
            probe = standard_tables.probe(game)
            if 3 * len(probe.safe_moves) <= len(probe.moves) and game.ply > 8:
                tried += 1
                kept += search(game, nodes=30_000).move in probe.safe_moves
            game.play(chance.choice(probe.safe_moves))
    assert kept >= 0.93 * tried


def test_limits_and_reports():
    infos = []
    choice = search(Game(), depth=7, on_info=infos.append)
    assert [info.depth for info in infos] == list(range(1, 8))
    assert choice.move == infos[-1].pv[0] == choice.info.pv[0]
    assert len(choice.info.pv) >= 7
    assert search(Game(), nodes=50_000).info.nodes == 50_000


@pytest.mark.parametrize("limits", [{"seconds": 0}, {"depth": 0}, {"nodes": 0}, {"nodes": 1}])
def test_the_tightest_limits_still_give_a_move(limits):
    assert search(Game(), **limits).move in Game().legal_moves


@pytest.mark.parametrize("limits", [{"seconds": -1}, {"seconds": math.nan}, {"depth": "3"}])
def test_bad_limits_are_refused(limits):
    with pytest.raises(InputError, match="must be a number from 0 up"):
        search(Game(), **limits)


def test_stop_ends_an_endless_search():
    stop = threading.Event()
    choice = search(
        Game(), seconds=math.inf, stop=stop, on_info=lambda i: i.depth < 9 or stop.set()
    )
    assert choice.info.depth == 9


def test_the_fingerprint_shows_any_change_in_behaviour():
    assert sum(info.nodes for info in searches(shallower=6)) == 1_412_814
