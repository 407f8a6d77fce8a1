"""Names, duels and calls in games between two visitors."""

import json

import pytest

from bagh.records import read

pytestmark = pytest.mark.slow

GAMES, NAME = "/api/v1/online/games", "/api/v1/online/name"


def next_calls(socket):
    while (message := json.loads(socket.recv(30)))["type"] != "calls":
        pass
    return [(call["game"], call["cause"], call["opponent"]) for call in message["calls"]]


def test_a_name_shows_in_challenges_games_lists_and_records(host):
    maya, other = host.visitor(), host.visitor()
    assert (
        maya.put(NAME, json={"name": " माया "}).json() == maya.get(NAME).json() == {"name": "माया"}
    )
    game = maya.create(side="goats", listed=True)["id"]
    (listed,) = other.get("/api/v1/online/challenges").json()
    assert listed["names"] == {"goats": "माया", "tigers": None}
    other.post(f"{GAMES}/{game}/join")
    goats, names = maya.open(game), {"goats": "माया", "tigers": 'Z "]\\'}
    other.put(NAME, json={"name": names["tigers"]})
    goats.until("presence", names=names)
    goats.do("resign")
    maya.put(NAME, json={"name": ""})
    host.restart()
    assert maya.get(NAME).json() == {"name": None}
    assert maya.get(GAMES).json()[0]["names"] == names
    (record,) = read(maya.get(f"{GAMES}/{game}/record").json()["text"])
    assert [record.tags["Goats"], record.tags["Tigers"]] == list(names.values())


def test_a_duel_is_won_by_whoever_lasts_longer_with_the_goats(host):
    one, other = host.game(duel=True, control={"seconds": 60})
    one.play("c1")
    second = one.do("resign")["duel_state"]["next_game"]
    assert one.refusal("offer", offer="rematch") == "online-binding"
    host.restart()
    goats, tigers = other.visitor.open(second), one.visitor.open(second)
    assert (goats.first["seat"], goats.first["clock"]["running"]) == ("goats", None)
    assert goats.first["duel_state"]["goats"] == [{"winner": "tigers", "goats_lost": 0, "moves": 1}]
    assert tigers.refusal("cancel") == "online-binding"
    for seat, move in ((goats, "c1"), (tigers, "a1b2"), (goats, "a3")):
        seat.play(move)
    assert goats.do("resign")["duel_state"]["score"] == 1
    goats.do("offer", offer="rematch")
    again = tigers.do("accept", offer="rematch")["rematch"]
    assert tigers.visitor.get(f"{GAMES}/{again}").json()["duel"] == 1


def test_a_cancelled_first_game_ends_the_duel(host):
    one, _ = host.game(duel=True)
    assert one.do("cancel")["duel_state"] == {"goats": [], "next_game": None, "score": None}


def test_the_owner_of_a_challenge_or_a_rematch_is_told_that_it_was_taken(host):
    owner, taker = host.visitor(), host.visitor()
    taker.put(NAME, json={"name": "Zoé"})
    game, calls = owner.create(side="goats")["id"], owner.socket(None)
    assert next_calls(calls) == []
    taker.post(f"{GAMES}/{game}/join")
    assert next_calls(calls) == [(game, "challenge", "Zoé")]
    calls = owner.socket(None)
    assert next_calls(calls) == [(game, "challenge", "Zoé")]
    goats = owner.open(game)
    goats.do("resign")
    assert next_calls(calls) == []
    goats.do("offer", offer="rematch")
    goats.socket.close()
    rematch = taker.open(game).do("accept", offer="rematch")["rematch"]
    assert next_calls(calls) == [(rematch, "rematch", "Zoé")]
