"""The course of lessons, and the openings."""

from typing import Annotated, Any

from bagh.app.exercises import Stage
from bagh.app.operations import operation
from bagh.app.refusals import Refusal
from bagh.app.schema import Schema, View
from bagh.app.views import Lang, blocked
from bagh.app.visit import Visit
from bagh.coach import MOTIFS
from bagh.coach.lessons import lessons
from bagh.coach.openings import openings
from bagh.errors import quoted
from bagh.locales import say
from bagh.rules import Position


class LessonEntry(View):
    """A lesson in the list of contents."""

    id: str
    title: str
    chapter: str
    position: Annotated[str, Schema("The FEN of its last step.")]
    steps: int
    done: int
    warning: Annotated[bool, Schema("Whether it cautions against advice that is measured wrong.")]


class StepView(View):
    """A position to play out. Its moves are judged at /exercises/{id}/attempt."""

    id: str
    start: Stage
    task: str
    afterwards: str
    motif: Annotated[
        dict[str, Any] | None, Schema("The idea, and what it is measured to be worth.")
    ]
    done: bool


class LessonView(View):
    """A lesson, and the id of the one that follows it."""

    id: str
    title: str
    chapter: str
    steps: list[StepView]
    next: str | None


@operation("GET", "/coach/lessons")
def contents(visit: Visit, lang: Lang = "en") -> list[LessonEntry]:
    """The lessons in order, with how many steps of each the visitor has done."""
    done = visit.progress.steps_done()
    return [
        LessonEntry(
            id=lesson.id,
            title=say(lang, "lessons", f"titles.{lesson.id}"),
            chapter=say(lang, "lessons", f"chapters.{lesson.chapter}"),
            position=lesson.steps[-1].exercise.start.fen(),
            steps=len(lesson.steps),
            done=sum(step.id in done for step in lesson.steps),
            warning=lesson.warning,
        )
        for lesson in lessons()
    ]


@operation("GET", "/coach/lessons/{name}")
def read_lesson(visit: Visit, name: str, lang: Lang = "en") -> LessonView:
    """A lesson with its steps."""
    names = [lesson.id for lesson in lessons()]
    if name not in names:
        raise Refusal(404, f"there is no lesson {quoted(name)}", "no-lesson")
    at, done = names.index(name), visit.progress.steps_done()
    lesson = lessons()[at]
    steps = [
        StepView(
            id=step.id,
            start=Stage.of(step.exercise.game()),
            task=say(lang, "lessons", f"{step.id}.task"),
            afterwards=say(lang, "lessons", f"{step.id}.done"),
            motif=MOTIFS[idea].as_dict(lang) if (idea := step.motif or step.against) else None,
            done=step.id in done,
        )
        for step in lesson.steps
    ]
    return LessonView(
        id=name,
        title=say(lang, "lessons", f"titles.{name}"),
        chapter=say(lang, "lessons", f"chapters.{lesson.chapter}"),
        steps=steps,
        next=names[at + 1] if at + 1 < len(names) else None,
    )


@operation("GET", "/coach/openings")
def read_openings(visit: Visit, rules: str = "traditional", lang: Lang = "en") -> dict[str, Any]:
    """The five first moves, with each side's plans and traps as lines. It needs no tables.

    `blocked` has, by FEN, the tigers that cannot move.
    """
    book = openings(rules, lang)
    lines = [line for first in book["first_moves"] for line in first["plans"] + first["traps"]]
    fens = (fen for line in (*lines, book["two_captures"]) for fen in line["positions"])
    return book | {"blocked": {fen: blocked(Position(fen)) for fen in fens}}
