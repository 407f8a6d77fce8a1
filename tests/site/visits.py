"""What the site's tests share: some lines, and steps in Chromium."""

import threading

from playwright.sync_api import expect

from tests.browsers import api, button

SIEGE = {"start": "GGT1G/GGGTG/GG1GG/GGGGG/TGGTG t 0 1"}
OPENINGS = [{"moves": ["c3", move, "c1", "a5a4"]} for move in ("a1b2", "a1a2", "e1d1", "e5d4")]
PAGES = [
    *("/learn", "/rules", "/lessons", "/lessons/moves", "/puzzles", "/puzzles/daily", "/openings"),
    *("/games", "/progress", "/friend", "/m", "/analysis", "/editor", "/review?moves=c3.a1b2"),
    *("/teach", "/print-board"),
]
READY = "Ready to play offline."
API = """await import(new URL("core/api.js", document.querySelector("[type=module]").src))"""


def hold_python(host):
    """Python's memory does not come until the event that this returns is set."""
    release = threading.Event()

    def alter(path, data):
        if path.startswith("python/memory"):
            release.wait(120)
        return data

    host.alter = alter
    return release


def expect_offline_status(page, words=READY):
    button(page, "Settings").click()
    expect(page.locator(".site-offline")).to_contain_text(words)
    page.keyboard.press("Escape")


def source(page, line):
    return api(page, "/analysis", line)["source"]


def refusal(page, path, body):
    script = f"async ([path, body]) => ({API}).post(path, body).then(() => null, (e) => e.code)"
    return page.evaluate(script, [path, body])


def upload(page, path, data):
    script = f"async ([path, data]) => ({API}).post(path, new Blob([new Uint8Array(data)]))"
    return page.evaluate(script, [path, list(data)])


def place_a_goat(page):
    page.locator('.board[data-movable="true"] button[aria-label*="empty"]').last.click()


def moves_shown(page):
    return page.locator(".move-list [data-ply]")
