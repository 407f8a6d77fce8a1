"""The figures of an independent solver, which agree with Lim and Nievergelt's where they overlap.

"Reduced" counts one position of each set of mirror images, and "raw" counts all. Each row goes by
goats captured.
"""

import contextlib
import functools
import zlib

import numpy as np
import pytest

from bagh import STANDARD, TRADITIONAL, Position
from bagh.rules import reprieve
from bagh.rules.geometry import SYMMETRIES, transform
from bagh.rules.keys import goats as goats_of
from bagh.rules.keys import in_hand, turn_number
from bagh.solver import reprieve as reprieve_solver
from bagh.solver.captures import can_force
from bagh.solver.order import solver_order
from bagh.solver.placement import GOATS_DO_NOT_WIN, TIGERS_WIN, reprieves
from bagh.solver.placement_kernels import (
    GOATS_OF_WORD,
    WORDS,
    clear,
    from_sliding,
    goats_place,
    with_goats,
)
from bagh.solver.sliding import solve_sliding
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays, index
from bagh.tables.file import TableFile

pytestmark = pytest.mark.slow

POSITIONS = [33_481, 333_175, 2_105_695, 9_469_965, 32_188_170]
SLIDING = {
    STANDARD: {
        "goats to move, tigers win": [60, 88, 23_941, 1_928_496, 23_229_230],
        "goats to move, goats win": [30_609, 252_381, 882_523, 1_315_111, 913_153],
        "tigers to move, tigers win": [146, 6_452, 465_721, 6_260_219, 30_469_634],
        "tigers to move, goats win": [23_867, 129_186, 286_005, 291_642, 149_127],
    },
    TRADITIONAL: {
        "goats to move, tigers win": [60, 88, 23_934, 1_925_847, 23_127_517],
        "goats to move, goats win": [30_615, 252_707, 890_368, 1_361_501, 1_111_367],
        "tigers to move, tigers win": [146, 6_451, 465_592, 6_255_148, 30_430_619],
        "tigers to move, goats win": [23_892, 129_837, 291_306, 308_380, 196_529],
    },
}
LONGEST_STANDARD = {
    "goats to move, tigers win": [66, 126, 136, 134, 74],
    "goats to move, goats win": [79, 115, 115, 107, 77],
    "tigers to move, tigers win": [75, 137, 137, 133, 73],
    "tigers to move, goats win": [116, 116, 114, 106, 76],
}
ONE_IN_HAND = {
    STANDARD: [
        [520, 7_120, 2_932_692, 86_276_327, 561_918_586],
        [261_914, 5_776_880, 51_265_162, 231_733_913, 672_932_084],
        [3_828, 915_062, 26_815_480, 197_319_412, 664_364_286],
        [1_109_988, 12_082_056, 68_943_044, 252_538_450, 684_650_112],
    ],
    TRADITIONAL: [
        [520, 7_120, 2_931_508, 86_143_039, 559_778_586],
        [260_930, 5_747_852, 50_956_050, 230_580_149, 669_396_224],
        [3_828, 914_830, 26_806_572, 197_167_900, 663_728_794],
        [1_106_292, 12_043_512, 68_783_416, 252_171_920, 683_941_466],
    ],
}
both_rule_sets = pytest.mark.parametrize("rules", [TRADITIONAL, STANDARD], ids=str)


@functools.cache
def representatives(number, captured):
    """Which of a class's sliding positions are the least of their images inside the class."""
    tigers, holes = index.CLASSES[number], arrays.hole_sets(captured)
    least = np.ones(len(holes), bool)
    for symmetry in range(1, 8):
        if transform(tigers, symmetry) == tigers:
            bits = arrays.BIT_OF[number, np.array(SYMMETRIES[symmetry])[arrays.POINT_AT[number]]]
            least &= holes <= sum((holes >> n & 1) << bits[n] for n in range(index.BITS))
    return least


