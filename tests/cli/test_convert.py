"""`bagh convert`."""

import pytest

GAMES = '[Goats "राम"]\n\n1. c1 a1b2 *\n\n1. c1 a1b2 2. b2 *\n\n1. b5 a5xc5 2. d4 *\n'
FENS = "T3T/5/5/1T3/2G1T g 19 0\n2T1T/3G1/5/5/T3T t 18 1\n"


@pytest.mark.parametrize("format", ["bagh", "baghchal-pgn", "baghchal-fen", "OBX"])
def test_a_bad_game_shows_in_the_status_and_the_rest_convert(format, run_bagh, tmp_path):
    (tmp_path / "games").write_text(GAMES, encoding="utf-16")
    done = run_bagh("convert", tmp_path / "games", "--to", format)
    assert done.returncode == 2
    assert done.stderr == "bagh: game 2, line 5, move 2 (b2): b2 is occupied by a tiger\n"
    back = run_bagh("convert", "-", "--to", "fen", stdin=done.stdout)
    assert (back.returncode, back.stdout, back.stderr) == (0, FENS, "")


def test_names_survive_any_locale_and_rules_can_be_given(run_bagh):
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    done = run_bagh("convert", "-", "--rules", "standard", stdin=GAMES, env=ascii_only)
    assert done.stdout.startswith('[Goats "राम"]\n[Rules "standard"]\n')


def test_games_that_the_other_notation_changes_or_cannot_hold(run_bagh):
    fifth = "1. b1 a1c1 2. b1 c1a1 3. b1 a1c1 4. b1 c1a1 5. b1 a1c1"
    games = f'[Rules "standard,captures=6"]\n{fifth} *\n[FEN "T3T/5/5/5/T3T t 20 0"]\n*'
    done = run_bagh("convert", "-", "--to", "baghchal-pgn", stdin=games)
    assert done.stdout.endswith("# 0-1\n")
    assert "game 1: under the rules of baghchal-pgn, its result is 0-1" in done.stderr
    assert "game 2: baghchal-pgn cannot hold this game" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["nowhere.pgn"], "cannot read nowhere.pgn"), (["-", "--to", "sgf"], "unknown format 'sgf'")],
)
def test_bad_arguments(arguments, words, run_bagh):
    done = run_bagh("convert", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_tournaments_names_rounds_and_results_are_kept(run_bagh):
    tags = '[Event "Club \\"A\\""]\n[Round "2.1"]\n[Goats "राम"]\n[Tigers "Иван"]\n[Board "3"]\n'
    head = f'{tags}[Rules "traditional"]\n[Result "0-1"]\n'
    played = f'{head}[Termination "time"]\n\n1. c1 a1b2 0-1\n'
    on_wood = f'{head}[Termination "entered by the organiser"]\n\n0-1\n'
    games = "\n".join([on_wood, played, on_wood, on_wood])
    assert run_bagh("convert", "-", stdin=games).stdout == games
