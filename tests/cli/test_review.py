"""`bagh review`."""

import json

import pytest

FORK = '[Rules "standard"]\n[FEN "2T2/5/T1G2/5/TGG1T g 16 1"]\n\n1. d3 e1d2 *\n'


@pytest.fixture
def review(run_bagh, home_with_tables, tmp_path):
    def run(text, *options, **more):
        file = tmp_path / "games.pgn"
        file.write_text(text, encoding="utf-8")
        return run_bagh("review", file, *options, **more)

    return run


def test_json_lists_every_ply(review):
    done = review(FORK, "--json")
    fields = ("ply", "move", "before", "after", "mistake")
    assert [[move[name] for name in fields] for move in json.loads(done.stdout)["moves"]] == [
        [1, "d3", "draw", "tigers", True],
        [2, "e1d2", "tigers", "tigers", False],
    ]


def test_text_marks_and_explains(review):
    shown = review(FORK).stdout
    assert "1. d3??  d3 turns a draw into a win for the tigers." in shown
    assert "Line: e1d2 " in shown
    assert "Mistakes by the goats: 1." in shown


def test_a_games_names_and_result_are_kept(review):
    shown = review('[Goats "माया"]\n[Tigers "Léo"]\n[Result "0-1"]\n\n1. b1 0-1\n').stdout
    assert shown.startswith("Game 1 (traditional), माया - Léo, 0-1\n")
    assert "1. b1?  b1 costs a goat" in shown
    assert "Mistakes by the goats: 1." in shown


def test_a_review_loads_no_compiled_code(review):
    game = "a3 a5a4 a2 a4a5 c1 a1b1 d1 a5b5 e3 e1e2 e4 b5a5 a1 e2d2 a4 b1b2 c5 a5b5 d5 b5a5 b5 d2e1"
    game += " b1 e5d4 e2 d4e5 d3 e1d2 c4 d2d4 e1 d4b4 d2 b4c3 d3 c3c2 c4 a5b4 c3 b2d4"
    done = review(game, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "20. c3?" in done.stdout
    assert "bagh.coach.reviews" in done.stderr
    assert " numba" not in done.stderr


def test_nepali_survives_a_narrow_encoding(review):
    done = review(FORK, "--lang", "ne", env={"PYTHONIOENCODING": "ascii"})
    assert "बाख्राका गल्ती: १।" in done.stdout


def test_a_broken_game_does_not_stop_the_others(review):
    beyond = '[Rules "standard,captures=7"]\n\n1. c1 *\n'
    done = review(f"1. a1 *\n\n{beyond}\n{FORK}", "--json")
    assert done.returncode == 2
    assert json.loads(done.stdout)["game"] == 3
    first, second = done.stderr.splitlines()
    assert "game 1" in first
    assert "game 2: tables cover 1 to 5 captures" in second


def test_one_game_can_be_chosen_from_standard_input(run_bagh, home_with_tables):
    done = run_bagh("review", "-", "--game", 2, "--json", stdin=f"{FORK}\n1. c1 *\n")
    assert json.loads(done.stdout)["rules"] == "traditional"


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--lang", "zz"], "the coach speaks"), (["--game", 2], "there is no game 2")],
)
def test_bad_options_exit_with_status_2(review, options, message):
    done = review(FORK, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_missing_file_is_bad_input(run_bagh):
    done = run_bagh("review", "nowhere.pgn")
    assert done.returncode == 2
    assert "nowhere.pgn" in done.stderr


def test_missing_tables_are_named(run_bagh):
    done = run_bagh("review", "-", stdin=FORK)
    assert done.returncode == 1
    assert "bagh solve --rules standard" in done.stderr
