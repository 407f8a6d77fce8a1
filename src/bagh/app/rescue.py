"""Copy whatever rows a damaged SQLite file still gives into a sound one.

A table is a tree of pages, and a scan stops at the first bad one. So the scan starts again past
it; and where a branch is lost, the leaves that hung from it are read one by one.
"""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path

#: Keys in a row that may lead to bad pages before the rest of a table is given up.
_MAX_MISSES = 20_000
#: A header that claims more than this beyond the end of its file is itself damaged.
_MAX_PADDING = 1 << 24


def faults(db: sqlite3.Connection, most: int = 1) -> str | None:
    """What SQLite finds wrong with a database, if anything."""
    found: list[str] = []
    try:
        # A cursor loses the row before an error, so each is noted as it is decoded.
        db.text_factory = lambda text: found.append(text.decode(errors="replace"))
        try:
            db.execute(f"PRAGMA integrity_check({most})").fetchall()
        finally:
            db.text_factory = str
        found += filter(None, (_zeroed_text(db, table) for table in _tables(db)))
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        found.append(str(error))
    return None if found == ["ok"] else "\n".join(found)


def _tables(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def _columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [f'"{row[1]}"' for row in db.execute(f'PRAGMA table_info("{table}")')]


def _zeroed_text(db: sqlite3.Connection, table: str) -> str | None:
    """SQLite's own check passes a long row whose last page is zeroed. No text of ours has a NUL."""
    tests = (
        f"typeof({c}) = 'text' AND instr(CAST({c} AS BLOB), x'00')" for c in _columns(db, table)
    )
    found = db.execute(f'SELECT 1 FROM "{table}" WHERE {" OR ".join(tests)} LIMIT 1').fetchone()
    return f"a row of {table} is partly zeroed" if found else None


def is_damage(error: sqlite3.Error) -> bool:
    """Whether an error comes from the file's content, and not from the disk or a lock."""
    kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def pad(path: Path) -> None:
    """Give a file that was cut short blank pages for those it lacks, or SQLite reads none of it."""
    with path.open("r+b") as file:
        header, size = file.read(32), file.seek(0, os.SEEK_END)
        page = int.from_bytes(header[16:18])
        claimed = page * int.from_bytes(header[28:32])
        if header.startswith(b"SQLite format 3\0") and claimed > size:
            pages = min(claimed, size + _MAX_PADDING) // page
            file.truncate(pages * page)
            file.seek(28)
            file.write(pages.to_bytes(4))


def rescue(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    """Fill an empty database from a scratch copy of the damaged one, which this spoils further."""
    schema = damaged.execute(
        "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
    ).fetchall()
    for (sql,) in schema:
        sound.execute(sql)
    sound.execute(f"PRAGMA user_version = {damaged.execute('PRAGMA user_version').fetchone()[0]}")
    broken = [name for name in _tables(sound) if not _copy_table(damaged, sound, name)]
    if len(broken) == 1:  # Otherwise nothing says which table a stray page belongs to.
        _copy_stray_pages(damaged, sound, broken[0])
    sound.commit()


def _copy_rows(
    damaged: sqlite3.Connection, sound: sqlite3.Connection, table: str, key: str, clause: str = ""
) -> tuple[bool, object]:
    """Whether the scan reached its end, and the last key that it read."""
    columns = _columns(sound, table)
    insert = f'INSERT OR IGNORE INTO "{table}" VALUES ({", ".join("?" * len(columns))})'
    last = None

    def keep(at: object, *row: object) -> None:
        nonlocal last
        last = at
        if not any(isinstance(value, str) and "\0" in value for value in row):
            sound.execute(insert, row)

    damaged.create_function("keep", -1, keep)  # A cursor loses the row before an error.
    try:
        damaged.execute(
            f'SELECT keep({key}, {", ".join(columns)}) FROM "{table}" {clause}'
        ).fetchall()
    except sqlite3.DatabaseError:
        return False, last
    return True, last


def _copy_table(damaged: sqlite3.Connection, sound: sqlite3.Connection, table: str) -> bool:
    """Whether it was whole."""
    key = "rowid"
    (sql,) = sound.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    if re.search(r"WITHOUT\s+ROWID", sql, re.IGNORECASE):
        query = "SELECT name FROM pragma_table_info(?) WHERE pk = 1"
        (key,) = sound.execute(query, (table,)).fetchone()
    whole, last = _copy_rows(damaged, sound, table, key, "NOT INDEXED")
    if whole:
        return True
    _copy_rows(damaged, sound, table, key, f"NOT INDEXED ORDER BY {key} DESC")
    at, misses = last if isinstance(last, int) else 0, 0
    while not whole and misses < _MAX_MISSES:
        whole, last = _copy_rows(damaged, sound, table, key, f"WHERE {key} >= {at + 1}")
        at, misses = (last, 0) if isinstance(last, int) and last > at else (at + 1, misses + 1)
    return False


def _copy_stray_pages(damaged: sqlite3.Connection, sound: sqlite3.Connection, table: str) -> None:
    """Read each page that belongs to no tree as if it were the whole table."""
    for page in re.findall(r"Page (\d+)(?::| is) never used", faults(damaged, 10**9) or ""):
        with suppress(sqlite3.DatabaseError):
            damaged.execute("PRAGMA writable_schema = ON")
            query = "UPDATE sqlite_master SET rootpage = ? WHERE name = ?"
            damaged.execute(query, (int(page), table))
            damaged.commit()
            damaged.execute("PRAGMA writable_schema = RESET")
            _copy_rows(damaged, sound, table, "0", "NOT INDEXED")
