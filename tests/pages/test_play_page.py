"""Games in real Chromium: by mouse, touch and keyboard, through reloads and restarts."""

import re

from playwright.sync_api import expect

import bagh
from tests.browsers import MY_TURN, PHONES, api, button, go, in_view, start_game

PHONE = PHONES[0]
BAN_START = "TGGGT/GGGGG/GGGGG/GGG1G/TGT1G g 0 1"


def point(name):
    return f'button[data-point="{name}"]'


def saved(page):
    view = api(page, f"/games/{page.url.rpartition('/')[2]}")
    game = bagh.Game(view["rules"], view["start"])
    for move in view["moves"]:
        game.play(move)
    return game


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, origin, target):
    page.mouse.move(*centre(page, origin))
    page.mouse.down()
    page.mouse.move(*centre(page, target), steps=2)
    page.mouse.up()


def flick(page, origin, target):
    touch = page.context.new_cdp_session(page)
    start, end = (dict(zip("xy", centre(page, end), strict=True)) for end in (origin, target))
    middle = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, fingers in (("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def play_out(page, choose, enter):
    """Play the person's moves to the end, and check that the page keeps up with the server."""
    page.wait_for_selector(f".play {MY_TURN}")
    while not (game := saved(page)).outcome():
        move = str(choose(game))
        expect(page.locator(".board")).to_have_attribute("data-fen", game.position.fen())
        enter(move)
        page.wait_for_selector(f'.move[data-ply="{game.ply + 1}"]', state="attached")
        page.wait_for_selector(f"{MY_TURN}, .ending")
        assert str(saved(page).moves[game.ply]) == move
    return game


def careless(tables):
    """The move that does its side the most harm, which keeps a whole game short."""

    def choose(game):
        def harm(entry):
            after = game.position.after(entry.move)
            jumps = sum(move.jumped is not None for move in after.moves())
            takes = entry.move.jumped is not None
            return -entry.value.score(game.turn), -(entry.plies or 0), jumps, not takes

        return max(tables.probe(game).moves, key=harm).move

    return choose


def test_one_click_to_a_whole_game_as_the_goats_by_mouse(
    home_with_tables, open_app, click_move, traditional_tables
):
    page = open_app(reduced_motion="no-preference")
    page.get_by_role("button", name="Play", exact=True).click()
    page.click(f".play {MY_TURN} {point('a1')}")
    expect(page.get_by_role("alert")).to_have_text("a1 is occupied by a tiger.")
    game = play_out(page, careless(traditional_tables), lambda move: click_move(page, move))
    assert game.outcome().winner is bagh.TIGERS
    expect(page.locator(".ending h2")).to_have_text(f"You lasted {game.ply // 2} moves")
    for words in ("15 goats kept.", "Your first record", "Perfect goats", "The tigers win"):
        expect(page.locator(".ending")).to_contain_text(words)
    finished = page.url
    page.get_by_role("button", name="Play again").click()
    page.wait_for_selector(MY_TURN)
    assert page.url != finished
    drag(page, ".in-hand .pips", point("c1"))
    expect(page.get_by_role("button", name="c1, goat")).to_be_visible()


def test_a_whole_game_as_the_tigers_by_touch_on_a_phone(
    home_with_tables, open_app, standard_tables
):
    page = open_app(**PHONE)
    page.get_by_text("Change").tap()
    for name in ("Tigers", "1 Beginner", "Standard"):
        page.get_by_role("radio", name=name).tap()
    page.get_by_text("House rules").tap()
    page.get_by_label("Captures to win").select_option("2")
    page.get_by_role("button", name="Play", exact=True).tap()

    def enter(move):
        if move[0] in "ab":
            page.tap(point(move[:2]))
            page.tap(point(move[2:]))
        else:
            flick(page, point(move[:2]), point(move[2:]))

    def greedy(game):
        same = bagh.Game(bagh.STANDARD, game.position)
        safe = standard_tables.probe(same).best_moves
        fresh = min(safe, key=lambda move: game.occurrences(game.position.after(move)))
        return next((move for move in game.legal_moves if move.jumped is not None), fresh)

    game = play_out(page, greedy, enter)
    assert str(game.rules) == "standard,captures=2"
    expect(page.locator(".ending")).to_have_attribute("data-reason", game.outcome().reason.value)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_tap_counts_right_after_a_quick_drag(open_app):
    page = start_game(open_app(**PHONE), side="both", start="T3T/5/5/5/T3T t 19 1")
    for origin, target, goat in (("a1", "b2", "e3"), ("b2", "c3", "c5"), ("c3", "b2", "e4")):
        page.wait_for_selector(MY_TURN)
        flick(page, point(origin), point(target))
        page.wait_for_selector(f"{MY_TURN}.placing")
        page.tap(point(goat))
        expect(page.get_by_role("button", name=f"{goat}, goat")).to_be_visible()


def test_a_whole_game_by_keyboard_alone_ends_in_a_block(open_app):
    moves = (
        "b2 e5d5 c3 d5e5 c2 e5d5 d2 d5e5 b3 e5d5 d3 d5e5 c1 e5d5 b1 d5e5 d1 e5d5 a3 d5e5 a2 e5d5"
    )
    moves += " e3 d5e5 e2 e5d5 b4 d5e5 a4 e5d5 c4 d5c5 d4 c5b5 d5 b5c5 e5 c5b5 c5"
    page = open_app()
    page.get_by_role("radio", name="Goats").focus()
    for key in ("ArrowRight", "ArrowRight", "Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(f".play {MY_TURN}")
    for key in ("Tab", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name("c1, empty")
    for ply, move in enumerate(moves.split(), 1):
        for name in re.findall("..", move):
            page.keyboard.type(name + "\n")
        page.wait_for_selector(f'.move[data-ply="{ply}"]', state="attached")
    expect(page.get_by_role("log")).to_contain_text("Tiger from c5 to b5.")
    expect(page.locator(".ending")).to_be_focused()
    expect(page.locator(".ending")).to_contain_text("All four tigers are blocked")


def test_a_game_goes_on_after_a_reload_and_a_restart(open_app, server, click_move):
    page = start_game(open_app(), level=1)
    page.allowed_errors += ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]
    click_move(page, "c1")
    page.wait_for_selector('.move[data-ply="2"]')
    fen = saved(page).position.fen()
    page.reload()
    expect(page.locator(MY_TURN)).to_have_attribute("data-fen", fen)
    server.stop()
    click_move(page, "c3")
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    server.start()
    expect(page.get_by_text("Your move")).to_be_visible()
    click_move(page, "c3")
    page.wait_for_selector('.move[data-ply="4"]')
    assert str(saved(page).moves[2]) == "c3"


def test_two_tabs_keep_one_game(open_app, click_move):
    page = start_game(open_app(), side="both")
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector(MY_TURN)
    click_move(page, "c1")
    expect(other.get_by_role("button", name="c1, goat")).to_be_visible()
    # A change of which no tab hears.
    page.allowed_errors.append("409")
    api(page, f"/games/{page.url.rpartition('/')[2]}/moves", {"revision": 2, "move": "a1b2"})
    click_move(other, "e5d4")
    expect(other.get_by_role("alert")).to_contain_text("The game had changed")
    expect(other.get_by_role("button", name="b2, tiger")).to_be_visible()
    assert list(map(str, saved(page).moves)) == ["c1", "a1b2"]


def test_a_banned_step_is_marked_before_it_is_tried(open_app, axe):
    page = start_game(open_app(), side="both", start=BAN_START, moves=["e2d2", "c1d1", "d2e2"])
    page.wait_for_selector(MY_TURN)
    drag(page, point("d1"), point("c1"))
    expect(page.locator(".barrier")).to_have_count(1)
    expect(page.locator(point("a1"))).to_have_accessible_name("a1, tiger, blocked")
    page.click(point("e2"))
    expect(page.locator(point("d2"))).to_have_accessible_name(re.compile("d2, empty, banned"))
    axe(page)
    page.click(point("d2"))
    expect(page.get_by_role("alert")).to_contain_text("e2d2 repeats the position after move 1")
    assert saved(page).ply == 4


def test_a_reprieve_is_explained_and_no_defence_helps(open_app, click_move, axe):
    page = start_game(open_app(), side="tigers", start="G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4")
    click_move(page, "c1a1")
    expect(page.locator(".ending")).to_contain_text("A reprieve")
    expect(page.get_by_role("log")).to_contain_text("capturing the goat on b1")
    page.get_by_role("button", name="Try any defence").click()
    page.wait_for_selector(f"dialog {MY_TURN}")
    axe(page)
    while defences := bagh.Position(fen := page.get_attribute("dialog .board", "data-fen")).moves():
        click_move(page, str(defences[-1]))
        page.wait_for_selector(
            f"dialog {MY_TURN}:not([data-fen='{fen}']), dialog :text('The tigers are blocked')"
        )
    expect(page.get_by_text("The tigers are blocked.")).to_be_visible()


def test_hint_take_back_draw_and_resignation(home_with_tables, open_app, click_move):
    start = "G1T1G/GGGGG/TGGGG/G1GGT/GGGGT g 0 2"
    page = start_game(open_app(), level=8, start=start)
    expect(page.get_by_text("Playing perfectly")).to_be_visible()
    for step in (1, 2, 3):
        button(page, "Hint").click()
        expect(page.locator(".speech")).to_contain_text(f"Hint {step} of 3")
    expect(page.locator(".arrow")).not_to_have_count(0)
    click_move(page, "c2b2")
    page.wait_for_selector('.move[data-ply="2"]')
    button(page, "Offer draw").click()
    button(page.get_by_role("dialog"), "Offer draw").click()
    expect(page.get_by_role("alert")).to_contain_text("declines")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(MY_TURN)).to_have_attribute("data-fen", start)
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".ending")).to_contain_text("The goats resigned.")


