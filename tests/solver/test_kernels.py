"""The placement kernels beside their plain twins, on random bitmaps: real values are too dull."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bagh import Position
from bagh.rules.geometry import points_of
from bagh.solver.links import NEXT
from bagh.solver.order import solver_order
from bagh.solver.placement import Fact, stacked, sweeps
from bagh.solver.placement_kernels import WORDS, goats_place
from bagh.solver.spool import Spool
from bagh.solver.tigers_kernel import tigers_move
from bagh.solver.tile_plan import SCRATCH
from bagh.tables import index

pytestmark = pytest.mark.slow

COUNT = len(index.CLASSES)


def sparse(seed, *shape):
    """Random words with 1 bit in 16 set, so that an OR over the moves is seldom all ones."""
    rng = np.random.default_rng(seed)
    return np.bitwise_and.reduce(rng.integers(-(2**63), 2**63, (4, *shape), np.int64))


def bit(bitmap, bits):
    return int(bitmap[bits >> 6]) >> (bits & 63) & 1


def random_index(rng, goats):
    return sum(1 << bit for bit in rng.sample(range(index.BITS), max(goats, 0)))


def in_the_solver(number, bits):
    """The solver's index for the files' index."""
    return sum(1 << int(solver_order().solver_bit[number, n]) for n in points_of(bits))


def test_the_tigers_move():
    rng, pool, order = random.Random(0), sparse(0, 23, WORDS), solver_order()
    out, scratch = np.empty(WORDS + 1, np.int64), np.empty(SCRATCH, np.int64)
    for number in range(0, COUNT, 3):
        most = rng.randrange(20)
        # Long runs of set bits let whole tiles be skipped.
        before = np.repeat([-(rng.random() < 0.7) * (number % 2) for _ in range(16)], WORDS // 16)
        out[:WORDS] = before
        moves = order.links.of(number).copy()
        moves[:, NEXT] %= len(pool)
        tigers_move(moves, pool, out, most - 4, most, scratch)
        for _ in range(20):
            bits = random_index(rng, most - rng.randrange(5))
            expected = bit(before, in_the_solver(number, bits))
            key = index.key_at(number, bits, 19 - bits.bit_count())
            position = Position.from_key(key)
            for after in map(position.after, position.moves()):
                other, masks = order.frame(after.tigers)
                expected |= bit(
                    pool[other % len(pool)], sum(masks[p] for p in points_of(after.goats))
                )
            assert bit(out, in_the_solver(number, bits)) == expected, position.fen()


def test_the_goats_place():
    rng, tigers, out = random.Random(0), ~sparse(1, WORDS), np.empty(WORDS, np.int64)
    for most in range(5, 20):
        goats_place(tigers, out, most - 4, most)
        for _ in range(200):
            bits, expected = random_index(rng, most - rng.randrange(5)), 1
            for empty in points_of(bits ^ index.FULL):
                expected &= bit(tigers, bits | 1 << empty)
            assert bit(out, bits) == expected


@pytest.mark.parametrize(("captures", "compress"), [((5, 5), False), ((1, 2, 3, 4), True)])
def test_the_spool_regroups_layers_by_captures(tmp_path, captures, compress):
    facts = stacked(Fact([None] * count, None, None) for count in captures)
    rng, layers = random.Random(0), {n: sparse(n + 20, WORDS) for n in sweeps(facts)}
    with Spool(tmp_path, facts, compress) as spool:
        for sweep, layer in layers.items():
            layer[: WORDS // 4] = -1
            spool.put(sweep, 7, layer)
            spool.put(sweep, 8, ~layer)
        spool.planes(8)
        planes = spool.planes(7)
    kinds = [(fact.lag, captured) for fact in facts for captured in range(len(fact.sliding))]
    for plane, (lag, captured) in zip(planes, kinds, strict=True):
        for _ in range(500):
            bits = random_index(rng, rng.randrange(22))
            placed = bits.bit_count() + captured
            expected = placed < 20 and bit(layers[placed - lag], in_the_solver(7, bits))
            assert bit(plane, bits) == expected
    assert not list(tmp_path.iterdir())


def test_the_kernels_are_right_on_a_generic_processor():
    code = "from tests.solver.test_kernels import *; test_the_tigers_move(); test_the_goats_place()"
    root = Path(__file__).parents[2]
    generic = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", code], cwd=root, env=generic, check=True)
