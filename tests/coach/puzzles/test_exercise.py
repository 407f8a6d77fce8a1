"""The judge of a learner's moves."""

import pytest

from bagh import TRADITIONAL, IllegalMoveError, InputError, Move, Position
from bagh.coach.puzzles import shipped_puzzles
from bagh.coach.puzzles.exercise import Exercise


def moves(text):
    return tuple(map(Move.parse, text.split()))


OPENING = Exercise(
    TRADITIONAL,
    Position(),
    moves("c1 a1b1 d1"),
    finishes=frozenset(moves("a1")),
    sound=(frozenset(moves("c1 b1")), frozenset(moves("d1 a1 a2"))),
)


@pytest.mark.parametrize(
    ("tried", "result", "played"),
    [
        ("", "open", ""),
        ("c1", "open", "c1 a1b1"),
        ("c1 d1", "solved", "c1 a1b1 d1"),
        ("c1 a1", "solved", "c1 a1b1 a1"),
        ("c1 a2", "aside", "c1 a1b1 a2"),
        ("c1 c3", "wrong", "c1 a1b1 c3"),
        ("b1", "aside", "b1"),
        ("a1b2", None, ""),
        ("c5 d5", "solved", "c5 a5b5 d5"),
        ("a3 a4", "solved", "a3 a1a2 a4"),
        ("a3 a1", "solved", "a3 a1a2 a1"),
        ("a3 b1", "aside", "a3 a1a2 b1"),
    ],
)
def test_moves_are_judged_up_to_symmetry(tried, result, played):
    if result is None:
        with pytest.raises(IllegalMoveError):
            OPENING.attempt(tried.split())
        return
    attempt = OPENING.attempt(tried.split())
    assert (attempt.result, attempt.game.moves) == (result, moves(played))


def test_the_move_to_find_follows_the_mirror():
    assert OPENING.attempt(["c5"]).expected == Move.parse("d5")


@pytest.mark.parametrize("tried", ["c3 d1", "c1 d1 a3"])
def test_no_move_follows_the_end(tried):
    with pytest.raises(InputError, match="exercise is over"):
        OPENING.attempt(tried.split())


def test_a_puzzle_accepts_exactly_the_moves_that_keep_the_value(traditional_tables):
    for puzzle in shipped_puzzles()[::5]:
        exercise = Exercise(puzzle.rules, puzzle.position, puzzle.solution)
        accepted = {m for m in puzzle.position.moves() if exercise.attempt([m]).result != "wrong"}
        probe = traditional_tables.probe(puzzle.position)
        right = set(probe.safe_moves)
        if puzzle.goal in ("win-goat", "save-goat"):  # These are about the count too.
            right &= {m.move for m in probe.moves if m.forced_captures == probe.forced_captures}
        assert accepted == right
        assert exercise.attempt(puzzle.solution[::2]).result == "solved"
