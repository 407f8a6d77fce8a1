"""Visitors stay in their own places and within their limits."""

import gc
import json
import socket
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.server import ServerProtocol

from bagh.online.limits import Limits, TokenBucket
from bagh.online.refusal import RefusalError
from bagh.server.hosted import visitors
from bagh.server.hosted.connections import HttpWithDeadline

pytestmark = pytest.mark.slow

GAMES = "/api/v1/online/games"
SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"  # Only ever written in a header.


def code(answer):
    return None if answer.is_success else answer.json()["error"]["code"]


def test_visitors_see_neither_each_other_s_games_nor_the_host_s(client, host):
    local = client.post("/api/v1/games", json={}).json()
    one, other = host.visitor(), host.visitor()
    own = one.post("/api/v1/games", json={"side": "both"}).json()
    one.create()
    assert [game["id"] for game in one.get("/api/v1/games").json()["games"]] == [own["id"]]
    assert other.get("/api/v1/games").json()["games"] == other.get(GAMES).json() == []
    for game in (local, own):
        path, move = f"/api/v1/games/{game['id']}", {"move": "c1", "revision": game["revision"]}
        tries = other.get(path), other.post(f"{path}/moves", json=move), other.delete(path)
        assert [answer.status_code for answer in tries] == [404] * 3
    assert code(one.post("/api/v1/tables", json={})) == "solve-forbidden"
    assert one.get("/api/v1/tables").json()["state"] == "missing"


def test_each_visitor_has_their_own_progress(host):
    one, other = host.visitor(), host.visitor()
    puzzle = one.get("/api/v1/coach/next-puzzle").json()["id"]
    one.post(f"/api/v1/coach/puzzles/{puzzle}/result", json={"solved": True})
    other.delete("/api/v1/coach/progress")
    standings = [each.get("/api/v1/coach/puzzles").json()["standing"] for each in (one, other)]
    assert [standing["solved"] for standing in standings] == [1, 0]


def test_the_token_is_in_no_answer_and_not_on_disk(host):
    goats, tigers = host.game()
    goats.play("c1")
    token = goats.visitor.cookies["bagh_visitor"]
    said = json.dumps([goats.first, tigers.until("event"), goats.view()])
    assert token[2:] not in said
    assert all(token[2:].encode() not in file.read_bytes() for file in host.folder.iterdir())
    assert "HttpOnly; SameSite=Lax" in goats.visitor.get("/").headers["set-cookie"]
    assert "set-cookie" not in goats.visitor.get("/static/online/index.js").headers


def test_another_website_can_neither_play_nor_replace_the_cookie(make_host):
    host = make_host(urls=["https://bagh.example"])
    visitor = host.visitor()
    game = visitor.create()
    assert game["link"].startswith("https://bagh.example/online/")
    with pytest.raises(InvalidStatus):
        visitor.socket(game["id"], origin="https://other.example")
    for name, status in (("bagh.example", 200), ("[::1]:80", 200), ("other.example", 400)):
        assert visitor.get("/api/v1/health", headers={"host": name}).status_code == status
    assert visitor.post(GAMES, json={}, headers={"host": "[192.0.2.1]"}).status_code < 500
    visitor.cookies.clear()  # As a browser does, for a form posted by another site.
    posted = visitor.post(GAMES, json={}, headers={"origin": "https://other.example"})
    assert (posted.status_code, "set-cookie" in posted.headers) == (403, False)


def test_bad_messages_are_refused_with_their_cause(host):
    goats, _ = host.game()
    good = {"type": "move", "id": "a", "seen": 1, "move": "c1"}
    changes = [{"type": []}, {"id": 1}, {"id": "x" * 33}, {"seen": True}, {"move": None}]
    changes += [{"type": "offer", "offer": {}}, {"id": "\ud800"}]
    texts = ["", "[]", "[" * 1000, b"\0", *(json.dumps(good | change) for change in changes)]
    for text in texts:
        goats.socket.send(text)
        assert goats.until("refused", "event")["code"] == "online-bad-message"
    assert goats.resend(good)["type"] == "event"
    assert goats.visitor.open("nothing").first["code"] == "online-no-game"


@pytest.mark.parametrize(
    ("texts", "close"), [(["x" * 1025], 1009), (['{"type":"pong"}'] * 110, 1008)]
)
def test_large_or_many_messages_end_the_connection_but_not_the_game(host, texts, close):
    goats, _ = host.game()
    with pytest.raises(ConnectionClosed) as closed:
        for text in texts:
            goats.socket.send(text)
        goats.until("nothing")
    assert closed.value.rcvd.code == close
    goats.again().play("c1")


def test_a_game_is_drawn_at_the_length_limit(make_host):
    goats, tigers = make_host(game_plies=2).game()
    goats.play("c1")
    assert tigers.play("a1b2")["outcome"] == {"winner": None, "reason": "length"}


def test_games_for_each_visitor_even_when_asked_for_at_once(make_host):
    host = make_host(unfinished_games=2)
    visitor = host.visitor()
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: visitor.post(GAMES, json={}), range(6)))
    answers += [visitor.post(GAMES, json={}) for _ in range(2)]
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [429] * 6
    other = host.visitor().create()["id"]
    assert code(visitor.post(f"{GAMES}/{other}/join")) == "online-many-games"
    visitor.open(visitor.get(GAMES).json()[0]["id"]).do("cancel")
    assert visitor.post(f"{GAMES}/{other}/join").status_code == 200


def test_a_rematch_is_a_new_game_for_the_limits(make_host):
    goats, _ = make_host(unfinished_games=1).game()
    goats.do("resign")
    goats.visitor.create()
    assert goats.refusal("offer", offer="rematch") == "online-many-games"


