"""The counts of forced captures beside an independent solver's, and perfect tigers collecting."""

import contextlib
import hashlib
import random
import struct
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import zstandard

import bagh
from bagh import STANDARD, TRADITIONAL, Position
from bagh.rules import keys
from bagh.rules.geometry import points_of
from bagh.solver import background
from bagh.solver.verify import sample
from bagh.tables import arrays, catalogue, index
from bagh.tables.blocks import OutOfReachError
from bagh.tables.counts import BLOCK_BITS, SLIDING, Counts, first_block
from bagh.tables.counts_batch import count_many
from bagh.tables.file import TableFile
from bagh.tables.lookup import tables_from
from bagh.tables.registry import counts_problem, find_tables
from tests.plain import played

pytestmark = pytest.mark.slow

SHUTTLE = "TGGGT/GGGGG/GGGG1/GGGGG/1TGGT g 0 1"
#: Mirror images included: the positions that the tigers win or in which the count is at least k.
ONE_IN_HAND = {  # (goats captured, k): (goats to move, tigers to move)
    (0, 1): (258_878, 1_104_908),
    (0, 2): (156_354, 900_004),
    (0, 3): (40_642, 425_952),
    (0, 4): (3_448, 102_814),
    (1, 2): (4_820_324, 11_664_456),
    (1, 3): (1_993_092, 8_664_910),
    (1, 4): (371_976, 4_302_528),
    (2, 3): (40_213_794, 65_574_774),
    (2, 4): (16_797_643, 50_216_972),
    (3, 4): (182_971_519, 241_398_676),
}


@pytest.fixture
def counts(home_with_tables):
    with contextlib.closing(Counts(TableFile(TRADITIONAL, "counts"))) as opened:
        yield opened


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("T3T/5/5/5/T3T g 20 0", 3),
        ("GGGT1/GTGGG/G1T1G/GT2G/GGGGG g 4 0", 4),
        ("1GGGG/1TTGG/G2GG/2TTG/GGGGG t 5 0", 2),
        ("GGGG1/G1TTG/G3G/G2TT/1GG1G g 8 0", 1),
        ("GGGGG/1GGTG/GGTTT/GGG1G/GGGGG t 0 1", 2),
        ("GGGGG/GTGTG/GG1TT/GGGGG/GGG1G g 0 1", 3),
        ("GGGGG/1TGGG/GTGTG/G2GG/GTGGG g 0 2", 2),
        ("GGGGG/G1GTG/GGG1T/GGTTG/GGGGG t 0 1", 4),
    ],
)
def test_known_positions_in_every_mirror_image(counts, fen, count):
    for symmetry in range(8):
        assert counts.probe_key(Position(fen).transformed(symmetry).key)[0] == count


def test_the_first_moves(counts):
    found = {str(m): counts.probe_key(Position().after(m).key)[0] for m in Position().moves()}
    better = {"c1", "a3", "e3", "c5", "c2", "b3", "d3", "c4", "c3"}
    assert found == {move: 3 if move in better else 4 for move in found}


@pytest.mark.parametrize("captured", range(4))
def test_one_goat_in_hand(counts, captured):
    """The tigers' figures come from the placement blocks, and the goats' from the sliding ones."""
    holes = arrays.sets_of_size(captured + 2)
    filled = [np.array(points_of(each)) for each in holes.tolist()]
    placements = arrays.hole_sets(captured).searchsorted(holes[:, None] ^ 1 << np.array(filled)).T
    bits, further = holes ^ index.FULL, range(captured + 1, 5)
    part, at = bits >> BLOCK_BITS, bits % (1 << BLOCK_BITS) >> 3
    found = np.zeros((len(further), 2), np.int64)
    for number, weight in enumerate(arrays.CLASS_SIZES):
        first = first_block(TRADITIONAL, number, captured)
        sliding = np.frombuffer(counts.source.block(first + SLIDING), np.uint8)
        goats = sliding[placements].min(axis=0)
        data = b"".join(map(counts.source.block, range(first, first + SLIDING)))
        bitmaps = np.frombuffer(data, np.uint8).reshape(SLIDING, len(further), -1)
        found[:, 0] += weight * np.array([np.count_nonzero(goats >= k) for k in further])
        found[:, 1] += weight * (bitmaps[part, :, at].T >> (bits & 7) & 1).sum(axis=1)
    assert list(map(tuple, found.tolist())) == [ONE_IN_HAND[captured, k] for k in further]


def test_tigers_who_follow_the_plies_collect_the_count_whatever_the_goats_do(
    counts, traditional_tables
):
    def standing(key):
        """Greater is better for the tigers."""
        value = traditional_tables.probe_key(key)[0]
        count, plies = counts.probe_key(key) if value == "siege" else (0, 0)
        return {"goats": -1, "tigers": 5}.get(value, count), -plies

    rng, longest = random.Random(0), 0
    starts = (p.key for p in sample(TRADITIONAL, 1) if not p.in_hand)
    for key in islice((k for k in starts if keys.captured(k) < standing(k)[0] < 5), 60):
        count, plies = counts.probe_key(key)
        stubborn, played = rng.random() < 0.7, 0
        while keys.captured(key) < count:
            later = keys.successors(key)
            if keys.tigers_to_move(key):
                key = max(later, key=standing)
            else:
                holding = [after for after in later if standing(after)[0] == count]
                key = min(holding, key=standing) if stubborn else rng.choice(holding)
            played += 1
            assert played <= plies
        assert played == plies or not stubborn
        assert counts.probe_key(key) == (count, 0)
        longest = max(longest, played)
    assert longest > 10


