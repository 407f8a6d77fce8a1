"""Duels, play by message and games from a wooden board, in real Chromium at a phone's size."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bagh.server.app import create_app
from tests.app_fixtures import Server
from tests.browsers import MY_TURN, PHONES, api, button, go, in_view, start_game

PHONE = PHONES[0]
REPEATS = '[Goats "<b>माया"]\n[Tigers "Zoë"]\n[FEN "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT t 0 2"]\n\n'
REPEATS += "1... a5b5 2. c2c3 b5a5 3. c3c2 a5b5 1-0"


def confirm(page, name):
    button(page, name).click()
    button(page.get_by_role("dialog"), name).click()


def send(page):
    """Copy the link, as a person does who will paste it into a chat."""
    expect(page.locator(".sending h2")).to_contain_text(re.compile("send", re.IGNORECASE))
    in_view(page, button(page, "Copy link"))
    button(page, "Copy link").click()
    expect(page.locator(".sending h2")).not_to_contain_text(re.compile("send", re.IGNORECASE))
    return page.get_by_label("The link to send").input_value()


def paste(page, text):
    button(page.locator(".sending"), "Paste a link").click()
    page.get_by_label("Your friend’s link").fill(text)
    button(page, "Open the link").click()


@pytest.fixture
def far_url(app_url, app_settings):
    """The friend's app. A site keeps games in each browser, but a server has one person's."""
    if app_url.endswith("#"):
        yield app_url
        return
    settings = replace(app_settings, database=app_settings.database.with_name("far.sqlite"))
    server = Server(lambda: create_app(settings))
    yield server.url
    server.stop()


def test_a_duel_by_message(app_url, far_url, open_app, new_page, click_move, axe):
    maya = open_app("/friend", **PHONE)
    maya.get_by_label("Your name").fill("माया")
    maya.get_by_label("Duel").check()
    axe(maya)
    button(maya, "Play").click()
    click_move(maya, "c1")
    first = send(maya).replace(app_url, far_url)
    axe(maya)
    friend = new_page(first, **PHONE)
    friend.allowed_errors.append("422")
    expect(friend.get_by_text("You have the tigers.")).to_be_visible()
    expect(friend.get_by_role("heading", name="Tigers against माया")).to_be_visible()
    expect(friend.get_by_role("button", name=re.compile("^c1, goat"))).to_be_visible()
    expect(friend.get_by_text(re.compile("^(Hint|Show who is winning)$"))).to_be_hidden()
    click_move(friend, "a1b2")
    paste(maya, f"Your turn! {send(friend)}.")
    click_move(maya, "c5")
    confirm(maya, "Resign")
    expect(maya.locator(".sending h2")).to_have_text("Send the result")
    last = send(maya).replace(app_url, far_url)
    friend.goto(last[:-9])
    expect(friend.locator(".problem")).to_contain_text("The link is cut short")
    friend.goto(last)
    expect(friend.locator(".ending h2")).to_have_text("You won")
    friend.goto(first)
    expect(friend.get_by_text("That was an old link")).to_be_visible()
    button(friend, "Play the second game").click()
    expect(friend.locator(".to-beat")).to_contain_text("lasted 2 moves")
    click_move(friend, "c1")
    confirm(friend, "Offer draw")
    expect(friend.locator(".sending h2")).to_contain_text("offer of a draw")
    maya.goto(send(friend).replace(far_url, app_url))
    button(maya, "Accept").click()
    expect(maya.locator(".ending h2")).to_have_text("You lost the duel")
    assert api(maya, "/games")["total"] == api(friend, "/games")["total"] == 2


def test_a_changed_history_is_named_and_both_games_can_be_kept(server, open_app, new_page):
    page = open_app(**PHONE)
    page.allowed_errors.append("409")
    game = api(page, "/games", {"by_message": True, "moves": ["c1"]})
    path = f"/games/{game['id']}"
    api(page, f"{path}/take-back", {"revision": 1})
    api(page, f"{path}/moves", {"revision": 2, "move": "c5"})
    go(page, f"/m/{game['message']['code']}")
    expect(page.locator(".problem")).to_contain_text("move 1: it has c1, where your game has c5")
    button(page, "Keep both games").click()
    page.wait_for_selector(".play")
    assert sorted(each["moves"] for each in api(page, "/games")["games"]) == [["c1"], ["c5"]]


def test_a_duel_against_the_computer_shows_what_to_beat_and_marks_a_hint(open_app, click_move, axe):
    page = start_game(open_app(**PHONE), level=1, duel=True)
    button(page, "Hint").click()
    expect(page.locator(".speech")).to_contain_text("Hint 1")
    click_move(page, "c1")
    page.wait_for_selector('.move[data-ply="2"]', state="attached")
    confirm(page, "Resign")
    expect(page.locator(".ending")).to_contain_text("No record: played with hints.")
    in_view(page, ".gist")
    button(page, "Play the second game").click()
    page.wait_for_selector(MY_TURN)
    in_view(page, ".to-beat")
    confirm(page, "Resign")
    expect(page.locator(".ending h2")).to_have_text("You lost the duel")
    expect(page.get_by_role("row").first).to_contain_text("lasted 1 move")
    axe(page)
    go(page, "/games")
    expect(page.locator(".game-link").last).to_contain_text("with hints")


def test_a_clock_outlives_a_reload_and_its_flag_falls(open_app, click_move):
    page = open_app("/friend", **PHONE)
    page.get_by_role("radio", name="At one screen").click()
    page.get_by_label("Who has the tigers").fill("Zoë")
    page.locator(".choice", has_text="Clock").get_by_role("radio").last.click()
    button(page, "Play").click()
    click_move(page, "c1")
    expect(page.locator(".turn")).to_contain_text("Zoë")
    page.reload()
    expect(page.locator(".clock-face").first).to_have_text("10:05")
    expect(page.locator(".clock-face.running")).to_have_text(re.compile("^9:"))
    in_view(page, ".clock-faces", ".turn")
    button(page, "Pause").click()
    expect(page.locator(".clock-face.running")).to_have_count(0)
    start_game(page, side="both", clock={"seconds": 1})
    click_move(page, "c1")
    expect(page.locator(".ending")).to_contain_text("The tigers ran out of time.")


def test_a_game_from_a_score_sheet_is_saved_under_rules_that_allow_it(open_app):
    page = open_app("/games", **PHONE)
    button(page, "Import").click()
    page.get_by_label("A position, a record or a link").fill(REPEATS)
    button(page, "Save to My games").click()
    expect(button(page, "Up to move 3")).to_be_visible()
    page.get_by_role("button", name="The whole game, under other rules: Standard").click()
    expect(page.get_by_role("heading", name="<b>माया – Zoë")).to_be_visible()
    expect(page.locator(".ending h2")).to_have_text("The goats win")
    review = page.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", re.compile("tigers=Zo%C3%AB&result=goats-resignation"))
