"""`bagh probe`."""

import json
import sys
from typing import Annotated

import typer

import bagh
from bagh.cli import lines
from bagh.cli.options import Json, with_rule_flags
from bagh.rules import TRADITIONAL, Game, Position, Rules, Value
from bagh.tables import Tables


def describe(value: Value, plies: int | None, within: int | None = None) -> str:
    """A value in words."""
    if within is not None:
        return f"siege, which the tigers win within {within} plies"
    if value is Value.SIEGE:
        return "siege (the goats could hold forever, but may not repeat: the tigers win in theory)"
    if value is Value.DRAW:
        return "draw"
    if value is Value.UNDECIDED:
        return "undecided (no forced win, and whoever runs out of new positions first will lose)"
    return f"{value} win" + (f" in {plies} {'ply' if plies == 1 else 'plies'}" if plies else "")


def _show(tables: Tables, position: Position, as_json: bool) -> None:
    probe = tables.probe(position)
    if as_json:
        print(json.dumps(probe.as_dict()), flush=True)
        return
    value = describe(probe.value, probe.plies, probe.within)
    said = [str(Game(tables.rules, position)), "", f"Value: {value}"]
    if probe.forced_captures is not None:
        said.append(f"Forced captures: {probe.forced_captures}")
    for entry in probe.ranked_moves:
        words = describe(entry.value, entry.plies, entry.within).partition(" (")[0]
        if entry.forced_captures is not None:
            words += f", forced captures: {entry.forced_captures}"
        said.append(f"  {entry.move.notation():6} {words}")
    print(*said, "", sep="\n", flush=True)


@with_rule_flags
def command(
    fen: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FEN]",
            help="The position; the start by default. With -, each line of standard input.",
        ),
    ] = None,
    rules: Rules = TRADITIONAL,
    as_json: Json = False,
) -> None:
    """Show what a position and each move is worth: who wins, how soon, and the forced captures."""
    if fen != ["-"]:
        position = lines.position(" ".join(fen)) if fen else Position()
        with bagh.open_tables(rules) as tables:
            _show(tables, position, as_json)
        return
    refused = False
    with bagh.open_tables(rules) as tables:
        for number, line in lines.input_lines():
            try:
                position = lines.position(line)
            except bagh.InputError as error:
                print(f"bagh: line {number}: {error}", file=sys.stderr)
                refused = True
            else:
                _show(tables, position, as_json)
    raise typer.Exit(2 if refused else 0)