@pytest.mark.parametrize("rules", [TRADITIONAL, STANDARD], ids=str)
def test_a_batch_agrees_with_single_look_ups(rules, home_with_tables, request):
    tables = request.getfixturevalue(f"{rules}_tables")
    batch = np.array([position.key for position in islice(sample(rules, 2), 600)]).reshape(2, -1)
    values = tables.probe_many(batch)[0]
    with contextlib.closing(Counts(TableFile(rules, "counts"))) as counts:
        found = count_many(counts.source, batch, values)
        pairs = zip(batch.ravel().tolist(), values.ravel(), strict=True)
        assert found.ravel().tolist() == [-1 if won else counts.probe_key(k)[0] for k, won in pairs]
        assert found.tolist() == tables.forced_captures_many(batch).tolist()
        assert set(found.ravel()) >= {-1, 1, 2, 3, 4}
        assert count_many(counts.source, batch[:0], values[:0]).size == 0


def test_a_probe_gives_the_count_of_the_position_and_of_each_move(
    traditional_tables, home_with_tables
):
    for position in islice(sample(TRADITIONAL, 3), 300):
        probe = traditional_tables.probe(position)
        keyed = [(probe, position), *((e, position.after(e.move)) for e in probe.moves)]
        for entry, reached in keyed:
            expected = entry.value == "siege" and traditional_tables.count_key(reached.key)
            assert entry.forced_captures == (expected[0] if expected else None)


def test_a_game_that_a_repetition_ends_has_no_more_captures(standard_tables):
    game = played("d3e3 b1a1 e3d3 a1b1 d3e3 b1a1 e3d3", "standard", SHUTTLE)
    assert standard_tables.probe(game).forced_captures == 1
    game.play("a1b1")
    assert standard_tables.probe(game).as_dict()["forced_captures"] == 1


def test_the_ban_on_both_sides_promises_no_count(home_with_tables):
    with bagh.open_tables("traditional,repetition=ban-both") as tables:
        assert tables.probe(Position()).forced_captures is None
        assert tables.forced_captures_many([Position()]).tolist() == [-1]
        assert tables.count_key(Position().key) == (3, None)


@pytest.mark.parametrize("harm", ["missing", "empty", "cut short", "zeroed blocks", "the values"])
def test_without_sound_counts_the_values_go_on_and_a_build_is_wanted(
    home_with_tables, harm, monkeypatch
):
    path, started = catalogue.path(TRADITIONAL, "counts"), []
    whole = path.rename(path.with_name("whole"))
    with whole.open("rb") as file:
        head = file.read(40)
        file.seek(start := int.from_bytes(head[24:32], "little"))
        directory = file.read()
    if harm == "the values":
        path.symlink_to(catalogue.path(TRADITIONAL))
    elif harm != "missing":
        with path.open("wb") as file:
            file.write(b"" if harm == "empty" else head)
            if harm == "zeroed blocks":
                file.seek(start)
                file.write(directory)
    tables = find_tables(TRADITIONAL).tables
    probe = tables.probe(Position())
    assert (probe.value, probe.forced_captures) == ("siege", None)
    assert tables.forced_captures_many([Position()]).tolist() == [-1]
    assert counts_problem(TRADITIONAL).reason == ("missing" if harm == "missing" else "damaged")
    ended = SimpleNamespace(wait=lambda *_: True)
    monkeypatch.setattr(background, "BackgroundSolve", lambda rules: started.append(rules) or ended)
    background.TableBuilds().want(TRADITIONAL)
    whole.replace(path)
    background.TableBuilds().want(TRADITIONAL)
    assert started == [TRADITIONAL]
    assert tables.probe(Position()).forced_captures == 3


def test_a_count_out_of_reach_is_not_passed_off_as_unbuilt(home_with_tables):
    def offline(_number):
        raise OutOfReachError("the line is cut")

    with contextlib.closing(TableFile(TRADITIONAL)) as values:
        assert tables_from(values).probe(Position()).forced_captures is None
        counts = SimpleNamespace(rules=TRADITIONAL, damage=None, block=offline, close=None)
        with pytest.raises(OutOfReachError):
            tables_from(values, counts).probe(Position())


def test_the_file_is_as_the_manual_describes_it(solved_home):
    """Users keep these files, so their contents must not change within a version."""
    data = (solved_home / "tables" / "captures-5-reprieve.counts.bagh").read_bytes()
    *header, directory = struct.unpack_from("<12sIIIQ", data)
    assert header == [b"bagh counts\n", 1, 5, 1]
    sizes = np.frombuffer(data, "<u2", 1666 * 4 * 65, directory).tolist()
    starts, digest = np.cumsum([40, *sizes]).tolist(), hashlib.sha256()
    for block in range(0, len(sizes), 29):
        digest.update(zstandard.decompress(data[starts[block] + 4 : starts[block + 1]]))
    assert digest.hexdigest()[:16] == "d502467648f12305"
