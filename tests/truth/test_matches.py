import json
import sys
import threading

import pytest

import bagh
from bagh import truth
from bagh.envs import action_of
from bagh.records import read_file

pytestmark = pytest.mark.slow

AGENTS = """
def first(game):
    print("thinking aloud")
    return game.legal_moves[0]

def broken(game):
    return 1 / 0

def hangs(game):
    import concurrent.futures, os, time
    os.write(1, b"noise")
    if game.turn == "goats":
        concurrent.futures.ThreadPoolExecutor().submit(time.sleep, 600).result()
    return game.legal_moves[0]
"""


def first(game):
    return game.legal_moves[0]


def spins(game):
    while True:
        pass


def meddles(game):
    game.play(game.legal_moves[0])
    return game.undo()


@pytest.mark.parametrize("agent", [first, lambda g: str(first(g)), lambda g: action_of(first(g))])
def test_an_agent_answers_with_a_move_its_text_or_its_action(agent):
    result = truth.play_match(agent, 2, games=4, seed=3)
    expected = truth.play_match(meddles, "novice", games=4, seed=3)
    assert [one.game.moves for one in result.games] == [one.game.moves for one in expected.games]
    assert not any(one.note for one in result.games)
    assert result.as_goats.finished == result.as_tigers.finished == 2
    assert result.second == "level 2 (novice)"


@pytest.mark.parametrize(
    ("fault", "reason", "cause"),
    [
        (lambda game: {}[1], "forfeit", "raised KeyError: 1 ("),
        (lambda game: sys.exit(3), "forfeit", "raised SystemExit: 3"),
        (lambda game: "c3c3", "forfeit", "played 'c3c3': "),
        (lambda game: None, "forfeit", "gave no move: 'None' is not a move"),
        (lambda game: 999, "forfeit", "from 0 to 216"),
        (spins, "time", "gave no move in 2 s"),
        (lambda game: threading.Event().wait(30), "time", "gave no move in 2 s"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_match_goes_on(fault, reason, cause):
    faults = [fault]
    result = truth.play_match(
        lambda game: (faults.pop() if faults else first)(game), 1, games=2, seed=1, timeout=2
    )
    lost, played = result.games
    assert lost.game.outcome() == bagh.Outcome(bagh.TIGERS, bagh.Reason(reason))
    assert cause in lost.note
    assert (played.note, played.game.ply > 8) == ("", True)


def test_a_spinning_agent_is_stopped(wait_until):
    threads = []
    truth.play_match(
        lambda g: threads.append(threading.current_thread()) or spins(g), 1, games=1, timeout=1
    )
    wait_until(lambda: not threads[0].is_alive(), "the agent still runs")


@pytest.mark.parametrize("options", [{"games": 0}, {"openings": []}, {"timeout": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(bagh.InputError):
        truth.play_match(first, 1, **options)


def test_the_command_takes_agents_as_grade_does(run_bagh, tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    names = [f"{tmp_path / 'mine.py'}:{name}" for name in ("first", "broken")]
    done = run_bagh("match", *names, "--games", 2, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["first"], report["total"]["wins"]) == (0, names[0], 2)
    assert all("ZeroDivisionError" in game["note"] for game in report["games"])
    assert "mine.py:7" in report["games"][0]["note"]
    assert "name the function too" in run_bagh("match", tmp_path / "mine.py", 1).stderr


def test_an_agent_that_hangs_is_started_again_for_the_next_game(run_bagh, tmp_path):
    (tmp_path / "mine.py").write_text(AGENTS)
    agent = f"{tmp_path / 'mine.py'}:hangs"
    done = run_bagh("match", agent, 1, "--games", 2, "--timeout", 2, "--json")
    lost, played = json.loads(done.stdout)["games"]
    assert (lost["reason"], lost["note"]) == ("time", f"{agent} gave no move in 2 s")
    assert (played["note"], played["plies"] > 8, done.returncode) == ("", True, 0)


def test_damaged_tables_give_a_warning_and_the_true_name(run_bagh, zeroed_tables):
    done = run_bagh("match", 8, 1, "--games", 1, "--max-plies", 8, "--movetime", 50, "--json")
    report = json.loads(done.stdout)
    assert report["first"] == report["games"][0]["goats"] == "search"
    assert done.stderr.count("is damaged") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_records_join_those_in_a_file_of_any_encoding(run_bagh, tmp_path, encoding):
    file = tmp_path / "games.pgn"
    file.write_text('[Goats "बाख्रा"]\n\n1. c1 a1b2 *', encoding)
    assert run_bagh("match", 1, 2, "--games", 2, "--records", file).returncode == 0
    games = list(read_file(file))
    assert [game.tags.get("Round") for game in games] == [None, "1", "2"]
    assert games[0].tags["Goats"] == "बाख्रा"
