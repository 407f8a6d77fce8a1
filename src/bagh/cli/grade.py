"""`bagh grade`."""

import contextlib
import json
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from bagh.cli.contest import Depth, MoveTime, Nodes, Timeout, with_interval
from bagh.cli.options import Json
from bagh.errors import BaghError
from bagh.players.match import Contestant, ForfeitError, TimeControl
from bagh.rules import Game, Move, Rules
from bagh.truth import Grade, grade, reference_grades
from bagh.truth.agents import explained, load_agent, names_agent
from bagh.ugi.client import contestant

_MAX_FAILURES_IN_A_ROW = 5
_COLUMNS = ("goats placement", "goats sliding", "tigers placement", "tigers sliding")


def _python_agent(text: str) -> Callable[[Game], Any]:
    function = load_agent(text)

    def agent(game: Game) -> Any:
        fen = game.position.fen()
        try:
            return function(game)
        except Exception as error:
            raise BaghError(f"the agent failed on {fen}: {explained(error)}") from None

    return agent


def _contestant_agent(player: Contestant, limits: TimeControl, seed: int) -> Callable[[Game], Any]:
    """Each position is a new game. An engine that fails misses it, and is started again."""
    failures = asked = 0

    def agent(game: Game) -> Move | str | None:
        nonlocal failures, asked
        asked += 1
        try:
            player.prepare(game.rules, seed + asked)
            move = player.move(game, limits)
        except ForfeitError as error:
            print(f"{game.position.fen()}: {player.name} {error}", file=sys.stderr)
            failures += 1
            if failures == _MAX_FAILURES_IN_A_ROW:
                raise BaghError(f"{player.name} failed {failures} times in a row") from None
            return None
        failures = 0
        return move

    return agent


def _table(name: str, result: Grade, references: dict[str, Grade]) -> list[str]:
    lines = [f"{'':18}{'kept the value (95% interval)':32}random"]
    for part in (*_COLUMNS, "goats", "tigers", "placement", "sliding", "all"):
        ours, chance = (one.parts.get(part, one.total) for one in (result, references["random"]))
        shown = with_interval(ours.share, ours.low, ours.high)
        lines.append(f"{part:18}{shown:32}{chance.share:6.1%}")
    if result.illegal:
        lines.append(f"\n{result.illegal:,} answers were no legal move, and count as misses.")
    lines += ["", f"{'':12}" + "".join(f"{part:>18}" for part in _COLUMNS) + "     all"]
    rows = [*references.items(), (f"> {name}"[:12], result)]
    for label, row in sorted(rows, key=lambda item: item[1].total.share):
        cells = "".join(f"{row.parts[part].share:18.1%}" for part in _COLUMNS)
        lines.append(f"{label:12}{cells}{row.total.share:8.1%}")
    return lines


def command(
    agent: Annotated[
        str,
        typer.Argument(
            metavar="AGENT",
            help="FILE.py:NAME or MODULE:NAME (a function from a Game to a move), "
            "'ugi:COMMAND', a level, search or random.",
        ),
    ],
    rules: Annotated[
        str, typer.Option("--rules", metavar="R", help="The suite: traditional or standard.")
    ] = "traditional",
    version: Annotated[int, typer.Option("--suite", metavar="N", help="The suite's version.")] = 1,
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="Use only the first N positions.")
    ] = None,
    movetime: MoveTime = None,
    depth: Depth = None,
    nodes: Nodes = None,
    timeout: Timeout = 120,
    options: Annotated[
        list[str] | None,
        typer.Option("--option", metavar="NAME=VALUE", help="Set an option of the engine."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="For levels and engines.")] = 0,
    as_json: Json = False,
) -> None:
    """Score an agent on positions where the choice matters. It needs no tables."""

    chosen = Rules.parse(rules)
    references = reference_grades(chosen, version=version, limit=limit)
    count, console = references["random"].total.positions, Console(stderr=True)
    outside = agent[:4].lower() == "ugi:"
    if not (movetime or depth or nodes) and (outside or agent.lower() == "search"):
        movetime = 100
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))  # An agent may print.
        player = None
        if not names_agent(agent):
            player = contestant(agent, options or (), timeout)
            stack.callback(player.close)
            limits = TimeControl(movetime and movetime / 1000, depth, nodes, margin=timeout)
            answer = _contestant_agent(player, limits, seed)
        else:
            answer = _python_agent(agent)
        bar = Progress(console=console, transient=True, disable=not console.is_interactive)
        task = stack.enter_context(bar).add_task("Grading", total=count)

        def counted(game: Game) -> Any:
            bar.advance(task)
            return answer(game)

        result = grade(counted, chosen, version=version, limit=limit)
    name = player.name if player else agent
    if as_json:
        facts = {"agent": name, "rules": str(chosen), "suite": version, "grade": result.as_dict()}
        others = {label: row.as_dict() for label, row in references.items()}
        print(json.dumps({**facts, "references": others}))
    else:
        print(f"{name}: {count:,} positions of suite {version}, {chosen} rules\n")
        print(*_table("this agent", result, references), sep="\n")
