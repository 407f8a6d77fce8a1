"""`bagh perft`."""

from typing import Annotated

import typer

from bagh.cli import lines
from bagh.cli.options import with_rule_flags
from bagh.rules import TRADITIONAL, Game, Rules, perft


@with_rule_flags
def command(
    depth: Annotated[int, typer.Option(metavar="N", help="The number of plies.")],
    fen: Annotated[
        list[str] | None, typer.Argument(help="The position; the start by default.")
    ] = None,
    rules: Rules = TRADITIONAL,
) -> None:
    """Count the legal move sequences of a given length."""
    print(perft(Game(rules, lines.position(" ".join(fen)) if fen else None), depth))
