"""The built site, from a plain file server, in Chromium."""

import json
import re

import psutil
import pytest
from playwright.sync_api import Error, expect

import bagh
import bagh.pages
from bagh.players import Player, analyse
from scripts import fingerprint
from tests.browsers import MY_TURN, PHONES, api, button, go
from tests.site.visits import API, OPENINGS, PAGES, SIEGE, expect_offline_status, refusal, source

pytestmark = pytest.mark.slow


def test_it_installs_and_plays_offline_after_the_browser_is_killed(
    site_host, launch, click_move, tmp_path
):
    page = launch()
    page.goto(site_host.url)
    expect_offline_status(page)
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert errors["installabilityErrors"] == []
    game = api(page, "/games", {"level": 7, "moves": ["c1", "a1b2"]})
    for process in psutil.Process().children(recursive=True):
        if f"--user-data-dir={tmp_path / 'profile'}" in " ".join(process.cmdline()):
            process.kill()
            break
    with pytest.raises(Error):
        page.wait_for_selector("nothing")

    site_host.line = "cut"
    page = launch()
    page.goto(f"{site_host.url}#/play/{game['id']}")
    click_move(page, "c5")
    expect(page.locator(".move-list")).to_contain_text("c5")
    page.wait_for_selector(MY_TURN)
    assert len(api(page, f"/games/{game['id']}")["moves"]) == 4
    assert [source(page, {**SIEGE, "rules": rules}) for rules in fingerprint.RULE_SETS] == [
        "tables",
        "tables",
    ]
    assert api(page, "/analysis", OPENINGS[0])["reason"] == "out-of-reach"
    perfect = api(page, "/games", {"level": 8, "moves": ["b2"]})
    assert api(page, f"/games/{perfect['id']}/reply", {"": 0})["source"] == "search"
    assert api(page, "/coach/hint", OPENINGS[0])["exact"] is False
    go(page, f"/play/{perfect['id']}")
    expect(page.locator(".estimating")).to_contain_text("stimat")
    expect(page.locator("main")).not_to_contain_text("perfectly")
    puzzle = bagh.coach.shipped_puzzles()[0]
    for move in puzzle.position.moves():
        assert api(page, f"/coach/exercises/{puzzle.id}/attempt", {"moves": [str(move)]})["result"]
    for language in ("fr", "ne"):
        assert api(page, f"/coach/lessons?lang={language}")
    for path in PAGES:
        go(page, path)
        assert page.locator("main .failure:visible").all_text_contents() == [], path


def test_offline_level_8_keeps_its_bound_and_duels_and_messages_work(
    site_host, visit, home_with_tables
):
    page = visit()
    expect_offline_status(page)
    site_host.line = "cut"
    page.reload()

    def act(view, action, **body):
        return api(page, f"/games/{view['id']}/{action}", {"revision": view["revision"], **body})

    game, goats = bagh.Game(start="1GG2/GGTGG/1GGTG/TGGGG/TGGGG t 0 3"), Player(8, seed=1)
    line = {"start": game.start.fen()}
    within = api(page, "/analysis", line)["within"]
    assert within == analyse(game).within <= 53
    view = api(page, "/games", {**line, "level": 8})
    while not game.outcome():
        assert game.ply < within
        mine = view["your_move"]
        view = act(view, "moves", move=str(goats.choose(game).move)) if mine else act(view, "reply")
        game.play(view["moves"][-1])
    assert view["outcome"]["winner"] == "tigers"

    first = act(api(page, "/games", {"duel": True, "moves": ["c1", "a1b2"]}), "resign")
    assert act(first, "second-game")["side"] == "tigers"
    sent = api(page, "/games", {"by_message": True, "moves": ["c3"]})
    link = f"{site_host.url}#/m/{sent['message']['code']}"
    assert api(page, "/messages", {"text": link})["game"]["id"] == sent["id"]
    assert len(api(page, "/transfer")["games"]) == 4


