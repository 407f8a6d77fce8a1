"""What the coach does on a phone: with no NumPy or Numba, and with no tables in reach."""

import subprocess
import sys

PLAIN = "import sys; sys.modules['numpy'] = sys.modules['numba'] = None\n"


def run(script):
    done = subprocess.run([sys.executable, "-c", PLAIN + script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_lessons_puzzles_and_openings_need_no_tables():
    run("""
from bagh import Game, coach
from bagh.coach.lessons import lessons
from bagh.coach.openings import openings
from bagh.coach.puzzles.exercise import Exercise
exercises = [Exercise(p.rules, p.position, p.solution) for p in coach.shipped_puzzles()[::10]]
for exercise in exercises + [step.exercise for lesson in lessons() for step in lesson.steps]:
    game, first = exercise.game(), exercise.line[0]
    assert exercise.attempt(exercise.line[::2]).result == "solved"
    assert coach.hint(game, move=first).move is first
    coach.warning(game, game.legal_moves[0], True)
assert coach.warning(Game(), "b1", True).motif == "capture"
assert not coach.hint(Game(), True, seconds=0.05).exact
assert len(openings(lang="ne")["first_moves"]) == 5
""")


def test_reviews_hints_and_retries_need_no_compiled_code(home_with_tables):
    run("""
from bagh import Game, coach
game = Game()
assert coach.hint(game).exact
assert coach.judge_retry(game, "b1", "c1").right
for move in "b1 a1c1 b2 c1a3 c3 a3b3 d4 b3d3".split():
    game.play(move)
assert coach.review(game).mistakes
assert coach.hint(Game(start="GGGGG/GTGGG/GTGGG/GGGGG/G1T1T g 0 1")).exact
""")
