"""The built site in Firefox: one visitor's story, from the first visit to a new version."""

import pytest

from tests.browsers import MY_TURN
from tests.site.visits import SIEGE

pytestmark = pytest.mark.slow


def test_install_damage_a_cut_line_a_kill_and_an_update(site_host, firefox, write_small_site):
    api = firefox.api

    def source(line):
        return api("/analysis", line)["source"]

    def perfect_reply(*moves):
        game = api("/games", {"level": 8, "moves": moves})
        return api(f"/games/{game['id']}/reply", {"": 0})["source"]

    firefox.goto(site_host.url)
    firefox.click(f'{MY_TURN} button[data-point="c3"]')
    firefox.wait_for(".move-list", "c3")
    firefox.wait_for(MY_TURN)
    address = firefox.evaluate("location.href")
    firefox.click("#header .settings")
    firefox.wait_for(".site-offline", "Ready to play offline.")

    site_host.alter = lambda path, data: data[:-1]
    assert perfect_reply("c1") == "search"
    site_host.alter = lambda path, data: None
    assert source({"moves": ["c1"]}) == "search"
    site_host.alter = lambda path, data: data
    assert (perfect_reply("c1"), source({"moves": ["c1"]})) == ("tables", "tables")

    games = api("/games")["total"]
    firefox.stop()
    site_host.line = "cut"
    firefox.start()
    firefox.goto(address)
    assert api("/games")["total"] == games
    firefox.click(f'{MY_TURN} button[data-point="c5"]')
    firefox.wait_for(".move-list", "c5")
    assert (source(SIEGE), source({"moves": ["c1"]})) == ("tables", "tables")
    assert perfect_reply("c3", "a1b2", "c5") == "search"
    site_host.line = "up"
    firefox.until(lambda: perfect_reply("c3", "a1b2", "c5") == "tables", "exact play to come back")

    server = "https://example.org"
    site_host.folder = write_small_site(play_server=server)
    registration = "(await navigator.serviceWorker.ready)"
    firefox.evaluate(f"{registration}.update().then(() => null)")
    firefox.until(lambda: firefox.evaluate(f"!!{registration}.waiting"), "the new version")
    assert api("/app")["play_server"] is None
    games = api("/games")["total"]
    firefox.click("#header .brand")
    firefox.until(lambda: firefox.evaluate(f"!{registration}.waiting"), "the new version to start")
    firefox.goto(site_host.url)
    assert (api("/app")["play_server"], api("/games")["total"]) == (server, games)
    assert not site_host.strays
