"""My games, and the file that carries them, in real Chromium."""

import re

from playwright.sync_api import expect

from bagh.app.api import dispatch
from bagh.app.settings import Settings
from bagh.app.visit import App
from tests.browsers import api, button, go


def test_reopen_export_and_delete(open_app):
    page = open_app()
    api(page, "/games", {"side": "both", "moves": ["c1", "a1b2"]})
    go(page, "/games")
    button(page, "Export").click()
    expect(page.get_by_label("The record")).to_have_value(re.compile(r"1\. c1 a1b2"))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Two players").click()
    expect(page.get_by_role("button", name="b2, tiger")).to_be_visible()
    page.go_back()
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("Your games are kept here")).to_be_visible()
    expect(page.get_by_role("link", name="New game")).to_be_focused()
    assert api(page, "/games")["total"] == 0


def test_back_returns_to_the_same_place_in_a_long_list(open_app):
    page = open_app()
    for _ in range(30):
        api(page, "/games", {"side": "both"})
    go(page, "/games")
    games = page.locator(".game-link")
    expect(games).to_have_count(24)
    button(page, "Show more").press("Enter")
    expect(games.nth(24)).to_be_focused()
    games.last.click()
    page.wait_for_selector(".play")
    page.go_back()
    expect(games).to_have_count(30)
    expect(games.last).to_be_in_viewport()


def test_a_file_adds_another_devices_game_and_brings_no_deleted_one_back(open_app, tmp_path):
    other = App(Settings(tmp_path / "other.sqlite", may_solve=False))
    dispatch(other, "POST", "/api/v1/games", body=b'{"side": "both", "moves": ["c5"]}')
    (tmp_path / "other.json").write_bytes(dispatch(other, "GET", "/api/v1/transfer").body)
    other.close()
    page = open_app()
    api(page, "/games", {"side": "both", "moves": ["c1", "a1b2"]})
    go(page, "/games")
    with page.expect_download() as started:
        button(page, "Save the file").click()
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator(".game-link")).to_have_count(0)

    def merge(file):
        with page.expect_file_chooser() as asked:
            button(page, "Add from a file").click()
        asked.value.set_files(file)
        return page.locator(".transfer [role=status]")

    expect(merge(started.value.path())).to_contain_text("Already here, or deleted here: 1.")
    expect(merge(tmp_path / "other.json")).to_contain_text("New games: 1.")
    expect(page.locator(".game-link")).to_have_count(1)
    assert [game["moves"] for game in api(page, "/games")["games"]] == [["c5"]]
    page.allowed_errors.append("422")
    (tmp_path / "other.txt").write_text("1. c1 a1b2")
    expect(merge(tmp_path / "other.txt").locator(".problem")).to_contain_text("not a file of")
