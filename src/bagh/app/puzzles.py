"""Choose puzzles and remember how they went."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from bagh.app.exercises import Found, Stage, find
from bagh.app.operations import operation
from bagh.app.progress import Progress
from bagh.app.refusals import Refusal
from bagh.app.schema import Body, Schema, View
from bagh.app.views import Lang
from bagh.app.visit import Visit
from bagh.coach.motifs import teachable
from bagh.coach.puzzles import Puzzle, shipped_puzzles
from bagh.coach.puzzles.puzzle import GOAT_GOALS, Goal
from bagh.errors import quoted
from bagh.rules import Side

#: The next puzzle is drawn from so many of those nearest to the visitor's rating.
_NEAREST = 6


class Named(View):
    """A motif."""

    id: str
    name: str


class Theme(Named):
    """A motif, with the number of puzzles that show it."""

    side: Side
    count: int


class Kind(View):
    """A goal that puzzles can be chosen by, with the number that have it."""

    id: str
    count: int


class Missed(Named):
    """A motif, with how often it was missed in puzzles and in reviewed games."""

    missed: int


class Standing(View):
    """How far the visitor has come."""

    rating: int
    solved: int
    total: int
    mistakes: Annotated[int, Schema("The visitor's own mistakes that are due now.")]
    later: Annotated[int, Schema("Those that will come back later.")]


class Overview(View):
    """The visitor's standing, and what puzzles can be filtered by."""

    standing: Standing
    motifs: list[Theme]
    goals: list[Kind]
    missed: Annotated[list[Missed], Schema("The most missed first. Each has puzzles to practise.")]


class Next(View):
    """The id of the puzzle to try next; null if none fits the filter."""

    id: str | None


class PuzzleView(View):
    """A puzzle, without its solution."""

    id: str
    start: Stage
    goal: Literal[Goal, "improve", "any-win", "best"]
    length: Annotated[int, Schema("The number of moves to find.")]
    difficulty: int | None = None
    ending: str | None = None
    motifs: Sequence[Named] = ()
    played: Annotated[str | None, Schema("In one's own mistake: the move of the game.")] = None
    mark: Annotated[str, Schema("The review's mark on that move.")] = ""

    @classmethod
    def of(cls, name: str, found: Found, lang: str) -> "PuzzleView":
        """A shipped puzzle, a teacher's position or one's own mistake."""
        view = cls(id=name, start=Stage.of(found.exercise.game()), goal="improve", length=1)
        if found.mistake:
            view.played, view.mark = found.mistake[1].played, found.mistake[1].mark
        elif found.position:
            view.goal = found.position.goal
        elif puzzle := found.puzzle:
            view.goal, view.length, view.ending = puzzle.goal, puzzle.length, puzzle.ending
            view.difficulty = puzzle.difficulty
            ideas = (teachable()[each] for each in puzzle.motifs if each in teachable())
            view.motifs = [Named(id=idea.id, name=idea.name.say(lang)) for idea in ideas]
        return view


class Tried(Body):
    """Whether a puzzle was solved with no wrong move and no hint."""

    solved: bool


def fitting(idea: str | None, side: Side | None) -> list[Puzzle]:
    """The shipped puzzles with a motif or a goal, and for a side. None fits all."""
    return [
        puzzle
        for puzzle in shipped_puzzles()
        if idea in (None, puzzle.goal, *puzzle.motifs) and side in (None, puzzle.side)
    ]


def _standing(learner: Progress) -> Standing:
    results, puzzles = learner.results(), shipped_puzzles()
    due = [due for _, due in learner.open_mistakes()]
    return Standing(
        rating=learner.rating(),
        solved=sum(results.get(puzzle.id, False) for puzzle in puzzles),
        total=len(puzzles),
        mistakes=sum(due),
        later=len(due) - sum(due),
    )


def _puzzle(name: str, learner: Progress) -> Found:
    found = find(name, learner)
    if found.step:
        raise Refusal(404, f"{quoted(name)} is a lesson's step, not a puzzle", "no-exercise")
    return found


