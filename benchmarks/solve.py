"""The whole solve, values and counts: time, memory, disk, compiling and the second core.

    python -m benchmarks.solve [--beside CHECKOUT] [--runs N]

takes turns with another checkout, such as an earlier release. Each solves in a folder of its own.
"""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import (
    HERE,
    Cost,
    Row,
    beside_parser,
    print_rows,
    process_cost,
    process_output,
    source_of_checkout,
)

_SOLVE = """
from bagh import Rules
from bagh.solver.build import solve
solve(Rules.parse("{rules}"), threads={threads})
"""
_COMPILING = """
from numba.core.event import install_timer
with install_timer("numba:compiler_lock", print):
    exec({code!r})
"""


class _Checkout:
    """Runs one checkout's solver, with tables and compiled code of its own."""

    def __init__(self, root: Path, folder: Path, rules: str) -> None:
        self._rules, self._folder = rules, folder
        self._env = {
            **source_of_checkout(root),
            "BAGH_HOME": str(folder),
            "NUMBA_CACHE_DIR": str(folder / "numba"),
        }
        self.costs: list[Cost] = []
        self._most_disk = 0

    def compile(self) -> float:
        """Fill the empty cache by solving, and return the seconds for which the compiler ran."""
        code = _COMPILING.format(code=_SOLVE.format(rules=self._rules, threads=None))
        return float(process_output("-c", code, env=self._env))

    def solve(self, threads: int | None = None) -> Cost:
        shutil.rmtree(self._folder / "tables")
        if hasattr(os, "sync"):  # Or this run would pay for the writing of the last.
            os.sync()
        done = threading.Event()
        threading.Thread(target=self._watch_disk, args=[done]).start()
        try:
            code = _SOLVE.format(rules=self._rules, threads=threads)
            return process_cost("-c", code, env=self._env)
        finally:
            done.set()

    def _watch_disk(self, done: threading.Event) -> None:
        """By the free space, since scratch files may have no name."""
        free = shutil.disk_usage(self._folder).free
        while not done.wait(0.1):
            self._most_disk = max(self._most_disk, free - shutil.disk_usage(self._folder).free)

    def summary(self) -> str:
        seconds = [cost.seconds for cost in self.costs]
        sizes = [file.stat().st_size for file in sorted(self._folder.glob("tables/*.bagh"))]
        return (
            f"{median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f}), "
            f"{median(cost.cpu_seconds for cost in self.costs):.0f} core-s, "
            f"{max(cost.peak_bytes for cost in self.costs) / 2**30:.2f} GiB of memory, "
            f"{self._most_disk / 1e9:.2f} GB of disk, "
            f"files of {' and '.join(f'{size / 1e6:.0f}' for size in sizes)} MB"
        )


def measure(beside: Path | None = None, runs: int = 1, rules: str = "traditional") -> Iterator[Row]:
    """Solve once to compile, then `runs` times in turn with the other, or else on one thread."""
    with tempfile.TemporaryDirectory() as folder:
        roots = [HERE, beside] if beside else [HERE]
        checkouts = [_Checkout(root, Path(folder, str(n)), rules) for n, root in enumerate(roots)]
        ours, *others = checkouts
        compiling = [f"{each.compile():.0f} s" for each in checkouts]
        yield Row("compiling the solver", compiling[0], baseline="".join(compiling[1:]))
        for each in checkouts * runs:
            each.costs.append(each.solve())
        yield Row(f"solve, {rules}", ours.summary(), baseline="".join(o.summary() for o in others))
        for other in others:
            pairs = zip(ours.costs, other.costs, strict=True)
            ratio = median(own.seconds / theirs.seconds for own, theirs in pairs)
            yield Row("beside the other checkout", f"{ratio:.2f} of its time")
        if not others:
            speedup = ours.solve(threads=1).seconds / median(cost.seconds for cost in ours.costs)
            yield Row("all cores beside one", f"{speedup:.2f} times as fast")


if __name__ == "__main__":
    parser = beside_parser(__doc__)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--rules", default="traditional")
    print_rows(measure(**vars(parser.parse_args())))
