"""What the tests of the coach's routes and pages share."""

import pytest

from bagh.coach.puzzles import shipped_puzzles

# The pauses that let a person look at a move would only slow the tests.
HURRY = """
const wait = setTimeout;
window.setTimeout = (done, time, ...rest) =>
  wait(done, [900, 1800].includes(time) ? 30 : time, ...rest);
"""


@pytest.fixture
def visit(app_url, new_page):
    def open_page(path, **options):
        page = new_page(**options)
        page.add_init_script(HURRY)
        page.goto(app_url + path)
        page.wait_for_selector("main > div:not([aria-busy])")
        return page

    return open_page


@pytest.fixture
def two_mistakes():
    """The tigers miss e4d4, their only move that holds. Then the goats miss d4, which wins."""
    return {"start": "TGGGG/G1G1T/G3G/GT2G/GGGTG t 6 0", "moves": ["d1d2", "d1", "e4d4", "e4"]}


@pytest.fixture
def two_mover():
    """A shipped puzzle in which the tigers make two moves."""
    return next(p for p in shipped_puzzles() if p.length == 2 and p.side == "tigers")


@pytest.fixture
def wrong_move(two_mover):
    """A first move that does not solve it."""
    right = two_mover.position.after(two_mover.solution[0]).canonical()
    moves = two_mover.position.moves()
    return next(str(move) for move in moves if two_mover.position.after(move).canonical() != right)
