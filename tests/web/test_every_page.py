"""Each page in each language: accessible, narrow enough for a phone, and with no other host."""

import pytest
from playwright.sync_api import expect

import bagh
from bagh.solver import background
from bagh.solver.progress import Progress

PAGES = ("/", "/analysis?moves=c1.a1b2", "/editor", "/games", "/rules", "/docs", "/nowhere")
GO = "async (path) => (await import('/static/core/router.js')).navigate(path)"


@pytest.mark.parametrize(
    ("locale", "name", "theme", "width"),
    [
        ("de-DE", "Play", "light", 1280),
        ("fr-CA", "Jouer", "light", 360),
        ("ne-NP", "खेल", "dark", 360),
    ],
)
def test_every_page(home_with_tables, server, new_page, axe, locale, name, theme, width):
    page = new_page(locale=locale, color_scheme=theme, viewport={"width": width, "height": 740})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    game = page.request.post(f"{server.url}/api/v1/games", data={"moves": ["c1", "a1b2"]}).json()
    page.goto(server.url)
    expect(page.locator("nav a").first).to_have_text(name)
    for path in (*PAGES, f"/play/{game['id']}"):
        page.evaluate(GO, path)
        expect(page.locator('[aria-busy="true"]')).to_have_count(0)
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
    assert all(url.startswith(server.url) for url in requests)


def test_settings_take_effect_and_are_remembered(page, axe):
    page.goto("/rules")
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


def test_the_pictures_of_the_rules_show_what_they_say(page):
    page.goto("/rules")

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
    page.get_by_role("button", name="Build the tables").click()
    expect(page.locator(".tables-status")).to_contain_text("40% · about 12 s left")
    expect(page.locator(".worth .badge")).to_have_text("Estimate")
    request.getfixturevalue("home_with_tables")
    expect(page.locator(".worth .badge")).to_have_text("Exact")
    expect(page.locator(".tables-status")).to_be_hidden()


def test_the_api_page_can_try_a_route(page):
    page.goto("/docs")
    page.get_by_text("/api/v1/position", exact=True).click()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_role("status")).to_contain_text("T3T/5/5/1T3/2G1T g 19 0")
