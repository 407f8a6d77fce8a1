"""The siege in play: level 8 keeps its word, its goats last, and both look ahead to the bounds."""

import random
import re
from pathlib import Path

import pytest

import bagh
from bagh import TIGERS, Game, Value
from bagh.players import Player, analyse, loading
from bagh.players.siege.status import siege_status
from tests.tables.test_bounds import sieges

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs" / "siege.md"


@pytest.fixture(scope="module")
def tables(traditional_tables):
    return traditional_tables


@pytest.fixture(params=[True, False], ids=["laptop", "phone"])
def on_either_device(request, monkeypatch):
    monkeypatch.setattr(loading, "HAS_NUMBA", request.param)


def perfect(tables, seed=0):
    return lambda game: Player(seed=seed, tables=tables).choose(game).move


def any_safe_move(tables, seed=0):
    chance = random.Random(seed)
    return lambda game: chance.choice(tables.probe(game).safe_moves)


def play_out(game, tigers, goats, cap=300):
    while not game.outcome() and game.ply < cap:
        game.play((tigers if game.turn is TIGERS else goats)(game))
    return game.ply


def last_placements(tables, count, in_hand):
    """Sieges from games of good moves, with the tigers to move and so many goats in hand."""
    for seed in range(count):
        game, chance = Game(), random.Random(seed)
        while game.position.in_hand > in_hand:
            game.play(chance.choice(tables.probe(game).best_moves))
        yield game


def assert_the_word_is_kept(tables, game, goats):
    """Each bound that an analysis gives along the way holds, to the end of the game."""
    tigers, deadlines = perfect(tables), []
    while not game.outcome():
        if (siege := siege_status(tables, game)) and siege.plies is not None:
            deadlines.append(game.ply + siege.plies)
        game.play((tigers if game.turn is TIGERS else goats)(game))
        assert game.ply <= min(deadlines), (game.start.fen(), *map(str, game.moves))
    assert game.outcome().winner is TIGERS


@pytest.mark.usefixtures("on_either_device")
def test_level_8_wins_within_its_bound_against_any_defence(tables):
    starts = [position for position, _ in sieges(tables, 4, lambda bound: bound and bound < 80)]
    for seed, start in enumerate([*starts, "1GG2/GGTGG/1GGTG/TGGGG/TGGGG t 0 3"]):
        assert_the_word_is_kept(tables, Game(start=start), perfect(tables, seed))
        assert_the_word_is_kept(tables, Game(start=start), any_safe_move(tables, seed))


@pytest.mark.usefixtures("on_either_device")
def test_a_bound_found_in_the_last_placements_is_kept(tables):
    bounded = [g for g in last_placements(tables, 4, 3) if siege_status(tables, g).plies]
    assert len(bounded) >= 2
    for game in bounded:
        assert_the_word_is_kept(tables, game, perfect(tables))


def test_the_look_ahead_is_the_minimax_of_the_stored_bounds(tables):
    def plies(position):
        probe = tables.probe(position)
        if not position.in_hand:
            return probe.within or (probe.plies if probe.value is Value.TIGERS else 10**6)
        later = [1 + plies(position.after(entry.move)) for entry in probe.moves]
        if not later:
            return 0 if probe.value is Value.TIGERS else 10**6
        return min(later) if position.turn is TIGERS else max(later)

    for game in last_placements(tables, 4, 2):
        expected = {
            move: found
            for move in tables.probe(game).safe_moves
            if (found := plies(game.position.after(move))) < 10**6
        }
        assert siege_status(tables, game).moves == expected != {}


def test_the_goats_go_where_the_bound_is_longest_or_unknown(tables):
    kinds = set()
    for position, _ in sieges(tables, 40):
        game = Game(start=position)
        game.play(any_safe_move(tables)(game))
        proved, safe = siege_status(tables, game).moves, tables.probe(game).safe_moves
        unknown = [move for move in safe if move not in proved]
        longest = [move for move in proved if proved[move] == max(proved.values())]
        assert perfect(tables)(game) in (unknown or longest)
        kinds.add((bool(unknown), bool(proved)))
    assert kinds >= {(True, True), (False, True)}


@pytest.mark.usefixtures("on_either_device")
def test_the_goats_keep_more_of_their_number_than_the_count_alone_would(tables):
    def captured(goats):
        games = [Game() for _ in range(6)]
        for seed, game in enumerate(games):
            play_out(game, perfect(tables, seed), goats(seed), cap=32)
        return sum(game.position.captured for game in games)

    def by_count(seed):
        chance = random.Random(seed)
        return lambda game: chance.choice(tables.probe(game).best_moves)

    assert 2 * captured(lambda seed: perfect(tables, seed)) < captured(by_count)


def test_an_analysis_has_the_stored_bounds_and_never_a_longer_one(tables):
    shortened = 0
    for position, _ in sieges(tables, 12, bool):
        game, wander = Game(start=position), perfect(tables)
        while (found := analyse(game, tables=tables)).value is Value.SIEGE and game.ply < 12:
            probe = tables.probe(game.position)
            assert found.within == probe.within
            stored = {entry.move: entry.within for entry in probe.moves}
            assert all(entry.within == stored[entry.move] for entry in found.moves)
            assert found.siege.plies <= (found.within or found.siege.plies)
            shortened += found.siege.plies < (found.within or 0)
            game.play(wander(game))
    assert shortened


def test_status_counts_safe_moves_and_is_none_outside_a_siege(tables, standard_tables):
    game = Game()
    assert siege_status(tables, game).as_dict() == {
        "safe_moves": 21,
        "plies": None,
        "move": None,
        "moves": {},
        "searched": False,
    }
    game.play("b1")
    fewest = min(
        len(probe.safe_moves)
        for probe in (tables.probe(game.position.after(move)) for move in game.legal_moves)
        if probe.value is Value.SIEGE
    )
    assert siege_status(tables, game).safe_moves == fewest
    assert game.ply == 1
    assert siege_status(tables, Game(start="TG2T/5/5/5/T3T t 15 4")) is None
    assert siege_status(standard_tables, Game("standard")) is None


def test_the_siege_in_the_docs_is_won_with_no_mistake(tables):
    record = re.search(r"```pgn\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[1]
    game, claims = Game(), 0
    for move, comment in re.findall(r"([a-e][1-5]\S*)(?:\s+\{(.*?)\})?", record, re.DOTALL):
        assert bagh.Move.parse(move) in tables.probe(game).safe_moves
        game.play(move)
        if claim := re.search(r"within\s+(\d+)", comment):
            assert siege_status(tables, game).plies == int(claim[1])
            claims += 1
    assert claims
    assert game.outcome().winner is TIGERS
    assert f"{game.ply} plies" in DOCS.read_text(encoding="utf-8")


def test_under_house_rules_the_tigers_finish_by_search_alone(home_with_tables):
    with bagh.open_tables("traditional,reprieve=off") as tables:
        game = Game(tables.rules, "GGGGG/GG1GG/GTTGG/G1GTG/TGGGG t 0 1")
        assert (tables.probe(game).value, tables.probe(game).within) == (Value.SIEGE, None)
        play_out(game, perfect(tables), perfect(tables))
        assert game.outcome().winner is TIGERS
