import dataclasses
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import bagh
from bagh import GOATS, Game, Position, Value
from bagh.solver.verify import sample
from bagh.tables import catalogue
from bagh.tables.registry import find_tables
from tests.plain import played, random_positions

SHUTTLE = "TGGGT/GGGGG/GGGG1/GGGGG/1TGGT g 0 1"


@pytest.fixture(params=["traditional_tables", "standard_tables"])
def tables(request, home_with_tables):
    return request.getfixturevalue(request.param)


def test_mirror_images_have_one_value(tables):
    for position in islice(sample(tables.rules, 1), 150):
        assert len({(p.value, p.plies) for p in map(tables.probe, position.symmetries())}) == 1


def test_best_moves_win_in_exactly_the_stated_plies(tables):
    rng, lengths = random.Random(0), []
    for position in islice(sample(tables.rules, 2), 250):
        first = tables.probe(position)
        if first.plies and first.moves:
            game = Game(tables.rules, position)
            while (now := tables.probe(game)).moves:
                assert set(now.best_moves) <= set(now.safe_moves)
                game.play(rng.choice(now.best_moves))
            assert game.outcome().winner == first.value
            assert game.ply + now.plies == first.plies
            assert bool(now.plies) == (game.outcome().reason == "reprieve")
            lengths.append(first.plies)
    assert max(lengths) > 40


def test_finished_positions_have_no_moves(tables):
    for fen, value in [
        ("TGGGT/GG1GG/G1G1G/GG1GG/TGGGT t 3 0", "goats"),
        ("GGGGG/GGGGG/GGGGG/TTGGG/1TGGT g 0 0", "tigers"),
        ("T3T/5/5/5/T3T g 15 5", "tigers"),
        ("T3T/5/5/5/T3T t 0 20", "tigers"),
    ]:
        assert tables.probe(fen).as_dict() == {
            "position": fen,
            "value": value,
            "plies": 0,
            "within": None,
            "forced_captures": None,
            "moves": [],
        }


def test_a_game_brings_its_ban_and_its_repetitions(traditional_tables, standard_tables):
    game = played("d3e3 b1a1 e3d3 a1b1", start=SHUTTLE)
    assert tuple(entry.move for entry in traditional_tables.probe(game).moves) == game.legal_moves
    game = played("d3e3 b1a1 e3d3 a1b1 d3e3 b1a1 e3d3", "standard", SHUTTLE)
    assert standard_tables.value(SHUTTLE) == GOATS
    assert standard_tables.probe(game).value is Value.DRAW
    assert list(map(str, standard_tables.probe(game).best_moves)) == ["a1b1"]
    with pytest.raises(bagh.InvalidRulesError, match="the tables have traditional"):
        traditional_tables.probe(game)


def test_repetition_only_names_the_middle_value(home_with_tables):
    for rules, value in (("standard,repetition=ban", "siege"), ("standard,reprieve=on", "draw")):
        with bagh.open_tables(rules) as tables:
            assert tables.value(Position()) == value


@pytest.mark.parametrize("copies", [1, 2100])
def test_batches_agree_with_single_look_ups(tables, copies):
    positions = [*islice(sample(tables.rules, 3), 1500 if copies == 1 else 12), Position()]
    positions += [Position("TGGGT/GG1GG/G1G1G/GG1GG/TGGGT t 3 0")]
    positions += random_positions(3, captured=5) + random_positions(3, in_hand=1)
    probes = [tables.probe(position) for position in positions]
    values, plies = tables.probe_many(np.array([[p.key for p in positions]] * copies))
    assert (values == [probe.value.score(GOATS) for probe in probes]).all()
    assert (plies == [-1 if probe.plies is None else probe.plies for probe in probes]).all()


def test_batches_take_positions_and_refuse_what_is_not_one(standard_tables):
    assert standard_tables.probe_many([Position(), SHUTTLE])[0].tolist() == [0, 1]
    assert standard_tables.probe_many([])[0].shape == (0,)
    start = Position().key
    for bad in (-1, 0, start | 1, start | 2, start | 1 << 60):
        with pytest.raises(bagh.InvalidPositionError, match="item 1,"):
            standard_tables.probe_many(np.array([start, bad]))
    with pytest.raises(bagh.InvalidPositionError, match="float64"):
        standard_tables.probe_many(np.array([float(start)]))


def test_threads_share_tables_and_pickles_reopen_them(home_with_tables, standard_tables):
    positions = random_positions(200)
    with pickle.loads(pickle.dumps(standard_tables)) as tables, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tables.probe, positions)) == [*map(standard_tables.probe, positions)]
    with pytest.raises(bagh.TablesError, match="closed"):
        tables.probe(Position())


def test_missing_tables_say_how_to_build_them(run_bagh):
    with pytest.raises(bagh.MissingTablesError, match="`bagh solve --rules standard,captures=3`"):
        bagh.open_tables("standard,captures=3")
    with pytest.raises(bagh.InvalidRulesError, match="tables cover 1 to 5"):
        bagh.open_tables("standard,captures=6")
    done = run_bagh("probe", "--json", Position().fen())
    assert (done.returncode, done.stdout) == (1, "")
    assert "Run `bagh solve`" in done.stderr


def test_probe_prints_the_contract_and_needs_no_numba(run_bagh, home_with_tables):
    done = run_bagh("probe", "--json", SHUTTLE, env={"PYTHONPROFILEIMPORTTIME": "1"})
    answer = json.loads(done.stdout)
    assert list(answer) == ["position", "value", "plies", "within", "forced_captures", "moves"]
    assert answer["position"] == SHUTTLE
    assert {tuple(move) for move in answer["moves"]} == {
        ("move", "value", "plies", "within", "forced_captures")
    }
    assert "bagh.tables.lookup" in done.stderr
    assert "numpy" not in done.stderr
    assert "numba" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_probe_reads_lines_as_people_save_them(home_with_tables, encoding):
    start = Position().fen()
    text = f"{start.lower()}\r\n\r\n# note\r\nMy positions\r\n “{SHUTTLE}” \r{'x' * 5000}\n{start}"
    command = [sys.executable, "-m", "bagh", "probe", "--json", "-"]
    done = subprocess.run(command, input=text.encode(encoding), capture_output=True, check=False)
    found = [json.loads(line)["position"] for line in done.stdout.splitlines()]
    assert (found, done.returncode) == ([start, SHUTTLE, start], 2)
    assert [line[:12] for line in done.stderr.splitlines()] == [b"bagh: line 4", b"bagh: line 6"]


def test_the_best_first_moves_keep_the_count(traditional_tables):
    probe = traditional_tables.probe(bagh.Position())
    assert " ".join(sorted(map(str, probe.best_moves))) == "a3 b3 c1 c2 c3 c4 c5 d3 e3"
    assert {entry.move for entry in probe.ranked_moves[:9]} == set(probe.best_moves)
    assert probe != dataclasses.replace(probe, forced_captures=4)
    assert probe.moves[0] != dataclasses.replace(probe.moves[0], forced_captures=0)


def test_a_new_rule_is_never_served_the_old_tables(home_with_tables):
    @dataclasses.dataclass(frozen=True)
    class WithANewRule(bagh.Rules):
        must_capture: bool = False

    assert catalogue.name(WithANewRule()) == "captures-5-reprieve"
    rules = WithANewRule(must_capture=True)
    assert catalogue.name(rules) not in map(catalogue.name, catalogue.RULE_SETS)
    assert find_tables(rules).reason == "not-covered"
    with pytest.raises(bagh.InvalidRulesError):
        bagh.open_tables(rules)
