"""One visitor's work cannot hold up the others', and it ends when it is no longer wanted."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from bagh.app import api
from bagh.server.hosted import sharing

pytestmark = pytest.mark.slow

LONG, LIGHT = "/api/v1/coach/review", "/api/v1/games"


class Endless:
    """Stands in for a review that never ends, and for a slow read of one's games."""

    def __init__(self, monkeypatch):
        self.began, self.ended, self.reading = [], [], Counter()
        self.most_reading = 0
        self.finish = threading.Event()
        real, own = api.perform, {"review_game": self.review, "list_games": self.read}

        def perform(operation, visit, request):
            function = own.get(operation.function.__name__, operation.function)
            return real(operation._replace(function=function), visit, request)

        monkeypatch.setattr(api, "perform", perform)

    def review(self, visit, body):
        self.began.append(visit.visitor)
        try:
            while not self.finish.wait(0.005):
                visit.work.check()
        finally:
            self.ended.append(visit.visitor)
        return {}

    def read(self, visit):
        self.reading[visit.visitor] += 1
        self.most_reading = max(self.most_reading, self.reading.total())
        time.sleep(0.005)
        self.reading[visit.visitor] -= 1
        return {}


@pytest.fixture
def hosting(make_host, monkeypatch):
    started = []

    def start(**limits):
        host = make_host(**limits)
        started.append(Endless(monkeypatch))
        return host, started[0], pool

    with ThreadPoolExecutor(12) as pool:
        yield start
        started[0].finish.set()


def code(answer):
    return answer.json()["error"]["code"]


def test_a_reply_passes_reviews_that_hold_every_slot(hosting, wait_until):
    host, work, pool = hosting(engine_jobs=2, engine_seconds_per_minute=600)
    for visitor in (host.visitor(), host.visitor()):
        pool.submit(visitor.post, LONG, json={})
    wait_until(lambda: len(work.began) == 2, "the reviews did not begin")
    player = host.visitor()
    game = player.post(LIGHT, json={"side": "tigers", "level": 1}).json()
    assert len(player.post(f"{LIGHT}/{game['id']}/reply").json()["moves"]) == 1
    assert work.ended == []


def test_work_is_charged_as_it_goes_and_only_to_its_visitor(hosting):
    host, work, _ = hosting(engine_seconds_per_minute=1)
    greedy = host.visitor()
    assert code(greedy.post(LONG, json={})) == "online-engine-time"
    assert len(work.ended) == 1
    assert greedy.post("/api/v1/position", json={}).is_success
    assert host.visitor().post("/api/v1/coach/warning", json={"move": "c1"}).is_success


def test_leaving_out_the_cookie_gives_no_more_places(hosting, wait_until):
    host, work, pool = hosting(engine_seconds_per_minute=600)

    def ask():
        return httpx.post(host.url + LONG, json={}, timeout=60, trust_env=False, verify=False)

    for _ in range(4):
        pool.submit(ask)
    wait_until(lambda: len(work.began) == 4, "the reviews did not take turns")
    assert code(ask()) == "online-engine-busy"


def test_many_cookies_at_one_address_do_not_crowd_out_another(hosting, wait_until, monkeypatch):
    host, work, pool = hosting(engine_jobs=1, engine_seconds_per_minute=600)
    for visitor in [host.visitor("192.0.2.1") for _ in range(6)]:
        pool.submit(visitor.post, LONG, json={})
    wait_until(lambda: len(work.began) == 6, "the reviews did not take turns")
    served, take = [], sharing._Turns.take

    def noted(turns, each):
        take(turns, each)
        served.append(each.address)

    monkeypatch.setattr(sharing._Turns, "take", noted)
    pool.submit(host.visitor("192.0.2.2").post, LONG, json={})
    wait_until(lambda: served.count("192.0.2.2") > 6, "the other address was never served")
    assert served[served.index("192.0.2.2") :][:12].count("192.0.2.2") >= 4


def test_one_visitors_parallel_reads_run_one_at_a_time(hosting):
    host, work, pool = hosting()
    reader = host.visitor()
    assert all(answer.is_success for answer in pool.map(reader.get, [LIGHT] * 30))
    assert work.most_reading == 1


def test_work_ends_when_its_caller_hangs_up(hosting, wait_until):
    host, work, _ = hosting(engine_seconds_per_minute=6000)
    with pytest.raises(httpx.TimeoutException):
        host.visitor().post(LONG, json={}, timeout=httpx.Timeout(30, read=1))
    wait_until(lambda: work.ended, "the review went on for nobody")


def test_warnings_after_a_long_history_leave_room_for_a_third_visitor(home_with_tables, host):
    """In these 927 plies the ban bars the table's ways, and an unbounded search took 13 s."""
    path = "/api/v1/coach/warning"
    slow = json.loads(Path(__file__).with_name("slow-warning.json").read_bytes())
    for _ in range(2):
        with suppress(httpx.ReadTimeout):
            host.visitor().post(path, json=slow, timeout=httpx.Timeout(30, read=0.05))
    for body in ({"move": "c1"}, slow):
        assert host.visitor().post(path, json=body).status_code == 200
