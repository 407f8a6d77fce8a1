"""What each visitor has learnt: puzzles, mistakes to redo, lesson steps, accuracy, days played."""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from bagh.app.database import Database
from bagh.app.schema import Schema, Time, View

MIGRATIONS = (
    """
    CREATE TABLE learners (
        visitor TEXT PRIMARY KEY,
        rating REAL NOT NULL,
        updated REAL NOT NULL
    );
    CREATE TABLE puzzle_results (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        puzzle TEXT NOT NULL,
        solved INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    );
    CREATE TABLE mistakes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        rules TEXT NOT NULL,
        position TEXT NOT NULL,
        played TEXT NOT NULL,
        better TEXT NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,
        due REAL,
        UNIQUE (visitor, rules, position)
    );
    CREATE TABLE lesson_steps (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        step TEXT NOT NULL,
        PRIMARY KEY (visitor, step)
    );
    """,
    """
    CREATE TABLE missed_ideas (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        position TEXT NOT NULL,
        idea TEXT NOT NULL,
        updated REAL NOT NULL,
        UNIQUE (visitor, position)
    );
    """,
    """
    ALTER TABLE mistakes ADD COLUMN mark TEXT NOT NULL DEFAULT '';
    CREATE TABLE accuracies (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        game TEXT NOT NULL,
        played REAL NOT NULL,
        choices INTEGER NOT NULL,
        clean INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        reviewed REAL NOT NULL,
        PRIMARY KEY (visitor, game)
    );
    CREATE TABLE days_played (
        visitor TEXT NOT NULL REFERENCES learners ON DELETE CASCADE,
        day INTEGER NOT NULL,
        first REAL NOT NULL,
        last REAL NOT NULL,
        PRIMARY KEY (visitor, day)
    );
    INSERT INTO days_played
        SELECT visitor, CAST(updated / 86400 AS INTEGER) AS day, min(updated), max(updated)
        FROM puzzle_results GROUP BY visitor, day;
    """,
)

FIRST_RATING = 800
MAX_MISTAKES = 500
_DAY = 86_400
#: The wait after each success in a row. One more success, and a mistake no longer comes back.
_WAITS = (_DAY, 7 * _DAY)
#: A success sooner than this after a failure shows only that the answer was seen.
_WAIT_AFTER_FAILURE = 600
_WAIT_AFTER_SKIP = 3600
#: Only the latest misses in games count, so that an idea once learnt drops out.
MAX_MISSED = 100
MAX_ACCURACIES = 500
MAX_DAYS = 4000
#: Every time zone's midnight falls on a quarter of an hour.
_QUARTER = 900
_Count = Annotated[int, Schema(minimum=0, maximum=10**6)]


class Mistake(NamedTuple):
    """A position that the visitor got wrong. `better` is moves with spaces between them."""

    rules: str
    position: str
    played: str
    better: str
    #: The review's mark, which gives its size. Those kept before there were marks have none.
    mark: str = ""


class Accuracy(View):
    """The real choices in one game, and how many of them cost nothing."""

    game: Annotated[str, Schema("Its identity.", maxLength=100)]
    played: Time
    choices: _Count
    clean: _Count
    assisted: Annotated[bool, Schema("Whether it had hints or take-backs.")]
    reviewed: Time


def accuracies(db: sqlite3.Connection, visitor: str) -> list[Accuracy]:
    """A visitor's, the oldest game first."""
    query = """SELECT game, played, choices, clean, assisted, reviewed FROM accuracies
        WHERE visitor = ? ORDER BY played"""
    rows = db.execute(query, (visitor,))
    return [Accuracy(**{**row, "assisted": bool(row["assisted"])}) for row in rows]


