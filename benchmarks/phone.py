"""The static site on a cheap phone: Chromium at 360 px, on a slow line, with a slow processor.

The line is modelled in the file server, which compresses nothing: 10 Mbit/s shared by all
connections, and 100 ms for each request and each new connection. Chromium slows the page four
times, but cannot slow a worker. So each time here is the wall time plus three times the processor
time that the worker's thread used meanwhile. Finding that thread needs Linux.

    python -m benchmarks.phone [--release CHECKOUT] [--rounds N] [--levels]

With the checkout of a release, its site takes turns with this one, and the medians are compared.
"""

import argparse
import contextlib
import functools
import http.server
import os
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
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
#: A person's pace, and how many of their moves are timed: enough to outlast Python's loading.
SECONDS_A_MOVE, MOVES = 4, 6
_TARGETS = {
    "phone, first visit: the board takes a move": "0.7 of the release",
    "phone, first visit: the first reply": "0.25 of the release",
    "phone, first visit: the longest later wait, at one move every 4 s": "5 s",
    "phone, a later visit: the first reply": "0.55 of the release",
    "phone, a later visit: the first reply in a game under way": "",
}
_BOARD, _FIRST_REPLY, _LATER_WAIT, _LATER_VISIT, _UNDER_WAY = _TARGETS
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


@contextlib.contextmanager
def _served(site: Path) -> Iterator[str]:
    handler = functools.partial(_SlowLine, directory=str(site))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _wait_for_reply(page: Page, number: int) -> None:
    page.wait_for_selector(f'body:has({_MY_TURN}) .move-list [data-ply="{2 * number}"]')


def _first_move(page: Page, url: str, watch: _Stopwatch) -> float:
    """Open the site and place a goat. The time when the board had taken it."""
    page.goto(url, wait_until="commit")
    page.tap(f'{_MY_TURN} button[data-point="c1"]')
    page.wait_for_selector('.board .pending, .move-list [data-ply="1"]')
    return watch()


def _first_visit(page: Page, url: str) -> dict[str, float]:
    watch = _Stopwatch()
    moved = board = _first_move(page, url, watch)
    _wait_for_reply(page, 1)
    first_reply, waits = watch(), []
    for number in range(2, MOVES + 1):
        while watch() < moved + SECONDS_A_MOVE:
            page.wait_for_timeout(50)
        moved = watch()
        page.locator(f'{_MY_TURN} button[aria-label*="empty"]').last.tap()
        _wait_for_reply(page, number)
        waits.append(watch() - moved)
    return {_BOARD: board, _FIRST_REPLY: first_reply, _LATER_WAIT: max(waits)}


def _visits(url: str, profile: str) -> dict[str, float]:
    """The times, and the bytes until the site was ready to play offline."""
    mark = len(_SlowLine.sent)
    with _phone(profile) as page:
        found = _first_visit(page, url)
        # A finished game, or the next visit would open on it and not on an empty board.
        address = f"/games/{page.url.rsplit('/')[-1]}"
        game = page.evaluate(_POST, [f"{address}/reply", {}])
        page.evaluate(_POST, [f"{address}/resign", {"revision": game["revision"]}])
        page.goto(f"{url}#/")
        page.click("#header .settings")
        page.wait_for_selector('.site-offline:text-is("Ready to play offline.")')
        found["bytes"] = _bytes_sent(mark)
    with _phone(profile) as page:
        watch = _Stopwatch()
        _first_move(page, url, watch)
        _wait_for_reply(page, 1)
        found[_LATER_VISIT], address = watch(), page.url
        page.evaluate(_POST, ["/line", {}])  # Python has then saved the game.
    # Only a new game's replies are recorded, so this one shows how soon Python itself starts.
    with _phone(profile) as page:
        watch = _Stopwatch()
        page.goto(address, wait_until="commit")
        page.locator(f'{_MY_TURN} button[aria-label*="empty"]').last.tap()
        _wait_for_reply(page, 2)
        return found | {_UNDER_WAY: watch()}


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


def _levels(url: str, profile: str, plies: int = 80) -> Iterator[Row]:
    with _phone(profile) as page:
        page.goto(url)
        page.evaluate(_POST, ["/line", {}])  # Python has then started.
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


def _sites(release: Path | None) -> list[Path]:
    """This code's site and the release's. They stay in the cache folder, for next time."""
    ours = cache_folder() / "benchmark-site"
    process_output("-m", "bagh", "site", str(ours))
    if not release:
        return [ours]
    commit = subprocess.check_output(["git", "-C", release, "rev-parse", "HEAD"], text=True)
    theirs = ours.with_name(f"{ours.name}-{commit[:7]}")
    if not theirs.exists():  # The packs are the same, and take longest to write.
        shutil.copytree(ours / "tables", theirs / "tables", copy_function=os.link)
        shutil.copy(ours / "bagh-site.json", theirs)
    if not (theirs / "service-worker.js").exists():
        process_output("-m", "bagh", "site", str(theirs), env={"PYTHONPATH": str(release / "src")})
    return [ours, theirs]


def _report(ours: dict[str, float], theirs: dict[str, float] | None = None) -> Iterator[Row]:
    for what, target in _TARGETS.items():
        beside = f"{theirs[what]:.1f} s: {ours[what] / theirs[what]:.2f} of it" if theirs else ""
        yield Row(what, f"{ours[what]:.1f} s", target, beside)
    sizes = [f"{found['bytes'] / 1e6:.0f} MB" if found else "" for found in (ours, theirs)]
    yield Row("phone: ready for offline play after", sizes[0], "", sizes[1])


def measure(release: Path | None = None, rounds: int = 1, levels: bool = True) -> Iterator[Row]:
    """Each round is a first visit and two later ones to each site, by a new phone."""
    with contextlib.ExitStack() as stack:
        urls = [stack.enter_context(_served(site)) for site in _sites(release)]
        found: dict[str, list[dict[str, float]]] = defaultdict(list)
        for url in urls[::-1] * rounds:
            profile = stack.enter_context(tempfile.TemporaryDirectory())
            found[url].append(_visits(url, profile))
        medians = [
            {what: statistics.median(each[what] for each in found[url]) for what in found[url][0]}
            for url in urls
        ]
        yield from _report(*medians)
        if levels:
            yield from _levels(urls[0], profile)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The static site on a cheap phone.")
    parser.add_argument("--release", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--levels", action="store_true", help="also time replies at each level")
    for row in measure(**vars(parser.parse_args())):
        print(*row, sep=" | ", flush=True)
