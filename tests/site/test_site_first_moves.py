"""Play goes on while Python loads, and no move is lost."""

import pytest
from playwright.sync_api import expect

from tests.browsers import MY_TURN, PHONES, api, go
from tests.site.visits import PAGES, expect_offline_status, hold_python, moves_shown, place_a_goat

pytestmark = pytest.mark.slow


def test_two_replies_come_before_python_and_a_reload_loses_no_move(site_host, visit, axe):
    release = hold_python(site_host)
    page, elsewhere = visit(**PHONES[0]), []
    page.context.on("request", lambda request: elsewhere.append(request.url))
    first = [size for path, size in site_host.sent if "python/" not in path]
    assert len(first) < 12
    for plies in (2, 4):
        place_a_goat(page)
        expect(moves_shown(page)).to_have_count(plies)
    shown = [text.replace("x", "") for text in moves_shown(page).all_text_contents()]
    expect(page.locator(".site-loading")).to_contain_text("Loading the game")
    axe(page)
    expect_offline_status(page, "Not ready to play offline yet")
    place_a_goat(page)
    expect(page.locator(".board .pending")).to_be_visible()

    page.reload()
    release.set()
    expect(moves_shown(page)).to_have_count(6)
    (game,) = api(page, "/games")["games"]
    assert (game["moves"][:4], game["assisted"]) == (shown, False)
    assert page.evaluate("Object.keys(localStorage)") == ["bagh.prefs"]
    assert not site_host.strays
    assert all(url.startswith((site_host.url, "blob:", "data:")) for url in elsewhere)


def test_the_waiting_game_shows_before_python_but_never_out_of_date(site_host, visit):
    page = visit(service_workers="block", **PHONES[0])
    game = api(page, "/games", {"moves": ["c1", "a1b2"]})
    page.wait_for_function("(id) => localStorage['bagh.prefs']?.includes(id)", arg=game["id"])
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    release = hold_python(site_host)
    page.reload()
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
    release.set()
    api(page, f"/games/{game['id']}/resign", {"revision": game["revision"]})
    page.reload()
    assert api(page, "/games?waiting=true&limit=1")["games"] == []


def test_no_page_is_blank_while_python_loads(site_host, visit):
    release = hold_python(site_host)
    page = visit(**PHONES[0])
    shown = """() => {
        const root = document.querySelector("main > div");
        return root.innerText.trim() || getComputedStyle(root, "::after").content.match(/"(.+)"/);
    }"""
    for path in PAGES:
        page.evaluate("(path) => void (location.hash = path)", path)
        page.wait_for_function(shown)
        expect(page.locator(".site-loading")).to_be_visible()
    release.set()


def test_recorded_answers_are_those_that_python_gives(site_host, visit):
    release = hold_python(site_host)
    page, recorded = visit(), []
    for new in (
        {"side": "goats", "level": 8, "moves": ["b1"]},
        {"side": "goats", "level": 1, "duel": True},
        {"side": "tigers", "level": 6},
        {"side": "both", "level": 3, "moves": ["c3"]},
    ):
        game = api(page, "/games", new)
        path = f"/games/{game['id']}"
        while len(game["moves"]) < (2 if new["side"] == "both" else 4):
            if game["your_move"]:
                move = {"move": game["state"]["legal"][-1], "revision": game["revision"]}
                game = api(page, f"{path}/moves", move)
            else:
                game = api(page, f"{path}/reply", {"": 0})
        recorded.append(game)
    release.set()
    assert api(page, "/games")["total"] == len(recorded)
    times = {"created": None, "updated": None}
    for game in recorded:
        assert api(page, f"/games/{game['id']}") | times == game | times


def test_the_first_visit_downloads_only_what_python_starts_from(site_host, visit):
    page = visit(service_workers="block")
    for level in (2, 7, 8):
        game = api(page, "/games", {"level": level, "moves": ["c1", "a1b2", "c5"]})
        api(page, f"/games/{game['id']}/reply", {"": 0})
    go(page, f"/play/{game['id']}")
    page.wait_for_selector(MY_TURN)
    python = [size for path, size in site_host.sent if path.startswith("python/")]
    assert len(python) == 4
    assert sum(python) < 10_500_000


def test_a_line_that_is_cut_while_python_loads(site_host, visit):
    site_host.alter = lambda path, data: data[:99_999] if "python/memory" in path else data
    page = visit()
    place_a_goat(page)
    expect(moves_shown(page)).to_have_count(2)
    expect(page.locator(".toast")).to_contain_text("could not finish loading")
    site_host.alter = lambda path, data: data
    for plies in (4, 6):
        place_a_goat(page)
        expect(moves_shown(page)).to_have_count(plies)
    assert len(api(page, "/games")["games"][0]["moves"]) == 6
