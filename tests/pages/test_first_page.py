"""The first page and the Progress page, on a small phone."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browsers import MY_TURN, PHONES, api, button, go, in_view, start_game


def assert_fits(page, *parts):
    in_view(page, *parts, *page.locator("#header nav a:visible").all(), board=False)
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0
    tabs = page.eval_on_selector_all(
        "#header nav a span", "(all) => all.map((tab) => tab.getBoundingClientRect())"
    )
    shown = [tab for tab in tabs if tab["width"]]
    assert len(shown) == 4
    assert all(left["right"] + 4 < right["left"] for left, right in pairwise(shown))


@pytest.mark.parametrize("text_size", ["100%", "130%"])
@pytest.mark.parametrize("locale", ["en", "fr", "ne"])
def test_it_fits_with_a_new_game_and_with_a_waiting_one(
    home_with_tables, open_app, server, locale, text_size
):
    page = open_app(locale=locale, **PHONES[0])
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text_size)
    assert_fits(page, ".board", ".home-setup", ".go", ".suggestion")
    page.tap(f'{MY_TURN} [data-point="c1"]')
    page.wait_for_selector('.move[data-ply="2"]', state="attached")
    go(page, "/")
    assert_fits(page, ".resume .diagram", ".resume .primary", ".suggestion")
    page.tap(".resume button")
    assert_fits(page, ".board")


def test_house_rules_show_and_one_tap_resets_them(open_app):
    page = open_app(**PHONES[0])
    page.get_by_text("Change").tap()
    page.get_by_text("House rules").tap()
    page.get_by_label("Repetition").select_option("ban-both")
    page.get_by_label("Captures to win").select_option("3")
    expect(page.get_by_label("Reprieve at")).to_be_disabled()
    page.get_by_label("Captures to win").select_option("5")
    expect(page.get_by_label("Reprieve at")).to_be_checked()
    page.get_by_label("Captures to win").select_option("3")
    page.reload()
    terms = page.locator(".home-setup > summary")
    expect(terms).to_contain_text("Neither side may repeat · 3 captures win")
    assert_fits(page, ".board", terms, ".usual")
    page.tap(".usual")
    page.tap(f'{MY_TURN} [data-point="c1"]')
    page.wait_for_selector(".play")
    assert api(page, "/games")["games"][0]["rules"] == "traditional"


def test_a_newcomer_is_sent_to_the_rules_and_then_to_practice(open_app):
    page = open_app(**PHONES[0])
    suggestion = page.locator(".suggestion a")
    for words in ("How to play", "Today’s puzzle"):
        go(page, "/")
        expect(suggestion).to_contain_text(words)
        suggestion.tap()
        expect(page.locator("main h1")).not_to_have_text("Bagh Chal")
    button(page, "Hint").tap()
    expect(page.locator(".rating")).to_contain_text("−")
    go(page, "/")
    expect(suggestion).to_contain_text("Your next lesson")


def test_accuracy_fills_in_with_no_review_opened(home_with_tables, open_app, click_move, axe):
    page = start_game(open_app(**PHONES[0]), side="goats", level=1)
    click_move(page, "c1")
    page.wait_for_selector('.move[data-ply="2"]', state="attached")
    (game,) = api(page, "/games")["games"]
    api(page, f"/games/{game['id']}/resign", {"revision": game["revision"]})
    go(page, "/progress")
    expect(page.locator(".figures")).to_contain_text("1 day in a row100% recent accuracy")
    expect(page.locator(".results")).to_contain_text("Goats1 lost")
    expect(page.locator(".accuracy-chart circle")).to_have_count(1)
    expect(page.locator(".calendar .played")).to_have_count(1)
    axe(page)


def test_nepali_has_its_own_full_stops_and_dates(home_with_tables, open_app):
    page = open_app(locale="ne")
    game = api(page, "/games", {"moves": ["c1"]})
    api(page, f"/games/{game['id']}/resign", {"revision": 1})
    for path, part in ((f"/play/{game['id']}", ".ending"), ("/progress", ".accuracy-chart")):
        go(page, path)
        assert not re.search(r"[.A-Za-z0-9]", page.locator(part).text_content())


def test_a_page_that_waits_is_not_blank(open_app, server):
    page = open_app("/rules")
    page.route("**/api/v1/coach/**", lambda route: None)
    page.get_by_role("link", name="Lessons").click()
    waiting = page.locator("main > [aria-busy]")
    assert waiting.evaluate("(root) => getComputedStyle(root, '::after').content") == '"Loading…"'
