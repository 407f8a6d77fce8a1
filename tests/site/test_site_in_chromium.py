"""The built site, from a plain file server, in Chromium."""

import contextlib
import json
import re
import threading

import psutil
import pytest
from playwright.sync_api import Error, expect

import bagh
import bagh.pages
from bagh.players import analyse
from bagh.site.build import write_site
from bagh.site.runtime import prepare_runtime
from scripts import fingerprint
from tests.browsers import MY_TURN, PHONES, api, button, go

pytestmark = pytest.mark.slow

SIEGE = {"start": "GGT1G/GGGTG/GG1GG/GGGGG/TGGTG t 0 1"}
OPENINGS = [{"moves": ["c3", move, "c1", "a5a4"]} for move in ("a1b2", "a1a2", "e1d1", "e5d4")]
FAILED_REQUESTS = ["Failed to load resource", "net::ERR_"]


@pytest.fixture
def visit(site_host, new_page):
    def open_page(**options):
        page = new_page(site_host.url, **options)
        page.allowed_errors += FAILED_REQUESTS
        page.wait_for_selector(MY_TURN)
        return page

    return open_page


@pytest.fixture
def launch(browser, chromium_path, tmp_path):
    """Start Chromium on a profile that is kept on the disk, as a person's is."""
    contexts = []

    def start():
        contexts.append(
            browser.browser_type.launch_persistent_context(
                tmp_path / "profile", executable_path=chromium_path, locale="en"
            )
        )
        contexts[-1].set_default_timeout(120_000)
        return contexts[-1].new_page()

    yield start
    for context in contexts:
        context.close()


def ready_for_offline(page):
    button(page, "Settings").click()
    expect(page.locator(".site-offline")).to_have_text("Ready to play offline.")
    page.keyboard.press("Escape")


def source(page, line):
    return api(page, "/analysis", line)["source"]


def refusal(page, path, body):
    return page.evaluate(
        """async ([path, body]) => {
            const here = document.querySelector('script[type="module"]').src;
            const {post} = await import(new URL("core/api.js", here));
            return post(path, body).then(() => null, (error) => error.code);
        }""",
        [path, body],
    )


def test_the_board_takes_a_move_before_python_has_come(site_host, visit, click_move, axe):
    release = threading.Event()

    def hold_python(path, data):
        if path.startswith("python/memory"):
            release.wait(120)
        return data

    site_host.alter = hold_python
    page, elsewhere = visit(**PHONES[0]), []
    page.context.on("request", lambda request: elsewhere.append(request.url))
    assert sum(size for path, size in site_host.sent if "python/" not in path) < 300_000
    click_move(page, "c3")
    expect(page.locator(".board .pending")).to_be_visible()
    expect(page.locator(".site-loading")).to_contain_text("Loading the computer player")
    axe(page)
    release.set()
    page.wait_for_url("**/#/play/*")
    page.wait_for_selector(MY_TURN)
    assert len(api(page, "/games")["games"][0]["moves"]) == 2
    ready_for_offline(page)
    python = [size for path, size in site_host.sent if path.startswith("python/")]
    assert len(python) == 3
    assert sum(python) < 11_500_000
    assert not site_host.strays
    assert all(url.startswith((site_host.url, "blob:", "data:")) for url in elsewhere)


def test_it_installs_and_plays_offline_after_the_browser_is_killed(
    site_host, launch, click_move, tmp_path
):
    page = launch()
    page.goto(site_host.url)
    ready_for_offline(page)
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
    assert refusal(page, "/coach/review", OPENINGS[0]) == "tables-out-of-reach"
    puzzle = bagh.coach.shipped_puzzles()[0]
    for move in puzzle.position.moves():
        assert api(page, f"/coach/exercises/{puzzle.id}/attempt", {"moves": [str(move)]})["result"]
    for language in ("fr", "ne"):
        assert api(page, f"/coach/lessons?lang={language}")
    for path in ("/lessons/moves", "/puzzles", "/games", "/editor", "/rules"):
        go(page, path)
        assert page.locator("main .failure:visible").all_text_contents() == [], path


def test_values_and_counts_are_the_desktops(visit, home_with_tables):
    page = visit()
    for rules in (*fingerprint.RULE_SETS, "traditional,repetition=ban-both"):
        game = fingerprint.play(rules, 5, 3, 1, 47)
        while game.ply >= 13:
            found = api(page, "/analysis", {"rules": rules, "moves": [*map(str, game.moves)]})
            here, there = (
                {move["move"]: (move["value"], move["forced_captures"]) for move in each["moves"]}
                for each in (found, analyse(game).as_dict())
            )
            assert here == there
            for _ in range(13):
                game.undo()


def test_seeded_games_are_the_desktops(site_host, visit):
    """No route takes a seed, so this starts the site's Python once more, in its worker."""
    code = """
import bagh, bagh.players, json
def play(rules, level, seed):
    game, player = bagh.Game(rules), bagh.players.Player(level, seed)
    while not game.outcome() and game.ply < 60:
        game.play(player.choose(game).move)
    return " ".join(map(str, game.moves))
json.dumps([play(*each) for each in %s])"""
    games = [(details, moves) for _, details, moves in fingerprint.levels()]
    page = visit()
    api(page, "/games")
    played = page.workers[0].evaluate(
        """async ([site, home, code]) => {
            const {startPython} = await import(new URL("python.js", location.href));
            return (await startPython(JSON.parse(site), home, () => {})).runPython(code);
        }""",
        [page.text_content("#site"), site_host.url, code % [details for details, _ in games]],
    )
    assert json.loads(played) == [moves for _, moves in games]


