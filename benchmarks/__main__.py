"""Run the benchmarks one after another, each in a process of its own, and print one table."""

import argparse
import multiprocessing
import platform
import sys
from concurrent.futures import ProcessPoolExecutor

from bagh.solver.threads import cores
from benchmarks.common import rows_of

#: `solve` comes first, since it builds the tables that the others use.
NAMES = (
    "solve",
    "kernels",
    "lookups",
    "rules",
    "search",
    "perfect",
    "ranking",
    "bounds",
    "siege",
    "review",
    "records",
    "envs",
    "web",
    "phone",
    "online",
    "online_neighbour",
    "tournament",
    "peers",
)


def main() -> None:
    """Print the report in Markdown."""
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)}")
    print(f"{platform.machine()}, {cores()} cores, Python {platform.python_version()}\n")
    print("| what | measured | target | baseline |\n|---|---|---|---|")
    for name in names:
        print(f"{name}...", file=sys.stderr, flush=True)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            for row in pool.submit(rows_of, name).result():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