class Progress:
    """One visitor's rows. Reading stores nothing."""

    def __init__(self, database: Database, visitor: str) -> None:
        self._database = database
        self.visitor = visitor

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._database.read() as db:
            return db.execute(query, (self.visitor, *values)).fetchall()

    def touch(self, db: sqlite3.Connection) -> None:
        """Note that the visitor is active. Every other row depends on this one."""
        db.execute(
            "INSERT INTO learners VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET updated = excluded.updated",
            (self.visitor, FIRST_RATING, time.time()),
        )

    def note_time(self, db: sqlite3.Connection, moment: float) -> None:
        """Note play at a Unix time. A day in UTC keeps its first and its last such time.

        It overlaps two days at most in any time zone, so those two times tell the days played.
        """
        db.execute(
            "INSERT INTO days_played VALUES (?1, ?2, ?3, ?3) ON CONFLICT DO UPDATE"
            " SET first = min(first, ?3), last = max(last, ?3)",
            (self.visitor, moment // _DAY, moment),
        )

    def _played(self, db: sqlite3.Connection) -> None:
        self.touch(db)
        self.note_time(db, time.time())

    def played_today(self) -> None:
        """Note that the visitor plays. It seldom writes, so call it for every move."""
        query = "SELECT 1 FROM days_played WHERE visitor = ? AND day = ? AND last >= ?"
        now = time.time()
        if not self._rows(query, now // _DAY, now - now % _QUARTER):
            with self._database.write() as db:
                self._played(db)

    def times_played(self) -> list[float]:
        """Unix times, with at least one on each day played, in any time zone."""
        rows = self._rows("SELECT first, last FROM days_played WHERE visitor = ?")
        return [moment for row in rows for moment in row]

    def record_accuracy(
        self, game: str, played: float, choices: int, clean: int, assisted: bool = False
    ) -> None:
        """Keep how many of the real choices in a game cost nothing. `game` is its identity."""
        with self._database.write() as db:
            self.touch(db)
            db.execute(
                "REPLACE INTO accuracies VALUES (?, ?, ?, ?, ?, ?, ?)",
                (self.visitor, game, played, choices, clean, assisted, time.time()),
            )
            self.trim(db)

    def rating(self) -> int:
        """On the scale of the puzzles' ratings."""
        rows = self._rows("SELECT rating FROM learners WHERE visitor = ?")
        return round(rows[0][0]) if rows else FIRST_RATING

    def results(self) -> dict[str, bool]:
        """Whether each puzzle tried has been solved unaided, the longest ago first."""
        query = "SELECT puzzle, solved FROM puzzle_results WHERE visitor = ? ORDER BY updated"
        return {puzzle: bool(solved) for puzzle, solved in self._rows(query)}

    def last_tried(self, puzzle: str) -> float | None:
        """A Unix time."""
        query = "SELECT updated FROM puzzle_results WHERE visitor = ? AND puzzle = ?"
        return next((row[0] for row in self._rows(query, puzzle)), None)

    def record_puzzle(self, puzzle: str, rating: int, solved: bool) -> None:
        """Store a result. Only a first try moves the rating, by Elo's rule, fast at first."""
        with self._database.write() as db:
            self._played(db)
            mine, tried, again = db.execute(
                "SELECT rating, count(puzzle), total(puzzle = ?) FROM learners"
                " LEFT JOIN puzzle_results USING (visitor) WHERE visitor = ?",
                (puzzle, self.visitor),
            ).fetchone()
            if not again:
                expected = 1 / (1 + 10 ** ((rating - mine) / 400))
                mine += max(40, 160 - 8 * tried) * (solved - expected)
                db.execute("UPDATE learners SET rating = ? WHERE visitor = ?", (mine, self.visitor))
            db.execute(
                "INSERT INTO puzzle_results VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
                " SET solved = max(solved, excluded.solved), updated = excluded.updated"
                " WHERE NOT excluded.solved OR excluded.updated > updated + ?",
                (self.visitor, puzzle, solved, time.time(), _WAIT_AFTER_FAILURE),
            )

    def add_mistakes(
        self, mistakes: Iterable[Mistake], ideas: Mapping[str, str] | None = None
    ) -> None:
        """Keep the mistakes that are new, and by FEN the ideas that were missed."""
        with self._database.write() as db:
            self.touch(db)
            db.executemany(
                "INSERT OR IGNORE INTO mistakes"
                " (visitor, rules, position, played, better, mark, due)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                [(self.visitor, *mistake, time.time()) for mistake in mistakes],
            )
            db.executemany(
                "INSERT OR IGNORE INTO missed_ideas VALUES (?, ?, ?, ?)",
                [(self.visitor, *missed, time.time()) for missed in (ideas or {}).items()],
            )
            self.trim(db)

    def trim(self, db: sqlite3.Connection) -> None:
        """Past the limit, the mistakes that are learnt go first, then the oldest."""
        for table, first_kept, limit in (
            ("mistakes", "due IS NULL, id DESC", MAX_MISTAKES),
            ("missed_ideas", "updated DESC, position", MAX_MISSED),
            ("accuracies", "played DESC, game", MAX_ACCURACIES),
            ("days_played", "day DESC", MAX_DAYS),
        ):
            db.execute(
                f"DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE visitor = ?"
                f" ORDER BY {first_kept} LIMIT -1 OFFSET ?)",
                (self.visitor, limit),
            )

    def mistake(self, number: int) -> Mistake | None:
        """One of this visitor's mistakes."""
        query = f"SELECT {', '.join(Mistake._fields)} FROM mistakes WHERE visitor = ? AND id = ?"
        rows = self._rows(query, number)
        return Mistake(*rows[0]) if rows else None

    def open_mistakes(self) -> list[tuple[int, bool]]:
        """The number of each mistake not yet learnt and whether it is due, the gravest first."""
        query = """SELECT id, due FROM mistakes WHERE visitor = ? AND due NOT NULL
            ORDER BY CASE mark WHEN '??' THEN 0 WHEN '?!' THEN 2 ELSE 1 END, due, id"""
        return [(number, due <= time.time()) for number, due in self._rows(query)]

    def record_mistake(self, number: int, solved: bool) -> None:
        """Set when a mistake comes back. A success before it is due changes nothing."""
        with self._database.write() as db:
            self._played(db)
            where, which = " WHERE visitor = ? AND id = ?", (self.visitor, number)
            now = time.time()
            row = db.execute("SELECT streak, due FROM mistakes" + where, which).fetchone()
            if row is None or (solved and (row["due"] is None or row["due"] > now)):
                return
            streak = row["streak"] + 1 if solved else 0
            waits = (_WAIT_AFTER_FAILURE, *_WAITS)
            due = now + waits[streak] if streak < len(waits) else None
            db.execute("UPDATE mistakes SET streak = ?, due = ?" + where, (streak, due, *which))

    def skip_mistake(self, number: int) -> None:
        """Put a mistake off for a while, with no other effect."""
        with self._database.write() as db:
            db.execute(
                "UPDATE mistakes SET due = max(due, ?) WHERE visitor = ? AND id = ?",
                (time.time() + _WAIT_AFTER_SKIP, self.visitor, number),
            )

    def missed_ideas(self) -> list[str]:
        """The idea of each recent miss in a reviewed game."""
        return [row[0] for row in self._rows("SELECT idea FROM missed_ideas WHERE visitor = ?")]

    def steps_done(self) -> set[str]:
        """The lesson steps played to their end."""
        return {row[0] for row in self._rows("SELECT step FROM lesson_steps WHERE visitor = ?")}

    def finish_step(self, step: str) -> None:
        """Mark a lesson step as done."""
        with self._database.write() as db:
            self._played(db)
            db.execute("INSERT OR IGNORE INTO lesson_steps VALUES (?, ?)", (self.visitor, step))

    def forget(self) -> None:
        """Delete all of this visitor's progress."""
        with self._database.write() as db:
            db.execute("DELETE FROM learners WHERE visitor = ?", (self.visitor,))
