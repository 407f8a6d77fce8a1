"""The online store: one SQLite file, used from the event loop without holding it up.

Writes wait in a queue, and a thread commits all that have gathered in one transaction with one
fsync. `write` returns when its changes are on disk, or raises with none of them made.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from bagh.app.database import Database, StorageError
from bagh.errors import InputError
from bagh.online.protocol import Json, encode
from bagh.online.refusal import RefusalError
from bagh.online.schema import MIGRATIONS, replay_all

#: What reading a damaged row may raise.
DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError, InputError)
_EVENT_ROW = "((SELECT number FROM games WHERE id = ?), ?, ?, ?, ?, ?, ?)"
#: Under load, a pause between commits lets more moves share each one.
_GATHER_SECONDS = 0.008
#: SQLite before 3.32 takes 999 parameters in a statement.
_ROWS_PER_INSERT = 140

_log = logging.getLogger("bagh")


class Statement(NamedTuple):
    """SQL with named values. It may also use `:now`, a Unix time, and `:uptime`."""

    sql: str
    values: Mapping[str, object]


class NewEvent(NamedTuple):
    """One event of a game, and the board after it."""

    game: str
    event: Json
    position: str
    plies: int


Change = Statement | NewEvent


def _refusal(error: Exception) -> RefusalError:
    full = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return RefusalError("online-disk-full" if full else "online-storage")


class Store:
    """Call it from one event loop."""

    def __init__(self, path: Path, now: Callable[[], float] = time.monotonic) -> None:
        """`now` counts the seconds for which this process has been responsive."""
        self.database = Database(path, busy_seconds=5)
        self.database.migrate("online", MIGRATIONS)
        if self.database.rescued:
            with self.database.write() as db:
                replay_all(db)
        self._writing = ThreadPoolExecutor(1, "store-writer")
        self._reading = ThreadPoolExecutor(1, "store-reader")
        self._queue: list[tuple[tuple[Change, ...], asyncio.Future[None]]] = []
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

    def write(self, *changes: Change) -> "asyncio.Future[None]":
        """Make some changes durable, all or none."""
        done = asyncio.get_running_loop().create_future()
        self._queue.append((changes, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return done

    async def read(
        self, query: str, *values: object, convert: Callable[[Any], Any] = tuple
    ) -> list[Any]:
        """A query's rows, converted. One that is damaged must not take the others with it."""

        def rows() -> list[Any]:
            found = []
            with self.database.read() as db:
                db.text_factory = lambda data: data.decode(errors="replace")
                for row in db.execute(query, values).fetchall():
                    try:
                        found.append(convert(row))
                    except DAMAGE as error:
                        _log.error("%s… is damaged, and is left out: %r", str(row[0])[:4], error)
            return found

        try:
            return await asyncio.get_running_loop().run_in_executor(self._reading, rows)
        except (sqlite3.Error, StorageError) as error:
            _log.error("cannot read the store: %s", error)
            raise _refusal(error) from None

    async def check(self) -> None:
        """Find out whether writing works again, and set `failure` to match."""
        if not self._queue:
            await self._attempt(self.database.check_writable)

    async def close(self) -> None:
        """Finish the writes that wait, and leave one tidy file."""
        if self._flusher:
            await self._flusher
        self._reading.shutdown()
        self._writing.shutdown()
        self.database.close()

    async def _flush(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                uptime = self._earlier_uptime + (self._failed_at if self.failure else self._now())
                changes = [change for some, _ in batch for change in some]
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
        now, rows = int(time.time()), []
        with self.database.write() as db:
            for change in changes:
                if isinstance(change, Statement):
                    db.execute(change.sql, {**change.values, "now": now, "uptime": uptime})
                else:
                    game, event, position, plies = change
                    rows.append((game, event["n"], now, encode(event), position, plies, uptime))
            # One statement for many rows, because each statement must win the GIL back.
            for start in range(0, len(rows), _ROWS_PER_INSERT):
                part = rows[start : start + _ROWS_PER_INSERT]
                query = f"INSERT INTO events VALUES {', '.join([_EVENT_ROW] * len(part))}"
                db.execute(query, [value for row in part for value in row])
