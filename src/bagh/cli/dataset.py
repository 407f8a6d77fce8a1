"""`bagh dataset`."""

import json
import random
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

import bagh
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.rules import TRADITIONAL, Rules
from bagh.tables.registry import counts_problem
from bagh.truth import baseline, dataset, sample


@with_rule_flags
def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .csv or .parquet file; - prints CSV.")
    ],
    count: Annotated[int, typer.Option(metavar="N", help="How many positions.")] = 120_000,
    test_share: Annotated[
        float, typer.Option(metavar="SHARE", help="The share in the test split, from 0 to 1.")
    ] = 0.1,
    seed: Seed = None,
    rules: Rules = TRADITIONAL,
    stratified: Annotated[bool, typer.Option("--stratified", hidden=True)] = True,  # It always is.
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Write sampled positions with the exact value of every move."""
    printing = str(file) == "-"
    seed = random.randrange(10**6) if seed is None else seed
    if printing and as_json:
        raise bagh.InputError("--json needs a FILE to write to: - prints CSV")
    if not printing:
        dataset.check_name(file)
        if file.exists() and not force:
            raise bagh.InputError(f"{file} exists: choose another name, or add --force")
    console = Console(stderr=True)
    with bagh.open_tables(rules) as tables:
        if problem := counts_problem(rules):
            print(f"Warning: forced_captures will be empty: {problem.error}", file=sys.stderr)
        with console.status("Sampling positions"):
            drawn = sample(tables, count, seed=seed, test_share=test_share)
        if printing:
            dataset.write_csv(dataset.chunks(tables, drawn), sys.stdout)
            floor = baseline(tables, drawn)
        else:
            with console.status("Looking up their moves"):
                floor = dataset.write_dataset(tables, drawn, file)
    tests = int(drawn.test.sum())
    if as_json:
        facts = {"file": str(file), "rules": str(rules), "seed": seed}
        print(json.dumps({**facts, "train": count - tests, "test": tests, "baseline": floor}))
    else:
        print(
            f"Wrote {count - tests:,} training and {tests:,} test positions "
            f"({rules} rules, seed {seed})" + f" to {file}" * (not printing),
            f"Baseline: a model that sees only the captures, phase and turn scores {floor:.1%}.",
            sep="\n",
            file=sys.stderr if printing else sys.stdout,
        )
