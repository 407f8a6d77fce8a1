"""A learner's progress as the transfer file holds it, and how it joins the progress here."""

import sqlite3
from collections.abc import Sequence
from typing import Annotated

from bagh.app.progress import (
    FIRST_RATING,
    MAX_ACCURACIES,
    MAX_DAYS,
    MAX_MISSED,
    MAX_MISTAKES,
    Accuracy,
    Progress,
    accuracies,
)
from bagh.app.schema import Schema, Time, View
from bagh.errors import InputError

#: Of puzzles, and of lesson steps. Names that this release does not know are kept too.
MAX_NAMES = 5000
_Name = Annotated[str, Schema(pattern=r"^[\w.-]{1,100}$")]


class PuzzleResult(View):
    """Whether a puzzle has been solved unaided, and when it was last tried."""

    puzzle: _Name
    solved: bool
    updated: Time


class KeptMistake(View):
    """An own mistake, with its successes in a row and when it is due; null once it is learnt."""

    rules: str
    position: str
    played: str
    better: str
    streak: Annotated[int, Schema(minimum=0, maximum=100)]
    due: Time | None
    mark: Annotated[str, Schema(pattern=r"^[?!]{0,2}$")] = ""


class MissedIdea(View):
    """A position in a reviewed game, and the motif that was missed in it."""

    position: str
    idea: _Name
    updated: Time


class Learning(View):
    """All of a visitor's progress."""

    rating: Annotated[float, Schema(minimum=-10_000, maximum=10_000)]
    puzzles: Annotated[Sequence[PuzzleResult], Schema(maxItems=MAX_NAMES)]
    mistakes: Annotated[Sequence[KeptMistake], Schema(maxItems=MAX_MISTAKES)]
    missed: Annotated[Sequence[MissedIdea], Schema(maxItems=MAX_MISSED)]
    lesson_steps: Annotated[Sequence[_Name], Schema(maxItems=MAX_NAMES)]
    accuracies: Annotated[Sequence[Accuracy], Schema(maxItems=MAX_ACCURACIES)] = ()
    times_played: Annotated[Sequence[Time], Schema(maxItems=2 * MAX_DAYS)] = ()


class Gains(View):
    """What a file added to the progress."""

    puzzles: Annotated[int, Schema("Results that are new or better.")]
    mistakes: Annotated[int, Schema("Own mistakes that are new, or were practised there.")]
    mistakes_left_out: Annotated[int, Schema("Those for which the limit left no place.")]
    lesson_steps: int


def learning(db: sqlite3.Connection, visitor: str) -> Learning:
    """A visitor's progress."""

    def rows(columns: str, table: str) -> list[sqlite3.Row]:
        query = f"SELECT {columns} FROM {table} WHERE visitor = ? ORDER BY rowid"
        return db.execute(query, (visitor,)).fetchall()

    results = rows("puzzle, solved, updated", "puzzle_results")
    mistakes = rows("rules, position, played, better, mark, streak, due", "mistakes")
    return Learning(
        rating=next((rating for (rating,) in rows("rating", "learners")), FIRST_RATING),
        puzzles=[PuzzleResult(**{**row, "solved": bool(row["solved"])}) for row in results],
        mistakes=[KeptMistake(**row) for row in mistakes],
        missed=[MissedIdea(**row) for row in rows("position, idea, updated", "missed_ideas")],
        lesson_steps=[step for (step,) in rows("step", "lesson_steps")],
        accuracies=accuracies(db, visitor),
        times_played=sorted({each for row in rows("first, last", "days_played") for each in row}),
    )


def merge(db: sqlite3.Connection, progress: Progress, there: Learning) -> Gains:
    """Take in another device's progress. Where both know a thing, the one further on stands."""
    visitor = progress.visitor
    here = learning(db, visitor)
    solved_here, solved_there = ({r.puzzle: r.solved for r in x.puzzles} for x in (here, there))
    steps = {*here.lesson_steps, *there.lesson_steps}
    if max(len(solved_here | solved_there), len(steps)) > MAX_NAMES:
        message = f"nothing was imported: progress may name {MAX_NAMES} puzzles and lesson steps"
        raise InputError(message, "transfer-unsound", place="file.progress")
    progress.touch(db)

    # Each rating weighs as much as the puzzles that only its device has seen.
    if only_there := len(solved_there.keys() - solved_here.keys()):
        share = only_there / len(solved_there.keys() ^ solved_here.keys())
        rating = (1 - share) * here.rating + share * there.rating
        db.execute("UPDATE learners SET rating = ? WHERE visitor = ?", (rating, visitor))
    db.executemany(
        "INSERT INTO puzzle_results VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET solved = max(solved, excluded.solved), updated = max(updated, excluded.updated)",
        [(visitor, result.puzzle, result.solved, result.updated) for result in there.puzzles],
    )

    known = {(mistake.rules, mistake.position) for mistake in here.mistakes}
    again = [each for each in there.mistakes if (each.rules, each.position) in known]
    new = [each for each in there.mistakes if (each.rules, each.position) not in known]
    fitting = new[: max(0, MAX_MISTAKES - len(known))]
    changed = db.executemany(
        "INSERT INTO mistakes (visitor, rules, position, played, better, mark, streak, due)"
        " VALUES (:visitor, :rules, :position, :played, :better, :mark, :streak, :due)"
        " ON CONFLICT DO UPDATE SET streak = excluded.streak, due = excluded.due"
        " WHERE due NOT NULL AND (excluded.due IS NULL OR excluded.due > due)",
        [{"visitor": visitor, **vars(mistake)} for mistake in again + fitting],
    ).rowcount

    db.executemany(
        "INSERT OR IGNORE INTO missed_ideas VALUES (?, ?, ?, ?)",
        [(visitor, missed.position, missed.idea, missed.updated) for missed in there.missed],
    )
    db.executemany(
        "INSERT OR IGNORE INTO lesson_steps VALUES (?, ?)",
        [(visitor, step) for step in there.lesson_steps],
    )
    reviewed = {each.game: each.reviewed for each in here.accuracies}
    db.executemany(
        "REPLACE INTO accuracies VALUES"
        " (:visitor, :game, :played, :choices, min(:clean, :choices), :assisted, :reviewed)",
        [
            {"visitor": visitor, **vars(each)}
            for each in there.accuracies
            if each.reviewed > reviewed.get(each.game, -1)
        ],
    )
    for moment in there.times_played:
        progress.note_time(db, moment)
    progress.trim(db)
    return Gains(
        puzzles=sum(solved > solved_here.get(name, -1) for name, solved in solved_there.items()),
        mistakes=changed,
        mistakes_left_out=len(new) - len(fitting),
        lesson_steps=len(steps) - len(here.lesson_steps),
    )
