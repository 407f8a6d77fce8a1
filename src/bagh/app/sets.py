"""A teacher's set of puzzles. It is a list of ids in a link, and nothing of it is stored."""

import random
from collections.abc import Sequence
from typing import Annotated

from bagh.app.exercises import Found, find
from bagh.app.operations import operation
from bagh.app.puzzles import PuzzleView, fitting
from bagh.app.refusals import Refusal
from bagh.app.schema import Body, Schema, View
from bagh.app.set_positions import SetPosition, damaged
from bagh.app.views import Lang, Line
from bagh.app.visit import Visit
from bagh.coach import MOTIFS, hint
from bagh.coach.motifs import teachable
from bagh.errors import BaghError, InputError, quoted
from bagh.players.ranking import rank_moves
from bagh.players.thinking import SearchLimits
from bagh.rules import Game, Side
from bagh.rules.game import require_unfinished
from bagh.tables.registry import counts_problem

#: Five printed pages, and a link that chat apps still pass on whole.
MAX_PUZZLES = 30
Difficulty = Annotated[int, Schema(minimum=1, maximum=5)]


class Wanted(Body):
    """Which of the shipped puzzles to choose from."""

    side: Side | None = None
    idea: Annotated[str | None, Schema("A motif or a goal that /coach/puzzles lists.")] = None
    easiest: Difficulty = 1
    hardest: Difficulty = 5
    count: Annotated[int, Schema(minimum=1, maximum=MAX_PUZZLES)] = 6
    without: Annotated[Sequence[str], Schema("Those to leave out.", maxItems=MAX_PUZZLES)] = ()


class PuzzleSet(Body):
    """The ids of shipped puzzles and of a teacher's positions."""

    ids: Annotated[Sequence[str], Schema(f"At most {MAX_PUZZLES}.")]


class Answer(View):
    """A puzzle's solution, for a worksheet."""

    line: Annotated[list[str], Schema("The solver's moves, with the replies between them.")]
    others: Annotated[list[str], Schema("Other first moves that are as good.")]
    why: str | None


@operation("POST", "/teach/pick")
def pick(visit: Visit, body: Wanted) -> PuzzleSet:
    """Shipped puzzles, drawn at random and put easiest first. Fewer come if fewer fit."""
    if body.idea and body.idea in MOTIFS and body.idea not in teachable():
        raise InputError(f"measurements do not support {quoted(body.idea)}", "unsound-idea")
    choices = [
        puzzle
        for puzzle in fitting(body.idea, body.side)
        if body.easiest <= puzzle.difficulty <= body.hardest and puzzle.id not in body.without
    ]
    drawn = random.sample(choices, min(body.count, len(choices)))
    return PuzzleSet(ids=[puzzle.id for puzzle in sorted(drawn, key=lambda each: each.rating)])


@operation("POST", "/teach/position", heavy=True)
def position_puzzle(visit: Visit, line: Line) -> dict[str, str]:
    """The `id` of a puzzle on a line's last position, without its history. It needs the tables."""
    played = visit.replay(line)
    game = Game(played.rules, played.position)
    require_unfinished(game)
    tables = visit.require_tables(game.rules)
    limits = SearchLimits(seconds=visit.settings.engine_seconds, stop=visit.work)
    ranking = rank_moves(tables, game, limits, tie_breaks=False)
    if not ranking.value.score(game.turn) and counts_problem(game.rules):
        raise Refusal(409, "this position needs the counts, which are not built", "counts-needed")
    return {"id": SetPosition.ranked(game.rules, ranking).name}


def _found(visit: Visit, body: PuzzleSet) -> list[Found]:
    if len(body.ids) > MAX_PUZZLES:
        message = f"a set holds at most {MAX_PUZZLES} puzzles"
        raise InputError(message, "set-too-long", limit=MAX_PUZZLES)
    found = []
    for name in body.ids:
        try:
            found.append(find(name, visit.progress))
        except BaghError:
            raise damaged(name) from None
        if not (found[-1].puzzle or found[-1].position):
            raise damaged(name)
    return found


@operation("POST", "/teach/set")
def read_set(visit: Visit, body: PuzzleSet, lang: Lang = "en") -> list[PuzzleView]:
    """The puzzles of a set. It needs no tables."""
    found = zip(body.ids, _found(visit, body), strict=True)
    return [PuzzleView.of(name, each, lang) for name, each in found]


@operation("POST", "/teach/answers", heavy=True)
def answers(visit: Visit, body: PuzzleSet, lang: Lang = "en") -> list[Answer]:
    """The solutions of a set's puzzles. It needs no tables."""
    written = []
    for found in _found(visit, body):
        visit.work.check()
        exercise = found.exercise
        game, first = exercise.game(), exercise.line[0]
        right = [move for move in game.legal_moves if exercise.attempt([move]).result != "wrong"]
        idea = hint(game, None, first)
        answer = Answer(
            line=[move.notation() for move in exercise.line],
            others=[move.notation() for move in right if move != first],
            why=idea.steps[-1].text.say(lang) if idea.motif else None,
        )
        written.append(answer)
    return written
