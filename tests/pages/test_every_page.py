"""Each page in each language: accessible, narrow enough for a phone, and with no other host."""

import re
import sqlite3

import pytest
from playwright.sync_api import expect

import bagh
from bagh.solver import background
from bagh.solver.progress import Progress
from tests.browsers import api, button, go

PAGES = (
    "/",
    "/analysis?moves=c1.a1b2",
    "/editor",
    "/games",
    "/rules",
    "/learn",
    "/progress",
    "/puzzles/daily",
    "/online",
    "/nowhere",
)


@pytest.mark.parametrize(
    ("locale", "name", "theme", "width"),
    [
        ("de-DE", "Play", "light", 1280),
        ("fr-CA", "Jouer", "light", 360),
        ("ne-NP", "खेल", "dark", 360),
    ],
)
def test_every_page(home_with_tables, app_url, new_page, axe, locale, name, theme, width):
    page = new_page(locale=locale, color_scheme=theme, viewport={"width": width, "height": 740})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{app_url}/")
    expect(page.locator("nav a").first).to_have_text(name)
    game = api(page, "/games", {"moves": ["c1", "a1b2"]})
    for path in (*PAGES, f"/play/{game['id']}"):
        go(page, path)
        expect(page.locator('[aria-busy="true"]')).to_have_count(0)
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    ours = (app_url.rstrip("#"), "blob:", "data:")
    assert [url for url in requests if not url.startswith(ours)] == []


def test_settings_take_effect_and_are_remembered(open_app, axe):
    page = open_app("/rules")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Dark").check()
    page.get_by_label("Off").check()
    axe(page)
    page.get_by_label("Français").click()
    expect(page.get_by_role("dialog", name="Réglages")).to_be_visible()
    page.reload()
    expect(page.locator("h1")).to_have_text("Comment jouer")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.get_by_role("button", name="Réglages").click()
    expect(page.get_by_label("Coupé")).to_be_checked()


def test_changing_language_with_the_server_down_says_so_and_changes_nothing(open_app, server):
    page = open_app("/rules")
    page.allowed_errors.append("ERR_CONNECTION")
    button(page, "Settings").click()
    server.stop()
    page.get_by_label("Français").click()
    expect(page.locator(".toast")).to_contain_text("The server does not answer")
    expect(page.get_by_role("group", name="Language").get_by_label("Auto")).to_be_checked()
    expect(page.locator("h1")).to_have_text("How to play")


def test_only_an_old_browser_is_told_that_it_is_old(open_app):
    page = open_app("/rules")
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_the_pictures_of_the_rules_show_what_they_say(open_app):
    page = open_app("/rules")

    def game(rule):
        return bagh.Game(start=page.get_attribute(f'[data-rule="{rule}"]', "data-fen"))

    assert bagh.Move.parse("a3xc3") in game("jump").legal_moves
    assert sum(str(move).startswith("b2") for move in game("step").legal_moves) == 7
    assert game("block").outcome().reason is bagh.Reason.BLOCKED
    assert game("reprieve").outcome().reason is bagh.Reason.REPRIEVE
    assert not game("reprieve").position.after("d2d3").moves()


@pytest.mark.parametrize("may_solve", [True])
def test_a_solve_shows_its_progress_and_values_become_exact(page, monkeypatch, request):
    class HeldSolve:
        progress = Progress("placement", 0.4, 12.0)

        def __init__(self, rules):
            pass

        def wait(self, timeout=None):
            return False

        def stop(self):
            pass

    monkeypatch.setattr(background, "BackgroundSolve", HeldSolve)
    page.goto("/analysis")
    page.get_by_role("button", name="Solve now").click()
    expect(page.locator(".tables-status")).to_contain_text("40% · about 12 s left")
    expect(page.locator(".worth .badge")).to_have_text("Estimate")
    request.getfixturevalue("home_with_tables")
    expect(page.locator(".worth .badge")).to_have_text("Exact")
    expect(page.locator(".tables-status")).to_be_hidden()


def test_the_counts_show_their_progress_and_a_failed_build_its_cause(page):
    idle = {"state": "ready", "fraction": 0, "seconds_left": None, "error": None}
    status = {**idle, "may_solve": True, "counts": {**idle, "state": "building", "fraction": 0.25}}
    page.route("**/api/v1/tables?*", lambda route: route.fulfill(json=status))
    page.goto("/")
    card = page.locator(".tables-status")
    expect(card).to_contain_text("Counting the goats25%")
    status["counts"] |= {"state": "failed", "error": "the disk is full"}
    expect(card.get_by_text("the disk is full")).to_be_visible()
    expect(card).to_contain_text("how many goats each move costs failed")
    status |= {"state": "failed", "error": "the solver stopped answering"}
    expect(card.get_by_text("the solver stopped answering")).to_be_visible()
    expect(button(card, "Solve now")).to_be_visible()
    status |= {**idle, "counts": idle, "engine_error": "the compiler was killed"}
    expect(card).to_contain_text("a simpler one plays.The cause: the compiler was killed")


def test_damaged_saved_games_are_named(home, request):
    home.mkdir()
    with sqlite3.connect(home / "games.sqlite") as store:
        store.execute("CREATE TABLE notes AS SELECT zeroblob(20000)")
    store.close()
    with (home / "games.sqlite").open("r+b") as file:
        file.seek(4096)
        file.write(bytes(4096))
    page = request.getfixturevalue("page")
    page.goto("/games")
    expect(page.locator(".notice")).to_contain_text(api(page, "/app")["rescued"])


def test_live_play_is_offered_only_where_a_server_is_named(page, server):
    page.goto("/online")
    expect(page.locator("main h1")).to_have_text("Play a friend")
    expect(page.get_by_role("link", name=re.compile("live|online", re.IGNORECASE))).to_have_count(0)
    about = api(page, "/app") | {"play_server": f"{server.url}/club"}
    page.route("**/api/v1/app", lambda route: route.fulfill(json=about))
    page.reload()
    link = page.get_by_role("link", name="Play live on 127.0.0.1")
    expect(link).to_have_attribute("href", about["play_server"])
