"""The built site in WebKit, the engine of every iPhone's browser."""

import pytest

from tests.browsers import MY_TURN
from tests.site.visits import READY, SIEGE

pytestmark = pytest.mark.slow


def play_and_review(window, goats):
    """Place some goats, resign, and open the review. Give the review's own account of it."""
    for number in range(1, goats + 1):
        window.click(f'{MY_TURN} button[aria-label*="empty"]')
        window.wait_for(f'body:has({MY_TURN}) .move-list [data-ply="{2 * number}"]')
    game = window.evaluate("location.hash").rsplit("/")[-1]
    window.click(".toolbar button", "Resign")
    window.click("dialog button.primary")
    window.click('main a[href^="#/review"]')
    window.wait_for(f'.review-moves [data-ply="{2 * goats}"]')
    moves = window.api(f"/games/{game}")["moves"]
    return window.api("/coach/review", {"moves": moves})["review"]["moves"]


def test_a_game_is_played_and_reviewed_online_and_then_offline(site_host, open_webkit, tmp_path):
    window = open_webkit(tmp_path / "profile")
    window.goto(site_host.url)
    assert [move["exact"] for move in play_and_review(window, 4)] == [True] * 8
    window.wait_for(".site-notice", "A week away can erase your games")
    window.click("#header .settings")
    window.wait_for(".site-offline", READY)
    window.stop()

    site_host.line = "cut"
    window = open_webkit(tmp_path / "profile")
    window.goto(site_host.url)
    assert len(play_and_review(window, 3)) == 6
    assert window.api("/games")["total"] == 2
    game = window.api("/games", {**SIEGE, "level": 8})
    game = window.api(f"/games/{game['id']}/reply", {"": 0})
    assert game["source"] == "tables"
    review = window.api("/coach/review", {**SIEGE, "moves": game["moves"]})["review"]
    assert [move["exact"] for move in review["moves"]] == [True]


def test_a_private_window_says_so_and_still_plays_exactly(site_host, open_webkit):
    window = open_webkit()
    window.goto(site_host.url)
    window.wait_for(".site-notice", "Private window")
    assert window.api("/analysis", SIEGE)["source"] == "tables"
    site_host.line = "cut"
    assert window.api("/analysis", {**SIEGE, "rules": "standard"})["source"] == "tables"
    window.click("#header .settings")
    window.wait_for(".site-offline", "this window keeps nothing")
