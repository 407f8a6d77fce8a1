"""`bagh grade`."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from typing import Annotated

import typer

from bagh.cli.contest import Depth, MoveTime, Nodes, Timeout, with_interval
from bagh.cli.options import Json
from bagh.cli.progress import bar
from bagh.errors import BaghError
from bagh.players.match.contestants import Contestant, ForfeitError, TimeControl
from bagh.rules import Game, Move, Rules
from bagh.truth import Grade, grade, reference_grades
from bagh.truth.agents import contestant

_MAX_FAILURES_IN_A_ROW = 10
_COLUMNS = ("goats placement", "goats sliding", "tigers placement", "tigers sliding")


class _Examiner:
    """Puts each position to a player as a new game. A player that fails misses it."""

    def __init__(
        self, player: Contestant, limits: TimeControl, seed: int, report: Callable[[int], None]
    ) -> None:
        self._player, self._limits, self._seed, self._report = player, limits, seed, report
        self._asked = self._in_a_row = 0
        self.failures: list[dict[str, str]] = []
        #: The positions left when the player had failed too often to be worth waiting for.
        self.not_asked = 0

    def ask(self, game: Game) -> Move | str | None:
        if self._in_a_row == _MAX_FAILURES_IN_A_ROW:
            self.not_asked += 1
            return None
        self._asked += 1
        self._report(self._asked)
        try:
            self._player.prepare(game.rules, self._seed + self._asked)
            move = self._player.move(game, self._limits)
        except ForfeitError as error:
            print(f"{game.position.fen()}: {self._player.name} {error}", file=sys.stderr)
            self.failures.append({"position": game.position.fen(), "cause": str(error)})
            self._in_a_row += 1
            return None
        self._in_a_row = 0
        return move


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
    count = references["random"].total.positions
    outside = agent[:4].lower() == "ugi:"
    if not (movetime or depth or nodes) and (outside or agent.lower() == "search"):
        movetime = 100
    limits = TimeControl(movetime and movetime / 1000, depth, nodes, margin=timeout)
    with contestant(agent, options or [], timeout) as player, bar("Grading") as show:
        examiner = _Examiner(player, limits, seed, lambda asked: show(asked / count))
        result = grade(examiner.ask, chosen, version=version, limit=limit)
    if as_json:
        report = {
            "agent": player.name,
            "rules": str(chosen),
            "suite": version,
            "grade": result.as_dict(),
            "failures": examiner.failures,
            "not_asked": examiner.not_asked,
            "references": {label: row.as_dict() for label, row in references.items()},
        }
        print(json.dumps(report))
    else:
        print(f"{player.name}: {count:,} positions of suite {version}, {chosen} rules\n")
        for cause, times in Counter(each["cause"] for each in examiner.failures).most_common(5):
            print(f"Missed {times:,} because it {cause}.", end="\n\n")
        print(*_table("this agent", result, references), sep="\n")
    if examiner.not_asked:
        raise BaghError(
            f"{player.name} failed {_MAX_FAILURES_IN_A_ROW} times in a row, so the last "
            f"{examiner.not_asked:,} positions were not asked, and count as misses"
        )
