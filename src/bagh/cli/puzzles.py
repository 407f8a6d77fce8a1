"""`bagh puzzles`."""

import json
import re
import secrets
from typing import Annotated

import typer

import bagh
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.coach.puzzles import Puzzle
from bagh.coach.puzzles.miner import check_count, mine_puzzles
from bagh.coach.puzzles.puzzle import GOALS
from bagh.locales import say
from bagh.rules import TRADITIONAL, Rules


def _task(puzzle: Puzzle) -> str:
    turn = say("en", "puzzles", f"puzzles.turn.{puzzle.side}")
    goal = say("en", "puzzles", f"puzzles.goal.{puzzle.goal}", count=puzzle.length)
    return f"{turn}. {goal} (difficulty {puzzle.difficulty} of 5)"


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
    from bagh.cli.progress import bar

    check_count(count)
    seed = secrets.randbits(32) if seed is None else seed
    wanted = re.findall(r"[^\s,]+", (goals or "").lower())
    with bagh.open_tables(rules) as tables, bar("Mining puzzles") as show:
        puzzles = mine_puzzles(tables, count, seed, goals=wanted, progress=show)
    if as_json:
        print("[\n" + ",\n".join(json.dumps(puzzle.as_dict()) for puzzle in puzzles) + "\n]")
    else:
        print(_sheet(puzzles))