def test_a_hint_ends_with_its_game_and_taking_back_a_resignation_keeps_the_moves(open_app):
    page = start_game(open_app(), side="both", moves=["b1"])
    for step in (1, 2, 3):
        button(page, "Hint").click()
        expect(page.locator(".speech")).to_contain_text(f"Hint {step} of 3")
    expect(page.locator(".arrow")).not_to_have_count(0)
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()
    expect(page.locator(".ending")).to_be_visible()
    expect(page.locator(".said, .arrow")).to_have_count(0)
    button(page, "Take back").click()
    expect(page.get_by_role("log")).to_contain_text("The game goes on.")
    expect(page.locator(".move-list .move")).to_have_text(["b1"])
    assert saved(page).outcome() is None


def test_a_siege_is_named_and_can_be_ended(home_with_tables, open_app, siege, traditional_tables):
    game = bagh.Game(start=siege["start"])
    for move in siege["moves"]:
        game.play(move)
    last_move = str(traditional_tables.probe(game).safe_moves[0])
    page = start_game(open_app(), side="both", **siege)
    expect(page.get_by_role("heading", name="This is a siege")).to_be_visible()
    button(page, "End it as a draw").click()
    button(page.get_by_role("dialog"), "End it as a draw").click()
    expect(page.locator(".ending")).to_have_attribute("data-reason", "agreement")
    # The goats are told how long they have held, and are never asked to give up.
    start_game(page, level=8, **siege)
    expect(page.locator(".held")).to_contain_text("This is a siege. You have held for 8 moves")
    expect(page.locator(".settled")).to_have_count(0)
    start_game(page, level=1, side="tigers", **siege | {"moves": siege["moves"] + [last_move]})
    expect(page.locator(".settled")).to_contain_text("End it: tigers win")
    button(page, "Play on").press("Enter")
    expect(page.locator(".board :focus")).to_have_count(1)


