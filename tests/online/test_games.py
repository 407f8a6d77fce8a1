"""Playing online: seats, moves, offers and clocks, through real sockets."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from bagh.online.clock import Uptime

pytestmark = pytest.mark.slow

GAMES = "/api/v1/online/games"
MINUTE = {"seconds": 60, "increment": 2}


def opening(goats, tigers):
    goats.play("c1")
    tigers.play("a1b2")


def test_looking_takes_no_seat_and_the_first_to_join_gets_it(host):
    creator, preview, friend, late = (host.visitor() for _ in range(4))
    game = creator.create(side="tigers")
    path = f"{GAMES}/{game['id']}"
    assert game["link"] == f"{host.url}/online/{game['id']}"
    for url in (game["link"], path, f"{path}/qr.svg"):
        assert preview.get(url).status_code == 200
    preview.open(game["id"])
    preview.cookies.clear()
    assert preview.post(f"{path}/join").json()["error"]["code"] == "online-no-cookie"
    assert creator.post(f"{path}/join").json()["open_seat"] == "goats"
    early = friend.open(game["id"])
    assert [friend.post(f"{path}/join").json()["seat"] for _ in range(2)] == ["goats"] * 2
    assert early.until("game")["seat"] == "goats"
    assert late.post(f"{path}/join").json()["error"]["code"] == "online-seats-taken"
    watcher = late.open(game["id"])
    assert watcher.first["seat"] is None
    for command in ("move", "resign", "cancel", "offer"):
        assert watcher.refusal(command, move="c1", offer="draw") == "online-watching"
    early.play("c1")
    assert watcher.until("event")["event"] | {"id": ""} == {
        "type": "move", "move": "c1", "side": "goats", "id": "", "n": 2,
    }  # fmt: skip


@pytest.mark.parametrize("jump", ["a1c1", "a1xc1"])
def test_the_server_judges_moves(host, jump):
    goats, tigers = host.game(rules="standard,captures=1")
    assert tigers.refusal("move", move="a1b2") == "online-not-your-turn"
    assert goats.refusal("move", move="a1") == "occupied-by-tiger"
    assert goats.refusal("move", move="<b>") == "unreadable-move"
    assert goats.refusal("move", move="b1", seen=99) == "online-stale"
    goats.play("B1")
    end = tigers.play(jump)
    assert (end["event"]["move"], end["status"]) == ("a1xc1", "over")
    assert end["outcome"] == {"winner": "tigers", "reason": "captures"}
    assert goats.refusal("move", move="b2") == "online-over"
    (listed,) = goats.visitor.get(GAMES).json()
    assert (listed["seat"], listed["outcome"]) == ("goats", end["outcome"])


def test_a_resent_move_is_made_once_even_after_a_take_back_and_a_restart(host):
    goats, tigers = host.game()
    n = goats.play("c1")["event"]["n"]
    move, done = goats.last, {"type": "done", "id": goats.last["id"], "n": n}
    assert goats.resend(move) == done
    goats.do("offer", offer="takeback")
    tigers.do("accept", offer="takeback")
    host.restart()
    goats = goats.again()
    assert goats.resend(move) == done
    assert goats.resend({**move, "id": "late"})["code"] == "online-stale"
    assert goats.view()["moves"] == []


def test_two_tabs_cannot_both_move(host):
    goats, _ = host.game()
    tabs = [goats, goats.again()]
    for tab, move in zip(tabs, ("c1", "c3"), strict=True):
        tab.socket.send(json.dumps({"type": "move", "move": move, "id": move, "seen": 1}))
    for tab in tabs:
        assert tab.until("event")["event"]["n"] == 2
    assert len(goats.view()["moves"]) == 1


def test_draw_offers(host):
    goats, tigers = host.game()
    assert tigers.refusal("accept", offer="draw") == "online-no-offer"
    goats.do("offer", offer="draw")
    assert goats.refusal("accept", offer="draw") == "online-no-offer"
    assert tigers.do("decline", offer="draw")["offers"] == {}
    assert goats.refusal("offer", offer="draw") == "online-offered"
    opening(goats, tigers)
    goats.do("offer", offer="draw")
    assert goats.play("c3")["offers"] == {"draw": "goats"}
    assert tigers.play("b2a1")["offers"] == {}
    tigers.do("offer", offer="draw")
    assert goats.refusal("accept", offer="draw", seen=2) == "online-no-offer"
    assert goats.do("accept", offer="draw")["outcome"] == {"winner": None, "reason": "agreement"}


def test_a_take_back_goes_to_before_the_asker_s_last_move(host):
    goats, tigers = host.game()
    assert goats.refusal("offer", offer="takeback") == "online-nothing-to-take-back"
    opening(goats, tigers)
    goats.play("c3")
    tigers.do("offer", offer="takeback")
    assert goats.do("accept", offer="takeback")["event"]["plies"] == 2
    goats.do("offer", offer="takeback")
    assert tigers.play("e5e4")["offers"] == {}
    assert goats.view()["moves"] == ["c1", "e5e4"]


def test_a_rematch_swaps_the_sides_and_keeps_the_terms(host):
    goats, tigers = host.game(rules="standard", control=MINUTE)
    assert goats.refusal("offer", offer="rematch") == "online-not-over"
    assert goats.do("resign")["outcome"] == {"winner": "tigers", "reason": "resignation"}
    goats.do("offer", offer="rematch")
    host.restart()
    tigers = tigers.again()
    rematch = tigers.do("offer", offer="rematch")["rematch"]
    assert tigers.refusal("offer", offer="rematch") == "online-no-offer"
    first = goats.visitor.open(rematch).first
    assert (first["seat"], first["rules"], first["control"]) == ("tigers", "standard", MINUTE)
    tigers.visitor.open(rematch).play("c3")


def test_a_game_can_be_cancelled_until_both_have_moved(host):
    creator = host.visitor()
    alone = creator.open(creator.create(side="goats")["id"])
    assert alone.refusal("move", move="c1") == "online-waiting"
    assert alone.do("cancel")["outcome"] == {"winner": None, "reason": "cancelled"}
    assert alone.refusal("offer", offer="rematch") == "online-waiting"
    assert host.visitor().post(f"{GAMES}/{alone.game}/join").status_code == 409
    goats, tigers = host.game()
    opening(goats, tigers)
    assert goats.refusal("cancel") == "online-begun"


def test_clocks_start_after_a_move_each_add_the_increment_and_flag(host):
    goats, tigers = host.game(control=MINUTE)
    host.wait(100)
    opening(goats, tigers)
    host.wait(10)
    assert goats.play("c3")["clock"] == {"goats": 52_000, "tigers": 60_000, "running": "tigers"}
    tigers.socket.close()
    host.wait(59)
    assert goats.view()["clock"]["tigers"] == 1000
    host.wait(1)
    assert goats.until("event")["outcome"] == {"winner": "goats", "reason": "time"}


def test_a_move_that_comes_too_late_is_refused(host):
    goats, tigers = host.game(control=MINUTE)
    opening(goats, tigers)
    host.wait(60)
    assert goats.refusal("move", move="c3", seen=3) == "online-over"


def test_after_a_restart_the_clock_waits_for_its_player(host):
    goats, tigers = host.game(control=MINUTE)
    opening(goats, tigers)
    host.wait(30)
    goats.play("c3")
    host.restart()
    goats = goats.again()
    assert goats.first["pause"] == {"cause": "outage", "side": "tigers", "grace": 60_000}
    host.wait(59)
    assert goats.until("ping")["pause"]["grace"] == 1000
    assert goats.view()["clock"] == {"goats": 32_000, "tigers": 60_000, "running": None}
    assert tigers.again().first["clock"]["running"] == "tigers"
    host.wait(60)
    assert goats.until("event")["outcome"]["reason"] == "time"


def test_after_a_restart_a_player_who_has_left_loses_on_time(host):
    goats, tigers = host.game(control=MINUTE)
    opening(goats, tigers)
    host.restart()
    host.visitor().open(goats.game)  # A watcher starts no grace period.
    host.wait(3600)
    tigers = tigers.again()
    assert (tigers.first["pause"]["grace"], tigers.first["clock"]["goats"]) == (60_000, 60_000)
    host.wait(70)
    tigers.until(
        "presence", pause=None, clock={"goats": 50_000, "tigers": 60_000, "running": "goats"}
    )
    host.wait(50)
    assert tigers.until("event")["outcome"] == {"winner": "tigers", "reason": "time"}


@pytest.mark.parametrize("restart", [False, True])
def test_a_take_back_earns_no_time(host, restart):
    goats, tigers = host.game(control={"seconds": 60, "increment": 30})
    opening(goats, tigers)
    for _ in range(3):
        assert goats.play("c3")["clock"]["goats"] == 90_000
        goats.do("offer", offer="takeback")
        assert tigers.do("accept", offer="takeback")["clock"]["goats"] == 60_000
    host.wait(10)
    goats.play("c3")
    host.wait(55)
    tigers.play("e5e4")
    if restart:
        host.restart()
        goats, tigers = goats.again(), tigers.again()
    goats.do("offer", offer="takeback")
    clock = tigers.do("accept", offer="takeback")["clock"]
    assert clock == {"goats": 50_000, "tigers": 5000, "running": "goats"}


def test_a_page_is_told_which_offers_would_be_refused(host):
    goats, tigers = host.game()
    assert goats.play("c1")["may_offer"] == {"goats": ["draw", "takeback"], "tigers": ["draw"]}
    goats.do("offer", offer="takeback")
    assert tigers.do("decline", offer="takeback")["may_offer"]["goats"] == ["draw"]
    assert tigers.play("a1b2")["may_offer"]["goats"] == ["draw", "takeback"]
    goats.do("resign")
    goats.do("offer", offer="rematch")
    assert tigers.do("decline", offer="rematch")["may_offer"] == {
        "goats": [],
        "tigers": ["rematch"],
    }


def test_after_a_stall_the_clock_waits_to_hear_from_its_player(host):
    goats, tigers = host.game(control=MINUTE)
    opening(goats, tigers)
    host.wait(1)
    host.hub.now.stalls += 1
    tigers.until("presence", clock={"goats": 59_000, "tigers": 60_000, "running": None})
    host.wait(50)
    goats.socket.send('{"type": "pong"}')
    assert tigers.until("presence")["clock"] == {
        "goats": 59_000, "tigers": 60_000, "running": "goats",
    }  # fmt: skip


def test_time_in_which_the_server_was_stopped_does_not_count():
    now = Uptime(iter([100, 101, 3601, 3602]).__next__)
    assert [now(), now(), now(), now.stalls] == [1, 1, 2, 1]


def test_presence_follows_connections_and_silence(make_host):
    host = make_host(silent_seconds=12)
    goats, tigers = host.game()
    assert tigers.first["present"] == ["goats", "tigers"]
    host.wait(7)
    goats.until("ping")
    goats.play("c1")
    host.wait(7)
    with pytest.raises(ConnectionClosed) as closed:
        tigers.until("nothing")
    assert closed.value.rcvd.code == 4408
    goats.until("presence", present=["goats"])


def test_abandoned_games_expire_and_idle_ones_leave_memory(host, wait_until):
    creator = host.visitor()
    unjoined = creator.create()["id"]
    goats, tigers = host.game()
    attended, _ = host.game()
    opening(goats, tigers)
    for seat in (goats, tigers):
        seat.socket.close()
    wait_until(lambda: not goats.view()["present"], "the players never left")

    def reasons_after(days):
        later = time.time() + days * 86400
        host.call(host.hub.expire(later))
        views = creator.get(f"{GAMES}/{unjoined}").json(), goats.view(), attended.view()
        return [view["outcome"] and view["outcome"]["reason"] for view in views]

    assert reasons_after(1) == [None, None, None]
    assert reasons_after(3) == ["abandoned", None, None]
    assert reasons_after(31) == ["abandoned", "abandoned", None]
    host.wait(11)
    wait_until(lambda: list(host.hub.channels) == [attended.game], "idle games stay in memory")
    assert goats.view()["moves"] == ["c1", "a1b2"]
