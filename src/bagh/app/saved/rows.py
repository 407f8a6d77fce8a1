"""A saved game as a row of SQLite. SQLite has no checksums, so each row carries its own."""

import json
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from bagh.app import schema
from bagh.app.saved.game import CarriedGame, Details, SavedGame
from bagh.rules import Outcome, Reason, Side

#: The fields of a game that are columns as they stand.
_PLAIN = (
    "id",
    "side",
    "level",
    "rules",
    "start",
    "moves",
    "position",
    "goat_moves",
    "revision",
    "created",
    "updated",
)
_CHECKED = (*_PLAIN, "owner", "winner", "reason", "identity", "details")


def _checksum(row: Mapping[str, Any]) -> int:
    return zlib.crc32(ascii([row[name] for name in _CHECKED]).encode())


def select(db: sqlite3.Connection, query: str, values: Sequence[object] = ()) -> list[Any]:
    """Some rows, even if the text in one of them is no longer UTF-8."""
    db.text_factory = lambda text: text.decode(errors="replace")
    try:
        return db.execute(query, values).fetchall()
    finally:
        db.text_factory = str


def _outcome(row: Mapping[str, Any]) -> Outcome | None:
    winner = None if row["winner"] is None else Side(row["winner"])
    ended = winner or row["reason"] is not None
    return Outcome(winner, Reason(row["reason"])) if ended else None


def read(row: Mapping[str, Any]) -> SavedGame | None:
    """The game in a row; None if the row is damaged."""
    if row["checksum"] != _checksum(row):
        return None
    details = schema.read(Details, json.loads(row["details"]), "details")
    plain = {name: row[name] for name in _PLAIN}
    return SavedGame(**plain, **vars(details), outcome=_outcome(row))


def write(db: sqlite3.Connection, owner: str, saved: SavedGame) -> None:
    """Add a game's row, or replace it."""
    details = {each.name: getattr(saved, each.name) for each in fields(Details)}
    row = {name: getattr(saved, name) for name in (*_PLAIN, "identity", "waiting")}
    row |= {"owner": owner, "details": schema.to_json(details).decode()}
    row |= {"created": float(saved.created), "updated": float(saved.updated)}
    for name in ("side", "winner", "reason"):
        word = getattr(saved if name == "side" else saved.outcome, name, None)
        row[name] = word and str(word)
    row["checksum"] = _checksum(row)
    db.execute(f"REPLACE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def _version_2(db: sqlite3.Connection) -> None:
    """A row that does not replay to its own position gets no checksum, and so counts as damaged."""
    for column in (
        "identity TEXT",
        "details TEXT",
        "goat_moves INT",
        "waiting INT",
        "checksum INT",
    ):
        db.execute(f"ALTER TABLE games ADD {column}")
    db.execute("CREATE INDEX games_by_identity ON games (owner, identity)")
    db.execute("CREATE TABLE deleted_games (owner TEXT NOT NULL, identity TEXT, journal TEXT)")
    db.execute("CREATE INDEX deleted_games_by_owner ON deleted_games (owner, identity)")
    for (rowid,) in db.execute("SELECT rowid FROM games").fetchall():
        (row,) = select(db, "SELECT * FROM games WHERE rowid = ?", (rowid,))
        with suppress(ValueError, TypeError, AttributeError):
            write(db, row["owner"], _from_version_1(row))


def _from_version_1(row: Mapping[str, Any]) -> SavedGame:
    ending = _outcome(row) and {"winner": row["winner"], "reason": row["reason"]}
    carried: CarriedGame = schema.read(CarriedGame, {**row, "outcome": ending}, "row")
    saved = SavedGame.arriving(carried.upgraded(), carried.replay())
    if (saved.position, saved.outcome) != (row["position"], carried.outcome):
        raise ValueError("the row contradicts itself")
    return replace(saved, id=str(row["id"]), revision=int(row["revision"]))


MIGRATIONS = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        side TEXT NOT NULL,
        level INTEGER,
        rules TEXT NOT NULL,
        start TEXT NOT NULL,
        moves TEXT NOT NULL,
        position TEXT NOT NULL,
        winner TEXT,
        reason TEXT,
        revision INTEGER NOT NULL,
        created REAL NOT NULL,
        updated REAL NOT NULL
    );
    CREATE INDEX games_by_owner ON games (owner, updated);
    """,
    _version_2,
)
