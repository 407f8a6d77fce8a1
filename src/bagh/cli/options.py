"""Options that several commands share."""

from dataclasses import replace
from typing import Annotated

import typer

from bagh.rules import Rules

RulesName = Annotated[
    str, typer.Option("--rules", metavar="R", help="The rule set: traditional or standard.")
]
Captures = Annotated[
    int | None, typer.Option("--captures", metavar="N", help="House rule: captures to win, 1-20.")
]
Repetition = Annotated[
    str | None,
    typer.Option(
        "--repetition",
        metavar="RULE",
        help="House rule: ban (the goats may not repeat), ban-both or draw.",
    ),
]
NoReprieve = Annotated[
    bool, typer.Option("--no-reprieve", help="House rule: the fifth capture always wins.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="S", help="Make the random choices repeatable.")
]


def chosen_rules(
    name: str, captures: int | None, repetition: str | None, no_reprieve: bool
) -> Rules:
    """The rule set that the four rule options describe."""
    rules = Rules.parse(name)
    if captures is not None:
        rules = replace(rules, captures=captures)
    if repetition is not None:
        rules = replace(rules, repetition=repetition.strip().lower())  # type: ignore[arg-type]
    return replace(rules, reprieve=False) if no_reprieve else rules