def test_the_value_and_the_count_show_in_play_if_asked_for(home_with_tables, open_app, click_move):
    page = start_game(open_app(), side="both")
    page.get_by_label("Show who is winning").check()
    expect(page.locator(".position-value")).to_contain_text("can be sure of 3 goats")
    click_move(page, "b1")
    expect(page.locator(".position-value")).to_contain_text("can be sure of 4 goats")
    start_game(page, side="both", start="GTGGG/GTGGT/G1T1G/GG1GG/GGGGG g 2 0")
    expect(page.locator(".position-value")).to_have_text("Goats win in 2 moves")


def test_export_gives_the_position_on_show(open_app):
    page = start_game(open_app(), side="both", moves=["c1", "a1b2", "c5"])
    page.click('.move[data-ply="1"]')
    button(page, "Export").click()
    expect(page.get_by_label("The record")).to_have_value(re.compile(r"2\. c5"))
    expect(page.get_by_label("Link to the analysis")).to_have_value(re.compile("&ply=1$"))
    page.get_by_label("Notation").select_option("fen")
    expect(page.get_by_label("The record")).to_have_value(re.compile("^T3T/5/5/5/T1G1T t 19 0"))
    with page.expect_download() as started:
        button(page, "SVG diagram").click()
    assert "<title>T3T/5/5/5/T1G1T t 19 0<" in started.value.path().read_text("utf-8")


