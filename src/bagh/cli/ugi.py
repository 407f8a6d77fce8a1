"""`bagh ugi`."""

import sys
from typing import Annotated

import typer

from bagh.cli.options import Seed, with_rule_flags
from bagh.rules import TRADITIONAL, Rules


@with_rule_flags
def command(
    rules: Rules = TRADITIONAL,
    level: Annotated[str, typer.Option(metavar="L", help="A level's number or name.")] = "8",
    seed: Seed = None,
    no_tables: Annotated[
        bool, typer.Option("--no-tables", help="Search, even where the tables are built.")
    ] = False,
) -> None:
    """Be an engine that speaks the Universal Game Interface. The flags set its options."""
    # Here, since `bagh --help` imports every command.
    from bagh.players.levels import level_number
    from bagh.ugi.options import Options
    from bagh.ugi.server import serve

    options = Options(rules, level_number(level), seed, tables=not no_tables)
    serve(options, sys.stdin.buffer, sys.stdout.buffer)
