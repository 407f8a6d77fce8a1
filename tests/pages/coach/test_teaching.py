"""A teacher's and a pupil's pages, in a real browser."""

import io
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from bagh.coach.puzzles import shipped_puzzles
from bagh.locales import LANGUAGES
from tests.browsers import MY_TURN, api, button, go, in_view, on_phones

MANUAL = Path(__file__).parents[3] / "docs" / "teaching.md"
PUZZLES = {puzzle.id: puzzle for puzzle in shipped_puzzles()}
ONE_MOVERS = [puzzle for puzzle in PUZZLES.values() if puzzle.length == 1]


def query(puzzles, title="Class 5"):
    return f"v=1&n={len(puzzles)}&title={title}&p={'.'.join(puzzle.id for puzzle in puzzles)}"


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_the_manuals_lesson_from_start_to_end(
    home_with_tables, visit, click_move, axe, run_bagh, tmp_path, monkeypatch
):
    steps = MANUAL.read_text("utf-8").split("## ")[1]
    labels = re.findall(r"\*\*(.+?)\*\*", steps)
    cards, idea, how_many, add, analyse, add_own, title, link, onward, finish, *paper = labels
    teacher = visit("/learn")
    teacher.get_by_role("link", name=cards).click()
    teacher.get_by_role("combobox", name=idea, exact=True).select_option("fork")
    teacher.get_by_label(how_many).fill("2")
    button(teacher, add).click()
    expect(teacher.locator(".set-list li")).to_have_count(2)
    teacher.get_by_role("link", name=analyse, exact=True).click()
    teacher.get_by_text(add_own).click()
    expect(teacher.locator(".set-list li")).to_have_count(3)
    name = "<b>Forks</b> & बाघ #5"
    teacher.get_by_label(title).fill(name)
    axe(teacher)

    address = teacher.get_by_label(link).input_value()
    pupil = visit("/")
    pupil.goto(address)
    for puzzle in map(PUZZLES.get, address.split("&p=")[1].split(".")[:2]):
        expect(pupil.locator(".board")).to_have_attribute("data-fen", puzzle.position.fen())
        for move in puzzle.solution[::2]:
            click_move(pupil, str(move))
        button(pupil, onward).click()
    expect(pupil.locator(".goal")).to_have_text("Find a best move.")
    click_move(pupil, "b1")
    click_move(pupil, "c1")
    button(pupil, finish).click()
    expect(pupil.locator(".set-score")).to_have_text("2 of 3 solved at the first try")
    expect(pupil.locator("h1")).to_have_text(name)
    axe(pupil)

    worksheet, language, print_it = paper
    teacher.get_by_role("link", name=worksheet).click()
    expect(button(teacher, print_it)).to_be_visible()
    teacher.get_by_role("group", name=language).get_by_label("Français").click()
    expect(teacher.locator(".sheet").last).to_contain_text(f"Réponses : {name}")
    axe(teacher)
    assert printed_pages(teacher, "A4") == 2

    monkeypatch.chdir(tmp_path)
    _, *arguments = shlex.split(steps.split("```")[1])
    Path(arguments[1]).write_text("1. c1 a1b2 2. c5 0-1")
    assert run_bagh(*arguments).returncode == 0
    with Image.open(arguments[2]) as picture:
        assert picture.is_animated


@on_phones
def test_a_pupils_marks_survive_reloads(visit, click_move, phone):
    puzzles = ONE_MOVERS[:4]
    page = visit(f"/set?{query(puzzles)}", **phone)
    in_view(page, ".goal", button(page, "Hint"))
    button(page, "Hint").tap()
    in_view(page, ".said", button(page, "Hint"))
    page.reload()
    click_move(page, str(puzzles[0].solution[0]))
    in_view(page, ".said", button(page, "Next puzzle"))
    page.reload()
    button(page, "Solution").tap()
    button(page, "Next puzzle").tap()
    expect(page.locator(".set-place")).to_contain_text("3 of 4")
    button(page, "Skip").tap()
    expect(page.locator(".set-place")).to_contain_text("4 of 4")
    click_move(page, str(puzzles[3].solution[0]))
    button(page, "See my summary").tap()
    page.get_by_label("Name").fill("A pupil")
    page.reload()
    marks = ["After a hint or a wrong move", "Solution shown", "Skipped", "First try"]
    expect(page.locator(".set-summary strong")).to_have_text(marks)
    expect(page.get_by_label("Name")).to_have_value("A pupil")
    button(page, "Start again").tap()
    button(page, "OK").tap()
    page.wait_for_selector(MY_TURN)
    expect(page.locator(".set-place")).to_contain_text("1 of 4")


def test_a_damaged_or_newer_link_is_refused(visit):
    page, whole = visit("/"), query(ONE_MOVERS[:3])
    page.allowed_errors.append("422")
    for cut in (3, 15, 14 * 3 + 3):
        go(page, f"/set?{whole[:-cut]}")
        expect(page.locator("main")).to_contain_text("cut short or altered")
    go(page, f"/set?{whole.replace('v=1', 'v=2')}")
    expect(page.locator("main")).to_contain_text("newer")


def test_a_set_is_edited_and_kept(visit):
    first, second, third = ONE_MOVERS[:3]
    page = visit(f"/teach?{query([first, second, third])}")
    button(page, "Move puzzle 3 earlier").click()
    button(page, "Remove puzzle 1").click()
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Class 5")
    assert page.get_by_label("Link for your").input_value().endswith(f"p={third.id}.{second.id}")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sheet_is_one_page_of_a4_or_letter(visit, language):
    wordiest = [puzzle for puzzle in PUZZLES.values() if puzzle.goal == "hold"][:7]
    page = visit(f"/worksheet?{query(wordiest, 'A long title ' * 6)}", locale=language)
    expect(page.locator(".question")).to_have_count(7)
    pieces = page.locator(".question").first.locator("[data-side=goats]")
    expect(pieces).to_have_count(wordiest[0].position.goats.bit_count())
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [3, 3]
    go(page, "/print-board?repetition=ban-both")
    assert [printed_pages(page, paper) for paper in ("A4", "Letter")] == [2, 2]


def test_a_game_is_exported_as_an_animation(visit):
    page = visit("/analysis?moves=b1.a1c1.c3")
    button(page, "Export").click()
    button(page, "Animated GIF").click()
    dialog = page.get_by_role("dialog", name="Animated GIF")
    expect(dialog.get_by_role("img", name="Animated GIF")).to_have_js_property("naturalWidth", 480)
    with page.expect_download() as download:
        button(dialog, "Download").click()
    assert Image.open(io.BytesIO(download.value.path().read_bytes())).n_frames > 6


def test_two_tabs_build_one_set(visit):
    first = visit("/teach")
    second = first.context.new_page()
    second.goto(first.url)
    for tab, total in ((second, 6), (first, 12)):
        button(tab, "Add puzzles").click()
        for each in (first, second):
            expect(each.locator(".set-list li")).to_have_count(total)
    button(second, "Remove puzzle 1").click()
    expect(first.locator(".set-list li")).to_have_count(11)


def test_the_pupils_link_leads_where_others_reach_the_server(page):
    page.goto("/teach")
    about = api(page, "/app") | {"public_url": "https://club.example"}
    page.route("**/api/v1/app", lambda route: route.fulfill(json=about))
    page.reload()
    button(page, "Add puzzles").click()
    link = page.get_by_label("Link for your pupils")
    expect(link).to_have_value(re.compile(r"^https://club\.example/set\?"))
    expect(page.get_by_text("works only on this computer")).to_have_count(0)
