"""`bagh animate`."""

import pytest

from bagh import records
from bagh.app.animation import animation

pytestmark = pytest.mark.slow

GAMES = '[Goats "A"]\n\n1. b1 a1xc1 *\n\n[Goats "B"]\n\n1. c1 1-0\n\n[Goats "C"]\n\n1. a1 *\n'


@pytest.fixture
def games(tmp_path):
    file = tmp_path / "मेरो खेल.pgn"
    file.write_text(GAMES, encoding="utf-16")
    return file


def test_it_draws_the_game_asked_for(run_bagh, games, tmp_path):
    first, second, _ = records.scan(GAMES)
    picture = tmp_path / "game.GIF"
    assert "--game chooses another" in run_bagh("animate", games, picture).stderr
    assert picture.read_bytes() == animation(first.game())
    assert run_bagh("animate", games, picture, "--game", "2", "--seconds", "2").stderr == ""
    assert picture.read_bytes() == animation(second.game(), 2)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("मेरो खेल.pgn", [], "must end in .gif"),
        ("no/such.gif", [], "cannot write"),
        ("a.gif", ["--game", "3"], "a1"),
        ("a.gif", ["--game", "4"], "the file holds 3"),
        ("a.gif", ["--seconds", "nan"], "from 0.3 to 10"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run_bagh, games, name, options, cause):
    before = {file: file.read_bytes() for file in games.parent.glob("*.*")}
    done = run_bagh("animate", games, games.parent / name, *options)
    assert done.returncode == 2
    assert cause in done.stderr
    assert {file: file.read_bytes() for file in games.parent.glob("*.*")} == before
