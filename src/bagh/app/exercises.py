"""Judge moves in an exercise: a puzzle, a visitor's own mistake or a lesson's step."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from bagh.app.operations import operation
from bagh.app.progress import Mistake, Progress
from bagh.app.refusals import Refusal
from bagh.app.schema import Body, Schema, View
from bagh.app.set_positions import PREFIX, SetPosition
from bagh.app.views import Lang, Line, Snapshot, snapshot
from bagh.app.visit import Visit
from bagh.coach import find_motifs, hint
from bagh.coach.lessons import lessons
from bagh.coach.notes import objection
from bagh.coach.puzzles import Puzzle, shipped_puzzles
from bagh.coach.puzzles.exercise import Exercise
from bagh.errors import InputError, quoted
from bagh.rules import Game, Move, Position, Rules


class Found(NamedTuple):
    """An exercise, and where it comes from."""

    exercise: Exercise
    puzzle: Puzzle | None = None
    mistake: tuple[int, Mistake] | None = None
    step: str | None = None
    motif: str | None = None
    position: SetPosition | None = None


class Tries(Body):
    """The learner's moves so far, without the replies."""

    moves: Annotated[Sequence[str], Schema(maxItems=50)] = ()
    shown: Annotated[bool, Schema("Whether the solution gave away any of them.")] = False


class Stage(View):
    """A position in an exercise, and the line that led to it."""

    line: Line
    state: Snapshot

    @classmethod
    def of(cls, game: Game) -> "Stage":
        """A game as it stands."""
        line = Line(rules=str(game.rules), start=game.start.fen(), moves=[*map(str, game.moves)])
        return cls(line=line, state=snapshot(game))


class Judgement(View):
    """What came of the learner's last move."""

    result: Annotated[
        Literal["open", "solved", "aside", "wrong"],
        Schema("`open`: right, with more to find. `aside`: sound, but not the exercise's idea."),
    ]
    played: Annotated[Snapshot, Schema("The position after that move.")]
    now: Annotated[Stage, Schema("The same after the reply, if there is one.")]
    finding: Annotated[dict[str, Any] | None, Schema("The motif that a right move shows.")]
    why_not: Annotated[str | None, Schema("What a wrong move costs or allows, if that is known.")]


def find(name: str, learner: Progress) -> Found:
    """The exercise with a puzzle's id, `own-` and a number, or a step's or a position's id."""
    if name.startswith(PREFIX):
        position = SetPosition.named(name)
        return Found(position.exercise, position=position)
    own = re.fullmatch(r"own-([0-9]{1,15})", name)
    if own and (mistake := learner.mistake(int(own[1]))):
        better = tuple(map(Move.parse, mistake.better.split()))
        rules, start = Rules.parse(mistake.rules), Position(mistake.position)
        exercise = Exercise(rules, start, better[:1], finishes=frozenset(better))
        return Found(exercise, mistake=(int(own[1]), mistake))
    for step in (step for lesson in lessons() for step in lesson.steps):
        if step.id == name:
            return Found(step.exercise, step=name, motif=step.motif)
    for puzzle in shipped_puzzles():
        if puzzle.id == name:
            return Found(Exercise(puzzle.rules, puzzle.position, puzzle.solution), puzzle=puzzle)
    raise Refusal(404, f"there is no exercise {quoted(name)}", "no-exercise")


@operation("POST", "/coach/exercises/{name}/attempt", heavy=True)
def attempt(visit: Visit, name: str, body: Tries, lang: Lang = "en") -> Judgement:
    """Judge the last of the learner's moves, and reply to it. A step found unaided is done."""
    found = find(name, visit.progress)
    result, game, last, _ = found.exercise.attempt(body.moves)
    if last is None:
        raise InputError("send at least one move", "no-move")
    before, move = last
    finding = why_not = None
    if result in ("open", "solved"):
        findings = find_motifs(before, move)
        if found.step and len(body.moves) == 1:
            # A lesson opens with its own motif, and one on the rules speaks of none.
            findings = tuple(each for each in findings if each.motif == found.motif)
        finding = findings[0].as_dict(lang) if findings else None
    elif told := objection(before, move, visit.work):
        why_not = told.say(lang)
    if result == "solved" and found.step and not body.shown:
        visit.progress.finish_step(found.step)
    before.play(move)
    return Judgement(
        result=result, played=snapshot(before), now=Stage.of(game), finding=finding, why_not=why_not
    )


@operation("POST", "/coach/exercises/{name}/hint", heavy=True)
def exercise_hint(visit: Visit, name: str, body: Tries, lang: Lang = "en") -> dict[str, Any]:
    """A hint in three `steps` at the `move` to find after the learner's moves so far."""
    _, game, _, expected = find(name, visit.progress).exercise.attempt(body.moves)
    if expected is None:
        raise InputError("the exercise is over", "exercise-over")
    return hint(game, move=expected).as_dict(lang) | {"exact": True}  # The solution is known.
