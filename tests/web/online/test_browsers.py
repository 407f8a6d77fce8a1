"""Online games between real browsers, through dead connections, sleep and a killed server."""

import contextlib
import json
import random
import re
import socket
import threading

import pytest
from playwright.sync_api import expect

import bagh
from bagh.web.app import STATIC
from bagh.web.online.refusal import CODES
from benchmarks.online_client import Server

PERSON = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


class Relay:
    """Stands for a bad network: it can swallow what open WebSockets are sent, and close nothing."""

    def __init__(self, port):
        self._port, self._sockets, self._upgraded, self._muted = port, [], [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"HTTP/1.1 101"):
                    self._upgraded.append(source)
                if source not in self._muted:
                    target.sendall(data)
        if source not in self._muted:
            with contextlib.suppress(OSError):
                target.shutdown(socket.SHUT_RDWR)

    def swallow_answers(self):
        self._muted.update(self._upgraded)

    def close(self):
        for each in (self._listener, *self._sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


@pytest.fixture
def person(new_page):
    """A browser that does not say that it is automated."""

    def open_page(url, **options):
        page = new_page(user_agent=PERSON, **options)
        page.add_init_script("Object.defineProperty(navigator, 'webdriver', {value: false})")
        page.goto(url)
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def shows(page, game):
    expect(page.locator(".board")).to_have_attribute("data-fen", game.position.fen())
    expect(page.locator(".move-list .move")).to_have_count(game.ply)


def a_short_game():
    game, chance = bagh.Game(), random.Random(3)
    while not game.outcome():
        jumps = [move for move in game.legal_moves if move.jumped is not None]
        game.play(chance.choice(jumps or game.legal_moves))
    return game.moves


def test_a_whole_game_through_a_dead_connection_and_a_killed_server(
    home, person, new_page, click_move, axe
):
    with Server(home) as server, contextlib.closing(Relay(server.port)) as relay:
        goats = person(f"{server.url}/online")
        goats.get_by_label("Goats", exact=True).check()
        goats.get_by_label("With a clock").check()
        axe(goats)
        press(goats, "Create the game")
        link = goats.get_by_label("The game’s link").input_value()
        goats.wait_for_function("() => document.querySelector('.sharing img').naturalWidth > 0")
        axe(goats)
        watcher = new_page(link)  # Like a preview, it runs the page's script.
        expect(watcher.get_by_role("button", name="Play the tigers")).to_be_visible()
        tigers = person(link.replace(server.url, relay.url), **PHONE)
        expect(tigers.locator('.seat[data-side="tigers"]')).to_contain_text("Tigers (you)")
        expect(goats.locator('.seat[data-side="tigers"]')).to_have_attribute(
            "data-presence", "here"
        )
        pages, game = (goats, tigers, watcher), bagh.Game()
        for page in pages:
            page.allowed_errors.append("WebSocket connection")
        for move in a_short_game():
            if game.ply == 3:  # The move arrives, but its acknowledgement does not.
                shows(tigers, game)
                relay.swallow_answers()
            if game.ply == 6:  # The move is made while there is no server.
                shows(goats, game)
                server.kill()
                expect(goats.get_by_text("Connection lost. Reconnecting…")).to_be_visible()
            click_move(pages[game.ply % 2], str(move))
            if game.ply == 6:
                server.start()
            if game.ply == 8:
                assert not goats.locator('main a[href^="/analysis"], main a[href^="/review"]').all()
                axe(tigers)
                assert tigers.evaluate("document.documentElement.scrollWidth") == 360
            game.play(move)
        for page in pages:
            shows(page, game)
            expect(page.get_by_role("heading", name="The tigers win")).to_be_visible()
        expect(watcher.locator(".board")).to_have_attribute("data-movable", "false")
        for step, ply in (("Previous move", -2), ("Start of the game", 0), ("Last move", -1)):
            press(watcher, step)
            fen = game.positions[ply].fen()
            expect(watcher.locator(".board")).to_have_attribute("data-fen", fen)
        expect(goats.locator('main a[href^="/review"]')).to_be_visible()
        press(goats, "Rematch")
        expect(tigers.locator('[data-offer="rematch"]')).to_be_visible()
        axe(tigers)
        press(tigers, "Accept")
        expect(goats.locator('.seat[data-side="tigers"]')).to_contain_text("Tigers (you)")
        click_move(tigers, "c3")
        expect(watcher.locator(".move-list .move")).to_have_text(["c3"])


def test_offers_sleep_and_a_failing_disk_in_french_and_nepali(host, person, click_move, axe):
    with contextlib.closing(Relay(host.port)) as relay:
        goats = person(f"{host.url}/online", locale="fr", color_scheme="dark")
        challenge = {"side": "goats", "control": {"seconds": 300}}
        path = goats.request.post(f"{host.url}/api/v1/online/games", data=challenge).json()["link"]
        goats.goto(path)
        tigers = person(path.replace(host.url, relay.url), locale="ne", **PHONE)
        click_move(goats, "c3")
        expect(goats.locator(".move-list .move")).to_have_count(1)
        press(goats, "Reprendre")
        press(tigers, "स्वीकार")
        shows(goats, bagh.Game())
        click_move(goats, "c1")
        click_move(tigers, "a1b2")
        expect(tigers.locator(".move-list .move")).to_have_count(2)

        writer = host.hub.store._writer
        writer.execute("PRAGMA query_only = ON")
        click_move(goats, "c3")
        expect(goats.locator(".toast")).to_contain_text("pas pu utiliser son disque")
        writer.execute("PRAGMA query_only = OFF")

        # The phone sleeps through a move, and then two minutes of its own time.
        relay.swallow_answers()
        click_move(goats, "c3")
        expect(goats.locator(".move-list .move")).to_have_count(3)
        host.wait(120)
        tigers.evaluate("() => { const now = Date.now; Date.now = () => now() + 120_000; }")
        expect(tigers.locator(".move-list .move")).to_have_count(3)
        expect(tigers.locator(".clock.running")).to_have_text(re.compile("३:००|२:५."))

        press(tigers, "बराबरी प्रस्ताव")
        expect(goats.locator('[data-offer="draw"]')).to_be_visible()
        axe(goats)
        press(goats, "Refuser")
        expect(tigers.locator(".toast")).to_have_text("प्रतिद्वन्द्वीले मानेनन्।")
        press(goats, "Abandonner")
        goats.locator("dialog").get_by_role("button", name="Abandonner").click()
        expect(tigers.get_by_role("heading", name="बाघको जित")).to_be_visible()
        goats.goto(f"{host.url}/online")
        expect(goats.locator(".online-list")).to_contain_text("Les tigres gagnent")
        axe(goats)


@pytest.mark.parametrize("language", ["en", "fr", "ne"])
def test_every_refusal_has_words(language):
    words = json.loads((STATIC / "online" / "i18n" / f"{language}.json").read_text("utf-8"))
    assert {key for key in words if key.startswith("error.")} == {f"error.{c}" for c in CODES}