def test_a_pack_that_is_damaged_missing_or_out_of_reach(site_host, visit, wait_until):
    page = visit()
    expect_offline_status(page)
    spoilers = [lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda data: None]
    for line, spoil in zip(OPENINGS, spoilers, strict=False):
        site_host.alter = lambda path, data, spoil=spoil: spoil(data)
        assert api(page, "/analysis", line)["reason"] == "out-of-reach"
        site_host.alter = lambda path, data: data
        assert source(page, line) == "tables"
    for line, site_host.line in zip(OPENINGS[2:], ("cut", "silent"), strict=True):
        game = api(page, "/games", {**line, "level": 8, "side": "tigers"})
        assert api(page, f"/games/{game['id']}/reply", {"": 0})["reason"] == "out-of-reach"
        assert source(page, OPENINGS[0]) == "tables"
        site_host.line = "up"
        wait_until(lambda line=line: source(page, line) == "tables", "exact values to come back")
    fetched = len(site_host.packs())
    page.reload()
    assert {source(page, line) for line in OPENINGS} == {"tables"}
    assert len(site_host.packs()) == fetched


def test_the_page_says_when_it_estimates_and_goes_back_to_exact(site_host, visit):
    page = visit()
    expect_offline_status(page)
    site_host.line = "cut"
    go(page, "/analysis")
    estimating = page.get_by_text(re.compile("estimat", re.IGNORECASE)).first
    expect(estimating).to_be_visible()
    site_host.line = "up"
    expect(estimating).to_be_hidden()


def test_the_small_site_reviews_the_sliding_phase_exactly(site_host, visit, write_small_site):
    site_host.folder = write_small_site()
    page, game = visit(), fingerprint.play("traditional", 6, 3, 1, 48)
    moves = [*map(str, game.moves)]
    review = api(page, "/coach/review", {"moves": moves})["review"]["moves"]
    assert len(review) > 41
    assert not any(move["exact"] for move in review[:37])
    assert all(move["exact"] for move in review[40:])
    go(page, f"/review?moves={'.'.join(moves)}")
    expect(page.locator("main")).to_contain_text("Between moves 1 and 19 the coach had to estimate")
    game = api(page, "/games", {"level": 8, "moves": ["c1"]})
    go(page, f"/play/{game['id']}")
    expect(page.locator("main")).to_contain_text("until all the goats are placed")
    go(page, "/analysis")
    expect(page.locator("main")).to_contain_text("a guess until all the goats are placed")
    go(page, "/review?rules=traditional,captures=3&moves=c3")
    expect(page.locator("main")).to_contain_text("reviews only games that are played to five")


def test_two_tabs_lose_nothing(site_host, visit):
    pages = [visit()]
    pages.append(pages[0].context.new_page())
    pages[1].goto(site_host.url)
    assert [api(page, "/games")["total"] for page in pages] == [0, 0]
    game = api(pages[0], "/games", {"side": "both"})
    moves = f"/games/{game['id']}/moves"
    api(pages[1], moves, {"revision": 1, "move": "c1"})
    assert refusal(pages[0], moves, {"revision": 1, "move": "c3"}) == "stale"
    burst = f"""async () => {{
        const {{post}} = {API};
        window.burst = Promise.all([...Array(20)].map(() => post("/games", {{moves: ["c3"]}})));
    }}"""
    for script in (burst, "burst"):
        for page in pages:
            page.evaluate(script)
    pages[0].close()
    pages[1].reload()
    assert api(pages[1], "/games")["total"] == 41
    assert api(pages[1], f"/games/{game['id']}")["moves"] == ["c1"]


def test_full_storage_is_said_and_loses_nothing(site_host, launch, click_move):
    page = launch()
    quota = {"origin": site_host.url.split("/some")[0]}
    session = page.context.new_cdp_session(page)
    session.send("Storage.overrideQuotaForOrigin", {**quota, "quotaSize": 1})
    page.goto(site_host.url)
    click_move(page, "c3")
    expect(page.locator(".toast")).to_contain_text("storage is full")
    assert api(page, "/games")["total"] == 0
    assert source(page, OPENINGS[0]) == "tables"
    session.send("Storage.overrideQuotaForOrigin", quota)
    page.reload()
    assert [game["moves"][0] for game in api(page, "/games")["games"]] == ["c3"]


def test_refused_storage_is_said_and_play_goes_on(site_host, launch, click_move, tmp_path):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile" / "Default").mkdir(parents=True)
    (tmp_path / "profile" / "Default" / "Preferences").write_text(json.dumps(blocked))
    page = launch()
    page.goto(site_host.url)
    click_move(page, "c3")
    expect(page.locator(".site-notice:visible")).to_contain_text("Nothing is saved in this browser")
    expect_offline_status(page, "this window keeps nothing")
    page.wait_for_url("**/#/play/*")
    page.wait_for_selector(MY_TURN)
    assert source(page, OPENINGS[0]) == "tables"


