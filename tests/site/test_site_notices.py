"""The site says the true thing about what this browser keeps."""

import pytest
from playwright.sync_api import expect

from tests.browsers import MY_TURN, PHONES, api, button, start_game
from tests.site.visits import expect_offline_status, hold_python, place_a_goat

pytestmark = pytest.mark.slow

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
SAFARI = f"{IPHONE} Version/18.3 Safari/604.1"


def test_safari_and_its_home_screen_app_each_say_where_games_are(site_host, visit, axe):
    release = hold_python(site_host)
    page = visit(user_agent=SAFARI, **PHONES[0])
    notice = page.locator(".site-notice:visible")
    place_a_goat(page)
    expect(notice).to_contain_text("A week away can erase your games")
    button(page, "Details").click()
    expect(page.locator("dialog")).to_contain_text("That app starts empty")
    axe(page)
    button(page, "Got it").click()
    expect(notice).to_have_count(0)
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(notice).to_contain_text("Games from Safari are not here")
    release.set()


def test_a_chat_apps_browser_is_named_and_drops_no_download_in_silence(site_host, new_page):
    page = new_page(user_agent=IPHONE, **PHONES[0])
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(site_host.url)
    expect(page.locator(".site-notice:visible")).to_contain_text("Open this in your own browser")
    expect_offline_status(page, "You cannot play offline here")
    start_game(page, moves=["c1", "a1b2"])
    button(page, "Export").click()
    button(page, "Download").first.click()
    dialog = page.get_by_role("dialog", name="This browser cannot save files")
    assert "1. c1 a1b2" in dialog.locator("textarea").input_value()


def test_a_cleared_cache_is_noticed_and_filled_again(site_host, visit):
    page = visit()
    expect_offline_status(page)
    site_host.line = "cut"
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))")
    expect_offline_status(page, "a part could not be downloaded")
    button(page, "Settings").click()
    page.get_by_label("Français").click()
    expect(page.locator(".toast")).to_contain_text("Check the connection")
    page.keyboard.press("Escape")
    site_host.line = "up"
    expect_offline_status(page)
    site_host.line = "cut"
    page.reload()
    page.wait_for_selector(MY_TURN)
    assert api(page, "/games")["total"] == 0
