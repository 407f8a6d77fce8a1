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
