import hashlib
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from bagh import truth
from bagh.envs import action_of
from bagh.players import Player

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"
#: A released suite never changes.
DIGESTS = {"traditional": "b9472bbae7c12c62", "standard": "abdeefae622044cd"}


@pytest.mark.parametrize("rules", DIGESTS)
def test_the_suite_is_fixed_balanced_and_true(rules, request):
    tables, questions = request.getfixturevalue(f"{rules}_tables"), truth.suite(rules)
    fens = "".join(question.position.fen() for question in questions)
    assert hashlib.sha256(fens.encode()).hexdigest()[:16] == DIGESTS[rules]
    assert len({question.position.canonical() for question in questions}) == 1600
    for part in (questions[:8], questions):
        kinds = Counter((q.position.turn, q.position.in_hand > 0, q.value) for q in part)
        assert list(kinds.values()) == [len(part) // 8] * 8
    for question in questions:
        probe = tables.probe(question.position)
        assert (question.value, question.safe_moves) == (probe.value, probe.safe_moves)
        assert len(probe.safe_moves) < len(probe.moves)


@pytest.mark.parametrize("rules", DIGESTS)
def test_the_shipped_grades_are_those_of_our_levels(rules):
    references = truth.reference_grades(rules, limit=16)
    for level in range(1, 8):
        players = (Player(level, seed) for seed in range(1, 17))
        found = truth.grade(lambda game, p=players: next(p).choose(game).move, rules, limit=16)
        assert found == references[f"level {level}"], "run scripts/make_suite.py levels"
    assert truth.reference_grades(rules)["level 8"].total.share == 1


def test_random_play_scores_its_expectation():
    rng = random.Random(1)
    found = truth.grade(lambda game: rng.choice(game.legal_moves)).total
    assert found.share == pytest.approx(truth.reference_grades()["random"].total.share, abs=0.035)
    assert found.low < found.share < found.high < found.low + 0.05


def test_a_grade_tells_sides_and_phases_apart():
    safe = {question.position: question.safe_moves[0] for question in truth.suite()}

    def agent(game):
        if game.turn == "goats":
            return (action_of if game.position.in_hand else str)(safe[game.position])
        if game.position.in_hand:
            return safe[game.position]
        return [None, "zz", "c3", -1, 217, 0.5][game.position.key % 6]

    found = truth.grade(agent)
    shares = {part: share.share for part, share in found.parts.items()}
    assert (shares["goats"], shares["tigers"], shares["sliding"]) == (1, 0.5, 0.5)
    assert (shares["tigers placement"], shares["tigers sliding"]) == (1, 0)
    assert (found.total.share, found.illegal, len(found.missed)) == (0.75, 400, 400)


def test_the_command_grades_a_function_with_no_tables(run_bagh, tmp_path):
    file = tmp_path / "my agent.py"
    file.write_text("def choose(game):\n    print('hm')\n    return game.legal_moves[-1]\n")
    report = json.loads(run_bagh("grade", f"{file}:choose", "--json").stdout)
    assert report["grade"] == truth.grade(lambda game: game.legal_moves[-1]).as_dict()
    assert list(report["references"]) == ["random", *(f"level {n}" for n in range(1, 9))]
    report = json.loads(run_bagh("grade", "2", "--limit", 80, "--json").stdout)
    assert report["grade"] == report["references"]["level 2"]


def test_the_command_explains_what_is_wrong(run_bagh, tmp_path):
    file = tmp_path / "agent.py"
    file.write_text("def choose(game):\n    return 1 / 0\n")
    for arguments, status, message in (
        (("absent.py:choose",), 2, "there is no file absent.py"),
        ((f"{file}:pick",), 2, "no attribute 'pick'"),
        ((file,), 2, "name the function"),
        (("1", "--suite", 2), 2, "no suite 2"),
        (("1", "--rules", "standard,captures=3"), 2, "traditional and standard"),
    ):
        done = run_bagh("grade", *arguments)
        assert (done.returncode, done.stdout) == (status, "")
        assert message in done.stderr
        assert "Traceback" not in done.stderr


UNRULY = """
import os, sys, time
from concurrent.futures import ThreadPoolExecutor
from bagh import truth

FAULTS = [
    lambda: time.sleep(600),
    sys.exit,
    lambda: os._exit(3),
    lambda: ThreadPoolExecutor().submit(time.sleep, 600).result(),
    lambda: os.write(1, b"move c3\\n{"),
    lambda: sys.stdin.read(),
    lambda: 1 / 0,
    lambda: ThreadPoolExecutor().submit(time.sleep, 600),
]

def choose(game):
    number = [question.position for question in truth.suite()].index(game.position)
    FAULTS[number]()
    return truth.suite()[number].safe_moves[0]

def leaves(game):
    sys.exit()
"""


def test_whatever_an_agent_does_it_only_misses_that_position(run_bagh, tmp_path):
    (tmp_path / "unruly.py").write_text(UNRULY)
    agent = f"{tmp_path / 'unruly.py'}:choose"
    done = run_bagh("grade", agent, "--limit", 8, "--timeout", 2, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["grade"]["total"]["share"]) == (0, 3 / 8)
    assert [failure["cause"].partition(" (")[0] for failure in report["failures"]] == [
        "gave no move in 2 s",
        "raised SystemExit:",
        "exited with status 3, and gave no move",
        "gave no move in 2 s",
        "raised ZeroDivisionError: division by zero",
    ]


def test_an_agent_that_always_fails_is_not_asked_to_the_end(run_bagh, tmp_path):
    (tmp_path / "unruly.py").write_text(UNRULY)
    done = run_bagh("grade", f"{tmp_path / 'unruly.py'}:leaves")
    assert done.returncode == 1
    assert "Missed 10 because it raised SystemExit" in done.stdout
    assert "the last 1,590 positions were not asked" in done.stderr


def test_the_example_learns_and_plots(tmp_path, run_bagh, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, EXAMPLE, "--steps", "600", "--grades", "2"], check=True)
    assert (tmp_path / "grade.png").read_bytes().startswith(b"\x89PNG")
    done = run_bagh("grade", f"{EXAMPLE}:choose", "--rules", "standard", "--json")
    report = json.loads(done.stdout)
    assert report["grade"]["total"]["low"] > report["references"]["random"]["total"]["share"]
