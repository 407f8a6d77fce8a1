"""What every benchmark shares."""

import argparse
import contextlib
import importlib
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).parents[1]


class Row(NamedTuple):
    """One line of the report. A benchmark is a module whose `measure()` yields these."""

    what: str
    measured: str
    target: str = ""
    baseline: str = ""


def rows_of(name: str) -> list[Row]:
    """Run one benchmark. It is here because a new process cannot import from `__main__`."""
    return list(importlib.import_module(f"benchmarks.{name}").measure())


def beside_parser(description: str | None) -> argparse.ArgumentParser:
    """The options of a benchmark that can take turns with another checkout, such as a release."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    return parser


def source_of_checkout(checkout: Path) -> dict[str, str]:
    """The environment variable that makes Python run this checkout's bagh."""
    return {"PYTHONPATH": str(checkout.resolve() / "src")}


def print_rows(rows: Iterable[Row]) -> None:
    """Print a benchmark's rows as they come."""
    for row in rows:
        print(*filter(None, row), sep=" | ", flush=True)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest wall time of some runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def process_output(*arguments: str, env: dict[str, str] | None = None) -> bytes:
    """Run Python with some arguments, and return what it printed."""
    return subprocess.check_output([sys.executable, *arguments], env={**os.environ, **(env or {})})


class Cost(NamedTuple):
    """What a whole process took."""

    seconds: float
    cpu_seconds: float
    peak_bytes: int


def process_cost(*arguments: str, env: dict[str, str] | None = None) -> Cost:
    """Run Python with some arguments, and watch its time and resident memory."""
    began, cpu, peak = time.perf_counter(), 0.0, 0
    process = psutil.Popen(
        [sys.executable, *arguments],
        env={**os.environ, **(env or {})},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.002 if time.perf_counter() - began < 1 else 0.05)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed with status {process.returncode}")
    return Cost(time.perf_counter() - began, cpu, peak)
