import json

import pytest

from bagh.cli import COMMANDS


def test_perft(run_bagh):
    assert run_bagh("perft", "--depth", 3).stdout == "5052\n"
    fen = "T3T/5/5/5/TG2T t 19 0"
    assert run_bagh("perft", fen, "--depth", 2, "--rules", "standard").stdout == "241\n"
    assert run_bagh("perft", fen, "--depth", 2, "--captures", 1).stdout == "220\n"


def test_help_lists_every_command_without_loading_numba(run_bagh):
    done = run_bagh("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert all(name in done.stdout for name in COMMANDS)
    assert "typer" in done.stderr
    assert "numba" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perft", "T3T/5/5/5/T3T g 19 0", "--depth", "1"], "add up to 20"),
        (["perft", "--depth", "-1"], "the depth must be"),
        (["perft", "--depth", "1", "--rules", "chess"], "unknown rules 'chess'"),
        (["solve", "--captures", "6"], "tables cover 1 to 5"),
        (["solve", "--repetition", "never"], "ban, ban-both or draw"),
        (["probe", "nonsense"], "is not a position"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(run_bagh, arguments, cause):
    done = run_bagh(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_probe_gives_a_sieges_bound_for_the_position_and_each_move(run_bagh, solved_home):
    fen = "1GG2/GGTGG/1GGTG/TGGGG/TGGGG t 0 3"
    lines = f"{fen} # a siege\n1GG2/GGBGG/1GGBG/BGGGG/BGGGG B 20,\n"
    done = run_bagh("probe", "--json", "-", stdin=lines, home=solved_home)
    ours, theirs = map(json.loads, done.stdout.splitlines())
    assert ours == theirs
    assert (ours["value"], ours["plies"]) == ("siege", None)
    assert 0 < ours["within"] <= 53
    move = min(ours["moves"], key=lambda move: move["within"] or 999)
    said = run_bagh("probe", fen, home=solved_home).stdout
    assert f"Value: siege, which the tigers win within {ours['within']} plies" in said
    assert f"{move['move']}   siege, which the tigers win within {move['within']} plies" in said
