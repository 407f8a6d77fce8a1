"""Online games between real browsers, through dead connections, sleep and a killed server."""

import contextlib
import io
import random
import re
import socket
import threading
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import bagh
from benchmarks.online_client import Server
from tests.browsers import button, in_view, on_phones

pytestmark = pytest.mark.slow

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


def confirm(page, name):
    press(page, name)
    button(page.locator("dialog"), name).click()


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
            expect(page.locator(".ending")).to_contain_text("The tigers win")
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


def test_offers_sleep_and_a_failing_disk_in_french_and_nepali(
    host, person, click_move, axe, pragma
):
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

        pragma("query_only = ON")
        click_move(goats, "c3")
        expect(goats.locator(".toast")).to_contain_text("pas pu utiliser son disque")
        pragma("query_only = OFF")

        # The phone sleeps through a move, and then two minutes of its own time.
        relay.swallow_answers()
        click_move(goats, "c3")
        expect(goats.locator(".move-list .move")).to_have_count(3)
        host.wait(120)
        tigers.evaluate("() => { const now = Date.now; Date.now = () => now() + 120_000; }")
        expect(tigers.locator(".move-list .move")).to_have_count(3)
        expect(tigers.locator(".clock.running")).to_have_text(re.compile("३:००|२:५."))

        confirm(tigers, "बराबरी प्रस्ताव")
        expect(goats.locator('[data-offer="draw"]')).to_be_visible()
        axe(goats)
        press(goats, "Refuser")
        expect(tigers.locator(".toast")).to_have_text("प्रतिद्वन्द्वीले मानेनन्।")
        expect(button(tigers, "बराबरी प्रस्ताव")).to_be_disabled()
        confirm(goats, "Abandonner")
        expect(tigers.locator(".ending")).to_contain_text("बाघको जित")
        goats.goto(f"{host.url}/games")
        expect(goats.locator(".games")).to_contain_text("Les tigres gagnent")
        axe(goats)


def invite(page, url, **challenge):
    """Create a game as this page's visitor, with the goats, and open it."""
    made = page.request.post(f"{url}/api/v1/online/games", data={"side": "goats", **challenge})
    page.goto(made.json()["link"])
    return made.json()["link"]


@on_phones
def test_on_a_small_phone_the_news_is_in_view(host, person, click_move, phone):
    goats = person(host.url, **phone)
    link = invite(goats, host.url, control={"seconds": 600})
    in_view(goats, button(goats, "Copy"), board=False)
    tigers = person(f"{link}.")
    expect(tigers).to_have_url(link)
    for page in (goats, tigers):
        page.allowed_errors += ["WebSocket connection", "ERR_CONNECTION_REFUSED"]
    click_move(goats, "c1")
    press(goats, "Cancel game")
    press(goats, "Go back")
    press(goats, "Take back")
    press(tigers, "Decline")
    expect(button(goats, "Take back")).to_be_disabled()
    click_move(tigers, "a1b2")
    expect(button(goats, "Take back")).to_be_enabled()
    goats.evaluate("scrollTo(0, document.body.scrollHeight)")
    confirm(tigers, "Offer draw")
    in_view(goats, button(goats, "Accept"), ".seats")
    press(goats, "Decline")
    click_move(goats, "c3")
    expect(goats.locator(".move-list .move")).to_have_count(3)

    tigers.goto("about:blank")
    host.stop()
    in_view(goats, goats.get_by_text("Connection lost. Reconnecting…"), ".seats")
    host.start()
    in_view(goats, goats.get_by_text("wait at most 60 s more for the tigers to come back"))
    host.wait(660)
    in_view(goats, ".ending h2", button(goats, "Rematch"))
    press(goats, "Export")
    expect(goats.locator("dialog textarea")).to_have_value(re.compile(r'"1-0"[^$]+"time"[^$]+%clk'))


