import csv
import io
import json
from collections import Counter

import numpy as np
import pyarrow.parquet
import pytest

import bagh
from bagh import truth

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def drawn(standard_tables):
    return truth.sample(standard_tables, 240, seed=1, test_share=0.25)


def test_each_split_is_balanced(drawn, standard_tables):
    positions = list(map(bagh.Position.from_key, drawn.keys))
    kinds = Counter(
        (test, p.in_hand > 0, p.turn, standard_tables.value(p))
        for p, test in zip(positions, drawn.test, strict=True)
    )
    assert len(kinds) == 24
    assert all(count == (5 if kind[0] else 15) for kind, count in kinds.items())
    assert len({position.canonical() for position in positions}) == 240
    assert not any(bagh.Game("standard", position).outcome() for position in positions)


def test_mirror_images_never_cross_splits_or_touch_the_suite(standard_tables, monkeypatch):
    """Games are replaced by a small pool with every image in it, so that collisions are sure."""
    from bagh.truth import kernels

    pool = np.empty(6000, np.int64)
    kernels.sample_games(1, 5, pool)
    graded = [question.position for question in truth.suite("standard")[:400]]
    positions = [*map(bagh.Position.from_key, pool), *graded]
    images = [image.key for position in positions for image in position.symmetries()]

    def wander(state, _, out):
        out[:] = np.random.default_rng(state).choice(images, len(out))

    monkeypatch.setattr(kernels, "sample_games", wander)
    one, other = (truth.sample(standard_tables, 72, seed=s, test_share=0.5) for s in (1, 2))
    train, test = (
        {key for s in (one, other) for key in truth.canonical(s.keys[s.test == wanted])}
        for wanted in (False, True)
    )
    assert len(train | test) < 144
    assert not train & test
    assert not (train | test) & set(truth.canonical(graded))
    with pytest.raises(bagh.InputError, match="too few"):
        truth.sample(standard_tables, 6000, seed=1)


def test_both_formats_hold_the_exact_value_of_every_move(drawn, standard_tables, tmp_path):
    for name in ("data.parquet", "data.CSV"):
        truth.write_dataset(standard_tables, drawn, tmp_path / name)
    rows = pyarrow.parquet.read_table(tmp_path / "data.parquet").to_pylist()
    lines = csv.DictReader(io.StringIO((tmp_path / "data.CSV").read_text()))
    assert [row["key"] for row in rows] == drawn.keys.tolist()
    assert {row["forced_captures"] for row in rows} >= {None, 3, 4}
    assert [row["split"] == "test" for row in rows] == drawn.test.tolist()
    for row, line in zip(rows, lines, strict=True):
        probe = standard_tables.probe(row["fen"])
        assert (row["value"], row["plies"]) == (probe.value, probe.plies)
        assert (row["turn"], row["captured"]) == (probe.position.turn, probe.position.captured)
        moves = zip(row["moves"], row["move_values"], row["move_plies"], strict=True)
        assert set(moves) == {(str(m.move), m.value, m.plies) for m in probe.moves}
        assert row["forced_captures"] == probe.forced_captures
        counts = dict(zip(row["moves"], row["move_forced_captures"], strict=True))
        assert counts == {str(m.move): m.forced_captures for m in probe.moves}
        for name, cell in row.items():
            if isinstance(cell, list):
                assert line[name].split() == ["?" if x is None else str(x) for x in cell]
            else:
                assert line[name] == ("" if cell is None else str(cell))


def test_bounds_follow_the_columns_that_were_released(traditional_tables, tmp_path):
    drawn = truth.sample(traditional_tables, 240, seed=1)
    truth.write_dataset(traditional_tables, drawn, tmp_path / "data.parquet")
    rows = pyarrow.parquet.read_table(tmp_path / "data.parquet").to_pylist()
    assert " ".join(rows[0]) == (
        "fen key split phase turn in_hand captured value plies rules version moves move_values "
        "move_plies forced_captures move_forced_captures within move_within"
    )
    assert sum(row["within"] is not None for row in rows) > 10
    for row in rows:
        probe = traditional_tables.probe(row["fen"])
        assert (row["version"], row["within"]) == (1, probe.within)
        bounds = dict(zip(row["moves"], row["move_within"], strict=True))
        assert bounds == {str(entry.move): entry.within for entry in probe.moves}


