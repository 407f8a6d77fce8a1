"""The SQLite layer: durability and migrations."""

import sqlite3
from contextlib import closing

import pytest

from bagh.app.database import Database, StorageError


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "store.sqlite")) as opened:
        yield opened


def test_a_commit_is_flushed_past_the_drives_cache(database):
    with database.read() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == 2
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_a_migration_is_all_or_nothing_and_runs_once(database):
    with pytest.raises(sqlite3.OperationalError):
        database.migrate("trial", ["CREATE TABLE trial (x DEFAULT ';'); NONSENSE"])
    database.migrate("trial", ["CREATE TABLE trial (x DEFAULT ';')"])
    database.migrate("trial", ["NEVER RUN AGAIN", "INSERT INTO trial DEFAULT VALUES"])
    with database.read() as db:
        assert [tuple(row) for row in db.execute("SELECT * FROM trial")] == [(";",)]
    with pytest.raises(StorageError, match="newer bagh"):
        database.migrate("trial", ["NEVER RUN AGAIN"])


def test_a_version_in_the_header_belongs_to_the_first_part_only(database):
    with database.write() as db:
        db.execute("PRAGMA user_version = 1")
    database.migrate("first", ["NEVER RUN AGAIN"])
    database.migrate("second", ["CREATE TABLE second (x)"])
    with database.read() as db:
        assert not db.execute("SELECT * FROM second").fetchall()