def test_a_rematch_offer_is_seen_in_the_analysis_and_a_refusal_shows(host, person, click_move):
    goats = person(host.url)
    tigers = person(invite(goats, host.url), **PHONE)
    click_move(goats, "c1")
    click_move(tigers, "a1b2")
    confirm(goats, "Resign")
    tigers.locator(".ending").get_by_role("link", name="Analyse").click()
    expect(tigers).to_have_url(re.compile("/analysis"))
    press(goats, "Rematch")
    in_view(tigers, ".online-banner", board=False)
    press(tigers, "Decline")
    expect(button(goats, "Rematch declined")).to_be_disabled()
    expect(tigers.locator(".online-banner")).to_have_count(0)
    tigers.go_back()
    goats.locator(".ending").get_by_role("link", name="Analyse").click()
    press(tigers, "Rematch")
    press(goats, "Accept")
    expect(goats.locator('.seat[data-side="tigers"]')).to_contain_text("Tigers (you)")


def test_a_move_shows_while_it_awaits_the_server(host, person, click_move):
    with contextlib.closing(Relay(host.port)) as relay:
        goats = person(relay.url)
        person(invite(goats, relay.url))
        expect(goats.locator('.seat[data-side="tigers"]')).to_have_attribute(
            "data-presence", "here"
        )
        relay.swallow_answers()
        click_move(goats, "c1")
        expect(goats.locator(".board .pending")).to_be_visible()


def test_the_qr_code_holds_the_link_and_its_host_takes_no_seat_by_it(make_host, person):
    host = make_host()
    app = host.app.state.app
    app.settings = replace(app.settings, public_url=f"http://localhost:{host.port}")
    page = person(host.url, color_scheme="dark", **PHONE)
    made = page.request.post(f"{host.url}/api/v1/online/games", data={}).json()
    page.goto(first := f"{host.url}/online/{made['id']}")
    page.wait_for_function("() => document.querySelector('.sharing img')?.naturalWidth > 0")
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True)))
    (code,) = zxingcpp.read_barcodes(picture)
    assert code.text == f"http://localhost:{host.port}/online/{made['id']}"
    page.goto(code.text)
    expect(page.get_by_text("Is this your own invitation?")).to_be_visible()
    page.get_by_role("link", name="Go to my seat").click()
    expect(page).to_have_url(first)
    expect(page.get_by_role("heading", name="Invite a friend")).to_be_visible()


def test_two_pupils_reach_for_one_open_challenge(host, person, axe):
    creator = person(f"{host.url}/online")
    creator.get_by_label("Goats", exact=True).check()
    creator.get_by_label("List it as an open challenge").check()
    press(creator, "Create the game")
    expect(creator.get_by_text("among the open challenges")).to_be_visible()
    quick, slow = person(f"{host.url}/online"), person(f"{host.url}/online", **PHONE)
    expect(button(slow, "Play the tigers")).to_be_visible()
    axe(slow)
    slow.evaluate("Object.defineProperty(document, 'hidden', {value: true})")  # No refreshing.
    slow.allowed_errors.append("409")
    press(quick, "Play the tigers")
    expect(quick.locator('.seat[data-side="tigers"]')).to_contain_text("Tigers (you)")
    press(slow, "Play the tigers")
    in_view(slow, slow.get_by_text("somebody was quicker"), board=False)
    expect(button(slow, "Play the tigers")).to_have_count(0)


def test_a_duel_by_link_calls_its_owner_from_another_page(host, person, click_move):
    owner = person(f"{host.url}/online", **PHONE)
    owner.get_by_label("Your name").fill("माया")
    owner.get_by_label("Goats", exact=True).check()
    owner.get_by_label("Duel").check()
    press(owner, "Create the game")
    link = owner.get_by_label("The game’s link").input_value()
    owner.get_by_role("link", name="Learn").click()
    friend = person(link)
    expect(friend.locator('.seat[data-side="goats"]')).to_contain_text("माया")
    in_view(owner, owner.locator(".online-banner", has_text="challenge was taken"), board=False)
    owner.get_by_role("link", name="Go to your board").click()
    click_move(owner, "c1")
    click_move(friend, "a1b2")
    confirm(owner, "Resign")
    for page in (owner, friend):
        page.get_by_role("link", name="Play the second game").click()
    expect(friend.locator(".to-beat")).to_contain_text("lasted 1 move")
    confirm(friend, "Resign")
    in_view(owner, owner.get_by_role("heading", name="You won the duel"))
    expect(button(friend, "Rematch")).to_be_enabled()
