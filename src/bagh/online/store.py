"""Online games on disk. Only this module and `schema` know that they are in SQLite.

Writes wait in a queue, and a thread commits all that have gathered in one transaction with one
fsync. `write` returns when its changes are on disk, or raises with none of them made.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from bagh.app.database import Database, StorageError
from bagh.errors import InputError
from bagh.online.live import ABANDONED, Progress, Setup
from bagh.online.protocol import Json, encode
from bagh.online.refusal import RefusalError
from bagh.online.schema import MIGRATIONS, SETUP, replay_all
from bagh.rules import Position, Rules, Side

_NUMBER = "(SELECT number FROM games WHERE id = ?)"
_MINE = "(goats = ?1 OR tigers = ?1)"
_SUMMARIES = f"""
    SELECT {SETUP}, created, created_uptime, winner, reason, coalesce(at, created) AS updated,
        position, coalesce(plies, 0), coalesce(moves, '')
    FROM games LEFT JOIN events
        ON game = number AND n = (SELECT max(n) FROM events WHERE game = number)
"""
_MY_MOVE = """(reason IS NULL AND goats NOT NULL AND tigers NOT NULL
    AND ?1 = CASE WHEN plies % 2 THEN tigers ELSE goats END)"""
_CHALLENGES_EACH = 2
#: Under load, a pause between commits lets more moves share each one.
_GATHER_SECONDS = 0.008
#: SQLite before 3.32 takes 999 parameters in a statement.
_ROWS_PER_INSERT = 140
#: What reading a damaged row may raise.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError, InputError)

_log = logging.getLogger("bagh")


class Change(NamedTuple):
    """One event of a game with what follows from it, or a new game alone."""

    game: str
    event: Json | None = None
    progress: Progress | None = None
    #: Who takes the seat, in a `join` event.
    visitor: str | None = None
    new_game: Setup | None = None


class Summary(NamedTuple):
    """A game without its events."""

    setup: Setup
    created: datetime
    created_uptime: int
    outcome: Json | None
    updated: datetime
    position: Position
    plies: int
    #: Empty until the game is over.
    moves: list[str]


class StoredEvent(NamedTuple):
    """An event's JSON, and when it came, in seconds that leave out the server's outages."""

    uptime: int
    text: str


def _summary(row: Any) -> Summary | None:
    """None for a damaged row, which must not take a whole list with it."""
    *fields, created, uptime, winner, reason, updated, position, plies, moves = row
    try:
        setup = Setup(*fields)
        Rules.parse(setup.rules)
        outcome = reason and {"winner": winner and Side(winner), "reason": reason}
        encode([fields, outcome])  # Refuses text that has turned into bytes.
        created, updated = (datetime.fromtimestamp(at, UTC) for at in (created, updated))
        position = Position(position) if position else Position()
        played = str.split(moves)
        return Summary(setup, created, int(uptime), outcome, updated, position, int(plies), played)
    except DAMAGE as error:
        _log.error("game %s is damaged, and is left out: %s", str(row[0])[:4], error)
        return None


def _refusal(error: Exception) -> RefusalError:
    full = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return RefusalError("online-disk-full" if full else "online-storage")


class Store:
    """The games and their events. Call it from one event loop."""

    def __init__(self, path: Path, now: Callable[[], float] = time.monotonic) -> None:
        """`now` counts the seconds for which this process has been responsive."""
        self.database = Database(path, busy_seconds=5)
        self.database.migrate("online", MIGRATIONS)
        if self.database.rescued:
            with self.database.write() as db:
                replay_all(db)
        self._writing = ThreadPoolExecutor(1, "store-writer")
        self._reading = ThreadPoolExecutor(1, "store-reader")
        self._queue: list[tuple[Change, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        #: The code of the refusal, if the last write failed.
        self.failure: str | None = None
        with self.database.read() as db:
            (last,) = db.execute(
                "SELECT max(seconds) FROM (SELECT uptime AS seconds FROM events UNION ALL"
                " SELECT created_uptime FROM games) WHERE typeof(seconds) = 'integer'"
            ).fetchone()
        self._now, self._failed_at = now, 0.0
        self._earlier_uptime: float = (last or 0) - now()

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
            await self._attempt(self.database.check_writable)

    async def load(self, game: str) -> tuple[Summary, Iterator[StoredEvent]]:
        """A game and its events in order."""
        found = await self._summaries("id = ?", game)
        if not found:
            raise RefusalError("online-no-game")
        # As one row, because each row must win the GIL back.
        ((text,),) = await self._read(
            "SELECT group_concat(uptime || ' ' || event, char(10))"
            f" FROM (SELECT uptime, event FROM events WHERE game = {_NUMBER} ORDER BY n)",
            game,
        )
        rows = (line.split(" ", 1) for line in (text or "").splitlines())
        return found[0], (StoredEvent(int(uptime), event) for uptime, event in rows)

    async def games_of(self, visitor: str, limit: int, offset: int, to_move: bool) -> list[Summary]:
        """A visitor's games: their move, other unfinished ones, the rest; the last played first."""
        which = f"{_MINE} AND {_MY_MOVE}" if to_move else _MINE
        order = f"ORDER BY {_MY_MOVE} DESC, reason IS NOT NULL, updated DESC, number DESC"
        return await self._summaries(f"{which} {order} LIMIT ?2 OFFSET ?3", visitor, limit, offset)

    async def challenges(self, limit: int) -> list[Summary]:
        """The newest listed games with an empty seat. No visitor can fill the list."""
        return await self._summaries(
            f"""number IN (SELECT number FROM (
                SELECT number, row_number() OVER (
                    PARTITION BY coalesce(goats, tigers) ORDER BY number DESC) AS place
                FROM games WHERE listed AND reason IS NULL AND (goats IS NULL OR tigers IS NULL)
            ) WHERE place <= {_CHALLENGES_EACH}) ORDER BY number DESC LIMIT ?""",
            limit,
        )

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

    async def give_up(self, game: str) -> None:
        """End a game whose events cannot be read, so that it is no longer an unfinished one."""

        def mark() -> None:
            with self.database.write() as db:
                db.execute("UPDATE games SET reason = ? WHERE id = ?", (ABANDONED, game))

        await self._attempt(mark)

    async def close(self) -> None:
        """Finish the writes that wait, and leave one tidy file."""
        if self._flusher:
            await self._flusher
        self._reading.shutdown()
        self._writing.shutdown()
        self.database.close()

    async def _summaries(self, condition: str, *values: object) -> list[Summary]:
        rows = await self._read(f"{_SUMMARIES} WHERE {condition}", *values)
        return list(filter(None, map(_summary, rows)))

    async def _read(self, query: str, *values: object) -> list[Any]:
        def rows() -> list[Any]:
            with self.database.read() as db:
                db.text_factory = lambda data: data.decode(errors="replace")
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
                uptime = self._earlier_uptime + (self._failed_at if self.failure else self._now())
                changes = [change for change, _ in batch]
                failure = await self._attempt(self._commit, changes, round(uptime))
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
                self._failed_at = self._now()
            self.failure = _refusal(error).code
        else:
            if self.failure:
                _log.warning("the store can be written again")
                self._earlier_uptime -= self._now() - self._failed_at
            self.failure = None
        return self.failure

    def _commit(self, changes: list[Change], uptime: int) -> None:
        now = int(time.time())
        values: list[object] = []
        with self.database.write() as db:
            for game, event, progress, visitor, new_game in changes:
                if new_game:
                    row = (*astuple(new_game), now, uptime)
                    columns, marks = f"{SETUP}, created, created_uptime", ", ".join("?" * len(row))
                    db.execute(f"INSERT INTO games ({columns}) VALUES ({marks})", row)
                if not (event and progress):
                    continue
                position, plies, moves = progress
                values += game, event["n"], now, encode(event), position, plies, uptime
                if visitor:
                    seats = "goats = coalesce(goats, ?1), tigers = coalesce(tigers, ?1)"
                    db.execute(f"UPDATE games SET {seats} WHERE id = ?2", (visitor, game))
                if outcome := event.get("outcome"):
                    query = "UPDATE games SET winner = ?, reason = ?, moves = ? WHERE id = ?"
                    db.execute(query, (outcome["winner"], outcome["reason"], moves, game))
            # One statement for many rows, because each statement must win the GIL back.
            for start in range(0, len(values), 7 * _ROWS_PER_INSERT):
                part = values[start : start + 7 * _ROWS_PER_INSERT]
                rows = ", ".join([f"({_NUMBER}, ?, ?, ?, ?, ?, ?)"] * (len(part) // 7))
                db.execute(f"INSERT INTO events VALUES {rows}", part)
