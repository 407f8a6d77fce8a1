"""The coach's pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from bagh import Game, Position
from bagh.coach.lessons import lessons
from bagh.coach.puzzles import shipped_puzzles
from bagh.locales import LANGUAGES, say
from tests.browsers import MY_TURN, PHONES, api, button, go, in_view, on_phones


def review_of(line, side):
    start, moves = line["start"].replace(" ", "_"), ".".join(line["moves"])
    return f"/review?v=1&start={start}&moves={moves}&side={side}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_board(page, position):
    expect(page.locator(".board")).to_have_attribute("data-fen", Position(position).fen())


def start_game(page, **game):
    go(page, f"/play/{api(page, '/games', {'side': 'both', **game})['id']}")


def test_puzzles_before_any_solve(visit, click_move, two_mover, wrong_move):
    first, _, second = map(str, two_mover.solution)
    page = visit(f"/puzzles/{two_mover.id}")
    click_move(page, wrong_move)
    expect(page.locator(".speech")).to_contain_text("Not that move")
    expect(page.locator(".rating")).to_contain_text("−")
    click_move(page, first)
    click_move(page, second)
    expect(page.locator(".speech")).to_contain_text("Solved!")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_focused()
    rating = page.locator(".rating strong").inner_text()
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(re.compile(two_mover.id))
    page.reload()
    expect(page.locator(".rating strong")).to_have_text(rating)

    page.get_by_role("combobox", name="Idea", exact=True).select_option("fork")
    expect(page).to_have_url(re.compile(r"/puzzles/\w+\?motif=fork"))
    for step in (1, 2, 3):
        page.wait_for_selector('.board[data-movable="true"]')
        press(page, "Hint")
        expect(page.locator(".speech")).to_contain_text(f"Hint {step} of 3")
    press(page, "Solution")
    expect(page.get_by_role("link", name="Fork", exact=True)).to_be_visible()
    expect(page.get_by_text("0 of ")).to_be_visible()


def test_a_lesson_by_keyboard_and_its_progress_after_a_restart(visit, server):
    page = visit("/lessons/ban")

    def key_move(move):
        for point in (move[:2], move[2:]):
            page.locator(f'.board[data-movable="true"] [data-point="{point}"]').press("Enter")

    key_move("e5e4")
    expect(page.locator("#toasts")).to_contain_text("repeat")
    key_move("c5d5")
    expect(page.get_by_role("link", name="Next position")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".task")).to_contain_text("a5 and back")
    key_move("b5a5")
    expect(page.locator(".speech")).to_contain_text("asks for another move")
    key_move("b5c5")
    expect(page.locator("#announcer")).to_contain_text("only step is banned")
    server.restart()
    go(page, "/lessons")
    expect(page.get_by_role("link", name="The ban Done")).to_be_visible()
    press(page, "Reset my progress")
    press(page, "Reset")
    expect(page.get_by_role("link", name="Begin the course")).to_be_visible()


def test_review_retry_and_own_puzzles(home_with_tables, visit, click_move, two_mistakes, axe):
    game = Game(start=two_mistakes["start"])
    for move in two_mistakes["moves"]:
        game.play(move)
    page = visit("/lessons")
    saved = api(page, "/games", {**two_mistakes, "side": "goats", "level": 1})
    go(page, f"{review_of(two_mistakes, 'goats')}&game={saved['id']}")
    expect(page.locator(".graph-mark")).to_have_count(2)
    press(page, "Next mistake")
    expect(page.locator(".review-note")).to_contain_text("d1d2 misses e4d4")
    press(page, "Show the idea")
    expect_board(page, game.start.after("e4d4"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", re.compile("d1 · Costs the game")
    )
    press(page, "Next move of this line")
    expect_board(page, game.positions[3])
    page.get_by_role("slider").press("End")
    page.reload()
    expect_board(page, game.position)

    press(page, "Retry the goats’ mistakes (1)")
    expect(page.locator(".retry")).to_contain_text("Mistake 1 of 1")
    expect_board(page, game.positions[1])
    click_move(page, "c3")
    expect(page.locator(".speech")).to_contain_text("c3 turns a win for the goats into")
    click_move(page, "d4")
    expect(page.locator(".speech")).to_contain_text("Yes, that is better")
    expect(page.locator(".speech p")).to_contain_text("d4")
    expect(page.locator(".speech")).not_to_contain_text("d1")
    axe(page)
    press(page, "Back to the review")
    page.get_by_role("link", name="Your mistake as a puzzle").click()
    expect(page.locator(".goal")).to_have_text("You played d1??. Find a better move.")
    click_move(page, "d4")
    expect(page.locator(".speech")).to_contain_text("Solved!")


def test_aids_during_play_and_review_in_one_click(home_with_tables, visit, click_move, axe):
    page = visit("/lessons")
    start = "GGGGG/GTGTG/GGTTG/GGG1G/GGGGG g 0 0"
    start_game(page, start=start)
    page.get_by_label("Warn me before a mistake").check()
    page.reload()
    click_move(page, "d1d2")
    page.get_by_text("Why?").click()
    expect(page.get_by_role("dialog")).to_contain_text("d1d2 turns a win for the goats into")
    axe(page)
    press(page, "Think again")
    expect_board(page, start)
    for told in ("last move", "Move the goat on e2", "e2d2 blocks all four tigers"):
        press(page, "Hint")
        expect(page.locator(".speech")).to_contain_text(told)
    click_move(page, "e2d2")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Game review")).to_be_visible()
    expect(page.locator(".move-list")).to_contain_text("e2d2")


def test_review_waits_for_a_solve_or_says_why_there_is_none(home_with_tables, visit, server):
    (home_with_tables / "tables" / "captures-3.bagh").unlink(missing_ok=True)
    page = visit("/review?v=1&rules=traditional,captures=3&moves=c1")
    expect(page.get_by_text("A review needs the solved game")).to_be_visible()
    go(page, "/review?v=1&rules=traditional,captures=7&moves=c1")
    expect(page.get_by_text("so these rules have no review")).to_be_visible()
    building = api(page, "/tables?rules=traditional") | {"state": "building", "may_solve": True}
    page.route("**/api/v1/tables?*", lambda route: route.fulfill(json=building))
    page.goto(f"{server.url}/review?v=1&moves=c1")
    expect(page.locator(".tables-status progress")).to_be_visible()
    page.unroute("**/api/v1/tables?*")
    expect(page.get_by_role("slider")).to_be_attached()


@pytest.mark.parametrize(
    ("locale", "scheme", "width", "title"),
    [("fr", "light", 1280, "Leçons"), ("ne", "dark", 360, "पाठ")],
)
def test_pages_are_accessible_translated_and_fit(
    home_with_tables, visit, axe, two_mistakes, two_mover, locale, scheme, width, title
):
    size = {"width": width, "height": 740}
    page = visit("/lessons", locale=locale, color_scheme=scheme, viewport=size, has_touch=True)

    def check(ready):
        page.wait_for_selector(ready)
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    expect(page.locator("h1")).to_have_text(title)
    check(".lesson-card")
    page.tap('a.lesson-card[href$="/lessons/sheepfold"]')
    page.tap('.board[data-movable="true"] [data-point="d1"]')
    check(".afterwards")
    go(page, f"/puzzles/{two_mover.id}")
    page.tap(".toolbar button:nth-child(2)")
    check("a.badge")
    go(page, review_of(two_mistakes, "tigers") + "&ply=1")
    check(".line-group")
    go(page, "/openings")
    check(".opening")


def test_a_result_outlives_a_dropped_network(server, visit, click_move, two_mover):
    page = visit(f"/puzzles/{two_mover.id}")
    page.allowed_errors.append("ERR_FAILED")
    page.route("**/result?*", lambda route: route.abort())
    for move in two_mover.solution[::2]:
        click_move(page, str(move))
    expect(page.locator("#toasts")).to_contain_text("will be sent")
    page.unroute("**/result?*")
    page.reload()
    expect(page.get_by_text(re.compile(r"^1 of \d+ solved"))).to_be_visible()


def test_a_reload_is_no_success_and_the_missed_idea_is_one_tap_away(visit, click_move):
    puzzle = next(p for p in shipped_puzzles() if p.idea == "fork")
    page = visit(f"/puzzles/{puzzle.id}")
    press(page, "Hint")
    expect(page.locator(".rating")).to_contain_text("−")
    page.reload()
    for move in puzzle.solution[::2]:
        click_move(page, str(move))
    press(page, "Next puzzle")
    expect(page).not_to_have_url(re.compile(puzzle.id))
    expect(page.get_by_text(re.compile(r"^0 of \d+ solved"))).to_be_visible()
    page.get_by_role("link", name="Fork missed once").click()
    expect(page).to_have_url(re.compile(r"/puzzles/\w+\?motif=fork"))


def test_own_mistakes_leave_the_list(home_with_tables, visit, click_move, two_mistakes):
    page = visit(review_of(two_mistakes, "none"))
    press(page, "Keep the mistakes as puzzles")
    expect(page.locator(".goal")).to_contain_text("You played d1d2")
    press(page, "Skip")
    expect(page.locator(".goal")).to_contain_text("You played d1??.")
    click_move(page, "d4")
    press(page, "Next puzzle")
    expect(page.get_by_text("No mistake is due now. 2 come back later.")).to_be_visible()


def test_watching_the_solution_does_not_complete_a_lesson(visit, click_move):
    page = visit("/lessons/moves")
    press(page, "Solution")
    expect(button(page, "Now you")).to_be_focused()
    assert api(page, "/coach/lessons")[0]["done"] == 0
    press(page, "Now you")
    click_move(page, "c3")
    expect(page.get_by_role("link", name="Next position")).to_be_focused()
    assert api(page, "/coach/lessons")[0]["done"] == 1


def test_a_goat_lost_in_a_siege_has_a_note_a_graph_and_a_retry(home_with_tables, visit, click_move):
    page = visit("/review?v=1&moves=b1.a1c1&side=goats")
    expect(page.locator(".review-note")).to_contain_text("sure of 3 captures")
    expect(page.locator(".review-summary")).to_contain_text("costliest move was 1. b1")
    expect(page.locator(".graph-mark")).to_have_text(["?"])
    page.get_by_text("More detail").click()
    expect(page.locator(".graph-number")).to_have_text(["3", "4"])
    expect(button(page, "Retry the goats’ mistakes (1)")).to_be_visible()
    press(page, "Next mistake")
    expect(page.locator(".review-note h2")).to_have_text("1. Goats: b1 · Costs a goat")
    press(page, "Try again from here")
    click_move(page, "c1")
    expect(page.locator(".speech")).to_contain_text("Yes, that is better")


def test_a_link_keeps_its_names_and_result_and_adds_no_mistakes(home_with_tables, visit):
    about = "side=goats&game=theirs&goats=%3Cb%3EMaya&tigers=L%C3%A9o&result=tigers-resignation"
    page = visit(f"/review?v=1&moves=b1.a1c1&{about}")
    press(page, "Next mistake")
    page.reload()
    expect(page.locator("h1")).to_have_text("<b>Maya – Léo")
    expect(page.locator(".review-summary .badge")).to_contain_text("tigers win", ignore_case=True)
    assert api(page, "/coach/puzzles")["standing"]["mistakes"] == 0


def test_a_warning_without_tables_says_that_it_is_limited(server, visit, click_move):
    page = visit("/lessons")
    start_game(page)
    page.get_by_label("Warn me before a mistake").check()
    click_move(page, "c1")
    expect(page.locator(".coach-aid")).to_contain_text("a losing move may get no warning")
    expect(page.get_by_text("a losing move may get no warning")).to_be_visible()


def test_a_lost_siege_shows_the_room_and_how_it_ended(home_with_tables, visit):
    moves = "c5c4 c2c3 d5c5 b3b2 e1d1 b2b3 a2b2 d2c2 b2a2 c2d2 e2e1 b3b2 b4b3 b2b4 e1e2 d2c2 d1e1"
    moves += " c2d2 a2b2 d2c2 e3d2 c3e3"
    line = {"start": "GGGGG/GG1GG/GT1GG/G1TTG/TGG1G g 0 3", "moves": moves.split()}
    page = visit(review_of(line, "goats") + "&ply=2")
    review = api(page, "/coach/review", line)["review"]
    expect(page.locator(".review-summary")).to_contain_text(review["verdict"])
    expect(page.locator(".review-note")).to_contain_text(f"have {review['moves'][1]['room']} safe")
    page.get_by_text("More detail").click()
    expect(page.locator(".graph-plot [data-band=room] .steps-line")).to_be_visible()
    for move in (move for move in review["moves"][2:] if move["note"]):
        page.locator(".review-walk .primary").click()
        expect(page.locator(".sentence")).to_have_text(move["note"]["sentence"])


def test_every_opening_line_can_be_stepped_through_and_played_on(visit):
    page = visit("/openings")
    openings = api(page, "/coach/openings")
    assert len(openings["first_moves"]) == 5
    for first in openings["first_moves"]:
        page.get_by_role("radio", name=first["move"]).check()
        for at, line in enumerate([*first["plans"], *first["traps"], openings["two_captures"]]):
            page.locator(".opening-line").nth(at).click()
            expect_board(page, line["positions"][line["key_ply"]])
    press(page, "Start of the game")
    page.keyboard.press("ArrowRight")
    page.reload()
    expect_board(page, line["positions"][1])
    press(page, "Play from here")
    page.get_by_label("Two players").check()
    press(page, "Play")
    expect(page).to_have_url(re.compile("/play/"))
    expect_board(page, line["positions"][1])


@on_phones
def test_on_a_phone_each_answer_and_its_button_are_in_view(
    home_with_tables, visit, click_move, two_mover, wrong_move, two_mistakes, phone
):
    page = visit(f"/puzzles/{two_mover.id}", **phone)
    in_view(page, ".goal", button(page, "Hint"))
    press(page, "Hint")
    in_view(page, ".said", button(page, "Hint"))
    click_move(page, wrong_move)
    in_view(page, ".said.bad", button(page, "Hint"))
    for move in two_mover.solution[::2]:
        click_move(page, str(move))
    in_view(page, ".said.good", button(page, "Next puzzle"))

    go(page, review_of(two_mistakes, "goats"))
    in_view(page, ".review-summary", button(page, "Next mistake"))
    for _ in range(2):
        press(page, "Next mistake")
        in_view(page, ".review-note h2", ".sentence", button(page, "Next mistake"))
    press(page, "Try again from here")
    in_view(page, ".retry")
    click_move(page, "d4")
    in_view(page, ".said", button(page, "Back to the review"))

    go(page, "/openings")
    page.locator(".opening-line").last.click()
    in_view(page, ".opening [role=status]", button(page, "Next move"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_texts_of_the_lessons_fit_the_smallest_phone(visit, click_move, language):
    steps = [(lesson, at, step) for lesson in lessons() for at, step in enumerate(lesson.steps, 1)]
    page = visit("/lessons", locale=language, **PHONES[-1])
    for part in ("task", "done"):
        lesson, at, step = max(
            steps, key=lambda s: len(say(language, "lessons", f"{s[2].id}.{part}"))
        )
        go(page, f"/lessons/{lesson.id}?step={at}")
        page.wait_for_selector(MY_TURN)
        in_view(page, ".task")
        for move in step.exercise.line[::2]:
            click_move(page, str(move))
        in_view(page, ".afterwards", ".coach-controls .primary")
