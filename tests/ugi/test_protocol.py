import io
import queue
import random
import re
import subprocess
import sys
import threading

import pytest

import bagh
from bagh.ugi.options import Go, Options
from bagh.ugi.server import MAX_LINE, serve

pytestmark = pytest.mark.slow

TIGERS_WIN_IN_1 = "T3T/5/5/5/TG2T t 15 4"
SIEGE = "GGT1G/GGGTG/GG1GG/GGGGG/TGGTG t 0 1"
STATE = ["query p1turn", "query gameover", "query result", "go depth 1"]


def talk(*lines, level=2, tables=True):
    """Everything that an engine says to some lines."""
    commands = b"".join((x if isinstance(x, bytes) else x.encode()) + b"\n" for x in lines)
    output, interval = io.BytesIO(), sys.getswitchinterval()
    serve(Options(bagh.TRADITIONAL, level, 1, tables), io.BytesIO(commands), output)
    sys.setswitchinterval(interval)
    return output.getvalue().decode().splitlines()


def answers(lines):
    return [line for line in lines if not line.startswith("info ")]


def test_the_introduction_lists_the_options():
    lines = talk("ugi", "isready")
    assert lines[0] == f"id name bagh {bagh.__version__}"
    assert lines[-2:] == ["ugiok", "readyok"]
    names = [line.split()[2] for line in lines if line.startswith("option name ")]
    assert names == ["Rules", "Level", "Seed", "Tables", "MoveOverhead"]


def test_queries_follow_the_rules_through_whole_games():
    rng = random.Random(1)
    for rules in ("traditional", "standard", "traditional,captures=1"):
        game, lines, expected = bagh.Game(rules), [f"setoption name Rules value {rules}"], []
        while not game.outcome():
            game.play(rng.choice(game.legal_moves))
            lines += [f"position startpos moves {' '.join(map(str, game.moves))}", *STATE[:3]]
            outcome = game.outcome()
            result = {"1-0": "p1win", "0-1": "p2win"}[outcome.result] if outcome else "none"
            expected += [game.ply % 2 == 0, bool(outcome), result]
        assert talk(*lines) == [f"response {word}".lower() for word in expected]


def test_history_counts():
    loop = f"position fen {SIEGE} moves c5d5" + " b5c5 d4c3 c5b5 c3d4" * 2
    assert "repeats the position" in talk(loop)[0]
    assert talk("setoption name Rules value standard", loop, "query result") == ["response draw"]


@pytest.mark.parametrize(
    "bad",
    [
        "fly",
        b"\xff\xfe\x00go",
        "position",
        "position startpos c1",
        "position startpos moves c1 a1b2 a3 b2b2",
        "position startpos moves c1 a1b2 a3 e5e4 zz",
        "position fen T3T/5/5/5/T4 g 20 0",
        "position fen",
        "go depth",
        "go depth 0",
        "go movetime soon",
        "go nodes " + "9" * 5000,
        "go ponder",
        "query",
        "query weather",
        "setoption",
        "setoption name Level value 9",
        "setoption name Level",
        "setoption name Rules value chess",
        "setoption name Tables value maybe",
        "setoption name Hash value 1",
        pytest.param("position startpos moves " + "c1 " * MAX_LINE, id="too long"),
    ],
    ids=lambda bad: repr(bad[:50]),
)
def test_a_bad_line_is_named_and_changes_nothing(bad):
    setup = "position startpos moves c1 a1b2 a3"
    said = talk(setup, bad, *STATE)
    assert said[0].startswith("info string error: ")
    assert answers(said) == answers(talk(setup, *STATE))


def test_lines_as_people_type_them():
    said = talk(b"\xef\xbb\xbfUGI\r", "", "  Position\tSTARTPOS  moves B1 A1xC1\r", "query p1turn")
    assert answers(said)[-2:] == ["ugiok", "response true"]
    assert not any("error" in line for line in said)


