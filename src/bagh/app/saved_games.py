"""Saved games. Each change names the revision it was made from, so two tabs cannot cross."""

import secrets
import sqlite3
import time
from dataclasses import dataclass, replace
from typing import Literal

from bagh.app.database import Database
from bagh.app.refusals import Refusal
from bagh.rules import Game, Outcome, Reason, Side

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
)

Seat = Literal["goats", "tigers", "both"]


@dataclass(frozen=True)
class SavedGame:
    """A row of `games`. `side` is the person's, and `level` is None when two people play."""

    id: str
    owner: str
    side: Seat
    level: int | None
    rules: str
    start: str
    moves: str
    position: str
    winner: str | None
    reason: str | None
    revision: int
    created: float
    updated: float

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        if self.reason is None:
            return None
        return Outcome(Side(self.winner) if self.winner else None, Reason(self.reason))

    def replay(self) -> Game:
        """The game, with any ending off the board."""
        game = Game(self.rules, self.start)
        for move in self.moves.split():
            game.play(move)
        if self.outcome and not game.outcome():
            game.end(self.outcome)
        return game

    def holding(self, game: Game) -> "SavedGame":
        """The next revision, which holds `game`."""
        outcome = game.outcome()
        return replace(
            self,
            moves=" ".join(map(str, game.moves)),
            position=game.position.fen(),
            winner=outcome.winner.value if outcome and outcome.winner else None,
            reason=outcome.reason.value if outcome else None,
            revision=self.revision + 1,
            updated=time.time(),
        )


def stale() -> Refusal:
    """The refusal of a change that was made from an older revision."""
    return Refusal(409, "the game has changed since this revision: fetch it again", "stale")


def _unknown() -> Refusal:
    return Refusal(404, "there is no such game; it may have been deleted", "no-such-game")


def _count(db: sqlite3.Connection, owner: str) -> int:
    return int(db.execute("SELECT count(*) FROM games WHERE owner = ?", (owner,)).fetchone()[0])


class SavedGames:
    """One owner's games. Somebody else's game looks like one that does not exist."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner

    def add(self, side: Seat, level: int | None, game: Game, limit: int | None) -> SavedGame:
        """Save a new game, unless the owner has `limit` games already."""
        identity, now = (secrets.token_hex(6), self._owner, side, level), time.time()
        opening = str(game.rules), game.start.fen()
        empty = SavedGame(*identity, *opening, "", "", None, None, 0, now, now)
        saved = empty.holding(game)
        columns = vars(saved)
        with self._database.write() as db:
            if limit is not None and _count(db, self._owner) >= limit:
                message = f"at most {limit} games can be kept: delete one first"
                raise Refusal(409, message, "too-many-saved-games", limit=limit)
            names, values = ", ".join(columns), ", :".join(columns)
            db.execute(f"INSERT INTO games ({names}) VALUES (:{values})", columns)
        return saved

    def get(self, game_id: str) -> SavedGame:
        """One game."""
        with self._database.read() as db:
            found = db.execute(
                "SELECT * FROM games WHERE id = ? AND owner = ?", (game_id, self._owner)
            )
            row = found.fetchone()
        if row is None:
            raise _unknown()
        return SavedGame(**row)

    def page(self, offset: int, limit: int) -> tuple[list[SavedGame], int]:
        """Some games, the last played first, and how many there are in all."""
        with self._database.read() as db:
            rows = db.execute(
                "SELECT * FROM games WHERE owner = ? ORDER BY updated DESC LIMIT ? OFFSET ?",
                (self._owner, limit, offset),
            )
            return [SavedGame(**row) for row in rows], _count(db, self._owner)

    def update(self, saved: SavedGame, game: Game) -> SavedGame:
        """Save `game` in place of `saved`, if that is still the latest revision."""
        changed = saved.holding(game)
        with self._database.write() as db:
            done = db.execute(
                "UPDATE games SET moves = :moves, position = :position, winner = :winner,"
                " reason = :reason, revision = :revision, updated = :updated"
                " WHERE id = :id AND revision = :revision - 1",
                vars(changed),
            )
            if not done.rowcount:
                raise stale()
        return changed

    def delete(self, game_id: str) -> None:
        """Remove a game for good."""
        with self._database.write() as db:
            done = db.execute(
                "DELETE FROM games WHERE id = ? AND owner = ?", (game_id, self._owner)
            )
            if not done.rowcount:
                raise _unknown()
