"""`bagh play --terminal`, as a person or a pipe drives it."""

import os
import re
import select
import signal
import subprocess
import sys

import pytest

from bagh import Position
from bagh.records import read_file
from bagh.rules.geometry import LINES
from bagh.terminal.picture import ASCII, picture

pytestmark = pytest.mark.slow

ON_POSIX = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def play(run_bagh):
    def run(lines, *options, **more):
        done = run_bagh("play", "--terminal", *options, stdin="\n".join(lines), **more)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_the_picture_has_exactly_the_boards_lines():
    rows = picture(Position(), None, 5, ASCII, 40).plain.splitlines()
    drawn = set()
    for rank, file in ((rank, file) for rank in range(1, 5) for file in range(4)):
        upper, point = rows[13 - 3 * rank], 5 * rank + file
        if upper[6 + 6 * file] == "\\":
            drawn.add((point - 4, point))
        if upper[8 + 6 * file] == "/":
            drawn.add((point - 5, point + 1))
    assert drawn == {(a, b) for a, b in LINES if b - a in (4, 6)}


def test_two_people_move_err_undo_and_agree_a_draw(play):
    out = play(
        ["B1", "a1 c1", "c1", "zebra", "undo", "a1xc1", "draw", "no", "draw", "YES", "c3"],
        *("--side", "both"),
    )
    for words in (
        "Goats in hand: 19",
        "Captured: 1 of 5",
        "c1 is occupied by a tiger",
        "'zebra' is not a move",
        "Took back a1xc1",
        "The tigers decline the draw",
        "The game is drawn: both sides agreed",
        "the game is over",
        "1. b1 a1xc1 1/2-1/2",
    ):
        assert words in out
    assert "\x1b" not in out


def test_against_the_computer_undo_takes_back_a_whole_turn_or_a_resignation(play):
    out = play(["undo", "c3", "undo", "c1", "resign", "undo", "quit", "a3"], "--level", "2")
    assert "no move to take back" in out
    assert re.search(r"Took back c3 and \w+", out)
    assert "the goats resigned" in out
    assert re.search(r"1\. c1 \w+ \*", out)


def test_as_tigers_the_computer_opens_and_a_seed_repeats_it(play):
    first, second = (play(["moves"], "--side", "Tigers", "--level", "1", "--seed", 5) for _ in "12")
    assert first == second
    assert "The goats place one on" in first


def test_it_says_whether_tables_or_search_play(play, request):
    out = play(["c3"])
    assert "not built yet" in out
    assert "[search engine]" in out
    request.getfixturevalue("home_with_tables")
    out = play(["c3", "hint"], "--rules", "standard")
    assert "[perfect play from the tables]" in out
    assert re.search(r"Try \w+\. .*With best play it is a draw.*Exact", out)


def test_the_goats_are_told_how_long_they_held_and_are_not_asked_to_resign(play):
    start = "GG1GG/TGTGG/G1TTG/GG1GG/GGGGG g 0 2"
    out = play(["b5c5", "c3c2", "resign"], "--side", "both", "--fen", start)
    before, _, ending = out.partition("> resign")
    assert "The goats have held for 1 move since the last was placed." in before
    assert "resign" not in before
    assert "The goats lasted 1 move, and kept 18 of 20." in ending


def test_a_reprieve_is_explained_and_played_out(play):
    out = play(
        ["block", "c1a1", "block"], "--side", "both", "--fen", "G1GTT/2GGT/GGGGG/GGGGG/1GTG1 t 0 4"
    )
    assert "only after a reprieve" in out
    assert "the rest can force a block" in out
    assert "Tigers blocked: 4 of 4" in out


def test_house_rules_reach_the_game(play):
    out = play(["b1", "a1c1"], "--side", "both", "--captures", 1)
    assert "The tigers win: they have captured 1 goat." in out


def test_saving_never_overwrites(play, tmp_path):
    file = tmp_path / "My Game.pgn"
    out = play(["c3", f'save "{file}"', "a1a2", f"save {file}", f"save {file}/x"], "--side", "both")
    assert "exists already" in out
    assert "cannot be written" in out
    assert [str(move) for move in next(read_file(file)).moves] == ["c3"]


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}, {"TERM": "vt100"}])
def test_plain_terminals_get_ascii(play, env):
    assert play(["é", "c3"], "--side", "both", env=env).isascii()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--terminal", "--level", "9"], "the levels go from 1"),
        (["--terminal", "--side", "lions"], "goats, tigers or both"),
        (["--terminal", "--fen", "T3T"], "is not a position"),
        (["--terminal", "--port", "0"], "--port does not go with --terminal"),
        (["--level", "3"], "--level needs --terminal"),
    ],
)
def test_bad_options_are_refused(run_bagh, options, cause):
    done = run_bagh("play", *options, timeout=60)
    assert done.returncode == 2
    assert cause in done.stderr


@ON_POSIX
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_real_terminal_has_colour_and_ctrl_c_keeps_the_game(no_colour):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "bagh", "play", "--terminal", "--side", "both"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm-256color", "NO_COLOR": no_colour},
    )
    os.close(theirs)
    seen = b""

    def read_until(words, when_silent=lambda: None):
        nonlocal seen
        while words not in seen:
            if select.select([ours], [], [], 2)[0]:
                seen += os.read(ours, 4096)
            else:
                when_silent()

    read_until(b"Goats to place>")
    os.write(ours, b"c3\n")
    read_until(b"Tigers to move>")
    # Python misses a signal that comes between the prompt and the wait for a key.
    read_until(b"1. c3 *", when_silent=lambda: process.send_signal(signal.SIGINT))
    assert process.wait(60) in (130, -signal.SIGINT)
    os.close(ours)
    assert (b"48;5;208" in seen) == (not no_colour)
    assert b"Traceback" not in seen


def test_a_damaged_block_starts_a_rebuild(zeroed_tables, run_bagh):
    out = run_bagh("play", "--terminal", stdin="c1\nhint\n").stdout
    assert "is damaged" in out
    assert "to build the tables in the background" in out or "were not built" in out
    assert "From the search engine" in out
