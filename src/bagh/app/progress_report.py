"""What the Progress page and the first page show: days played, accuracy, and today's practice."""

import functools
import hashlib
import time
from datetime import date, timedelta
from typing import Annotated

from bagh.app.operations import operation
from bagh.app.progress import Accuracy, accuracies
from bagh.app.schema import Schema, View
from bagh.app.views import EndedLine
from bagh.app.visit import Visit
from bagh.coach.lessons import lessons
from bagh.coach.puzzles import shipped_puzzles
from bagh.rules import Rules
from bagh.tables.registry import find_tables

Offset = Annotated[
    int, Schema("The caller's time zone, in minutes ahead of UTC.", minimum=-900, maximum=900)
]
#: Everybody gets the same daily puzzle, so it is never one of the hardest.
_HARDEST_DAILY = 3
#: A phone fetches parts of the tables for each review, so only the latest games are asked for.
_MOST_UNREVIEWED = 10


class Today(View):
    """What there is to practise today."""

    puzzle: Annotated[str, Schema("The id of the daily puzzle, the same for everybody.")]
    puzzle_tried: bool
    mistakes: Annotated[int, Schema("The visitor's own mistakes that are due.")]
    lesson: Annotated[str | None, Schema("The id of the first lesson that is not finished.")]
    days_played: int


class Unreviewed(EndedLine):
    """A finished game with no accuracy yet. Sending it to /coach/review gives it one."""

    game: str


class Report(View):
    """The days played, and accuracy over time."""

    days: Annotated[list[str], Schema("The dates, in order, such as `2026-01-31`.")]
    streak: Annotated[int, Schema("Days in a row, up to today or yesterday.")]
    accuracy: Annotated[list[Accuracy], Schema("The oldest game first.")]
    unreviewed: list[Unreviewed]


def _date(moment: float, utc_offset: int) -> date:
    return date(1970, 1, 1) + timedelta(seconds=moment, minutes=utc_offset)


@functools.cache
def _daily_order() -> list[str]:
    names = (puzzle.id for puzzle in shipped_puzzles() if puzzle.difficulty <= _HARDEST_DAILY)
    return sorted(names, key=lambda name: hashlib.sha256(name.encode()).digest())


def daily_puzzle(day: date) -> str:
    """The id of a date's puzzle. None comes again until all have had their day."""
    return _daily_order()[day.toordinal() % len(_daily_order())]


@operation("GET", "/progress/today")
def today(visit: Visit, utc_offset: Offset = 0) -> Today:
    """The daily puzzle, and what else waits to be practised."""
    progress, day = visit.progress, _date(time.time(), utc_offset)
    tried, done = progress.last_tried(daily_puzzle(day)), progress.steps_done()
    unfinished = (each.id for each in lessons() if any(step.id not in done for step in each.steps))
    return Today(
        puzzle=daily_puzzle(day),
        puzzle_tried=tried is not None and _date(tried, utc_offset) == day,
        mistakes=sum(due for _, due in progress.open_mistakes()),
        lesson=next(unfinished, None),
        days_played=len({_date(moment, utc_offset) for moment in progress.times_played()}),
    )


@operation("GET", "/progress")
def report(visit: Visit, utc_offset: Offset = 0) -> Report:
    """The days played and each game's accuracy. The results by level are at /results."""
    with visit.games.reading() as shelf:
        games = shelf.find("side != 'both' AND moves != ''").games
        measured = accuracies(shelf.db, visit.visitor)
    times = [*visit.progress.times_played(), *(game.created for game in games)]
    days = {_date(moment, utc_offset) for moment in times}
    last, streak = _date(time.time(), utc_offset), 0
    if last not in days:
        last -= timedelta(1)
    while last - timedelta(streak) in days:
        streak += 1
    reviewed = {each.game: each.reviewed for each in measured}
    finished = [game for game in games if game.outcome][:_MOST_UNREVIEWED]
    return Report(
        days=sorted(map(str, days)),
        streak=streak,
        accuracy=[each for each in measured if each.choices],
        unreviewed=[
            Unreviewed(
                rules=game.rules,
                start=game.start,
                moves=game.moves.split(),
                outcome=game.outcome,
                game=game.id,
            )
            for game in finished
            if reviewed.get(game.identity, 0) < game.updated
            and find_tables(Rules.parse(game.rules)).tables
        ],
    )
