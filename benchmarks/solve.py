"""The whole solve, values and counts apart: time, memory, size, compiling and the second core.

    python -m benchmarks.solve [--beside CHECKOUT] [--runs N]

takes turns with another checkout, such as an earlier release. Each solves in a folder of its own.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.common import Cost, Row, process_cost, process_output

_HERE = Path(__file__).parents[1]
#: Any checkout takes this. One that has counts leaves them out.
_VALUES = """
import inspect
from bagh import Rules
from bagh.solver.build import solve
only_values = {{"counts": False}} if "counts" in inspect.signature(solve).parameters else {{}}
solve(Rules.parse("{rules}"), threads={threads}, **only_values)
"""
_COUNTS = """
from bagh import Rules
from bagh.solver.build import solve
solve(Rules.parse("{rules}"))
"""
_COMPILING = """
from numba.core.event import install_timer
with install_timer("numba:compiler_lock", print):
    exec({code!r})
"""


class _Checkout:
    """Runs one checkout's solver, with tables and compiled code of its own."""

    def __init__(self, root: Path, folder: Path, rules: str) -> None:
        self._rules, self._tables = rules, folder / "tables"
        self._env = {
            "PYTHONPATH": str(root.resolve() / "src"),
            "BAGH_HOME": str(folder),
            "NUMBA_CACHE_DIR": str(folder / "numba"),
        }

    def compile(self) -> float:
        """Fill the empty cache by solving, and return the seconds for which the compiler ran."""
        code = _COMPILING.format(code=_VALUES.format(rules=self._rules, threads=None))
        return float(process_output("-c", code, env=self._env))

    def values(self, threads: int | None = None) -> Cost:
        for file in self._tables.glob("*.bagh"):
            file.unlink()
        if hasattr(os, "sync"):  # Or this run would pay for the writing of the last.
            os.sync()
        return process_cost("-c", _VALUES.format(rules=self._rules, threads=threads), env=self._env)

    def counts(self) -> Cost:
        return process_cost("-c", _COUNTS.format(rules=self._rules), env=self._env)

    def megabytes(self) -> list[str]:
        """The size of the values, and of the counts."""
        return [
            f"{file.stat().st_size / 1e6:.0f} MB" for file in sorted(self._tables.glob("*.bagh"))
        ]


def _summary(costs: list[Cost]) -> str:
    seconds = [cost.seconds for cost in costs]
    return (
        f"{median(seconds):.1f} s ({min(seconds):.1f} to {max(seconds):.1f}), "
        f"{median(cost.cpu_seconds for cost in costs):.0f} core-s, "
        f"{max(cost.peak_bytes for cost in costs) / 2**30:.2f} GiB"
    )


def _ratio(costs: list[Cost], others: list[Cost]) -> str:
    if not others:
        return ""
    pairs = list(zip(costs, others, strict=True))
    wall, cpu = (median(ours[n] / theirs[n] for ours, theirs in pairs) for n in (0, 1))
    return f"{wall:.2f} of the other's time, and {cpu:.2f} of its processor time"


def measure(beside: Path | None = None, runs: int = 1, rules: str = "traditional") -> Iterator[Row]:
    """Solve once to compile, then `runs` times in turn with the other, and then on one thread."""
    with tempfile.TemporaryDirectory() as folder:
        ours = _Checkout(_HERE, Path(folder, "ours"), rules)
        other = _Checkout(beside, Path(folder, "other"), rules) if beside else None
        compiling = [f"{each.compile():.0f} s" for each in (ours, other) if each]
        values, counts, others = [], [], []
        for _ in range(runs):
            others += [other.values()] if other else []
            values.append(ours.values())
            counts.append(ours.counts())
        sizes, alone = ours.megabytes(), ours.values(threads=1)
    if other:
        yield Row(f"solve, {rules}, other checkout", _summary(others))
    for name, costs, size in zip(("values", "counts"), (values, counts), sizes, strict=True):
        yield Row(f"{name}, {rules}", f"{_summary(costs)}, {size}", baseline=_ratio(costs, others))
    yield Row("compiling the solver", compiling[0], baseline="".join(compiling[1:]))
    speedup = alone.seconds / median(cost.seconds for cost in values)
    yield Row("values, all cores beside one", f"{speedup:.2f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.solve")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--rules", default="traditional")
    for row in measure(**vars(parser.parse_args())):
        print(*filter(None, row), sep=": ", flush=True)
