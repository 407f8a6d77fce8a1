"""`bagh puzzles`."""

import json
import re
import secrets
import sys
from typing import Annotated

import typer

import bagh
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.coach.puzzles import Puzzle
from bagh.coach.puzzles.miner import check_count, mine_puzzles
from bagh.coach.puzzles.puzzle import GOALS
from bagh.rules import TRADITIONAL, Rules


def _task(puzzle: Puzzle) -> str:
    goals = {
        "win": "to play and win",
        "block": f"to block in {puzzle.length}",
        "hold": "to find the only move that holds",
        "win-goat": "to win a goat",
        "save-goat": "to save a goat",
    }
    return f"{puzzle.side.capitalize()} {goals[puzzle.goal]} (difficulty {puzzle.difficulty} of 5)"


def _sheet(puzzles: list[Puzzle]) -> str:
    """The diagrams, then the solutions, so that none is seen by accident."""
    lines = []
    for number, puzzle in enumerate(puzzles, 1):
        lines += [f"{number}. {_task(puzzle)}", puzzle.position.fen(), str(puzzle.position), ""]
    lines.append("Solutions")
    for number, puzzle in enumerate(puzzles, 1):
        moves = " ".join(move.notation() for move in puzzle.solution)
        lines.append(f"{number}. {moves}  ({', '.join(puzzle.motifs)})")
    return "\n".join(lines)


@with_rule_flags
def command(
    count: Annotated[int, typer.Option("--count", metavar="N", help="How many puzzles.")] = 10,
    seed: Seed = None,
    rules: Rules = TRADITIONAL,
    as_json: Json = False,
    goals: Annotated[
        str | None, typer.Option("--goals", metavar="GOALS", help=f"Some of: {', '.join(GOALS)}.")
    ] = None,
) -> None:
    """Mine puzzles from the tables: win, block in N, hold, win a goat or save one."""
    from rich.console import Console
    from rich.progress import Progress

    check_count(count)
    console = Console(stderr=True)
    with (
        bagh.open_tables(rules) as tables,
        Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as bar,
    ):
        task = bar.add_task("Mining puzzles", total=1)
        puzzles = mine_puzzles(
            tables,
            count,
            secrets.randbits(32) if seed is None else seed,
            goals=re.findall(r"[^\s,]+", (goals or "").lower()),
            progress=lambda share: bar.update(task, completed=share),
        )
    if as_json:
        print("[\n" + ",\n".join(json.dumps(puzzle.as_dict()) for puzzle in puzzles) + "\n]")
    else:
        print(_sheet(puzzles))
