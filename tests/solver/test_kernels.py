"""The placement kernels beside their plain twins, on random bitmaps: real values are too dull."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bagh import Position
from bagh.rules import keys
from bagh.rules.geometry import points_of
from bagh.solver.links import links
from bagh.solver.placement import Fact, sweeps
from bagh.solver.placement_kernels import WORDS, goats_place
from bagh.solver.spool import Spool
from bagh.solver.tigers_kernel import SCRATCH, tigers_move
from bagh.tables import index

COUNT = len(index.CLASSES)


def sparse(seed, *shape):
    """Random words with 1 bit in 16 set, so that an OR over the moves is seldom all ones."""
    rng = np.random.default_rng(seed)
    return np.bitwise_and.reduce(rng.integers(-(2**63), 2**63, (4, *shape), np.int64))


def facts(bitmap, bits):
    """The two facts of one index, as the two bits of a number."""
    return sum((int(bitmap[2 * (bits >> 6) + n]) >> (bits & 63) & 1) << n for n in (0, 1))


def random_index(rng, goats):
    return sum(1 << bit for bit in rng.sample(range(index.BITS), max(goats, 0)))


def test_the_tigers_move():
    rng, pool, slots = random.Random(0), sparse(0, 23, WORDS), np.arange(COUNT) % 23
    out, scratch = np.empty(WORDS, np.int64), np.empty(SCRATCH, np.int64)
    for number in range(0, COUNT, 3):
        most = rng.randrange(20)
        out.fill(0)
        tigers_move(links().of(number), pool, slots, out, most - 4, most, scratch)
        for _ in range(10):
            bits, expected = random_index(rng, most - rng.randrange(5)), 0
            key = keys.make_key(index.CLASSES[number], index.goats_of(number, bits), 1, True)
            position = Position.from_key(key)
            for after in map(position.after, position.moves()):
                other, masks = index.frame(after.tigers)
                expected |= facts(pool[slots[other]], sum(masks[p] for p in points_of(after.goats)))
            assert facts(out, bits) == expected, position.fen()


def test_the_goats_place():
    rng, tigers, out = random.Random(0), ~sparse(1, WORDS), np.empty(WORDS, np.int64)
    for most in range(5, 20):
        goats_place(tigers, out, most - 4, most)
        for _ in range(200):
            bits, expected = random_index(rng, most - rng.randrange(5)), 3
            for empty in points_of(bits ^ index.FULL):
                expected &= facts(tigers, bits | 1 << empty)
            assert facts(out, bits) == expected


@pytest.mark.parametrize(
    ("shapes", "compress"),  # For each fact: its captures, its lane and its lag.
    [([(5, 0, 0), (5, 1, 0)], False), ([(1, 0, 2), (2, 1, 2), (3, 1, -1), (4, 0, 0)], True)],
)
def test_the_spool_regroups_layers_by_captures(tmp_path, shapes, compress):
    carried = [Fact([None] * captures, None, None, lane, lag) for captures, lane, lag in shapes]
    rng, layers = random.Random(0), {n: sparse(n + 9, WORDS) for n in sweeps(carried)}
    with Spool(tmp_path, carried, compress) as spool:
        for sweep, layer in layers.items():
            layer[: WORDS // 4] = -1
            spool.put(sweep, 7, layer)
        planes = spool.planes(7)
    expected = [(lane, lag, lost) for captures, lane, lag in shapes for lost in range(captures)]
    for plane, (lane, lag, captured) in zip(planes, expected, strict=True):
        for _ in range(500):
            bits = random_index(rng, rng.randrange(22))
            placed = bits.bit_count() + captured
            bit = placed < 20 and facts(layers[placed - lag], bits) >> lane & 1
            assert int(plane[bits >> 6]) >> (bits & 63) & 1 == bit
    assert not list(tmp_path.iterdir())


def test_the_kernels_are_right_on_a_generic_processor():
    code = "from tests.solver.test_kernels import *; test_the_tigers_move(); test_the_goats_place()"
    root = Path(__file__).parents[2]
    generic = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", code], cwd=root, env=generic, check=True)
