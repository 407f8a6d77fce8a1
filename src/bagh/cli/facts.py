"""`bagh facts`."""

import json
import os
import re
import sys
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from bagh.cli.options import Json
from bagh.cli.progress import progress_bar
from bagh.cli.review import Lang
from bagh.coach.facts.report import Report
from bagh.errors import InputError, quoted
from bagh.locales import language
from bagh.rules import STANDARD, TRADITIONAL, Rules
from bagh.tables.registry import find_tables

#: Each section, and the tables that it reads.
_SECTIONS = {
    "values": (TRADITIONAL, STANDARD, *(Rules(captures) for captures in (4, 3, 2, 1))),
    "captures": (),
    "ban": (TRADITIONAL,),
    "longest": (TRADITIONAL, STANDARD),
    "reprieve": (TRADITIONAL, STANDARD),
    "advice": (TRADITIONAL,),
}


def _chosen(only: list[str] | None) -> list[str]:
    names = re.findall(r"[^\s,]+", ",".join(only or _SECTIONS).lower()) or [""]
    for name in names:
        if name not in _SECTIONS:
            raise InputError(f"the sections are {', '.join(_SECTIONS)}, not {quoted(name)}")
    return [name for name in _SECTIONS if name in names]


def _build_missing(sections: list[str], report: Report) -> None:
    from bagh.solver.build import solve

    needed = dict.fromkeys(rules for section in sections for rules in _SECTIONS[section])
    missing = [rules for rules in needed if find_tables(rules).reason == "missing"]
    for rules in missing:
        print(report.say("building", rules=rules), file=sys.stderr)
    for rules in missing:
        with progress_bar() as progress:
            solve(rules, progress)


def _compute(section: str, games: int, seed: int, report: Report) -> Any:
    from bagh.coach.facts import advice, longest, reprieve, start

    def count(done: int) -> None:
        if done % 200 == 0:
            print(f"{done}/{games}", file=sys.stderr)

    if section == "captures":
        print(report.say("solving"), file=sys.stderr)
        return start.forced_captures(progress_bar)
    if section == "ban":
        print(report.say("bounding"), file=sys.stderr)
        return start.ban(progress_bar)
    if section in ("values", "longest"):
        return start.values() if section == "values" else longest.longest_wins()
    print(report.say("measuring", games=games), file=sys.stderr)
    if section == "reprieve":
        return reprieve.reprieve_effect(games, seed)
    return advice.measure_advice(games, seed, count)


def _show(section: str, found: Any, report: Report) -> None:
    console = Console(markup=False, highlight=False)
    with console.capture() as captured:
        console.print(report.say(section), style="bold")
        for part in getattr(report, section)(found):
            if isinstance(part, str):
                console.print(part)
                continue
            table = Table(box=None)
            for head in part.heads:
                table.add_column(head, overflow="fold")
            for row in part.rows:
                table.add_row(*row)
            console.print(table)
    print(captured.get(), flush=True)


def command(
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="SECTIONS", help=f"Only some of: {', '.join(_SECTIONS)}."),
    ] = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="How many plausible games to play.")
    ] = 2000,
    seed: Annotated[int, typer.Option(metavar="S", help="Which plausible games to play.")] = 0,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Compute what is really true of the game. It takes minutes, and builds missing tables."""
    sections, report, facts = _chosen(only), Report(language(lang)), {}
    try:
        _build_missing(sections, report)
        for section in sections:
            facts[section] = _compute(section, games, seed, report)
            if not as_json:
                _show(section, facts[section], report)
    except KeyboardInterrupt:
        os._exit(130)  # A normal exit would wait for a thread that is compiling.
    if as_json:
        print(json.dumps(facts))
