"""Online games on disk. No other module of the live server knows that this is SQLite.

Writes wait in a queue, and a thread commits all that have gathered in one transaction with one
fsync. `write` returns when its changes are on disk, or raises with none of them made.
"""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple

from bagh.app.database import Database, StorageError
from bagh.web.online.live import Setup
from bagh.web.online.protocol import Json, encode
from bagh.web.online.refusal import RefusalError

MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, rules TEXT NOT NULL,
        seconds INTEGER, increment INTEGER NOT NULL, goats TEXT, tigers TEXT,
        created INTEGER NOT NULL, winner TEXT, reason TEXT
    );
    CREATE INDEX games_by_goats ON games (goats);
    CREATE INDEX games_by_tigers ON games (tigers);
    CREATE INDEX games_unfinished ON games (created) WHERE reason IS NULL;
    CREATE TABLE events (
        game INTEGER NOT NULL, n INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL,
        PRIMARY KEY (game, n)
    ) WITHOUT ROWID;
    """,
)
_SETUP = "id, rules, seconds, increment, goats, tigers"
_NUMBER = "(SELECT number FROM games WHERE id = ?)"
_MINE = "(goats = ?1 OR tigers = ?1)"
#: Under load, a pause between commits lets more moves share each one.
_GATHER_SECONDS = 0.008
#: SQLite before 3.32 takes 999 parameters in a statement.
_ROWS_PER_INSERT = 200

_log = logging.getLogger("bagh")


class Change(NamedTuple):
    """One event of a game with what follows from it, or a new game alone."""

    game: str
    event: Json | None = None
    #: Who takes the seat, in a `join` event.
    visitor: str | None = None
    new_game: Setup | None = None


class Summary(NamedTuple):
    """A game without its events. `created` is Unix time."""

    setup: Setup
    created: int
    winner: str | None
    reason: str | None


def _refusal(error: Exception) -> RefusalError:
    full = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return RefusalError("online-disk-full" if full else "online-storage")


class Store:
    """The games and their events. Call it from one event loop."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, busy_seconds=5)
        try:
            self._database.migrate("online", MIGRATIONS)
        except StorageError:
            self._database.close()
            raise
        self._writing = ThreadPoolExecutor(1, "store-writer")
        self._reading = ThreadPoolExecutor(1, "store-reader")
        self._queue: list[tuple[Change, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        #: The code of the refusal, if the last write failed.
        self.failure: str | None = None

    def write(self, change: Change) -> "asyncio.Future[None]":
        """Make a change durable."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((change, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return done

    async def check(self) -> None:
        """Find out whether writing works again, and set `failure` to match."""
        if not self._queue:
            await self._attempt(self._database.check_writable)

    async def load(self, game: str) -> tuple[Summary, list[Json]] | None:
        """A game and its events in order."""
        found = await self._summaries("id = ?", game)
        if not found:
            return None
        rows = await self._read(f"SELECT event FROM events WHERE game = {_NUMBER} ORDER BY n", game)
        return found[0], [json.loads(text) for (text,) in rows]

    async def games_of(self, visitor: str, limit: int, offset: int) -> list[Summary]:
        """A visitor's games: the unfinished ones, then the rest, each newest first."""
        order = "ORDER BY reason IS NOT NULL, number DESC LIMIT ?2 OFFSET ?3"
        return await self._summaries(f"{_MINE} {order}", visitor, limit, offset)

    async def count_unfinished(self, visitor: str) -> int:
        """How many unfinished games a visitor has."""
        # The plus sign keeps SQLite from reading every unfinished game through their index.
        query = f"SELECT count(*) FROM games WHERE {_MINE} AND +reason IS NULL"
        return int((await self._read(query, visitor))[0][0])

    async def idle_games(self, unjoined_since: float, idle_since: float) -> list[str]:
        """Unfinished games that nobody has joined, or acted in, since these Unix times."""
        rows = await self._read(
            """SELECT id FROM games WHERE reason IS NULL AND coalesce(
                (SELECT at FROM events WHERE game = number ORDER BY n DESC LIMIT 1), created
            ) < CASE WHEN goats IS NULL OR tigers IS NULL THEN ? ELSE ? END LIMIT 5000""",
            unjoined_since,
            idle_since,
        )
        return [game for (game,) in rows]

    async def close(self) -> None:
        """Finish the writes that wait, and leave one tidy file."""
        if self._flusher:
            await self._flusher
        self._reading.shutdown()
        self._writing.shutdown()
        self._database.close()

    async def _summaries(self, condition: str, *values: object) -> list[Summary]:
        query = f"SELECT {_SETUP}, created, winner, reason FROM games WHERE {condition}"
        return [Summary(Setup(*row[:6]), *row[6:]) for row in await self._read(query, *values)]

    async def _read(self, query: str, *values: object) -> list[Any]:
        def rows() -> list[Any]:
            with self._database.read() as db:
                return db.execute(query, values).fetchall()

        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, rows)
        except (sqlite3.Error, StorageError) as error:
            _log.error("cannot read the store: %s", error)
            raise _refusal(error) from None

    async def _flush(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                failure = await self._attempt(self._commit, [change for change, _ in batch])
                for _, done in batch:
                    if done.cancelled():
                        continue
                    if failure:
                        done.set_exception(RefusalError(failure))
                    else:
                        done.set_result(None)
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._flusher = None

    async def _attempt(self, work: Callable[..., None], *arguments: object) -> str | None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._writing, work, *arguments)
        except (sqlite3.Error, StorageError) as error:
            if not self.failure:
                _log.error("cannot write, so moves are refused: %s", error.__cause__ or error)
            self.failure = _refusal(error).code
        else:
            if self.failure:
                _log.warning("the store can be written again")
            self.failure = None
        return self.failure

    def _commit(self, changes: list[Change]) -> None:
        now = int(time.time())
        values: list[object] = []
        with self._database.write() as db:
            for game, event, visitor, new_game in changes:
                if new_game:
                    query = f"INSERT INTO games ({_SETUP}, created) VALUES (?, ?, ?, ?, ?, ?, ?)"
                    db.execute(query, (*astuple(new_game), now))
                if not event:
                    continue
                values += game, event["n"], now, encode(event)
                if visitor:
                    seats = "goats = coalesce(goats, ?1), tigers = coalesce(tigers, ?1)"
                    db.execute(f"UPDATE games SET {seats} WHERE id = ?2", (visitor, game))
                if outcome := event.get("outcome"):
                    query = "UPDATE games SET winner = ?, reason = ? WHERE id = ?"
                    db.execute(query, (outcome["winner"], outcome["reason"], game))
            # One statement for many rows, because each statement must win the GIL back.
            for start in range(0, len(values), 4 * _ROWS_PER_INSERT):
                part = values[start : start + 4 * _ROWS_PER_INSERT]
                rows = ", ".join([f"({_NUMBER}, ?, ?, ?)"] * (len(part) // 4))
                db.execute(f"INSERT INTO events VALUES {rows}", part)
