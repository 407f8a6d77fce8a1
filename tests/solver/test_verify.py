"""Both checks pass on the real tables, and both catch an error planted behind the checksums."""

import json
from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pytest
from typer import Typer
from typer.testing import CliRunner

import bagh
from bagh import STANDARD, TRADITIONAL, Position
from bagh.cli import verify as cli
from bagh.paths import cache_folder
from bagh.rules import keys
from bagh.rules.geometry import points_of
from bagh.solver import verify
from bagh.solver.checks import everything
from bagh.solver.checks.placement import check_placement, neighbourhoods
from bagh.solver.checks.sliding import check_sliding
from bagh.solver.checks.stored import Findings, Stored, open_stored
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays, blocks, catalogue, counts, index
from bagh.tables.index import key_at
from bagh.tables.lookup import tables_from

pytestmark = pytest.mark.slow

CORNERS = index.frame(Position().tigers)[0]
SIEGE = Position("GGGGG/1GGTG/GGTTT/GGG1G/GGGGG t 0 1")


class Altered:
    """A source of blocks with one byte changed, as a wrong solver might have written it."""

    def __init__(self, source, number, at, change):
        self.rules, self.damage = source.rules, None
        self._source, self._number, self._at, self._change = source, number, at, change

    def block(self, number):
        data = bytearray(self._source.block(number))
        if number == self._number:
            data[self._at] = self._change(data[self._at])
        return bytes(data)


@pytest.fixture
def stored(home_with_tables):
    with open_stored(TRADITIONAL, with_counts=True) as opened:
        yield opened


@pytest.fixture
def pool():
    with ThreadPool(2) as threads:
        yield threads


def place_of(position):
    number, bits = index.frame(position.tigers)
    return number, sum(bits[point] for point in points_of(position.goats))


def plain_check(stored, key):
    return verify.check(tables_from(*stored), Position.from_key(key))


@pytest.mark.parametrize(("rules", "seed"), [(TRADITIONAL, 2), (STANDARD, 0)], ids=str)
def test_the_real_tables_verify_and_the_sample_finds_the_rare_values(rules, seed, home_with_tables):
    kinds, counted = set(), set()
    with bagh.open_tables(rules) as tables:
        for position in islice(verify.sample(rules, seed, counts=True), 3000):
            assert verify.check(tables, position) is None
            value = tables.value(position)
            kinds.add((position.captured, not position.in_hand, value))
            if value not in ("goats", "tigers"):
                counted.add((position.captured, tables.count_key(position.key)[0]))
    assert len({kind for kind in kinds if kind[0] < 5}) == 5 * 2 * 3
    assert counted == {(captured, count) for count in range(5) for captured in range(count + 1)}


@pytest.mark.parametrize("with_counts", [True, False])
def test_the_compiled_check_passes_and_covers_every_position(stored, pool, with_counts):
    stored = Stored(stored.values, stored.counts if with_counts else None)
    placement, sliding = check_placement(stored, [CORNERS], pool), check_sliding(stored, 0, pool)
    assert (placement.wrong, sliding.wrong) == ([], [])
    assert sliding.checked.total() == 1666 * 21
    sets = np.bincount(np.bitwise_count(np.arange(1 << 21)))
    assert placement.checked.total() == sum(sets[: 20 - captured].sum() for captured in range(5))


def test_the_steps_leave_no_class_out():
    assert sorted(n for group in neighbourhoods(98) for n in group) == list(range(1666))


@pytest.mark.parametrize("fact", ["tigers win", "goats win", "count"])
def test_a_wrong_bit_in_placement_is_caught(stored, pool, fact):
    number, bits = place_of(Position("T1G1T/5/5/5/T1G1T t 17 1"))
    if fact == "count":
        part, at = divmod(bits, 1 << counts.BLOCK_BITS)
        part += counts.first_block(TRADITIONAL, number, 1)
    else:
        part, at = divmod(bits, 1 << blocks.BLOCK_BITS)
        part += blocks.first_block(TRADITIONAL, number, 1) + blocks.GOATS_WIN * (
            fact == "goats win"
        )
    name = "counts" if fact == "count" else "values"
    wrong = Altered(getattr(stored, name), part, at // 8, lambda byte: byte ^ 1 << at % 8)
    altered = stored._replace(**{name: wrong})
    assert check_placement(altered, [number], pool).wrong == [key_at(number, bits, 1)]
    assert plain_check(altered, key_at(number, bits, 1))


@pytest.mark.parametrize("error", ["value", "distance", "count", "plies to collect"])
def test_a_wrong_byte_in_the_sliding_phase_is_caught(stored, pool, error):
    number, bits = place_of(SIEGE)
    rank = index.rank(bits ^ index.FULL)
    if error == "distance":
        rank = int(arrays.sliding(stored.values, number, 1).argmax())
        bits = int(arrays.hole_sets(1)[rank]) ^ index.FULL
    if error in ("value", "distance"):
        part = blocks.first_block(TRADITIONAL, number, 1) + blocks.SLIDING
        altered = stored._replace(values=Altered(stored.values, part, rank, lambda byte: byte + 2))
    else:
        part = counts.first_block(TRADITIONAL, number, 1) + counts.SLIDING
        at = rank + (error != "count") * index.sliding_size(1)
        altered = stored._replace(counts=Altered(stored.counts, part, at, lambda byte: byte + 2))
    assert key_at(number, bits, 1) in check_sliding(altered, 1, pool).wrong
    assert plain_check(altered, key_at(number, bits, 1))


def test_a_stopped_check_goes_on_unless_the_files_have_changed(home_with_tables, monkeypatch):
    def verify_all(stop_at=None, wrong=()):
        """The steps that ran, and the command's result."""
        ran, app = [], Typer()

        def step(number, _pool):
            if number == stop_at:
                raise KeyboardInterrupt
            ran.append(number)
            return Findings(Counter(positions=10**number), list(wrong))

        monkeypatch.setattr(everything, "steps", lambda _: [partial(step, n) for n in range(3)])
        app.command()(cli.command)
        return ran, CliRunner().invoke(app, ["--all", "--json"])

    monkeypatch.setattr("bagh.tables.file.TableFile.check", lambda _: None)
    assert "goes on from this step" in verify_all(stop_at=1)[1].stderr
    ran, result = verify_all()
    assert (ran, json.loads(result.stdout)["checked"]) == ([1, 2], {"positions": 111})
    assert verify_all(stop_at=2)[0] == [0, 1]
    catalogue.path(TRADITIONAL, "counts").unlink()
    assert verify_all(stop_at=2)[0] == [0, 1]
    (bookmark,) = cache_folder().glob("verify-*")
    bookmark.write_bytes(bookmark.read_bytes()[:-9])
    for _ in range(2):  # A step with a fault never counts as done.
        ran, result = verify_all(wrong=[keys.passed(Position().key)])
        assert (ran, type(result.exception)) == ([0], bagh.DamagedTablesError)
        assert json.loads(result.stdout)["faults"][0].startswith("T3T/5/5/5/T3T t 20 0: ")
