"""One person's saved games. A change names the revision it was made from, so tabs cannot cross."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bagh.app.database import Database
from bagh.app.refusals import Refusal
from bagh.app.saved import journal, rows
from bagh.app.saved.game import SavedGame

#: A duel's first game waits only until its second has begun.
WAITING = """waiting AND NOT EXISTS (SELECT 1 FROM games second
    WHERE second.owner = games.owner AND second.identity = games.identity || '/2')"""
#: Merging compares a game with each of its copies, so this bounds the work.
MAX_COPIES = 50
#: So many deletions are remembered, where the number of games has no lower limit.
_MAX_DELETED = 5000


class Found(NamedTuple):
    """Some games, the last played first, and the ids of those among them that are damaged."""

    games: list[SavedGame]
    damaged: list[str]


def stale() -> Refusal:
    """The refusal of a change that was made from an older revision."""
    return Refusal(409, "the game has changed since this revision: fetch it again", "stale")


def _unknown() -> Refusal:
    return Refusal(404, "there is no such game; it may have been deleted", "no-such-game")


class Shelf:
    """One owner's games, through one connection. Another's game looks as if it did not exist."""

    def __init__(self, db: sqlite3.Connection, owner: str) -> None:
        self.db, self._owner = db, owner

    def find(self, where: str = "true", *values: object, limit: int = -1, offset: int = 0) -> Found:
        """The games that meet a condition in SQL."""
        query = f"SELECT * FROM games WHERE owner = ? AND {where} ORDER BY updated DESC"
        values = self._owner, *values, limit, offset
        found, now = Found([], []), time.time()
        for row in rows.select(self.db, f"{query} LIMIT ? OFFSET ?", values):
            if saved := rows.read(row):
                found.games.append(saved.as_of(now))
            else:
                found.damaged.append(str(row["id"]))
        return found

    def count(self, where: str = "true") -> int:
        """How many games meet a condition in SQL."""
        query = f"SELECT count(*) FROM games WHERE owner = ? AND {where}"
        return int(self.db.execute(query, (self._owner,)).fetchone()[0])

    def get(self, game_id: str) -> SavedGame:
        """One game."""
        games, damaged = self.find("id = ?", game_id)
        if damaged:
            message = "this game is damaged in the store, and can only be deleted"
            raise Refusal(409, f"{message}; the others are whole", "game-damaged")
        if not games:
            raise _unknown()
        return games[0]

    def copies(self, identity: str) -> list[SavedGame]:
        """A game and its forks."""
        return self.find("identity = ?", identity).games

    def put(self, saved: SavedGame) -> SavedGame:
        """Save a game as it is."""
        rows.write(self.db, self._owner, saved)
        return saved

    def add(self, saved: SavedGame) -> SavedGame:
        """Save a game that begins here. It must not pass for an earlier state of a former copy."""
        copies = self.copies(saved.identity)
        require_room_for_fork(copies)
        if copies or self.deleted(saved.identity):
            saved = replace(saved, journal=journal.extended(journal.apart(), saved.steps))
        return self.put(saved)

    def remove(self, game_id: str) -> bool:
        """Take a game's row away, if there is one."""
        query = "DELETE FROM games WHERE owner = ? AND CAST(id AS TEXT) = ?"
        return self.db.execute(query, (self._owner, game_id)).rowcount > 0

    def deleted(self, identity: str | None = None) -> list[tuple[str, str]]:
        """The identity and journal of each deleted copy of one game, or of all games."""
        query = "SELECT identity, journal FROM deleted_games WHERE owner = ? AND "
        query += "identity = ?" if identity else "? IS NULL ORDER BY rowid"
        found = rows.select(self.db, query, (self._owner, identity))
        return [(name, told) for name, told in found if type(name) is type(told) is str]

    def note_deleted(self, identity: str, told: str) -> None:
        """Remember a deletion, so that neither this copy nor an earlier one comes back."""
        known = self.deleted(identity)
        if len(known) < MAX_COPIES and not any(journal.came_from(old, told) for _, old in known):
            query = "INSERT INTO deleted_games VALUES (?, ?, ?)"
            self.db.execute(query, (self._owner, identity, told))

    def forget_deletions(self, kept: int) -> None:
        """Keep only the latest."""
        self.db.execute(
            "DELETE FROM deleted_games WHERE rowid IN (SELECT rowid FROM deleted_games"
            " WHERE owner = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (self._owner, kept),
        )


def require_room_for_fork(copies: list[SavedGame]) -> None:
    """Refuse one more copy of a game that has too many."""
    if len(copies) >= MAX_COPIES:
        message = f"at most {MAX_COPIES} forms of one game can be kept: delete some first"
        raise Refusal(409, message, "too-many-saved-games", limit=MAX_COPIES)


class SavedGames:
    """One owner's games, of which there may be `limit`."""

    def __init__(self, database: Database, owner: str, limit: int | None) -> None:
        self._database, self._owner, self._limit = database, owner, limit

    @contextmanager
    def reading(self) -> Iterator[Shelf]:
        """The games, to look at."""
        with self._database.read() as db:
            yield Shelf(db, self._owner)

    @contextmanager
    def changing(self) -> Iterator[Shelf]:
        """A transaction in which games may come and go. It is refused if it passes the limit."""
        with self._database.write() as db:
            shelf = Shelf(db, self._owner)
            before = shelf.count()
            yield shelf
            if self._limit is not None and shelf.count() > max(before, self._limit):
                message = f"at most {self._limit} games can be kept: delete one first"
                raise Refusal(409, message, "too-many-saved-games", limit=self._limit)
            shelf.forget_deletions(self._limit or _MAX_DELETED)

    def get(self, game_id: str) -> SavedGame:
        """One game."""
        with self.reading() as shelf:
            return shelf.get(game_id)

    def update(self, changed: SavedGame) -> SavedGame:
        """Save a game's next revision, unless another has been saved since."""
        with self._database.write() as db:
            shelf = Shelf(db, self._owner)
            latest = shelf.get(changed.id)
            if latest.revision != changed.revision - 1:
                raise stale()
            return shelf.put(replace(changed, hints=latest.hints))

    def delete(self, game_id: str) -> None:
        """Remove a game. A damaged one is not remembered, so that a sound copy may come back."""
        with self.changing() as shelf:
            for saved in shelf.find("id = ?", game_id).games:
                shelf.note_deleted(saved.identity, saved.journal)
            if not shelf.remove(game_id):
                raise _unknown()
