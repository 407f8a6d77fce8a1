"""The analysis board and the editor in real Chromium."""

import re
from urllib.parse import quote
from xml.etree import ElementTree

from playwright.sync_api import expect

import bagh
from bagh import records
from tests.browsers import api, button, go

MIXED = "G1T1G/GGGGG/TGGGG/G1GGT/GGGGT g 0 2"
MARKUP = "<img src=x onerror=alert(1)>"
RECORD = f'[Goats "{MARKUP}"]\n[Rules "traditional"]\n\n1. c1 {{{MARKUP}}} (1. b1 a1xc1) a1b2 *\n'
TRANSFER = """([kind, text]) => {
    const data = new DataTransfer();
    if (kind === 'paste') data.setData('text/plain', text);
    else data.items.add(new File([text], 'games.pgn'));
    const options = {bubbles: true, clipboardData: data, dataTransfer: data};
    document.body.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, options));
}"""


def expect_line(page, *moves, start=None):
    game = bagh.Game(start=start)
    for move in moves:
        game.play(move)
    expect(page.locator(".board")).to_have_attribute("data-fen", game.position.fen())


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def test_values_are_grouped_labelled_and_playable(home_with_tables, open_app):
    page = open_app(f"/analysis?start={quote(MIXED)}")
    expect(page.get_by_role("heading", name="Goats win in 6 moves")).to_be_visible()
    expect(page.locator(".group h3")).to_contain_text(["+Goats win", "✓Siege", "−Tigers win"])
    expect(page.locator(".label")).to_have_count(11)
    expect(page.locator('.label[data-move="c3b2"]')).to_have_text("−9")
    page.get_by_role("button", name="b1b2, Goats win, 7 moves").hover()
    expect(page.locator(".arrow")).to_have_count(1)
    page.keyboard.press("Space")
    expect_line(page, "b4b5", start=MIXED)
    page.go_back()
    page.get_by_role("button", name="d4d5, Siege").click()
    expect_line(page, "d4d5", start=MIXED)


def test_back_shows_a_position_and_its_values_with_no_request(home_with_tables, open_app, server):
    page = open_app(f"/analysis?start={quote(MIXED)}")
    page.click('.chip[data-move="b4b5"]')
    expect(page.get_by_role("heading", name="Goats win in 5 moves")).to_be_visible()
    held = []
    page.route("**/api/v1/*", lambda route: held.append(route))
    page.go_back()
    expect_line(page, start=MIXED)
    page.click('.chip[data-move="b4b5"]')
    expect_line(page, "b4b5", start=MIXED)
    assert not held


def test_after_a_failed_request_the_values_are_the_boards_and_taps_work(
    home_with_tables, open_app, server, click_move
):
    page = open_app("/analysis?moves=c1.a1b2&ply=0")
    page.allowed_errors.append("ERR_FAILED")
    expect(page.locator(".chip")).to_have_count(21)
    page.route("**/api/v1/position", lambda route: route.abort())
    for act in (lambda: click_move(page, "b1"), button(page, "Last move").click):
        act()
        expect(page.locator(".toast")).to_contain_text("does not answer")
        expect_line(page)
        expect(page.locator('.groups[aria-busy="false"] .chip')).to_have_count(21)
        expect(button(page, "Previous move")).to_be_disabled()
    page.unroute("**/api/v1/position")
    click_move(page, "c3")
    expect_line(page, "c3")


def test_the_rules_dialog_keeps_a_result_that_the_moves_do_not_show(open_app):
    page = open_app("/analysis")
    expect_line(page)
    page.evaluate(TRANSFER, ["paste", '[Result "0-1"]\n[Termination "resignation"]\n\n1. c1 0-1'])
    expect(page.locator(".result")).to_have_text("The tigers win")
    for rules in ("Traditional", "Standard"):
        button(page, "Rules").click()
        page.get_by_role("radio", name=rules).check()
        button(page, "OK").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator(".result")).to_have_text("The tigers win")


def test_an_analysis_without_the_counts_says_so(home_with_tables, open_app, server):
    page = open_app("/rules")
    lacking = api(page, "/analysis", {}) | {"reason": "counts-missing", "complete": False}
    page.route("**/api/v1/analysis", lambda route: route.fulfill(json=lacking))
    go(page, "/analysis")
    expect(page.locator(".worth")).to_contain_text("how many goats each move costs has not been")


def test_counts_tell_moves_apart_and_the_best_move_is_the_servers_first(home_with_tables, open_app):
    page = open_app("/analysis")
    expect(page.locator(".facts")).to_contain_text(
        "sure of 3 goats in all. 9 moves of 21 cost nothing."
    )
    groups = ["✓Siege · costs nothing", "?Siege · costs a goat"]
    expect(page.locator(".group h3")).to_have_text(groups)
    for move, label in (("c1", "✓"), ("c2", "✓"), ("b1", "?")):
        expect(page.locator(f'.label[data-move="{move}"]')).to_have_text(label)
    best = api(page, "/analysis", {})["moves"][0]
    assert best["forced_captures"] == 3
    button(page, "Best move").click()
    expect_line(page, best["move"])
    go(page, "/analysis?start=GTGGG/GTGGT/G1T1G/GG1GG/GGGGG_g_2_0")
    expect(page.locator('.label[data-move="b3"]')).to_have_text("+2")


