"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import typer

from bagh.rules import Rules

Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="S", help="Make the random choices repeatable.")
]


def _chosen_rules(
    rules: Annotated[
        str | None,
        typer.Option(
            "--rules",
            metavar="R",
            help="The rule set, unless a record names its own: traditional (default) or standard.",
        ),
    ] = None,
    captures: Annotated[
        int | None,
        typer.Option("--captures", metavar="N", help="House rule: captures to win, 1-20."),
    ] = None,
    repetition: Annotated[
        str | None,
        typer.Option(
            "--repetition",
            metavar="RULE",
            help="House rule: ban (the goats may not repeat), ban-both or draw.",
        ),
    ] = None,
    no_reprieve: Annotated[
        bool, typer.Option("--no-reprieve", help="House rule: the fifth capture always wins.")
    ] = False,
) -> Rules:
    chosen = Rules() if rules is None else Rules.parse(rules)
    if captures is not None:
        chosen = replace(chosen, captures=captures)
    if repetition is not None:
        chosen = replace(chosen, repetition=repetition.strip().lower())  # type: ignore[arg-type]
    return replace(chosen, reprieve=False) if no_reprieve else chosen


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the rule flags in place of its `rules`. With no flag, its default stands."""
    flags = inspect.signature(_chosen_rules).parameters

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in flags}
        if any(given[name] is not flag.default for name, flag in flags.items()):
            arguments["rules"] = _chosen_rules(**given)
        command(**arguments)

    own = inspect.signature(command).parameters
    parameters = [p for name in own for p in (flags.values() if name == "rules" else [own[name]])]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
