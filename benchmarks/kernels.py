"""The tigers' move on a slice of one layer, beside a plain solver and beside a mere copy."""

import json
import re
import tempfile
from collections.abc import Iterator
from math import comb
from typing import Any

import numpy as np

from bagh.compiled.jit import kernel, lowest_bit, popcount
from bagh.solver.links import LANDING, NEXT, VICTIM, links
from bagh.solver.placement import aligned
from bagh.solver.placement_kernels import WORDS, goats_place
from bagh.solver.tigers_kernel import tigers_move
from bagh.solver.tile_plan import SCRATCH
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS, CLASSES
from benchmarks.common import Row, process_output, seconds

_LEAST, _MOST = 5, 15
_POSITIONS = sum(comb(BITS, goats) for goats in range(_LEAST, _MOST + 1))
_SLICE = range(5, len(CLASSES), 10)


@kernel
def _plain(moves: Ints, pool: Ints, out: Ints) -> None:
    """One position at a time: make each move and look it up, stopping at a win."""
    out[:] = 0
    for bits in range(1 << BITS):
        if not _LEAST <= popcount(bits) <= _MOST:
            continue
        best = 0
        for n in range(len(moves)):
            victim = 0 if moves[n, VICTIM] < 0 else 1 << moves[n, VICTIM]
            if best or bits & (1 << moves[n, LANDING] | victim) != victim:
                continue
            rest, after = bits ^ victim, 0
            while rest:
                after |= 1 << moves[n, lowest_bit(rest)]
                rest &= rest - 1
            best = pool[moves[n, NEXT], after >> 6] >> (after & 63) & 1
        out[bits >> 6] |= best << (bits & 63)


def _times() -> dict[str, Any]:
    """Nanoseconds a bit, and the vector instructions in the two placement kernels."""
    rng, pool = np.random.default_rng(0), aligned(len(CLASSES), WORDS)
    noise = np.bitwise_and.reduce(rng.integers(-(2**63), 2**63, (3, 2 * WORDS), np.int64))
    for number in range(len(pool)):
        pool[number] = noise[number : number + WORDS]
    out, plain, scratch = aligned(WORDS + 1)[:WORDS], aligned(WORDS), aligned(SCRATCH)
    few = _SLICE[::40]

    def tuned(classes: range) -> None:
        for number in classes:
            out.fill(0)
            tigers_move(links().of(number), pool, out, _LEAST, _MOST, scratch)

    def slow() -> None:
        for number in few:
            _plain(links().of(number), pool, plain)

    def copy() -> None:  # A step needs half of its neighbour's bitmap, and a jump a quarter.
        for number in _SLICE:
            for other, victim in links().of(number)[:, [NEXT, VICTIM]].tolist():
                size = WORDS // (2 if victim < 0 else 4)
                out[:size] = pool[other, :size]

    def place() -> None:
        for number in _SLICE:
            goats_place(plain, pool[number], _LEAST, _MOST)

    times = {"plain": seconds(slow, 2) / len(few)}
    tuned(few)
    counts = np.bitwise_count(np.arange(1 << BITS))
    window = np.packbits((counts >= _LEAST) & (counts <= _MOST), bitorder="little").view("<i8")
    if (out & window != plain).any():
        raise AssertionError("the tuned kernel and the plain one disagree")
    for name, work in (("tuned", lambda: tuned(_SLICE)), ("copy", copy), ("place", place)):
        times[name] = seconds(work, 3) / len(_SLICE)
    compiled: list[Any] = [tigers_move, goats_place]
    vector = r"^\s+\w+\s.*(%[xyz]mm\d|\bv\d+\.(2d|16b))"  # x86, then Arm.
    code = [next(iter(function.inspect_asm().values())) for function in compiled]
    found = [len(re.findall(vector, text, re.MULTILINE)) for text in code]
    return {name: time / _POSITIONS * 1e9 for name, time in times.items()} | {"vectors": found}


def measure() -> Iterator[Row]:
    """Each processor setting gets a new process and an empty cache, so its code can be read."""
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    for name, settings in (("this processor", {}), ("generic processor", generic)):
        with tempfile.TemporaryDirectory() as cache:
            env = {**settings, "NUMBA_CACHE_DIR": cache}
            ns = json.loads(process_output("-m", __name__, env=env))
        yield Row(
            f"tigers' move, {name}",
            f"{ns['tuned']:.2f} ns a bit; {ns['vectors'][0]} vector instructions",
            baseline=f"plain solver {ns['plain']:.0f} ns; copying its inputs {ns['copy']:.2f} ns",
        )
        yield Row(
            f"goats' placement, {name}",
            f"{ns['place']:.2f} ns a bit; {ns['vectors'][1]} vector instructions",
        )


if __name__ == "__main__":
    print(json.dumps(_times()))
