"""One SQLite file, with a schema version for each part of the app that keeps tables in it."""

import contextlib
import queue
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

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


def _version(db: sqlite3.Connection, part: str) -> int:
    versions: dict[str, int] = dict(db.execute("SELECT part, version FROM schema_versions"))
    # Version 1 of the online store had one part, and kept its version in the file's header.
    return versions.get(part, 0) if versions else db.execute("PRAGMA user_version").fetchone()[0]


class Database:
    """A pool of connections that threads share. A commit returns once it is on disk."""

    def __init__(self, path: Path, busy_seconds: float = 10) -> None:
        """`busy_seconds` is how long a write waits for another to finish."""
        self.path, self._busy_seconds = path, busy_seconds
        self._idle: queue.SimpleQueue[sqlite3.Connection] = queue.SimpleQueue()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with self.write() as db:
                db.execute(
                    "CREATE TABLE IF NOT EXISTS schema_versions"
                    " (part TEXT PRIMARY KEY, version INTEGER NOT NULL)"
                )
        except (OSError, sqlite3.Error, StorageError) as error:
            raise StorageError(
                f"cannot open {path}: {error}. Mend it or move it aside, or set BAGH_HOME to "
                "another folder",
                "database",
            ) from None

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
        except sqlite3.OperationalError as error:
            kind = error.sqlite_errorcode & 0xFF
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

    def migrate(self, part: str, steps: Sequence[str]) -> None:
        """Run the scripts that this file has not had yet. A released step never changes."""
        with self.write() as db:
            version = _version(db, part)
            if version > len(steps):
                raise StorageError(
                    f"{self.path} was written by a newer bagh (version {version} of its {part}, "
                    f"and this one reads up to {len(steps)}): upgrade bagh",
                    "database-newer",
                )
            for step in steps[version:]:
                for statement in _statements(step):
                    db.execute(statement)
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