def test_one_greedy_pupil_does_not_lock_out_the_classroom(host):
    greedy = host.visitor(SCHOOL)
    answers = (greedy.get("/api/v1/health") for _ in range(20_000))
    answer = next((each for each in answers if each.status_code != 200), None)
    assert answer, "the greedy pupil was never refused"
    assert (code(answer), answer.headers["retry-after"]) == ("online-too-fast", "1")
    for _ in range(25):
        one, other = host.visitor(SCHOOL), host.visitor(SCHOOL)
        game = one.create(side="goats")["id"]
        other.post(f"{GAMES}/{game}/join")
        assert one.open(game).play("c1")["event"]["n"] == other.open(game).first["n"]


def test_new_cookies_do_not_escape_the_limits_of_an_address(make_host):
    host = make_host(address_new_games_per_hour=2, address_sockets=1, watchers=2)
    answers = [host.visitor(SCHOOL).post(GAMES, json={}) for _ in range(3)]
    assert [code(answer) for answer in answers] == [None, None, "online-many-new-games"]
    game = host.visitor(ELSEWHERE).create()["id"]
    firsts = [host.visitor(at).open(game).first for at in (SCHOOL, SCHOOL, ELSEWHERE, None)]
    assert [first.get("code") for first in firsts] == [None, "online-many-connections"] * 2


def test_a_proxy_that_names_no_address_leaves_the_limits_on(make_host):
    host = make_host(
        address_new_games_per_hour=2, address_sockets=1, address_requests_per_minute=20
    )
    answers = [host.visitor().post(GAMES, json={}) for _ in range(3)]
    assert [code(answer) for answer in answers] == [None, None, "online-many-new-games"]
    firsts = [host.visitor().open(answers[0].json()["id"]).first for _ in range(2)]
    assert [first.get("code") for first in firsts] == [None, "online-many-connections"]
    assert "online-too-fast" in (code(host.visitor().get(GAMES)) for _ in range(100))


def test_engine_time_is_each_visitor_s_own(make_host, monkeypatch):
    host = make_host(engine_seconds_per_minute=1)

    def slow(game, **limits):
        time.sleep(1.2)
        raise RefusalError("online-over")

    monkeypatch.setattr("bagh.players.analyse", slow)
    one, other = host.visitor(SCHOOL), host.visitor(SCHOOL)
    codes = [code(visitor.post("/api/v1/analysis", json={})) for visitor in (one, one, other)]
    assert codes == ["online-over", "online-engine-time", "online-over"]


def test_a_full_engine_queue_refuses_and_holds_up_no_game(make_host, monkeypatch):
    host = make_host(engine_jobs=1, engine_queue=1)
    began, finish = threading.Event(), threading.Event()

    def stuck(game, **limits):
        began.set()
        finish.wait(30)
        raise RefusalError("online-over")

    monkeypatch.setattr("bagh.players.analyse", stuck)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(host.visitor().post, "/api/v1/analysis", json={})
        assert began.wait(30)
        assert code(host.visitor().post("/api/v1/analysis", json={})) == "online-engine-busy"
        host.game()[0].play("c1")
        finish.set()


def test_a_watcher_who_never_reads_is_dropped_and_holds_nobody_up(make_host, monkeypatch):
    host = make_host(messages_per_minute=10**6)
    goats, tigers = host.game()
    # Large events, so that a few hundred fill the kernel's buffers.
    monkeypatch.setattr("bagh.online.channel.Channel.clock", lambda channel: "x" * 50_000)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", host.port))
        deaf.sendall(
            f"GET {GAMES}/{goats.game}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        goats.until("presence", watchers=1)
        for n in range(1, 450, 3):
            goats.do("move", move="c1", seen=n)
            goats.do("offer", offer="takeback", seen=n + 1)
            tigers.do("accept", offer="takeback", seen=n + 2)
        assert goats.again().first["watchers"] == 0


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHo"])
def test_a_request_that_never_arrives_is_hung_up_on(host, monkeypatch, sent):
    monkeypatch.setattr(HttpWithDeadline, "SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", host.port), timeout=30) as silent:
        silent.sendall(sent)
        assert silent.recv(1) == b""


def test_a_token_bucket_refills_and_forgets_the_idle():
    now = [0.0]
    bucket = TokenBucket(2, 10, "online-too-fast", lambda: now[0])
    bucket.spend("a")
    bucket.spend("a")
    with pytest.raises(RefusalError, match="in 5 s"):
        bucket.spend("a")
    for key in range(10_000):
        now[0] += 5
        bucket.spend("a")
        bucket.spend(str(key))
    assert len(bucket._full_at) < 1100


def test_limits_are_read_as_people_type_them():
    assert Limits().changed([" Game-Plies = 50", "watchers=1"]) == Limits(game_plies=50, watchers=1)


@pytest.mark.parametrize(
    ("client", "key"),
    [
        ("::1", "::1"),
        ("::ffff:127.0.0.1", "127.0.0.1"),
        ("2001:db8::5", "2001:db8::/64"),
        (SCHOOL, SCHOOL),
    ],
)
def test_what_counts_as_one_address(client, key):
    assert visitors._address({"client": (client, 1)}) == key


def test_a_closed_socket_is_freed_without_a_full_collection(host, wait_until):
    seats = host.game()
    gc.collect()  # What survives this is old, and the server seldom collects the old.
    alive = weakref.WeakSet(each for each in gc.get_objects() if type(each) is ServerProtocol)
    assert len(alive) == 2
    gc.disable()
    try:
        for seat in seats:
            seat.socket.close()
        wait_until(lambda: not alive, "a closed socket is still in memory")
    finally:
        gc.enable()
