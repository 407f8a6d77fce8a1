import json
import re
import sys

import psutil
import pytest

from bagh.records import read_file

pytestmark = pytest.mark.slow


def match(run_bagh, *arguments):
    done = run_bagh("match", *arguments, "--seed", 1, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


@pytest.mark.parametrize(
    ("fault", "reason", "note"),
    [
        ("crash", "forfeit", "exited with status 3"),
        ("illegal", "forfeit", "played 'a1a5'"),
        ("nonsense", "forfeit", "is not a move"),
        ("empty", "forfeit", "is not a move"),
        ("babble", "time", "gave no bestmove"),
    ],
)
def test_a_faulty_engine_loses_and_the_match_goes_on(run_bagh, mock, tmp_path, fault, reason, note):
    file = tmp_path / "games.pgn"
    limit = ("--movetime", 1, "--margin", 200) if fault == "babble" else ("--depth", 1)
    report, errors = match(run_bagh, mock(fault), "random", "--games", 2, "--records", file, *limit)
    assert [game["result"] for game in report["games"]] == ["0-1", "1-0"]
    assert all(game["reason"] == reason and note in game["note"] for game in report["games"])
    assert [record.outcome.reason for record in read_file(file)] == [reason] * 2
    assert "\x1b" not in errors


def test_a_hung_engine_is_killed_with_its_children(run_bagh, mock):
    report, errors = match(run_bagh, "random", mock("hang"), "--games", 1, "--clock", "1.5")
    assert report["games"][0]["reason"] == "time"
    assert report["total"]["wins"] == 1
    for pid in map(int, re.findall(r"child (\d+)", errors)):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_engines_get_the_rules_and_running_clocks(run_bagh, mock):
    arguments = ("--rules", "standard", "--clock", "600+100", "--games", 2)
    report, errors = match(run_bagh, mock("none log"), mock("none"), *arguments)
    assert not any(game["note"] for game in report["games"])
    first, second = re.findall(r"go p1time (\d+) p2time (\d+) p1inc 100000 p2inc 100000", errors)[
        :2
    ]
    assert first == ("600000", "600000")
    assert all(600_000 < int(clock) <= 700_000 for clock in second)


def test_our_engine_plays_the_same_through_the_protocol(run_bagh):
    ours = f'ugi:"{sys.executable}" -m bagh ugi'
    arguments = ("random", "--games", 2, "--depth", 2, "--rules", "standard,captures=3")
    outside, _ = match(run_bagh, ours, *arguments, "--first-option", "level=2")
    inside, _ = match(run_bagh, "2", *arguments)
    assert [g["moves"] for g in outside["games"]] == [g["moves"] for g in inside["games"]]


def test_an_engine_that_cannot_play_is_refused_before_the_match(run_bagh, mock, tmp_path):
    for arguments, message in (
        ((f"ugi:'{tmp_path / 'absent'}'",), "cannot be started"),
        (("ugi:",), "needs a command"),
        ((mock("mute"), "--timeout", 1), "gave no ugiok"),
        ((mock("none"), "--second-option", "Hash=1"), "no option 'hash'; it has Rules"),
    ):
        done = run_bagh("match", "random", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert message in done.stderr


def test_grade_takes_an_engine(run_bagh, mock, tmp_path):
    (tmp_path / "first.py").write_text("def choose(game): return game.legal_moves[0]")
    engine, function = (
        json.loads(run_bagh("grade", agent, "--limit", 40, "--json").stdout)["grade"]
        for agent in (mock("none"), f"{tmp_path / 'first.py'}:choose")
    )
    assert engine == function
    crashing = run_bagh("grade", mock("crash"))
    assert crashing.returncode == 1
    assert "failed 10 times in a row" in crashing.stderr
