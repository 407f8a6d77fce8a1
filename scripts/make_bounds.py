"""Compute src/bagh/tables/bounds/bounds.bin again, from the traditional tables."""

from bagh import files
from bagh.rules import TRADITIONAL
from bagh.solver.bounds import encode, solve_bounds
from bagh.solver.bounds.graph import build_graph
from bagh.solver.threads import ThreadPool, cores
from bagh.tables.bounds.file import FILE
from bagh.tables.file import TableFile


def report(limit: int, share: float) -> None:
    """Print one line for each limit."""
    print(f"within {limit:3} plies: {share:7.3%} of the sieges", flush=True)


tables = TableFile(TRADITIONAL)
with ThreadPool(cores()) as pool:
    bounds = solve_bounds(build_graph(tables), pool, report=report)
files.write(FILE, encode(tables, bounds))
print(f"{FILE.stat().st_size:,} bytes")
