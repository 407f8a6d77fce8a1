"""The player says truthfully what chose its move, and analysis what valued each move."""

import json
import threading

import pytest

from bagh import Game, IllegalMoveError, InputError, Value
from bagh.players import Player, analyse, warm_up

GOATS_WIN_IN_ONE = "GGGGG/GTGGG/GGGTG/GTT1G/GGGGG g 0 0"


@pytest.fixture(autouse=True, scope="module")
def _compiled():
    warm_up()


def told(player, game=None):
    choice = player.choose(game or Game(), seconds=0.01)
    assert (choice.info is None) == (choice.source == "tables")
    return choice.source, choice.reason


def test_tables_are_used_from_when_they_appear_until_they_go(home, request):
    player = Player()
    assert told(player) == ("search", "missing")
    request.getfixturevalue("home_with_tables")
    assert told(player) == ("tables", None)
    assert player.source("traditional") == "tables"
    (home / "tables").rename(home / "elsewhere")
    assert told(player) == ("search", "missing")


def test_search_plays_where_tables_are_not_wanted_or_do_not_reach(home_with_tables):
    assert told(Player(7)) == told(Player(tables=False)) == ("search", "level")
    assert told(Player(), Game("traditional,captures=6")) == ("search", "not-covered")


def test_a_damaged_file_is_named_with_its_cure(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "captures-5.bagh").write_bytes(b"bagh")
    choice = Player().choose(Game("standard"), depth=2)
    assert (choice.source, choice.reason) == ("search", "damaged")
    assert "captures-5.bagh" in choice.note
    assert "bagh solve --rules standard" in choice.note


@pytest.mark.parametrize(
    "first", [lambda game: told(Player(), game)[1], lambda game: analyse(game, seconds=0).reason]
)
def test_damage_found_during_a_look_up_falls_back_to_search(home, solved_home, first):
    whole = solved_home / "tables" / "captures-5-reprieve.bagh"
    (home / "tables").mkdir(parents=True)
    with whole.open("rb") as source, (home / "tables" / whole.name).open("wb") as hollow:
        hollow.write(source.read(100))
        hollow.seek(source.seek(-1_000_000, 2))
        hollow.write(source.read())
    assert Player().source("traditional") == "tables"
    assert first(Game(start=GOATS_WIN_IN_ONE)) == "damaged"
    assert Player().source("traditional") == "search"


@pytest.mark.parametrize("level", [1, 7, 8])
def test_a_stopped_player_still_moves_and_leaves_the_game_alone(level):
    game, stop = Game(), threading.Event()
    stop.set()
    assert Player(level).choose(game, stop=stop).move in game.legal_moves
    assert game.ply == 0


def test_a_finished_game_has_no_move():
    game = Game()
    game.resign()
    with pytest.raises(IllegalMoveError, match="the game is over"):
        Player().choose(game)
    assert (analyse(game).value, analyse(game).moves) == (Value.TIGERS, ())


def test_draw_offers(home_with_tables):
    assert Player().accepts_draw(Game(), "goats")
    assert not Player().accepts_draw(Game(), "tigers")
    assert Player().accepts_draw(Game("standard"), "tigers")
    for player in (Player(), Player(2)):
        assert player.accepts_draw(Game(start=GOATS_WIN_IN_ONE), "tigers")
        assert not player.accepts_draw(Game(start=GOATS_WIN_IN_ONE), "goats")
    with pytest.raises(InputError):
        Player().accepts_draw(Game(), "lions")


def test_analysis_from_the_tables_is_exact_and_sorted(home_with_tables, standard_tables):
    game = Game("standard", GOATS_WIN_IN_ONE)
    analysis, probe = analyse(game), standard_tables.probe(game)
    assert (analysis.exact, analysis.value, analysis.plies) == (True, Value.GOATS, 1)
    assert analysis.moves[0].move in probe.best_moves
    assert {(m.move, m.value, m.plies) for m in analysis.moves} == {
        (m.move, m.value, m.plies) for m in probe.moves
    }


def test_a_siege_comes_with_its_facts(home_with_tables):
    found = json.loads(json.dumps(analyse(Game()).as_dict()))
    assert (found["value"], found["siege"]["safe_moves"]) == ("siege", 21)


def test_analysis_by_search_gives_a_value_only_where_it_has_a_proof():
    opening = analyse(Game(), seconds=0.02)
    assert (opening.exact, opening.value, opening.reason) == (False, None, "missing")
    assert {m.move for m in opening.moves} == set(Game().legal_moves)
    assert [m.score for m in opening.moves] == sorted(
        (m.score for m in opening.moves), reverse=True
    )
    won = analyse(Game(start=GOATS_WIN_IN_ONE), seconds=0.02)
    assert (won.value, won.plies, won.moves[0].plies) == (Value.GOATS, 1, 0)


def test_a_search_that_nothing_would_end_is_refused():
    with pytest.raises(InputError, match="a search needs"):
        Player(tables=False).choose(Game(), seconds=float("inf"))