def test_an_estimate_says_that_the_values_are_out_of_reach_until_they_are_back(
    home_with_tables, open_app, server
):
    page = open_app("/rules")
    estimate = api(page, "/analysis", {"rules": "standard,captures=7"}) | {"reason": "out-of-reach"}
    page.route("**/api/v1/analysis", lambda route: route.fulfill(json=estimate))
    go(page, "/analysis")
    expect(page.locator(".facts")).to_contain_text("This is a guess")
    page.unroute("**/api/v1/analysis")
    expect(page.locator(".worth .badge")).to_have_text("Exact")


def test_a_proved_win_by_the_ban_shows_its_distance(home_with_tables, open_app):
    start = "GGGGG/1GGTG/GGT1G/GTG1G/T1GGG t 0 3"
    page = open_app(f"/analysis?start={quote(start)}")
    proof = api(page, "/analysis", {"start": start})["siege"]
    moves, move = (proof["plies"] + 1) // 2, proof["move"]
    expect(page.locator(".worth h2")).to_have_text(f"Tigers win within {moves} moves")
    expect(page.locator(f'.label[data-move="{move}"]')).to_have_text(f"≤{moves}")
    page.keyboard.press("Space")
    expect_line(page, move, start=start)
    expect(page.locator(".worth h2")).to_have_text(f"Tigers win within {moves - 1} moves")


def test_a_bound_is_not_called_exact_and_a_move_that_drops_it_gets_no_tick(
    home_with_tables, open_app
):
    page = open_app("/analysis?start=1GG2/GGTGG/1GGTG/TGGGG/TGGGG_t_0_3")
    expect(page.locator(".worth .badge")).to_have_text("Proved")
    expect(page.locator('.label[data-move="a2a3"]')).to_contain_text("≤")
    expect(page.locator('.label[data-move="d3d5"]')).to_have_text("•")


def test_the_address_holds_the_game_and_the_history_its_variations(open_app, new_page, click_move):
    page = open_app("/analysis?rules=standard,captures=7&moves=c1.a1b2.b1")
    expect(page.locator(".worth .badge")).to_have_text("Estimate")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect_line(page, "c1")
    click_move(page, "e5d4")
    expect(page.locator(".variation")).to_have_text("1… e5d4")
    page.reload()
    expect(page.locator(".variation")).to_have_text("1… e5d4")
    assert page.url.endswith("/analysis?v=1&rules=standard,captures%3D7&moves=c1.e5d4")
    button(page, "Export").click()
    expect(page.get_by_role("dialog")).to_contain_text("without comments or variations")
    expect_line(new_page(page.get_by_label("Link to the analysis").input_value()), "c1", "e5d4")
    page.keyboard.press("Escape")
    page.go_back()
    expect_line(page, "c1")
    page.go_forward()
    expect_line(page, "c1", "e5d4")
    page.get_by_role("button", name="Make this the main line").click()
    expect(page.locator(".variation")).to_contain_text("a1b2")
    page.get_by_role("button", name="Play on").click()
    page.get_by_role("dialog").get_by_role("button", name="Play").click()
    expect(page.get_by_text("Rules: Standard")).to_be_visible()
    expect_line(page, "c1", "e5d4")


def test_records_come_in_as_text_and_go_out_whole(home_with_tables, open_app):
    page = open_app("/analysis")
    expect_line(page)
    page.evaluate(TRANSFER, ["paste", " 1. G12 Bx1113 2. G24"])
    expect_line(page, "b5", "a5c5", "d4")
    page.evaluate(TRANSFER, ["paste", "1. c1 a1b2\n2. b2"])
    expect(page.locator("dialog .problem")).to_have_text(
        "Line 2, move b2: b2 is occupied by a tiger."
    )
    page.evaluate(TRANSFER, ["drop", f"1. a1 *\n\n{RECORD}"])
    page.get_by_role("button", name=f"2. {MARKUP}").click()
    expect(page.locator(".comment")).to_have_text(MARKUP)
    page.get_by_role("button", name="Export").click()
    assert list(records.read(download(page, "Download"))) == list(records.read(RECORD))
    page.get_by_label("Notation").select_option("obx")
    expect(page.get_by_label("The record")).to_have_value(re.compile("mA5B4"))
    picture = ElementTree.fromstring(download(page, "SVG diagram"))
    links = [element.get("href") for element in picture.iter() if element.get("href")]
    assert (links.count("#tigers"), links.count("#goats")) == (4, 1)
    assert all(link.startswith("#") for link in links)
    png = download(page, "PNG diagram")
    assert png.startswith(b"\x89PNG") and len(png) > 100_000


def test_the_editor_sets_up_a_position(home_with_tables, open_app):
    page = open_app("/editor")
    page.get_by_role("button", name="c3, empty").click()
    page.get_by_role("radio", name="Erase").check()
    page.get_by_role("button", name="a1, tiger").click()
    expect(page.get_by_role("status")).to_have_text("A position has 4 tigers, and this one has 3.")
    page.get_by_role("group", name="Put on the board").get_by_label("Tigers").check()
    page.get_by_role("button", name="b1, empty").click()
    page.get_by_label("Captured").select_option("2")
    page.get_by_role("group", name="To move").get_by_label("Tigers").check()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".worth .badge")).to_have_text("Exact")
    expect_line(page, start="T3T/5/2G2/5/1T2T t 17 2")


def test_a_bad_address_says_what_is_wrong(open_app):
    page = open_app()
    page.allowed_errors.append("422")
    for query, words in (("moves=c1.c1", "Move 1: c1 is occupied"), ("v=2", "from a newer bagh")):
        go(page, f"/analysis?{query}")
        expect(page.locator("main")).to_contain_text(words)
