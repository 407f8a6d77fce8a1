"""`bagh play` as a process, and the solves that it starts."""

import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bagh.server.launch import listen
from bagh.solver import background
from bagh.solver.progress import Progress

pytestmark = pytest.mark.slow


@pytest.fixture
def launch():
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "bagh", "play", "--no-browser", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        processes.append(process := subprocess.Popen(command, **pipes))
        return process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_a_killed_server_has_lost_no_move_and_a_busy_port_is_passed_over(launch):
    with listen(0) as busy:
        port = busy.getsockname()[1]
        process, address = launch("--port", port, "--rules", "standard")
        assert int(address.rpartition(":")[2]) > port
        with httpx.Client(base_url=f"{address}/api/v1", timeout=60, trust_env=False) as api:
            assert api.get("/app").json()["rules"] == "standard"
            game = api.post("/games", json={"side": "both"}).json()["id"]
            api.post(f"/games/{game}/moves", json={"revision": 1, "move": "c3"})
        process.kill()
        process.wait()
        process, address = launch("--port", port)
        saved = httpx.get(f"{address}/api/v1/games/{game}", timeout=60, trust_env=False)
    assert saved.json()["moves"] == ["c3"]
    if os.name == "posix":
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert "Traceback" not in process.stderr.read()


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_ctrl_c_ends_the_process_cleanly_during_long_work(home):
    script = """
from bagh.app.operations import operation
from bagh.rules import TRADITIONAL
@operation("POST", "/endless", heavy=True)
def endless(visit) -> None:
    print("working", flush=True)
    while True:
        visit.work.check()
from bagh.server import launch
launch.run(0, False, TRADITIONAL, [])
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())[0]
            with ThreadPoolExecutor(1) as pool:
                url = f"{address}api/v1/endless"
                asked = pool.submit(httpx.post, url, json={}, timeout=60, trust_env=False)
                assert process.stdout.readline() == "working\n"
                process.send_signal(signal.SIGINT)
                assert asked.result().json()["error"]["code"] == "stopped"
            assert (process.wait(60), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_the_first_page_waits_for_neither_numba_nor_numpy(home):
    script = """
import sys
from fastapi.testclient import TestClient
from bagh.paths import data_folder
from bagh.server.launch import Settings, create_app
client = TestClient(create_app(Settings(data_folder() / "games.sqlite")), base_url="http://localhost")
assert client.get("/").is_success and client.get("/api/v1/app").is_success
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "[]\n"


@pytest.mark.parametrize("may_solve", [True])
def test_solves_take_turns_and_a_failure_is_retried_only_when_asked(client, monkeypatch):
    started, one_more = [], threading.Semaphore(0)

    class HeldSolve:
        def __init__(self, rules):
            self.progress = Progress("placement", 0.25, 30.0)
            self._ended = threading.Event()
            self.wait = self._ended.wait
            started.append(self)
            one_more.release()

        def stop(self):
            self.progress = Progress("failed", error="no room")
            self._ended.set()

    def after_new_game(rules):
        client.post("/api/v1/games", json={"rules": rules})
        return client.get("/api/v1/tables", params={"rules": rules}).json()

    monkeypatch.setattr(background, "BackgroundSolve", HeldSolve)
    wanted = ("traditional", "traditional", "standard", "standard,captures=6")
    states = [after_new_game(rules)["state"] for rules in wanted]
    assert (states, len(started)) == (["building", "building", "waiting", "not-covered"], 1)
    assert after_new_game("traditional")["fraction"] == 0.25
    started[0].stop()
    assert one_more.acquire(timeout=60) and one_more.acquire(timeout=60)
    assert after_new_game("traditional")["error"] == "no room"
    assert after_new_game("standard")["state"] == "building"
    assert client.post("/api/v1/tables", json={}).json()["state"] == "waiting"
    assert len(started) == 2


@pytest.mark.parametrize("may_solve", [True])
def test_a_helper_that_dies_is_reported(client, monkeypatch, wait_until):
    def failure():
        status = client.get("/api/v1/tables").json()
        return status["state"] == "failed" and status

    monkeypatch.setenv("PYTHONHOME", "nowhere")  # No child of this Python can start.
    client.post("/api/v1/tables", json={})
    status = wait_until(failure, "the build was never reported as failed")
    assert "BAGH_NO_SOLVE" not in status["error"] and "process" in status["error"]


@pytest.mark.parametrize("may_solve", [True])
def test_a_review_opened_while_the_tables_build(client, home, solved_home, monkeypatch):
    class HeldSolve:
        progress = Progress("placement", 0.5, 30.0)

        def __init__(self, rules):
            self._ended = threading.Event()
            self.wait, self.stop = self._ended.wait, self._ended.set

    def arrive(file, progress):
        (home / "tables").mkdir(exist_ok=True)
        (home / "tables" / file).hardlink_to(solved_home / "tables" / file)
        HeldSolve.progress = progress

    def seen():
        status = client.get("/api/v1/tables").json()
        review = client.post("/api/v1/coach/review", json={"moves": ["b1"]}).json()
        said = review["error"]["code"] if "error" in review else review["review"]["value"]
        return status["state"], status["counts"]["state"], status["counts"]["fraction"], said

    monkeypatch.setattr(background, "BackgroundSolve", HeldSolve)
    assert seen() == ("missing", "missing", 0, "tables-not-ready")
    client.post("/api/v1/games", json={})
    assert seen() == ("building", "waiting", 0, "tables-not-ready")
    arrive("captures-5-reprieve.bagh", Progress("counting", 0.25, 60.0))
    assert seen() == ("ready", "building", 0.25, "siege")
    HeldSolve.progress = Progress("failed", error="no room")
    assert seen() == ("ready", "failed", 0, "siege")
    arrive("captures-5-reprieve.counts.bagh", Progress("done", 1.0, 0.0))
    assert seen() == ("ready", "ready", 0, "siege")


@pytest.mark.parametrize("seed", range(4))
def test_the_first_requests_may_all_come_at_once(home_with_tables, seed):
    """Each loads code on first use, and threads that import one package can trip each other."""
    script = """
import random, sys
from concurrent.futures import ThreadPoolExecutor
from fastapi.testclient import TestClient
from bagh.paths import data_folder
from bagh.server.launch import Settings, create_app
app = create_app(Settings(data_folder() / "games.sqlite"))
with TestClient(app, base_url="http://localhost/api/v1") as client:
    game = client.post("/games", json={"side": "tigers", "level": 8}).json()["id"]
    calls = [("GET", f"/coach/{name}") for name in ("puzzles", "next-puzzle", "lessons")]
    calls += [("POST", path) for path in ("/analysis", "/coach/review", f"/games/{game}/reply")]
    random.Random(sys.argv[1]).shuffle(calls)
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(len(calls)) as pool:
        print({r.status_code for r in pool.map(lambda c: client.request(*c, json={}), calls)})
"""
    done = subprocess.run([sys.executable, "-c", script, str(seed)], capture_output=True, text=True)
    assert done.stdout == "{200}\n", done.stderr