def test_each_visit_has_its_own_chance(visit):
    page, replies = visit(), set()
    for _ in range(2):
        games = [api(page, "/games", {"level": 1, "side": "tigers"}) for _ in range(6)]
        replies.add(tuple(api(page, f"/games/{g['id']}/reply", {"": 0})["moves"][0] for g in games))
        page.reload()
    assert len(replies) == 2


def test_a_pack_that_is_damaged_missing_or_out_of_reach(site_host, visit, wait_until):
    page = visit()
    ready_for_offline(page)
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
    ready_for_offline(page)
    site_host.line = "cut"
    go(page, "/analysis")
    estimating = page.get_by_text(re.compile("estimat", re.IGNORECASE)).first
    expect(estimating).to_be_visible()
    site_host.line = "up"
    expect(estimating).to_be_hidden()


def test_a_line_that_is_cut_while_python_loads(site_host, visit, click_move):
    site_host.alter = lambda path, data: data[:99_999] if "python/memory" in path else data
    page = visit()
    expect(page.locator(".toast")).to_contain_text("could not finish loading")
    site_host.alter = lambda path, data: data
    click_move(page, "c3")
    page.wait_for_url("**/#/play/*")


def test_two_tabs_lose_nothing(site_host, visit):
    pages = [visit()]
    pages.append(pages[0].context.new_page())
    pages[1].goto(site_host.url)
    game = api(pages[0], "/games", {"side": "both"})
    moves = f"/games/{game['id']}/moves"
    api(pages[1], moves, {"revision": 1, "move": "c1"})
    assert refusal(pages[0], moves, {"revision": 1, "move": "c3"}) == "stale"
    burst = """async () => {
        const here = document.querySelector('script[type="module"]').src;
        const {post} = await import(new URL("core/api.js", here));
        window.burst = Promise.all([...Array(20)].map(() => post("/games", {moves: ["c3"]})));
    }"""
    for script in (burst, "burst"):
        for page in pages:
            page.evaluate(script)
    pages[0].close()
    pages[1].reload()
    assert api(pages[1], "/games")["total"] == 41
    assert api(pages[1], f"/games/{game['id']}")["moves"] == ["c1"]


def test_full_storage_refuses_a_move_and_loses_nothing(site_host, launch, click_move):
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
    api(page, "/games", {"moves": ["c3"]})
    page.reload()
    assert api(page, "/games")["total"] == 1


def test_refused_storage_is_said_and_play_goes_on(site_host, launch, click_move, tmp_path):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile" / "Default").mkdir(parents=True)
    (tmp_path / "profile" / "Default" / "Preferences").write_text(json.dumps(blocked))
    page = launch()
    page.goto(site_host.url)
    click_move(page, "c3")
    expect(page.locator(".site-notice:visible")).to_contain_text("refuses to store anything")
    page.wait_for_url("**/#/play/*")
    page.wait_for_selector(MY_TURN)
    assert source(page, OPENINGS[0]) == "tables"


def test_keeping_everything_resumes_and_can_be_undone(site_host, visit):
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
    site_host.sent.clear()
    page.reload()
    button(page, "Settings").click()
    expect(settings).to_contain_text("Everything is on this device")
    assert len(site_host.packs()) == 100

    # The first packs of placement are those of the first class, with no goat captured.
    line = {"start": "5/5/5/5/TTTT1 g 20 0"}
    site_host.line = "cut"
    page.reload()
    game = api(page, "/games", {**line, "level": 8, "side": "tigers"})
    assert api(page, f"/games/{game['id']}/reply", {"": 0})["source"] == "tables"
    button(page, "Settings").click()
    button(page, "Remove the download").click()
    expect(button(page, "Keep everything on this device")).to_be_visible()
    page.reload()
    assert (source(page, line), source(page, SIEGE)) == ("search", "tables")


def test_an_update_is_whole_and_waits_for_the_game_in_hand(
    site_host, visit, click_move, solved_home, tmp_path, monkeypatch, wait_until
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
    ready_for_offline(page)
    old = version(page)

    changed = {**bagh.pages.files(), "screens/rules.js": b"export const show = () => {};"}
    monkeypatch.setattr(bagh.pages, "files", lambda: changed)
    monkeypatch.setenv("BAGH_HOME", str(solved_home))
    site_host.folder = tmp_path / "new"
    write_site(site_host.folder, prepare_runtime(), placement=False)
    site_host.alter = lambda path, data: data[:-1] if path.endswith("rules.js") else data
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

    site_host.line = "cut"
    loads = []
    page.on("load", loads.append)

    def come_home():  # More than once, since a closed tab takes a moment to go.
        with contextlib.suppress(Error):
            page.click('#header nav a[href="#/"]')
            page.wait_for_timeout(2000)
        return loads

    wait_until(come_home, "the new version to start")
    assert len(api(page, "/games")["games"][0]["moves"]) >= 3
    assert len(version(page)) == 1
    assert version(page) != old
    wait_until(lambda: len(page.evaluate("caches.keys()")) == 1, "the old files to go")
    assert source(page, SIEGE) == "tables"