@both_rule_sets
def test_the_sliding_phase(rules, home_with_tables):
    counts, longest = ({name: [0] * 5 for name in SLIDING[rules]} for _ in range(2))
    with ThreadPool(2) as pool, contextlib.closing(TableFile(rules)) as file:
        for captured, tigers, goats in solve_sliding(rules, pool):
            least = [representatives(number, captured) for number in range(len(tigers))]
            assert np.count_nonzero(least) == POSITIONS[captured]
            assert all(
                (arrays.sliding(file, n, captured) == row).all() for n, row in enumerate(tigers)
            )
            for mover, other, rows in (("tigers", "goats", tigers), ("goats", "tigers", goats)):
                by_plies = np.bincount(rows[np.array(least)])[1:]
                for winner, parity in ((mover, 1), (other, 0)):
                    name = f"{mover} to move, {winner} win"
                    counts[name][captured] = by_plies[parity::2].sum()
                    longest[name][captured] = 2 * by_plies[parity::2].nonzero()[0][-1] + parity
    assert counts == SLIDING[rules]
    if rules == STANDARD:
        assert longest == LONGEST_STANDARD


@both_rule_sets
def test_one_goat_in_hand(rules, home_with_tables):
    """The tigers' counts come from the file; the goats' are one kernel away from it."""
    masks = np.zeros((6, 1 << index.BITS), bool)
    for captured in range(6):
        masks[captured, arrays.sets_of_size(19 - captured)] = True
    masks = np.packbits(masks, axis=1, bitorder="little").view(np.uint64)
    words = [np.flatnonzero(mask) for mask in masks]
    found, goats = np.zeros((4, 6), np.int64), np.empty((2, WORDS), np.int64)
    fifth_capture, reprieved = with_goats([15])[GOATS_OF_WORD], reprieves(rules)
    with contextlib.closing(TableFile(rules)) as file:
        for number, weight in enumerate(arrays.CLASS_SIZES):
            rows = [arrays.sliding(file, number, captured).copy() for captured in range(5)]
            for out, holds in zip(goats, (TIGERS_WIN, GOATS_DO_NOT_WIN), strict=True):
                last = fifth_capture.copy()
                for captured, row in enumerate(rows):
                    bits = solver_order().solver_bit[number]
                    from_sliding(arrays.hole_sets(captured), bits, row, holds, last)
                clear(*reprieved[number], 15, last)
                goats_place(last, out, 14, 19)
            for captured, at in enumerate(words):
                facts = list(goats.view(np.uint64)[:, at])
                if captured < 5:
                    tigers_win, goats_win = arrays.planes(file, number, captured).view(np.uint64)[
                        :, at
                    ]
                    facts += [tigers_win, ~goats_win]
                bits = np.bitwise_count(np.array(facts) & masks[captured, at])
                found[: len(facts), captured] += weight * bits.sum(axis=1, dtype=np.int64)
    assert found[:, :5].tolist() == ONE_IN_HAND[rules]
    assert 1_470_942_000 - found[0, 5] == (7_131_732 if rules.reprieve else 0)


def test_the_reprieve_and_its_shipped_file():
    keys, plies = reprieve_solver.forced_blocks()
    sliding = keys[in_hand(keys) == 0]
    captured = 20 - np.bitwise_count(goats_of(sliding))
    tigers_to_move = turn_number(sliding) == 1
    goats = [582_598, 196_864, 42_222, 10_873, 2_034, 148]
    assert np.bincount(captured[~tigers_to_move])[5:].tolist() == goats
    assert np.bincount(captured[tigers_to_move])[5:].tolist() == [
        83_880,
        23_981,
        4_187,
        981,
        167,
        12,
    ]
    for key, length in zip(keys[::997].tolist(), plies[::997].tolist(), strict=True):
        assert reprieve.plies_to_block(key) == length

    def contents(data):  # Not the bytes themselves, which depend on the zlib at hand.
        return {tigers: zlib.decompress(block) for tigers, block in reprieve.split(data).items()}

    assert contents(reprieve_solver.encode(keys, plies)) == contents(reprieve.FILE.read_bytes())


def test_the_start_and_every_first_move(traditional_tables, standard_tables):
    for tables, value in ((traditional_tables, "siege"), (standard_tables, "draw")):
        start = tables.probe(Position())
        assert [start.value, *(entry.value for entry in start.moves)] == [value] * 22


@pytest.mark.parametrize(("count", "forced"), [(2, True), (3, False)])
def test_the_tigers_force_two_captures_during_placement_and_no_more(count, forced):
    assert can_force(count) == dict.fromkeys(Position().moves(), forced)
