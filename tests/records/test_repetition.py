"""Games that repeat a position where their rules forbid it."""

import pickle

import pytest

from bagh.records import read, repetition, scan, write

HEAD = '[Goats "Maya"]\n[FEN "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT t 0 2"]\n'
LOOP = "a5b5 c2c3 {out} b5a5 c3c2 "


def only(text, **options):
    (item,) = scan(text, **options)
    return item


def test_a_banned_step_is_offered_under_other_rules_or_up_to_that_move():
    error = only(f"{HEAD}{LOOP}\na5b5 1-0")
    assert (error.code, error.line, error.number) == ("repeats-start", 3, 3)
    found = repetition(pickle.loads(pickle.dumps(error)))
    assert (found.number, str(found.move), found.without_loops) == (3, "c3c2", None)
    assert found.before == only(f"{HEAD}a5b5 c2c3 {{out}} b5a5")
    assert found.allowed == only(f"{HEAD}{LOOP} a5b5 1-0", rules="standard,reprieve=on")


def test_a_tigers_repetition_needs_only_the_usual_ban():
    start = "T1GGT/GGGGG/GG1GG/GGGGG/TG1GT g 0 2"
    error = only(f"{start}\nc2c3 a5b5 c3c2 b5a5", rules="traditional,repetition=ban-both")
    assert str(repetition(error).allowed.rules) == "traditional"


@pytest.mark.parametrize("rules", ["traditional", "standard"])
@pytest.mark.parametrize("loops", [2.5, 6])
def test_no_rules_allow_play_past_a_third_occurrence(rules, loops):
    moves = LOOP * int(loops) + "a5b5" * (loops == 2.5)
    found = repetition(only(f"{HEAD}{moves} 0-1", rules=rules))
    assert (found.allowed, found.without_loops.outcome.result) == (None, "0-1")
    assert found.without_loops.game().ply == 4 + (loops == 2.5)
    for record in (found.before, found.without_loops):
        assert list(read(write(record))) == [record]


@pytest.mark.parametrize("moves", ["a5b5", "a5a4", f"{LOOP} a5a4", "a5b5 c2c3 b5a5 b1c1 (c3c2)"])
def test_other_games_and_other_faults_are_no_repetition(moves):
    assert repetition(only(HEAD + moves)) is None
