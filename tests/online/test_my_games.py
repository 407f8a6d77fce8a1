"""Online and local games stand in one list, and the app says where it is your move."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsers import api, button, go

pytestmark = pytest.mark.slow


def test_one_list_and_a_mark_for_your_move(host, new_page, axe):
    page = new_page(f"{host.url}/rules")
    page.wait_for_selector("h1")
    friend = host.visitor()
    games = {}
    for name, side in (("over", "tigers"), ("mine", "tigers"), ("theirs", "goats")):
        made = friend.post("/api/v1/online/games", json={"side": side}).json()
        games[name] = api(page, f"/online/games/{made['id']}/join", {})["id"]
    go(page, f"/online/{games['over']}")
    page.click('.board[data-movable="true"] [data-point="c1"]')
    page.wait_for_selector('.move[data-ply="1"]')
    seat = friend.open(games["over"])
    seat.play("a1b2")
    seat.do("resign")
    page.wait_for_selector(".ending")
    api(page, "/games", {"side": "both"})

    mark = page.locator("nav .yours")
    go(page, "/games")
    expect(mark).to_contain_text("Your move in 1 online game")
    items = page.locator(".games > li")
    standings = ["Goats, online.*Your move", "Tigers, online.*Goats to move", "Two", "You won"]
    expect(items).to_have_text([re.compile(text) for text in standings])
    expect(items.first.get_by_role("link")).to_have_count(1)  # No analysis while it is played.
    axe(page)
    button(items.last, "Export").click()
    expect(page.get_by_label("The record")).to_have_value(re.compile(r"c1 .*a1b2.* 1-0", re.S))
    go(page, "/")
    page.locator(".resume .game-link").click()
    expect(page).to_have_url(re.compile(games["mine"]))
    expect(mark).to_be_hidden()
