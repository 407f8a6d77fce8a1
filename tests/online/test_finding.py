"""Finding games and keeping them: links, lists, open challenges and records."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import bagh
from bagh.records import read

pytestmark = pytest.mark.slow

GAMES = "/api/v1/online/games"
CHALLENGES = "/api/v1/online/challenges"


@pytest.mark.parametrize("shape", ["{}.", "{}),", "{}।", "{}%20", "{}>"])
def test_a_link_is_found_with_the_punctuation_after_it(host, shape):
    game = host.visitor().create()["id"]
    friend = host.visitor()
    assert friend.post(f"{GAMES}/{shape.format(game.upper())}/join").json()["id"] == game
    assert friend.get(f"{GAMES}/{game}x").status_code == 404


def test_the_list_puts_your_move_first_and_shows_each_board(host):
    goats, tigers = host.game()
    me = tigers.visitor
    goats.play("b1")
    tigers.play("a1c1")
    goats.play("c3")
    waiting, cancelled = me.create()["id"], me.create()["id"]
    me.open(cancelled).do("cancel")
    listed = me.get(GAMES).json()
    assert [game["id"] for game in listed] == [goats.game, waiting, cancelled]
    assert [game["your_move"] for game in listed] == [True, False, False]
    assert me.get(GAMES, params={"your_move": True}).json() == listed[:1]
    assert goats.visitor.get(GAMES, params={"your_move": True}).json() == []
    goats.do("offer", offer="takeback")
    fen = tigers.do("accept", offer="takeback")["state"]["fen"]
    (game,) = goats.visitor.get(GAMES, params={"your_move": True}).json()
    assert (game["position"], game["plies"], game["moves"]) == (fen, 2, [])
    goats.do("resign")
    assert goats.visitor.get(GAMES).json()[0]["moves"] == ["b1", "a1c1"]


def test_only_listed_games_with_an_empty_seat_are_challenges(host):
    creator, eager, pupil = host.visitor(), host.visitor(), host.visitor()
    creator.create()
    game = creator.create(side="goats", listed=True)["id"]
    creator.open(game)
    many = [eager.create(listed=True)["id"] for _ in range(5)]
    listed = pupil.get(CHALLENGES).json()
    assert [each["id"] for each in listed] == [game, many[4], many[3]]
    assert (listed[0]["open_seat"], listed[0]["present"], listed[0]["yours"]) == (
        "tigers",
        True,
        False,
    )
    assert creator.get(CHALLENGES).json()[0]["yours"]
    pupil.post(f"{GAMES}/{game}/join")
    eager.open(many[4]).do("cancel")
    assert [each["id"] for each in pupil.get(CHALLENGES).json()] == [many[3], many[2]]


def test_of_those_who_take_a_challenge_at_once_one_gets_the_seat(host):
    game = host.visitor().create(listed=True)["id"]
    takers = [host.visitor() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda taker: taker.post(f"{GAMES}/{game}/join").json(), takers))
    refusals = [answer["error"]["code"] for answer in answers if "error" in answer]
    assert refusals == ["online-seats-taken"] * 5
    assert sum(len(taker.get(GAMES).json()) for taker in takers) == 1


def record(seat):
    text = seat.visitor.get(f"{GAMES}/{seat.game}/record").json()["text"]
    (found,) = read(text)
    return found, text


def test_a_finished_game_has_a_record_with_its_cause_and_times(host, monkeypatch):
    monkeypatch.setattr("bagh.online.store.time.time", lambda: 2e9 + host.hub.now.seconds)
    goats, tigers = host.game(control={"seconds": 60, "increment": 2})
    for seat, move, seconds in ((goats, "c1", 3), (tigers, "a1b2", 4), (goats, "a3", 5)):
        host.wait(seconds)
        seat.play(move)
    goats.do("offer", offer="takeback")
    tigers.do("accept", offer="takeback")
    host.wait(7)
    goats.play("c3")
    host.wait(60)
    goats.until("event", status="over")
    found, text = record(goats)
    assert found.outcome == bagh.Outcome(bagh.GOATS, bagh.Reason.TIME)
    assert found.tags == {"Date": "2033.05.18", "TimeControl": "60+2"}
    assert "2. c3 {[%clk 0:00:50] [%emt 0:00:07]} 1-0" in " ".join(text.split())
    assert found.plies[1].comment == "[%clk 0:01:00] [%emt 0:00:04]"
    first = goats.visitor.get(f"{GAMES}/{goats.game}/record", params={"format": "fen", "ply": 1})
    assert first.json()["text"] == "T3T/5/5/5/T1G1T t 19 0\n"


@pytest.mark.parametrize("control", [None, {"seconds": 600, "increment": 2}])
def test_the_time_of_a_move_leaves_out_an_outage(host, monkeypatch, control):
    down = [0]
    monkeypatch.setattr("bagh.online.store.time.time", lambda: 2e9 + down[0] + host.hub.now.seconds)
    goats, tigers = host.game(control=control)
    goats.play("c1")
    tigers.play("a1b2")
    down[0] = 3600
    host.restart()
    goats = goats.again()
    host.wait(4)
    goats.play("c3")
    assert record(goats)[0].plies[2].comment.endswith("[%emt 0:00:04]")


def test_endings_that_only_online_games_have_are_recorded(make_host):
    host = make_host(game_plies=2)
    goats, tigers = host.game()
    goats.play("c1")
    tigers.play("a1b2")
    found, _ = record(goats)
    assert (found.outcome.result, found.tags["Termination"]) == ("1/2-1/2", "length")
    goats, _ = host.game()
    goats.do("cancel")
    found, _ = record(goats)
    assert (found.outcome, found.tags["Termination"]) == (None, "cancelled")


def test_where_both_sides_are_banned_tigers_may_not_repeat(host, random_sliding_game):
    goats, tigers = host.game(rules="traditional,repetition=ban-both")
    game = random_sliding_game
    for ply, move in enumerate(game.moves):
        state = (goats, tigers)[ply % 2].play(str(move))["state"]
    assert state["banned"] == [str(move) for move in game.banned_moves]
    assert tigers.refusal("move", move=state["banned"][0]) == "tigers-repeat"
    tigers.do("resign")
    host.restart()
    found, _ = record(goats)
    assert (found.rules, found.moves) == (game.rules, game.moves)


@pytest.fixture
def random_sliding_game():
    """A seeded game, stopped where the ban first forbids a tiger's move."""
    for seed in range(100):
        chance, game = random.Random(seed), bagh.Game("traditional,repetition=ban-both")
        while game.legal_moves:
            steps = [move for move in game.legal_moves if move.jumped is None]
            if game.turn is bagh.TIGERS and game.banned_moves:
                return game
            game.play(
                chance.choice(steps if steps and game.position.captured > 2 else game.legal_moves)
            )
    pytest.fail("no game reached the ban")