def test_keeping_everything_pauses_resumes_and_is_undone_in_every_tab(site_host, visit):
    """The site is made to claim only its first 240 packs, so that the test is short."""
    lost = {str(pack) for pack in range(150, 240)}

    def alter(path, data):
        if path in ("index.html", "service-worker.js"):
            return re.sub(rb'(packs\\?":)\d+', rb"\g<1>240", data)
        return None if path.rsplit("/")[-1].removesuffix(".bin") in lost else data

    site_host.alter = alter
    page = visit(**PHONES[0])
    button(page, "Settings").click()
    settings = page.locator(".site-settings")
    expect(settings).to_contain_text(re.compile(r"up to 50 MB are kept. All of them take 7\d\d MB"))
    button(page, "Keep everything on this device").click()
    expect(settings).to_contain_text(re.compile(r"1\d of 7\d\d MB downloaded. The rest cannot"))
    lost.clear()
    site_host.line = "silent"
    button(page, "Resume").click()
    button(page, "Pause").click()
    expect(settings).to_contain_text("Paused.")
    site_host.line = "up"
    site_host.sent.clear()
    page.reload()
    button(page, "Settings").click()
    button(page, "Resume").click()
    expect(settings).to_contain_text("Everything is on this device")
    assert len(site_host.packs()) == 100

    # The first packs of placement are those of the first class, with no goat captured.
    line = {"start": "5/5/5/5/TTTT1 g 20 0"}
    site_host.line = "cut"
    page.reload()
    game = api(page, "/games", {**line, "level": 8, "side": "tigers"})
    assert api(page, f"/games/{game['id']}/reply", {"": 0})["source"] == "tables"
    button(page, "Settings").click()
    other = page.context.new_page()
    other.goto(site_host.url)
    button(other, "Settings").click()
    button(other, "Remove the download").click()
    button(other, "Cancel").click()
    expect(settings).to_contain_text("Everything is on this device")
    button(other, "Remove the download").click()
    button(other, "Remove").click()
    expect(button(page, "Keep everything on this device")).to_be_visible()
    page.reload()
    assert (source(page, line), source(page, SIEGE)) == ("search", "tables")


def test_an_update_is_whole_and_waits_for_the_game_in_hand(
    site_host, visit, click_move, write_small_site, monkeypatch, wait_until
):
    def version(page):
        urls = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
        return {found[1] for url in urls if (found := re.search(r"/app/(\w+)/", url))}

    def look_for_update():
        script = """async () => {
            const {installing} = await (await navigator.serviceWorker.ready).update();
            await new Promise((done) => (installing.onstatechange = done));
            return installing.state;
        }"""
        return page.evaluate(script)

    page = visit()
    click_move(page, "c3")
    page.wait_for_url("**/#/play/*")
    expect_offline_status(page)
    old = version(page)

    changed = {**bagh.pages.files(), "screens/rules.js": b"export const show = () => {};"}
    monkeypatch.setattr(bagh.pages, "files", lambda: changed)
    site_host.folder = write_small_site()
    site_host.alter = lambda path, data: data[:-1] if path.endswith("main.js") else data
    assert look_for_update() == "redundant"
    site_host.alter = lambda path, data: data
    site_host.sent.clear()
    assert look_for_update() == "installed"
    assert not [path for path, _ in site_host.sent if path.startswith("python/")]

    page.reload()
    click_move(page, "c5")
    go(page, "/rules")
    expect(page.locator("main h1")).to_be_visible()
    other = page.context.new_page()
    other.goto(site_host.url)
    button(other, "Update").click()
    assert version(other) == version(page) == old
    other.close()

    windows = "clients.matchAll({includeUncontrolled: true}).then((all) => all.length)"
    newest = page.context.service_workers[-1]
    wait_until(lambda: newest.evaluate(windows) == 1, "the browser to let the closed tab go")
    site_host.line = "cut"
    with page.expect_event("load"):
        page.click("#header .brand")
    assert len(api(page, "/games")["games"][0]["moves"]) >= 3
    assert len(version(page)) == 1
    assert version(page) != old
    wait_until(lambda: len(page.evaluate("caches.keys()")) == 1, "the old files to go")
    assert source(page, SIEGE) == "tables"
