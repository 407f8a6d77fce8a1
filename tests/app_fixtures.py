"""Fixtures for the app: an API client, a real server, and pages in real browsers.

Chromium is $BAGH_CHROMIUM, or one on the PATH, or else one that is installed for the tests.
Firefox is $BAGH_FIREFOX, or one on the PATH.
"""

import os
import shutil
import subprocess
import sys
import threading
from importlib.resources import files

import pytest
import uvicorn
from fastapi.testclient import TestClient
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

import bagh
from bagh.app.settings import Settings
from bagh.server.app import create_app
from bagh.server.launch import listen
from tests.file_host import FileHost
from tests.firefox import Firefox

PATIENCE_MS = int(os.environ.get("BAGH_TEST_PATIENCE_MS", 60_000))
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def may_solve():
    return False


@pytest.fixture
def app_settings(home, may_solve):
    return Settings(home / "games.sqlite", may_solve=may_solve)


@pytest.fixture
def client(app_settings):
    with TestClient(create_app(app_settings), base_url="http://127.0.0.1") as client:
        yield client


class Server:
    """The app on a free port of 127.0.0.1, in a thread."""

    def __init__(self, make_app):
        self._make_app = make_app
        self.port = 0
        self.start()

    def start(self):
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.app = self._make_app()
        self._server = uvicorn.Server(uvicorn.Config(self.app, log_level="warning"))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()


@pytest.fixture
def server(app_settings):
    server = Server(lambda: create_app(app_settings))
    yield server
    server.stop()


def _installed(playwright):
    found = map(shutil.which, (*BROWSERS, playwright.chromium.executable_path))
    return os.environ.get("BAGH_CHROMIUM") or next(filter(None, found), None)


def _ways_to_install():
    """Root, as in a bare container, takes Debian's build: it brings the libraries that it needs."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        yield ["apt-get", "update", "-qq"]
        yield ["apt-get", "install", "-y", "-qq", "chromium", "fonts-noto-core"]
    yield [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]


def _chromium(playwright, lock):
    with FileLock(lock):
        for command in _ways_to_install():
            if not _installed(playwright):
                subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    return _installed(playwright) or pytest.fail("install Chromium, or set BAGH_CHROMIUM")


@pytest.fixture(scope="session")
def chromium_path(tmp_path_factory):
    with sync_playwright() as playwright:
        return _chromium(playwright, tmp_path_factory.getbasetemp().parent / "chromium.lock")


@pytest.fixture(scope="module")
def browser(chromium_path):
    """One for each module, because Playwright holds this thread's event loop while it runs."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Open a page in a context of its own: new_page(url, locale="fr", has_touch=True).

    A console error fails the test, unless it holds a text from `page.allowed_errors`.
    """
    contexts, errors = [], []

    def watch(page, allowed):
        def note(text):
            errors.append((text, allowed))

        page.allowed_errors = allowed
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error.stack or error)))

    def open_page(url=None, **options):
        options = {"locale": "en", "reduced_motion": "reduce", **options}
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        allowed = []
        context.on("page", lambda page: watch(page, allowed))
        page = context.new_page()
        page.allowed_errors = allowed
        if url:
            page.goto(url)
        return page

    yield open_page
    unexpected = [text for text, allowed in errors if not any(part in text for part in allowed)]
    for context in contexts:
        context.close()
    assert not unexpected


@pytest.fixture
def page(server, new_page):
    return new_page(base_url=server.url)


@pytest.fixture(scope="session")
def site_folder(solved_home, run_bagh, tmp_path_factory):
    """The whole static site. Its packs are kept with the tables, and so are written only once."""
    folder, packs = tmp_path_factory.mktemp("site"), solved_home / "site-packs"
    packs.mkdir(exist_ok=True)
    (folder / "tables").symlink_to(packs, target_is_directory=True)
    (folder / "bagh-site.json").write_text('{"bagh_site": 1}', "utf-8")
    with FileLock(solved_home / "site.lock"):
        done = run_bagh("site", folder, home=solved_home)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def site_host(site_folder):
    with FileHost(site_folder) as host:
        yield host


def pytest_generate_tests(metafunc):
    """A test of the pages runs against both back ends, unless it handles the server itself."""
    if "app_url" in metafunc.fixturenames and "server" not in metafunc.fixturenames:
        metafunc.parametrize("app_url", ["server", "site"], indirect=True)


@pytest.fixture
def app_url(request):
    """What a page's path is appended to."""
    if getattr(request, "param", "server") == "site":
        return request.getfixturevalue("site_host").url + "#"
    return request.getfixturevalue("server").url


@pytest.fixture
def open_app(app_url, new_page):
    """Open a page of the app in a context of its own: open_app("/rules", locale="fr")."""

    def open_page(path="/", **options):
        page = new_page(app_url + path, **options)
        page.wait_for_selector("main > div:not([aria-busy])")
        return page

    return open_page


@pytest.fixture
def firefox(tmp_path):
    found = filter(None, map(shutil.which, ("firefox-esr", "firefox")))
    program = os.environ.get("BAGH_FIREFOX") or next(found, None)
    if not program:
        pytest.skip("install Firefox, or set BAGH_FIREFOX")
    firefox = Firefox(program, tmp_path, PATIENCE_MS / 1000)
    try:
        firefox.start()
        yield firefox
    finally:
        firefox.stop()


@pytest.fixture(scope="session")
def siege(traditional_tables):
    """The start and the moves of a game that has just settled into a siege."""
    game = bagh.Game(start="GTGGG/GGTG1/GG1T1/GGTGG/GGGGG g 0 2")
    while game.ply < 16:
        game.play(next(m for m in traditional_tables.probe(game).safe_moves if m.jumped is None))
    return {"start": game.start.fen(), "moves": list(map(str, game.moves))}


@pytest.fixture(scope="session")
def axe():
    """Assert that axe-core finds no violation on the page as it is now."""
    source = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = page.evaluate(
            """async () => {
                const options = {resultTypes: ['violations'], preload: false};
                const {violations} = await axe.run(options);
                return violations.flatMap(({nodes}) => nodes.map((n) => n.html + n.failureSummary));
            }"""
        )
        assert not found, f"{page.url}: {found}"

    return check


@pytest.fixture(scope="session")
def click_move():
    """Make a move with the mouse, once the board allows one: click_move(page, "a1b2")."""

    def click(page, move):
        for point in dict.fromkeys((move[:2], move[-2:])):
            page.click(f'.board[data-movable="true"] button[data-point="{point}"]')

    return click
