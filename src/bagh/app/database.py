"""One SQLite file, with a schema version for each part of the app that keeps tables in it."""

import contextlib
import errno
import logging
import queue
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bagh.app.rescue import faults, is_damage, pad, rescue
from bagh.errors import BaghError

_PRAGMAS = (
    # A write-ahead log lets readers pass a writer. It needs shared memory, which a browser lacks.
    f"journal_mode = {'DELETE' if sys.platform == 'emscripten' else 'WAL'}",
    "journal_size_limit = 16000000",
    "synchronous = FULL",
    "fullfsync = ON",  # A plain fsync on macOS stops at the drive's cache.
    "foreign_keys = ON",
)
_UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
)
#: A script, or a function for what SQL cannot do.
Step = str | Callable[[sqlite3.Connection], None]


class StorageError(BaghError):
    """A database cannot be used just now, and nothing in it has changed."""


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and a migration must be all or nothing."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _apply(db: sqlite3.Connection, step: Step) -> None:
    if callable(step):
        return step(db)
    for statement in _statements(step):
        db.execute(statement)


def _layout(db: sqlite3.Connection) -> set[tuple[str, str | None]]:
    """Every table with each of its columns, and every index."""
    query = "SELECT m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
    return {tuple(row) for row in db.execute(query)}


def _recognised_version(db: sqlite3.Connection, steps: Sequence[Step]) -> int:
    """How many steps a file has had, going by its tables.

    The first online stores did not list their version, and a rescued file may have lost the list.
    """
    version, layout = 0, _layout(db)
    with contextlib.closing(sqlite3.connect(":memory:")) as trial:
        for step in steps:
            with contextlib.suppress(sqlite3.Error):
                _apply(trial, step)
            expected = _layout(trial)
            if not expected or not expected <= layout:
                break
            version += 1
    return version


def _why_not_opened(error: BaseException) -> str:
    cause = error.__cause__ or error
    kind = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if kind == sqlite3.SQLITE_BUSY:
        return "another program has it locked. Close that program, and start again"
    if kind == sqlite3.SQLITE_FULL or getattr(cause, "errno", None) == errno.ENOSPC:
        return "the disk is full. Free some space, and start again"
    if kind == sqlite3.SQLITE_IOERR:
        return "the disk is full, or it failed. Free some space or check the disk, and start again"
    if isinstance(cause, sqlite3.Error) and is_damage(cause):
        return f"{cause}, and nothing in it can be rescued. Restore a backup, or move it aside"
    return (
        f"{getattr(cause, 'strerror', None) or cause}. Check that you may write to it and to its "
        "folder, or set BAGH_HOME to another folder"
    )


class Database:
    """A pool of connections that threads share. A commit returns once it is on disk.

    Opening a damaged file mends it, with every row that can still be read.
    """

    def __init__(self, path: Path, busy_seconds: float = 10) -> None:
        """`busy_seconds` is how long a write waits for another to finish."""
        self.path, self._busy_seconds = path, busy_seconds
        #: Where the file is kept as it was, if it was found damaged.
        self.rescued: Path | None = None
        self._idle: queue.SimpleQueue[sqlite3.Connection] = queue.SimpleQueue()
        with self._opening():
            path.parent.mkdir(parents=True, exist_ok=True)
            if self.is_damaged():
                self._mend()
            with self.write() as db:
                db.execute(
                    "CREATE TABLE IF NOT EXISTS schema_versions"
                    " (part TEXT PRIMARY KEY, version INTEGER NOT NULL)"
                )

    @contextlib.contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, StorageError) as error:
            self.close()
            bad_sql = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
            if bad_sql or (isinstance(error, StorageError) and not error.__cause__):
                raise
            message = f"cannot open {self.path}: {_why_not_opened(error)}"
            raise StorageError(message, "database") from None

    def is_damaged(self) -> bool:
        """Read the whole file, past any connection's cache."""
        with contextlib.closing(sqlite3.connect(self.path, self._busy_seconds)) as db:
            return faults(db) is not None

    def _mend(self) -> None:
        kept = self.path.with_name(f"{self.path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
        pad(self.path)
        with contextlib.ExitStack() as stack:
            # The empty name gives a temporary database, on disk if it grows large.
            live, scratch, sound = (
                stack.enter_context(contextlib.closing(sqlite3.connect(name, self._busy_seconds)))
                for name in (self.path, "", "")
            )
            live.backup(scratch)
            rescue(scratch, sound)
            with contextlib.closing(sqlite3.connect(kept)) as copy:
                live.backup(copy)
            sound.backup(live)  # One transaction, so a crash leaves the old content or the new.
        self.rescued = kept
        logging.getLogger("bagh").warning(
            "%s was damaged. What could be read is rescued, and some games or progress may be "
            "missing. The damaged file is kept as %s",
            self.path,
            kept,
        )

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(
            self.path, self._busy_seconds, isolation_level=None, check_same_thread=False
        )
        try:
            db.row_factory = sqlite3.Row
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            db.close()
            raise
        return db

    def damage(self) -> StorageError:
        """The error for damage found while the file is in use. A visitor may see it."""
        name = self.path.name
        message = f"{name} is damaged: start bagh again, and it will rescue what can be read"
        return StorageError(message, "database-damaged", file=name)

    @contextlib.contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A connection for this thread alone, until the block ends."""
        try:
            try:
                db = self._idle.get_nowait()
            except queue.Empty:
                db = self._connect()
            try:
                yield db
            finally:
                self._idle.put(db)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise self.damage() from error
            kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if kind in _UNWRITABLE:
                message = "nothing was saved: the disk is full or cannot be written"
                raise StorageError(message, "disk-full") from error
            if kind == sqlite3.SQLITE_BUSY:
                message = "another program holds the saved games: try again"
                raise StorageError(message, "database-busy") from error
            raise

    @contextlib.contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction, which an error rolls back."""
        with self.read() as db:
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            finally:
                db.rollback()

    def migrate(self, part: str, steps: Sequence[Step]) -> None:
        """Run the steps that this file has not had yet. A released step never changes."""
        with self._opening(), self.write() as db:
            row = db.execute(
                "SELECT version FROM schema_versions WHERE part = ?", (part,)
            ).fetchone()
            version = row[0] if row else _recognised_version(db, steps)
            if version > len(steps):
                raise StorageError(
                    f"{self.path} was written by a newer bagh (version {version} of its {part}, "
                    f"and this one reads up to {len(steps)}): upgrade bagh",
                    "database-newer",
                )
            for step in steps[version:]:
                _apply(db, step)
            db.execute(
                "INSERT INTO schema_versions VALUES (?1, ?2) ON CONFLICT (part)"
                " DO UPDATE SET version = ?2 WHERE version < ?2",
                (part, len(steps)),
            )

    def check_writable(self) -> None:
        """Write a page that changes nothing, or raise the error that a real write would."""
        with self.write() as db:
            db.execute("REPLACE INTO schema_versions SELECT * FROM schema_versions")

    def close(self) -> None:
        """Close the idle connections, which folds the write-ahead log into the file."""
        with contextlib.suppress(queue.Empty):
            while True:
                self._idle.get_nowait().close()
