"""The browser app: from the command to the first move, and the wait for a perfect reply.

python -m benchmarks.web [--beside CHECKOUT]
"""

import contextlib
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

import bagh
from bagh.paths import cache_folder, data_folder
from bagh.tables import catalogue
from benchmarks.common import (
    HERE,
    Row,
    beside_parser,
    print_rows,
    process_output,
    seconds,
    source_of_checkout,
)

GAMES = 20
PLIES = 80
#: Fills any checkout's cache of compiled code, from which its server then loads.
_COMPILE = """
import bagh
from bagh.players import Player, warm_up
from bagh.players.short_wins import loader
warm_up()
loader.warm_up(True)
Player().choose(bagh.Game())
"""


@contextlib.contextmanager
def _app(with_tables: bool, checkout: Path = HERE) -> Iterator[str]:
    """`bagh play` in a scratch home, so that the user's own games are left alone."""
    with tempfile.TemporaryDirectory(dir=data_folder(), ignore_cleanup_errors=True) as home:
        if with_tables:
            if cache_folder().is_dir():
                shutil.copytree(cache_folder(), Path(home) / "cache")
            (Path(home) / "tables").mkdir()
            for file in catalogue.folder().glob("*.bagh"):
                (Path(home) / "tables" / file.name).hardlink_to(file)
        command = [sys.executable, "-m", "bagh", "play", "--no-browser", "--port", "0"]
        environment = {**os.environ, **source_of_checkout(checkout), "BAGH_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as app:
            try:
                address = re.search(r"http://[\d.:]+", app.stdout.readline() if app.stdout else "")
                if not address:
                    raise RuntimeError("bagh play printed no address")
                yield address[0]
            finally:
                app.terminate()


def _first_move() -> float:
    """With no tables and a browser that is already open: start, click Play, place a goat."""
    with sync_playwright() as playwright:
        path = os.environ.get("BAGH_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path).new_page(locale="en")
        began = time.perf_counter()
        with _app(with_tables=False) as address:
            page.goto(address)
            page.click(".button.start")
            page.click('.board[data-movable="true"] [data-point="c1"]')
            page.wait_for_selector('.move[data-ply="1"]')
            return time.perf_counter() - began


def _replayed(moves: list[str]) -> bagh.Game:
    game = bagh.Game()
    for move in moves:
        game.play(move)
    return game


def _replies(api: httpx.Client, side: str, choose: random.Random) -> Iterator[float]:
    """The time of each reply in one game, against moves that keep the value."""
    game = api.post("/games", json={"side": side, "level": 8}).json()
    with bagh.open_tables() as tables:
        while not game["outcome"] and len(game["moves"]) < PLIES:
            state, path = game["state"], f"/games/{game['id']}"
            if state["turn"] == side:
                safe = set(map(str, tables.probe(state["fen"]).safe_moves))
                legal = [str(move) for move in _replayed(game["moves"]).legal_moves]
                move = choose.choice([move for move in legal if move in safe] or legal)
                body = {"revision": game["revision"], "move": move}
                game = api.post(f"{path}/moves", json=body).json()
            else:
                began = time.perf_counter()
                game = api.post(f"{path}/reply").json()
                yield time.perf_counter() - began


def _reply_times(checkout: Path) -> tuple[float, list[float], float]:
    """In milliseconds: the first reply, those of many games, and a request that does nothing."""
    process_output("-c", _COMPILE, env=source_of_checkout(checkout))
    with (
        _app(True, checkout) as address,
        httpx.Client(base_url=f"{address}/api/v1", timeout=60, trust_env=False) as api,
    ):
        choose = random.Random(1)
        time.sleep(3)  # A person takes this long to open the page and make a move.
        first, *_ = _replies(api, "goats", choose)
        sides = ["goats", "tigers"] * (GAMES // 2)
        times = [each * 1000 for side in sides for each in _replies(api, side, choose)]
        return first * 1000, times, seconds(lambda: api.get("/app"), 20) * 1000


def _summary(times: list[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"


def measure(beside: Path | None = None) -> Iterator[Row]:
    """Each row beside the least that the same work could take."""
    imports = [sys.executable, "-c", "import fastapi, uvicorn"]
    bare = seconds(lambda: subprocess.run(imports, check=True), 2)
    yield Row(
        "from `bagh play` to a first move saved, in Chromium, with no tables",
        f"{_first_move():.2f} s",
        "3 s",
        f"{bare:.2f} s to start Python and import FastAPI and uvicorn",
    )
    first, times, empty = _reply_times(HERE)
    baseline = f"{empty:.1f} ms for a request that does nothing"
    yield Row("the first perfect reply after the start", f"{first:.0f} ms", "100 ms", baseline)
    if beside:
        theirs = _reply_times(beside)[1]
        ratio = statistics.median(times) / statistics.median(theirs)
        baseline = f"{ratio:.2f} of the other checkout's {_summary(theirs)}"
    what = f"a perfect reply over HTTP, saved to disk ({len(times)} replies)"
    yield Row(what, _summary(times), "100 ms", baseline)


if __name__ == "__main__":
    print_rows(measure(beside_parser(__doc__).parse_args().beside))