def test_the_command_repeats_the_seeded_sample(run_bagh, solved_home, drawn):
    arguments = ("--count", 240, "--seed", 1, "--test-share", 0.25, "--rules", "standard")
    done = run_bagh("dataset", "-", *arguments, home=solved_home)
    assert [int(row["key"]) for row in csv.DictReader(io.StringIO(done.stdout))] == list(drawn.keys)


def test_bad_requests_lose_nothing(run_bagh, standard_tables, tmp_path):
    (tmp_path / "mine.csv").write_text("precious")
    for name, status, message in (
        ("mine.csv", 2, "--force"),
        ("data.xlsx", 2, ".csv or .parquet"),
        ("new.csv", 1, "bagh solve"),
    ):
        done = run_bagh("dataset", tmp_path / name)
        assert done.returncode == status
        assert message in done.stderr
    broken = truth.Sample(np.array([1]), np.array([False]))
    with pytest.raises(bagh.InvalidPositionError):
        truth.write_dataset(standard_tables, broken, tmp_path / "mine.csv")
    assert [(f.name, f.read_text()) for f in tmp_path.glob("*.*")] == [("mine.csv", "precious")]
    for count, share in ((0, 0.1), (10**9, 0.1), (10, 1.5), (10, float("nan"))):
        with pytest.raises(bagh.InputError):
            truth.sample(standard_tables, count, test_share=share)


@pytest.mark.parametrize("count", [1, 2, 3001])
def test_a_sample_gives_captures_phase_and_turn_no_hint(standard_tables, count):
    drawn = truth.sample(standard_tables, count, seed=1, test_share=0.2)
    assert len(set(truth.canonical(drawn.keys).tolist())) == len(drawn.keys) == count
    assert drawn.test.sum() == round(count * 0.2)
    seen = Counter()
    for key, test in zip(drawn.keys, drawn.test, strict=True):
        position = bagh.Position.from_key(key)
        stratum = test, position.captured, not position.in_hand, position.turn
        seen[stratum, standard_tables.value(position)] += 1
    for stratum, _ in seen:
        counts = [seen[stratum, value] for value in ("goats", "draw", "tigers")]
        assert max(counts) - min(counts) <= 1
    if count > 3000:
        assert len({stratum[1:] for stratum, _ in seen}) >= 14
        assert truth.baseline(standard_tables, drawn) == pytest.approx(1 / 3, abs=0.005)


def test_the_captures_alone_predict_the_value_no_better_than_chance(run_bagh, solved_home):
    done = run_bagh("dataset", "-", "--count", 2400, "--seed", 2, home=solved_home)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    for split in ("train", "test"):
        seen = Counter((row["captured"], row["value"]) for row in rows if row["split"] == split)
        best = [
            max(seen[lost, value] for value in ("goats", "siege", "tigers")) for lost in "01234"
        ]
        assert min(best) > 0
        assert 3 * sum(best) == seen.total()  # What the best possible guess gets right.


def test_no_game_feeds_both_splits(standard_tables, monkeypatch):
    """Each batch of games is noted. A position may also turn up in another, by another way."""
    from bagh.truth import kernels

    batches, play = [], kernels.sample_games

    def noted(state, rules, out):
        play(state, rules, out)
        batches.append(out.copy())

    monkeypatch.setattr(kernels, "sample_games", noted)
    keys, test = truth.sample(standard_tables, 2400, seed=1, test_share=0.5)
    sources = np.array([np.isin(keys, batch) for batch in batches])
    certain = sources.sum(axis=0) == 1
    assert certain.mean() > 0.9
    assert all(len(set(test[source & certain])) <= 1 for source in sources)


def test_every_data_set_comes_with_its_baseline(run_bagh, solved_home, tmp_path):
    def baseline(*flags):
        command = "dataset", tmp_path / "a.csv", "--count", 1200, "--seed", 1, "--force", "--json"
        return json.loads(run_bagh(*command, *flags, home=solved_home).stdout)["baseline"]

    assert baseline() == baseline("--stratified") == pytest.approx(1 / 3)
    assert "scores" in run_bagh("dataset", "-", "--count", 12, home=solved_home).stderr
