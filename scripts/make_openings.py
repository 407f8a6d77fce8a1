"""Compute the openings that the app shows: python scripts/make_openings.py

It needs the values and the counts of both rule sets, and solves placement a few times over.
"""

import contextlib
import json
import sys

from bagh.coach import openings
from bagh.coach.facts.start import forced_captures
from bagh.coach.openings.study import study
from bagh.rules import STANDARD, TRADITIONAL
from bagh.solver.captures import forcing
from bagh.tables.registry import counts_problem, require_tables


def main() -> None:
    """Write openings.json."""
    for rules in (TRADITIONAL, STANDARD):
        if counts_problem(rules):
            sys.exit(f"The counts are missing: run `bagh solve --rules {rules}`.")
    captures = forced_captures(lambda: contextlib.nullcontext(lambda _: None))["forced"]
    forces = forcing(captures)
    data = {str(r): study(require_tables(r), captures, forces) for r in (TRADITIONAL, STANDARD)}
    text = json.dumps({"version": openings.VERSION, **data})
    openings.FILE.write_text(text.replace('{"side"', '\n{"side"') + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
