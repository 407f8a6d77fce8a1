"""On small phones, each action's answer and the next button are in view with the board."""

import pytest
from playwright.sync_api import expect

from tests.browsers import MY_TURN, PHONES, api, button, go, in_view, on_phones, start_game


def tap_move(page, move):
    for point in dict.fromkeys((move[:2], move[-2:])):
        page.tap(f'{MY_TURN} [data-point="{point}"]')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@on_phones
@pytest.mark.parametrize("locale", ["en", "fr"])
def test_a_game(home_with_tables, open_app, siege, phone, locale):
    page = open_app(locale=locale, **phone)
    in_view(page, ".button.go")
    tap_move(page, "c1")
    page.wait_for_selector('.move[data-ply="2"]', state="attached")
    tools = page.locator(".turn + .toolbar .button")
    in_view(page, ".turn", *tools.all())
    for step in "123":
        tools.first.tap()
        expect(page.locator(".said strong")).to_contain_text(step)
        in_view(page, ".said", tools.first)
    tools.last.tap()
    in_view(page, "dialog", board=False)
    page.tap("dialog .primary")
    in_view(page, ".gist")

    start_game(page, side="tigers", **siege)
    in_view(page, ".settled")
    page.tap(".settled .primary")
    in_view(page, ".turn", tools.first)

    start_game(page, side="tigers", start="G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4")
    page.locator(".stepper").scroll_into_view_if_needed()
    tap_move(page, "c1a1")
    in_view(page, ".gist")
    page.tap(".ending > .button")
    page.wait_for_selector(f"dialog {MY_TURN}")
    in_view(page, "dialog .notice", "dialog .pairs")


@on_phones
def test_analysing_and_editing(home_with_tables, open_app, phone):
    page = open_app("/analysis", **phone)
    best = button(page, "Best move")
    in_view(page, ".worth h2", ".facts", best)
    page.locator(".chip").last.tap()
    expect(page.locator(".facts")).to_contain_text("4 goats")
    in_view(page, ".worth h2", ".facts", best)
    button(page, "Export").tap()
    button(page, "Copy link").tap()
    in_view(page, page.get_by_text("Copied."), board=False)

    go(page, "/editor")
    in_view(page, button(page, "Analyse"))
    page.get_by_label("Repetition").evaluate("(field) => field.closest('details').scrollIntoView()")
    page.get_by_role("button", name="a1, tiger").tap()
    in_view(page, page.get_by_text("A position has 4 tigers"), button(page, "Analyse"))


@on_phones
def test_a_lost_server_shows_with_the_board(open_app, server, phone):
    page = start_game(open_app(**phone), side="both")
    page.allowed_errors += ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]
    button(page, "Export").scroll_into_view_if_needed()
    server.stop()
    tap_move(page, "c1")
    in_view(page, page.get_by_text("Waiting for the server"))


def test_a_toast_takes_the_taps_on_it(open_app):
    page = start_game(open_app(**PHONES[1]), side="both", moves=["c1", "a1b2"])
    page.set_viewport_size({"width": 375, "height": 450})
    page.evaluate("document.querySelector('.turn + .toolbar').scrollIntoView(false)")
    place = middle(button(page, "Take back"))
    page.evaluate("addEventListener('click', (e) => (window.tapped = e.target.className), true)")
    tap_move(page, "c1")
    expect(page.locator(".toast")).to_contain_text("occupied")
    page.touchscreen.tap(*place)
    assert page.evaluate("tapped") == "toast"
    expect(page.locator(".toast")).to_have_count(0)
    assert api(page, "/games")["games"][0]["moves"] == ["c1", "a1b2"]


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
def test_a_double_click_presses_one_button(open_app, touch):
    page = start_game(open_app(**PHONES[0]), side="both", moves=["c1", "a1b2"])
    x, y = middle(button(page, "Offer draw"))
    if touch:
        # The browser takes each touch's time from here, so a slow machine changes nothing.
        screen = page.context.new_cdp_session(page)
        now = page.evaluate("Date.now()") / 1000
        for n, fingers in enumerate([[{"x": x, "y": y}], []] * 2):
            kind = "touchStart" if fingers else "touchEnd"
            event = {"type": kind, "touchPoints": fingers, "timestamp": now + n * 0.05}
            screen.send("Input.dispatchTouchEvent", event)
    else:
        page.mouse.dblclick(x, y)
    api(page, "/games")  # By its answer, a second press would have had its effect.
    expect(page.get_by_role("dialog", name="The goats offer a draw")).to_be_visible()
    button(page, "Accept").press("Enter")
    expect(page.locator(".ending")).to_contain_text("Both sides agreed")


def test_a_control_that_comes_late_under_the_finger_is_covered_for_a_moment(open_app, server):
    page = open_app("/rules", **PHONES[0])
    page.evaluate("""() => {
        const control = document.createElement("button");
        control.textContent = "Download";
        window.pressed = [];
        control.onclick = () => pressed.push(control.textContent);
        document.querySelector("main").prepend(control);
    }""")
    for _ in range(2):
        button(page, "Download").tap()
    place = middle(button(page, "Download"))
    # The moment is an animation, which is held here so that a slow machine changes nothing.
    page.evaluate("""async () => {
        document.querySelector("main > button").textContent = "Remove it";
        await null;
        document.querySelector(".tap-shield").getAnimations()[0].pause();
    }""")
    page.touchscreen.tap(*place)
    page.evaluate("document.querySelector('.tap-shield').getAnimations()[0].play()")
    button(page, "Remove it").tap()
    assert page.evaluate("pressed") == ["Download", "Download", "Remove it"]


def test_the_focus_stays_where_its_control_was(open_app):
    page = open_app("/analysis?moves=c1")
    button(page, "Delete from this move").click()
    page.keyboard.press("Tab")
    expect(page.locator(".side-panel :focus")).to_have_count(1)
    page.get_by_label("Show the signs on the board").focus()
    page.get_by_label("Show the signs on the board").evaluate("(box) => box.parentElement.remove()")
    expect(page.locator(".side-panel > .row:focus")).to_have_count(1)
