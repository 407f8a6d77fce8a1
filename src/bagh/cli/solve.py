"""`bagh solve`."""

import json
import os
import sys
import time
from typing import Annotated

import typer

import bagh
from bagh.cli.options import Json, with_rule_flags
from bagh.cli.probe import describe
from bagh.cli.progress import progress_bar
from bagh.rules import TRADITIONAL, Rules
from bagh.rules.position import FIRST_MOVES
from bagh.solver.progress import Progress
from bagh.tables import catalogue


@with_rule_flags
def command(
    rules: Rules = TRADITIONAL,
    force: Annotated[bool, typer.Option("--force", help="Build even if already built.")] = False,
    threads: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="All cores by default.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Solve the whole game for a rule set and count the forced captures, or mend its tables."""
    from bagh.solver.build import solve

    began, stopped = time.monotonic(), "No tables were changed."

    def report(progress: Progress) -> None:
        nonlocal stopped
        if progress.stage == "counting":
            stopped = f"The values can be used. `{catalogue.solve_command(rules)}` adds the counts."
        show(progress)

    try:
        with progress_bar() as show:
            built = solve(rules, report, force=force, threads=threads)
    except KeyboardInterrupt:
        print(f"Stopped. {stopped}", file=sys.stderr, flush=True)
        os._exit(130)  # A normal exit would wait for a thread that is compiling.
    with bagh.open_tables(rules) as tables:
        start = tables.probe(bagh.Position())
    first_moves = [entry for entry in start.moves if entry.move in FIRST_MOVES]
    path = catalogue.path(rules)
    if as_json:
        values = {str(entry.move): entry.value for entry in first_moves}
        facts: dict[str, object] = {"rules": str(rules), "path": str(path), "value": start.value}
        counts = {str(entry.move): entry.forced_captures for entry in first_moves}
        facts |= {"first_moves": values, "forced_captures": start.forced_captures}
        print(json.dumps({**facts, "first_moves_forced_captures": counts}))
        return
    how = f"Solved in {time.monotonic() - began:.0f} s" if built else "Already solved"
    size = sum(catalogue.path(rules, kind).stat().st_size for kind in catalogue.KINDS)
    print(f"{how}: {rules} rules, {size / 1e6:.0f} MB in {path.parent}")
    print(f"The start: {describe(start.value, start.plies)}")
    print("First moves, up to symmetry:")
    for entry in first_moves:
        count = entry.forced_captures
        print(
            f"  {entry.move}  {entry.value}"
            + ("" if count is None else f", forced captures: {count}")
        )
