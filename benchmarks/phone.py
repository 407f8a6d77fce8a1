"""The static site on a cheap phone: Chromium at 360 px, on a slow line, with a slow processor.

The line is modelled in the file server, which compresses nothing: 10 Mbit/s shared by all
connections, and 100 ms for each request and each new connection. Chromium slows the page four
times, but cannot slow a worker. So each time here is the wall time plus three times the processor
time that the worker's thread used meanwhile. Finding that thread needs Linux.

    python -m benchmarks.phone [SITE [PLIES]]
"""

import contextlib
import functools
import http.server
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

import bagh
from bagh.paths import cache_folder
from bagh.players import Player
from benchmarks.common import Row, process_output

SLOWER, LATENCY, BYTES_A_SECOND = 4, 0.1, 10e6 / 8
_MY_TURN = '.board[data-movable="true"]'
_POST = """async ([path, body]) => {
    const here = document.querySelector('script[type="module"]').src;
    return (await import(new URL("core/api.js", here))).post(path, body);
}"""
_WATCH_FOR_FREEZES = """() => {
    window.longest = 0;
    const note = ({duration}) => (longest = Math.max(longest, duration));
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({type: "longtask"});
}"""


class _SlowLine(http.server.SimpleHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
    sent: list[tuple[str, int]] = []  # noqa: RUF012 (there is one line)
    _lock, _free_at = threading.Lock(), 0.0

    def setup(self) -> None:
        time.sleep(LATENCY)
        super().setup()

    def do_GET(self) -> None:
        time.sleep(LATENCY)
        with contextlib.suppress(OSError):
            super().do_GET()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while chunk := source.read(16_384):
            with self._lock:
                # A sleep that overran must not cost the line its speed.
                start = max(_SlowLine._free_at, time.perf_counter() - 0.005)
                _SlowLine._free_at = done = start + len(chunk) / BYTES_A_SECOND
            time.sleep(max(0.0, done - time.perf_counter()))
            self.sent.append((self.path, len(chunk)))
            outputfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _bytes_sent(since: int, part: str = "") -> int:
    return sum(size for path, size in _SlowLine.sent[since:] if part in path)


def _renderers() -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            found += [process] * ("--type=renderer" in " ".join(process.cmdline()))
    return found


def _worker_seconds() -> float:
    seconds = 0.0
    for process in _renderers():
        for thread in Path(f"/proc/{process.pid}/task").glob("*"):
            with contextlib.suppress(OSError):
                if (thread / "comm").read_text().startswith("DedicatedWorker"):
                    seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
    return seconds


class _Stopwatch:
    """The time that the phone would have taken."""

    def __init__(self) -> None:
        self._worker, self._began = _worker_seconds(), time.perf_counter()

    def __call__(self) -> float:
        wall = time.perf_counter() - self._began
        return wall + (SLOWER - 1) * (_worker_seconds() - self._worker)


@contextlib.contextmanager
def _phone(profile: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            viewport={"width": 360, "height": 640},
            is_mobile=True,
            has_touch=True,
            locale="en",
        )
        context.set_default_timeout(300_000)
        page = context.pages[0]
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        yield page
        context.close()


def _first_reply(page: Page, url: str) -> tuple[float, int, float, int]:
    """The time and the bytes until the board has taken a move, and until the reply is shown."""
    watch, mark = _Stopwatch(), len(_SlowLine.sent)
    page.goto(url, wait_until="commit")
    page.tap(f'{_MY_TURN} button[data-point="c1"]')
    page.wait_for_selector(".board .pending")
    board = watch(), _bytes_sent(mark) - _bytes_sent(mark, "/python/")
    page.wait_for_url("**/#/play/*")
    page.wait_for_selector(f"{_MY_TURN} .last")
    return *board, watch(), _bytes_sent(mark)


def _replies(page: Page, level: int, side: str, plies: int) -> Iterator[float]:
    """The computer's times in a game against the desktop's level 7."""
    person, game = Player(7, seed=level), bagh.Game()
    view = page.evaluate(_POST, ["/games", {"level": level, "side": side}])
    while not game.outcome() and game.ply < plies:
        if game.turn == side:
            move = {"revision": view["revision"], "move": str(person.choose(game).move)}
            view = page.evaluate(_POST, [f"/games/{view['id']}/moves", move])
        else:
            watch = _Stopwatch()
            view = page.evaluate(_POST, [f"/games/{view['id']}/reply", {}])
            yield watch()
            assert level < 8 or view["source"] == "tables"
        game.play(view["moves"][-1])


def _visits(url: str, profile: str, plies: int) -> Iterator[Row]:
    with _phone(profile) as page:
        board, board_bytes, reply, reply_bytes = _first_reply(page, url)
        measured = f"{board:.1f} s, {board_bytes / 1e3:.0f} KB"
        yield Row("phone, first visit: the board takes a move", measured, "2 s, 300 KB")
        measured = f"{reply:.1f} s, {reply_bytes / 1e6:.1f} MB"
        yield Row("phone, first visit: first reply", measured, "20 s, 12 MB")
        page.click("#header .settings")
        page.wait_for_selector('.site-offline:text-is("Ready to play offline.")')
        yield Row("phone: ready for offline play after", f"{_bytes_sent(0) / 1e6:.0f} MB")
    with _phone(profile) as page:
        yield Row("phone, later visit: first reply", f"{_first_reply(page, url)[2]:.1f} s", "5 s")
        page.evaluate(_WATCH_FOR_FREEZES)
        for level in range(1, 9):
            times: list[float] = []
            fetched = []
            for side in ("goats", "tigers"):
                mark = len(_SlowLine.sent)
                times += _replies(page, level, side, plies)
                fetched.append(_bytes_sent(mark, "/tables/") / 1e6)
            measured = f"median {statistics.median(times):.2f} s, slowest {max(times):.1f} s"
            yield Row(f"phone: a reply at level {level}", measured, "1 s, 3 s")
        measured = "{:.1f} MB with the tigers, {:.1f} MB with the goats".format(*fetched)
        yield Row(f"phone: tables that level 8 fetches in {plies} plies", measured, "5 MB")
        longest = max(page.evaluate("longest"), 50)  # Shorter tasks are not reported.
        yield Row("phone: the page's longest task", f"{longest:.0f} ms at most")
        memory = max(process.memory_full_info().pss for process in _renderers())
        yield Row("phone: the tab's memory after those games", f"{memory / 1e6:.0f} MB", "300 MB")


def measure(site: str | None = None, plies: int | str = 80) -> Iterator[Row]:
    """Without a site, it writes one in the cache folder, and leaves it there for next time."""
    if not site:
        process_output("-m", "bagh", "site", site := str(cache_folder() / "benchmark-site"))
    handler = functools.partial(_SlowLine, directory=site)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        tempfile.TemporaryDirectory() as profile,
    ):
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield from _visits(f"http://127.0.0.1:{server.server_port}/", profile, int(plies))
        finally:
            server.shutdown()


if __name__ == "__main__":
    for row in measure(*sys.argv[1:]):
        print(*row, sep=" | ", flush=True)