def test_the_first_page_takes_a_first_move_and_a_new_game_hides_no_waiting_one(open_app):
    page = open_app()
    page.click(point("c1"))
    page.wait_for_selector('.move[data-ply="2"]')
    assert str(saved(page).moves[0]) == "c1"
    waiting = page.url
    for side in ("goats", "tigers"):
        start_game(page, side=side).wait_for_selector(MY_TURN)
    go(page, "/")
    page.locator(".resume .game-link").click()
    expect(page).to_have_url(waiting)


def test_the_ban_for_both_sides_is_chosen_played_and_named(home_with_tables, open_app):
    page = open_app()
    page.get_by_text("House rules").click()
    page.get_by_label("Repetition").select_option("ban-both")
    page.get_by_label("Reprieve at").uncheck()
    page.reload()
    expect(page.get_by_label("Repetition")).to_have_value("ban-both")
    expect(page.get_by_label("Reprieve at")).not_to_be_checked()
    button(page, "Play").click()
    expect(page.locator(".play .card-head")).to_contain_text("Rules: Traditional · ")
    assert saved(page).rules == bagh.Rules(repetition="ban-both", reprieve=False)
    go(page, "/analysis?rules=traditional,repetition=ban-both")
    expect(page.locator(".worth h2")).to_have_text("Undecided")
    expect(page.locator(".group h3")).to_have_text(["•Undecided"])


def test_a_move_that_awaits_its_answer_shows(open_app, server):
    page = start_game(open_app(), side="both")
    held = []
    page.route("**/moves", lambda route: held.append(route))
    with page.expect_request("**/moves"):
        page.click(point("c3"))
    expect(page.locator('.piece.pending[data-side="goats"]')).to_have_count(1)
    page.unroute("**/moves")
    page.wait_for_selector('.move[data-ply="1"]')
    expect(page.locator(".piece.pending")).to_have_count(0)


def test_level_8_says_when_it_estimates_and_no_longer_once_it_is_exact(
    home_with_tables, open_app, server, click_move
):
    def out_of_reach(route):
        route.fulfill(json=route.fetch().json() | {"source": "search", "reason": "out-of-reach"})

    page = open_app(**PHONES[1])
    page.route("**/reply", out_of_reach, times=1)
    start_game(page, side="tigers", level=8, start="G1T1G/GGGGG/TGGGG/G1GGT/GGGGT g 0 2")
    expect(page.locator(".estimating")).to_contain_text("Estimating")
    expect(page.get_by_text("Playing perfectly")).to_be_hidden()
    in_view(page, ".estimating")
    button(page, "Hint").tap()
    in_view(page, ".said", button(page, "Hint"))
    click_move(page, str(saved(page).legal_moves[0]))
    expect(page.get_by_text("Playing perfectly")).to_be_visible()
    expect(page.locator(".estimating")).to_be_hidden()
