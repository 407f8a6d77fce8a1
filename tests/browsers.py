"""Helpers for tests of the pages. They work whether a server or the static site answers."""

import pytest
from playwright.sync_api import Error, expect

MY_TURN = '.board[data-movable="true"]'
PHONES = [
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in ((360, 640), (375, 553))
]
on_phones = pytest.mark.parametrize("phone", PHONES, ids=["360x640", "375x553"])

_MODULE = """(name) => import(new URL(name, document.querySelector('script[type="module"]').src))"""
#: What keeps an element from being wholly seen; empty if nothing does.
_HIDDEN_BY = """(element) => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    if (top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1)
        return `it spans ${left},${top} to ${right},${bottom} in ${innerWidth}x${innerHeight}`;
    const over = [top + 3, (top + bottom) / 2, bottom - 3]
        .map((y) => document.elementFromPoint((left + right) / 2, y))
        .find((hit) => !element.contains(hit) && !hit?.contains(element));
    return over === undefined ? "" : `it is under ${over?.outerHTML.slice(0, 100)}`;
}"""


def api(page, path, body=None):
    """Call the API as the page does: a GET, or a POST if there is a body."""
    script = f"""async ([path, body]) => {{
        const {{get, post}} = await ({_MODULE})("core/api.js");
        return body ? post(path, body) : get(path);
    }}"""
    return page.evaluate(script, [path, body])


def go(page, path):
    """Go to one of the app's pages, as a link does, and wait until it is drawn."""
    page.evaluate(f"async (path) => (await ({_MODULE})('core/router.js')).navigate(path)", path)


def start_game(page, **game):
    """Make a saved game and open its page."""
    go(page, f"/play/{api(page, '/games', game)['id']}")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_view(page, *parts, board=True):
    """Assert that the board and each locator or selector are wholly on the screen, uncovered."""
    locators = [page.locator(part) if isinstance(part, str) else part for part in parts]
    locators += [page.locator(".board").last] * board
    for locator in locators:
        expect(locator).to_be_visible()
    for locator in locators:
        element = locator.element_handle()
        try:
            page.wait_for_function(f"(e) => !({_HIDDEN_BY})(e)", arg=element, timeout=5000)
        except Error:
            why = locator.evaluate(_HIDDEN_BY)
            assert not why, f"{locator} is out of view: {why}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