def test_random_words_never_kill_the_engine():
    rng = random.Random(1)
    words = "position startpos fen moves c1 a1b2 go depth 1 -1 p1time stop setoption name value"
    words = [*words.split(), "level", "rules", "standard", "query", "result", "uginewgame", "१"]
    lines = [" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(2000)]
    assert talk(*lines, "stop", "isready")[-1] == "readyok"


@pytest.mark.parametrize(
    "go",
    ["", "depth 2", "nodes 50", "movetime 0", "movetime 60", "p1time -5 p2time 1 p1inc 0 p2inc 0"],
)
def test_each_go_gets_one_legal_move(go):
    (answer,) = answers(talk("position startpos", f"go {go}"))
    word, move = answer.split()
    assert word == "bestmove"
    assert bagh.Move.parse(move) in bagh.Game().legal_moves


def test_info_lines_report_depth_and_mate_in_plies():
    said = talk("go depth 2", level=7)
    form = r"info depth (\d) score cp -?\d+ time \d+ nodes \d+ nps \d+ pv( \w+)+"
    assert [re.fullmatch(form, line)[1] for line in said[:-1]] == ["1", "2"]
    said = talk(f"position fen {TIGERS_WIN_IN_1}", "go depth 3", level=7)
    assert " score mate 1 " in said[-2]
    assert said[-1] == "bestmove a1c1"


def test_the_tables_report_the_exact_value(home_with_tables):
    said = talk("position fen GG1GG/TGGG1/GGGTG/GTT1G/GGGGG g 0 2", "go", level=8)
    with bagh.open_tables() as tables:
        probe = tables.probe("GG1GG/TGGG1/GGGTG/GTT1G/GGGGG g 0 2")
    assert said[0] == "info string value goats"
    assert said[1].startswith(f"info depth 1 score mate {probe.plies} pv ")
    assert bagh.Move.parse(said[2].split()[1]) in probe.best_moves


def test_the_tables_report_the_count_and_short_wins_in_placement(home_with_tables):
    said = talk("go", level=8)
    assert said[:2] == ["info string value siege", "info string forced_captures 3"]
    said = talk("position fen GTGGG/GTGGT/G1T1G/GG1GG/GGGGG g 2 0", "go", level=8)
    assert said[1:] == ["info depth 1 score mate 3 pv b3", "bestmove b3"]


def test_the_tables_report_the_bound_of_a_siege(home_with_tables, traditional_tables):
    fen = "1GG2/GGTGG/1GGTG/TGGGG/TGGGG t 0 3"
    said = talk(f"position fen {fen}", "go", level=8)
    assert f"info string within {traditional_tables.probe(fen).within}" in said


@pytest.mark.parametrize("tables", ["true", "false"])
def test_both_sides_can_be_banned_from_repeating(home_with_tables, tables):
    game = "position fen GGGGG/GTGGG/GTGGG/GGGGG/G1T1T g 0 1 moves a1b1 e1d1 b1a1"
    rules = "setoption name Rules value traditional,repetition=ban-both"
    options = rules, f"setoption name Tables value {tables}"
    said = talk(*options, f"{game} d1e1", game, "go depth 4", level=8)
    assert "which tigers may not do" in said[0]
    assert said[-1].startswith("bestmove") and said[-1] != "bestmove d1e1"


def test_a_finished_game_has_no_move():
    assert talk(f"position fen {TIGERS_WIN_IN_1} moves a1c1", "go")[-1] == "bestmove none"


def test_the_seed_makes_play_repeatable():
    def moves(seed):
        return answers(talk(f"setoption name Seed value {seed}", "go", level=1))[0]

    assert moves(5) == moves(5)
    assert len({moves(seed) for seed in range(20)}) > 1


def test_a_clock_is_never_spent_to_its_end():
    for increment in (0, 10, 5000):
        clock = 3.0
        for _ in range(400):
            words = f"p1time 99999 p2time {int(1000 * clock)} p2inc {increment}".split()
            clock -= Go.parse(words, bagh.TIGERS, 30).seconds + 0.003  # Even no thought takes time.
            assert clock > 0.1
            clock += increment / 1000


@pytest.mark.parametrize(
    ("level", "fen", "only_move"),
    [(7, "TG2T/5/5/5/T3T g 15 4", "c5"), (8, "1G2T/4G/GGGGG/T4/GTT2 g 10 2", "d4")],
)
@pytest.mark.parametrize("fault", ["stalls", "raises"])
def test_a_sound_move_comes_even_if_the_search_gives_none(
    monkeypatch, home_with_tables, fault, level, fen, only_move
):
    over = threading.Event()

    def choose(_):
        if fault == "stalls":
            over.wait()
        raise RuntimeError("broken")

    monkeypatch.setattr("bagh.ugi.search.Search._choose", choose)
    said = talk(f"position fen {fen}", "go movetime 40", "go p1time 300 p2time 300", level=level)
    over.set()
    assert answers(said) == [f"bestmove {only_move}"] * 2


def test_an_infinite_search_answers_only_stop():
    command = [sys.executable, "-m", "bagh", "ugi", "--level", "3"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, bufsize=1) as engine:
        lines = queue.Queue()
        threading.Thread(target=lambda: list(map(lines.put, engine.stdout)), daemon=True).start()

        def until(line, answer):
            print(line, file=engine.stdin)
            said = [lines.get(timeout=120)]
            while not said[-1].startswith(answer):
                said.append(lines.get(timeout=120))
            return answers(said)

        assert until("go infinite", "info depth") == []
        assert until("isready", "readyok") == ["readyok\n"]
        assert until("go depth 1", "info string error") == []
        assert until("query p1turn", "response") == ["response true\n"]
        assert len(until("stop", "bestmove")) == 1
        assert until("stop\nisready", "readyok") == ["readyok\n"]
        print("go infinite\nquit", file=engine.stdin)
        assert engine.wait(120) == 0
