"""The solver of bounds against its plain twin, and both checks against a planted error."""

import json

import numpy as np
import pytest
from typer import Typer
from typer.testing import CliRunner

import bagh
from bagh import Position
from bagh.cli import verify as cli
from bagh.solver import verify
from bagh.solver.bounds import encode, solve_bounds
from bagh.solver.bounds.graph import build_graph
from bagh.solver.bounds.on_the_board import StoredLengths
from bagh.solver.checks.bounds import check_bounds
from bagh.solver.checks.stored import Stored
from bagh.solver.threads import ThreadPool
from bagh.tables.blocks import PARTS
from bagh.tables.bounds import Prover, file, within
from bagh.tables.index import CLASSES
from bagh.tables.lookup import source_of, tables_from
from tests.tables.test_bounds import bounds_file, tigers_force_a_win  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("bounds_file")]
LONGEST, TWO_TIGERS = 41, 1 | 1 << 12


class FewSieges:
    """The real blocks, but a siege is the goats' win unless tigers stand on a1 and c3."""

    def __init__(self, source):
        self.rules, self.damage, self._source = source.rules, None, source

    def block(self, number):
        data = self._source.block(number)
        kept = CLASSES[number // PARTS // self.rules.captures] & TWO_TIGERS == TWO_TIGERS
        return data if kept else data.replace(b"\0", b"\1")


def install(data):
    file.FILE.write_bytes(data)
    file.check()


@pytest.fixture(scope="module")
def solved(traditional_tables):
    source = FewSieges(source_of(traditional_tables))
    graph = build_graph(source)
    with ThreadPool(2) as pool:
        return source, graph.keys, solve_bounds(graph, pool, LONGEST)


def test_each_bound_is_the_least_that_the_plain_search_proves(solved):
    source, sieges, bounds = solved
    install(encode(source, bounds))
    tables = tables_from(source)
    prover, rng = Prover(tables), np.random.default_rng(0)
    for n in [*rng.choice(np.flatnonzero(bounds), 300), *rng.choice(len(bounds), 300)]:
        key, bound = Position.from_key(int(sieges[n])).transformed(n % 8).key, int(bounds[n])
        assert within(tables, key) == (bound or None)
        assert not bound or prover.keeps(key, bound)
        assert not prover.keeps(key, bound - 2 if bound else LONGEST)


def test_a_bound_is_lowered_only_where_the_tigers_do_win_sooner(traditional_tables):
    with ThreadPool(2) as pool:
        lengths = StoredLengths(source_of(traditional_tables), 4, pool)
        before = [lengths.bounded(number, 4) for number in range(0, len(CLASSES), 5)]
        lengths.shorten(4, range(9, 12, 2), pool)
    lowered = [
        (key, bound)
        for number, (_, _, old) in zip(range(0, len(CLASSES), 5), before, strict=True)
        for _, key, bound, was in zip(*lengths.bounded(number, 4), old, strict=True)
        if bound < was and bound <= 7
    ]
    assert len(lowered) >= 10
    for key, bound in lowered[:: len(lowered) // 10]:
        assert tigers_force_a_win(bagh.Game(start=Position.from_key(key)), int(bound))


def test_both_checks_catch_a_bound_that_is_too_low(solved):
    source, sieges, bounds = solved
    at = bounds.argmax()
    position, wrong = Position.from_key(int(sieges[at])), bounds.copy()
    wrong[at] -= 2
    for planted, faults in ((bounds, []), (wrong, [position.key])):
        install(encode(source, planted))
        with ThreadPool(2) as pool:
            found = check_bounds(Stored(source, None), position.captured, pool)
        assert (found.wrong, found.checked["bounds"] > 100) == (faults, True)
        assert verify.bound_holds(tables_from(source), position) == (not faults)


def test_the_command_proves_a_sample_and_names_wrong_bounds(home_with_tables, monkeypatch):
    monkeypatch.setattr("bagh.tables.file.TableFile.check", lambda _: None)
    app, options = Typer(), ["--samples", "600", "--seed", "0", "--json"]
    app.command()(cli.command)
    result = CliRunner().invoke(app, options)
    assert result.exit_code == 0
    assert json.loads(result.stdout)["bounds"] > 30
    all_in_one_ply = bytes([0] + [1] * 255)
    rows = [[row.translate(all_in_one_ply) for row in file.rows(n)] for n in range(len(CLASSES))]
    install(file.encode(rows))
    result = CliRunner().invoke(app, options)
    assert isinstance(result.exception, bagh.DamagedTablesError)
    assert "Install it again" in str(result.exception)
    assert json.loads(result.stdout)["faults"][0].endswith("has no proof")