@operation("GET", "/coach/puzzles")
def overview(visit: Visit, lang: Lang = "en") -> Overview:
    """The visitor's standing, the ideas that they miss most, and what puzzles there are."""
    puzzles, results, motifs = shipped_puzzles(), visit.progress.results(), teachable()
    counts = Counter(puzzle.goal for puzzle in puzzles)
    themes = {
        name: Theme(id=name, name=motif.name.say(lang), side=motif.side, count=shown)
        for name, motif in motifs.items()
        if (shown := sum(name in puzzle.motifs for puzzle in puzzles))
    }
    misses = Counter(puzzle.idea for puzzle in puzzles if results.get(puzzle.id) is False)
    misses.update(visit.progress.missed_ideas())
    return Overview(
        standing=_standing(visit.progress),
        motifs=list(themes.values()),
        goals=[Kind(id=goal, count=counts[goal]) for goal in GOAT_GOALS if counts[goal]],
        missed=[
            Missed(id=name, name=themes[name].name, missed=count)
            for name, count in misses.most_common()
            if name in themes
        ],
    )


@operation("GET", "/coach/next-puzzle")
def next_puzzle(
    visit: Visit,
    motif: Annotated[str | None, Schema("A motif, a goal, or `own` for mistakes.")] = None,
    side: Side | None = None,
    phase: Literal["placement", "sliding"] | None = None,
    after: Annotated[str, Schema("The id of the puzzle just left.")] = "",
) -> Next:
    """An untried puzzle near the visitor's rating, or else the one failed longest ago.

    The two phases take turns. With no filter, so do the visitor's own mistakes that are due.
    """
    own = [f"own-{number}" for number, due in visit.progress.open_mistakes() if due]
    if motif == "own":
        at = own.index(after) + 1 if after in own else 0
        return Next(id=own[at % len(own)] if own else None)
    if own and not (motif or side or phase or after.startswith("own-")):
        return Next(id=own[0])
    choices = {p.id: p for p in fitting(motif or None, side) if phase in (None, p.phase)}
    results, rating = visit.progress.results(), visit.progress.rating()
    last = choices.get(after) or choices.get(next(reversed(results), ""))
    if len(choices) > 1:
        choices.pop(after, None)
    if untried := [puzzle for name, puzzle in choices.items() if name not in results]:
        other_phase = [puzzle for puzzle in untried if last and puzzle.phase != last.phase]
        nearest = sorted(other_phase or untried, key=lambda puzzle: abs(puzzle.rating - rating))
        return Next(id=random.choice(nearest[:_NEAREST]).id)
    tried = [name for name in results if name in choices]
    return Next(id=min(tried, key=results.__getitem__, default=None))


@operation("GET", "/coach/puzzles/{name}")
def read_puzzle(visit: Visit, name: str, lang: Lang = "en") -> PuzzleView:
    """A puzzle. Its moves are judged at /exercises/{name}/attempt."""
    return PuzzleView.of(name, _puzzle(name, visit.progress), lang)


@operation("POST", "/coach/puzzles/{name}/result")
def record_result(visit: Visit, name: str, body: Tried) -> Standing:
    """Remember how a puzzle went. It is safe to send twice.

    A success within ten minutes of a failure does not count.
    """
    found = _puzzle(name, visit.progress)
    if found.mistake:
        visit.progress.record_mistake(found.mistake[0], body.solved)
    elif found.puzzle:
        visit.progress.record_puzzle(name, found.puzzle.rating, body.solved)
    return _standing(visit.progress)


@operation("POST", "/coach/puzzles/{name}/skip")
def skip_puzzle(visit: Visit, name: str) -> Standing:
    """Put one of the visitor's own mistakes off for an hour. For other puzzles, do nothing."""
    if mistake := _puzzle(name, visit.progress).mistake:
        visit.progress.skip_mistake(mistake[0])
    return _standing(visit.progress)


@operation("DELETE", "/coach/progress")
def forget_progress(visit: Visit) -> Standing:
    """Delete the visitor's rating, results, mistakes and finished lessons."""
    visit.progress.forget()
    return _standing(visit.progress)
