"""The SQLite layer: durability, migrations, and files that cannot be used."""

import sqlite3
from contextlib import closing

import pytest

from bagh.app.database import Database, StorageError

pytestmark = pytest.mark.slow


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


def test_a_file_that_lists_no_version_is_known_by_its_tables(database):
    with database.write() as db:
        db.execute("CREATE TABLE first (x)")
    database.migrate("first", ["CREATE TABLE first (x)", "ALTER TABLE first ADD y"])
    database.migrate("second", ["CREATE TABLE second (z)"])
    with database.read() as db:
        assert not db.execute("SELECT x, y, z FROM first, second").fetchall()


STEPS = [
    """CREATE TABLE games (id TEXT PRIMARY KEY, moves TEXT NOT NULL);
    CREATE TABLE events (game INTEGER, n INTEGER, event TEXT NOT NULL, PRIMARY KEY (game, n))
    WITHOUT ROWID"""
]
GAMES = {(f"game {n}", f"{n} " + "c1 a1b2 " * 20) for n in range(150)}
EVENTS = {(game, n, "x" * 100) for game in range(30) for n in range(6)}
PAGE = 4096


def filled(path):
    with closing(Database(path)) as database:
        database.migrate("games", STEPS)
        with database.write() as db:
            db.executemany("INSERT INTO games VALUES (?, ?)", sorted(GAMES))
            db.executemany("INSERT INTO events VALUES (?, ?, ?)", sorted(EVENTS))
    return path.read_bytes()


def zeroed(data, *pages):
    data = bytearray(data)
    for page in pages:
        data[page * PAGE : (page + 1) * PAGE] = bytes(PAGE)
    return bytes(data)


def rows_after_opening(path):
    with closing(Database(path)) as database:
        database.migrate("games", STEPS)
        assert not database.is_damaged()
        with database.read() as db:
            tables = (db.execute(f"SELECT * FROM {name}") for name in ("games", "events"))
            return database.rescued, *({*map(tuple, rows)} for rows in tables)


def test_a_zeroed_page_costs_only_the_rows_on_it(tmp_path, caplog):
    whole = filled(tmp_path / "whole")
    for page in range(1, len(whole) // PAGE):
        path = tmp_path / f"{page}.sqlite"
        path.write_bytes(zeroed(whole, page))
        kept, games, events = rows_after_opening(path)
        lost = whole[page * PAGE : (page + 1) * PAGE]
        # Some builds of SQLite leave stale copies of rows on a page, and those rows are not lost.
        assert {game for game in GAMES if "".join(game).encode() not in lost} <= games, page
        assert games <= set(GAMES), page
        assert events <= EVENTS
        assert len(EVENTS - events) <= lost.count(b"x" * 100) + 6, page
        assert kept.read_bytes()[PAGE:] == zeroed(whole, page)[PAGE:]
        assert str(path) in caplog.messages[-1]
        assert rows_after_opening(path) == (None, games, events)


def test_rows_between_two_zeroed_pages_are_rescued(tmp_path):
    path = tmp_path / "store.sqlite"
    whole = filled(path)
    pages = [whole.index(f"game {n}{n} ".encode()) // PAGE for n in (120, 70)]
    path.write_bytes(zeroed(whole, *pages))
    left = path.read_bytes()
    assert rows_after_opening(path)[1] == {g for g in GAMES if "".join(g).encode() in left}


def test_a_long_row_that_lost_its_end_is_dropped(tmp_path):
    path = tmp_path / "store.sqlite"
    filled(path)
    with closing(Database(path)) as database, database.write() as db:
        db.execute("INSERT INTO games VALUES ('long', ?)", ("c1 " * 4000 + "the end",))
    whole = path.read_bytes()
    path.write_bytes(zeroed(whole, whole.index(b"the end") // PAGE))
    assert rows_after_opening(path)[1] == GAMES


def test_damage_while_in_use_names_the_file(tmp_path):
    path = tmp_path / "games.sqlite"
    whole = filled(path)
    with closing(Database(path)) as database:
        database.close()  # Its connections have the page in memory.
        path.write_bytes(zeroed(whole, 3))
        assert database.is_damaged()
        with pytest.raises(StorageError, match=r"games\.sqlite is damaged"), database.read() as db:
            db.execute("SELECT * FROM games").fetchall()


def test_a_file_with_no_first_page_is_left_alone(tmp_path):
    path = tmp_path / "games.sqlite"
    path.write_bytes(content := zeroed(filled(path), 0))
    with pytest.raises(StorageError, match=r"games\.sqlite.*Restore a backup"):
        Database(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]


def test_a_lock_at_the_start_is_called_a_lock(database):
    with database.write(), pytest.raises(StorageError, match="another program has it locked"):
        Database(database.path, busy_seconds=0)


def test_a_full_disk_at_the_start_is_called_full(tmp_path, monkeypatch):
    monkeypatch.setattr("bagh.app.database._PRAGMAS", ["max_page_count = 1"])
    with pytest.raises(StorageError, match="the disk is full"):
        Database(tmp_path / "new.sqlite")
