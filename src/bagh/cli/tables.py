"""`bagh tables`."""

import contextlib
import json
from typing import Annotated, Any

import typer

from bagh import files
from bagh.cli.options import Json, with_rule_flags
from bagh.errors import TablesError
from bagh.rules import Rules
from bagh.tables import catalogue
from bagh.tables.file import VERSION, TableFile


def _file_facts(rules: Rules, kind: catalogue.Kind) -> dict[str, Any]:
    path = catalogue.path(rules, kind)
    facts = {"path": str(path), "bytes": path.stat().st_size}
    try:
        with contextlib.closing(TableFile(rules, kind)) as file:
            file.check()
    except TablesError as error:
        return {**facts, "error": str(error)}
    return {**facts, "version": VERSION} | ({"counts": file.summary} if file.summary else {})


def _facts(rules: Rules) -> dict[str, Any]:
    counts = _file_facts(rules, "counts") if catalogue.is_built(rules, "counts") else None
    return {"rules": str(rules), **_file_facts(rules, "values"), "forced_captures": counts}


def _print(facts: dict[str, Any]) -> None:
    print(f"{facts['rules']}: {facts['bytes'] / 1e6:.0f} MB, {facts['path']}")
    if not (file := facts["forced_captures"]):
        command = catalogue.solve_command(Rules.parse(facts["rules"]))
        print(f"  forced captures: not counted yet. `{command}` adds them")
    else:
        found = file.get("error") or f"{file['bytes'] / 1e6:.0f} MB, {file['path']}"
        print(f"  forced captures: {found}")
    if "error" in facts:
        print(f"  {facts['error']}")
        return
    line = "  {:10}{:>9}{:>16}{:>16}{:>16}{:>16}".format
    print(line("phase", "captured", "positions", "goats win", "neither", "tigers win"))
    for phase, rows in facts["counts"].items():
        for captured, row in enumerate(rows):
            total, goats, tigers = row["positions"], row["goats"], row["tigers"]
            counts = (f"{count:,}" for count in (total, goats, total - goats - tigers, tigers))
            print(line(phase, captured, *counts))


def _remove(rule_sets: list[Rules]) -> list[str]:
    from bagh.solver.resources import locked

    def refuse() -> None:
        raise TablesError("a solve is running. Remove the tables when it has ended")

    with locked(refuse):
        paths = [
            catalogue.path(rules, kind)
            for rules in rule_sets
            for kind in catalogue.KINDS
            if catalogue.is_built(rules, kind)
        ]
        for path in paths:
            files.remove(path)
    return list(map(str, paths))


@with_rule_flags
def command(
    rules: Rules | None = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete the tables.")] = False,
    as_json: Json = False,
) -> None:
    """List the tables that are built, with their sizes and counts, or remove them.

    With no rule flag, this applies to all of them.
    """
    rule_sets = [rules] if rules else list(catalogue.RULE_SETS)
    if remove:
        removed = _remove(rule_sets)
        lines = [f"Removed {path}" for path in removed] or ["There are no tables to remove."]
        print(json.dumps({"removed": removed}) if as_json else "\n".join(lines))
        return
    built = [_facts(chosen) for chosen in rule_sets if catalogue.is_built(chosen)]
    if as_json:
        print(json.dumps(built))
    elif not built:
        print(f"No tables are built. Run `{catalogue.solve_command(rule_sets[0])}`.")
    else:
        for facts in built:
            _print(facts)
        print("The figures are of positions with the tigers to move, mirror images included.")
    raise typer.Exit(
        int(any("error" in facts | (facts["forced_captures"] or {}) for facts in built))
    )
