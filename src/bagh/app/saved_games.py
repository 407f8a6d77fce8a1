"""Saved games. Each change names the revision it was made from, so two tabs cannot cross."""

import secrets
import sqlite3
import time
from collections.abc import Iterable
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
#: Unfinished, with a move of the person's: two plies or more, or one that has passed the turn to
#: the other side. A FEN names the side to move by its first letter, between spaces.
_WAITING = """reason IS NULL AND moves != ''
    AND (instr(moves, ' ') OR NOT instr(position, ' ' || substr(side, 1, 1) || ' '))"""
#: Merging compares a game with each of its copies, so this bounds the work.
_MAX_COPIES = 50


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
    def origin(self) -> object:
        """What all copies of a game share, on any device."""
        return self.created, self.side, self.level, self.rules, self.start

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        if self.reason is None:
            return None
        return Outcome(Side(self.winner) if self.winner else None, Reason(self.reason))

    def replay(self, *, ending: bool = True) -> Game:
        """The game, with or without any ending off the board."""
        game = Game(self.rules, self.start)
        for move in self.moves.split():
            game.play(move)
        if ending and self.outcome and not game.outcome():
            game.end(self.outcome)
        return game

    def includes(self, other: "SavedGame") -> bool:
        """Whether this copy of a game has all that another has: its moves, and its ending."""
        if other.outcome:
            return (self.moves, self.outcome) == (other.moves, other.outcome)
        moves = other.moves.split()
        return self.moves.split()[: len(moves)] == moves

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


def _insert(db: sqlite3.Connection, saved: SavedGame) -> None:
    names, values = ", ".join(vars(saved)), ", :".join(vars(saved))
    db.execute(f"INSERT INTO games ({names}) VALUES (:{values})", vars(saved))


def _update(db: sqlite3.Connection, changed: SavedGame) -> None:
    done = db.execute(
        "UPDATE games SET moves = :moves, position = :position, winner = :winner,"
        " reason = :reason, revision = :revision, updated = :updated"
        " WHERE id = :id AND revision = :revision - 1",
        vars(changed),
    )
    if not done.rowcount:
        raise stale()


class SavedGames:
    """One owner's games. Somebody else's game looks like one that does not exist."""

    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner

    def new(
        self, side: Seat, level: int | None, game: Game, created: float, updated: float
    ) -> SavedGame:
        """A game with an id of its own, not yet saved."""
        identity = secrets.token_hex(6), self._owner, side, level, str(game.rules)
        empty = SavedGame(*identity, game.start.fen(), "", "", None, None, 0, created, created)
        return replace(empty.holding(game), updated=updated)

    def add(self, side: Seat, level: int | None, game: Game, limit: int | None) -> SavedGame:
        """Save a new game, unless the owner has `limit` games already."""
        saved = self.new(side, level, game, now := time.time(), now)
        with self._database.write() as db:
            _insert(db, saved)
            self._check_count(db, limit)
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

    def page(self, offset: int, limit: int, waiting: bool) -> tuple[list[SavedGame], int]:
        """Some games, the last played first, and how many there are in all."""
        which = f"FROM games WHERE owner = ? AND ({_WAITING if waiting else 'true'})"
        with self._database.read() as db:
            (total,) = db.execute(f"SELECT count(*) {which}", (self._owner,)).fetchone()
            rows = db.execute(
                f"SELECT * {which} ORDER BY updated DESC LIMIT ? OFFSET ?",
                (self._owner, limit, offset),
            )
            return [SavedGame(**row) for row in rows], total

    def everything(self) -> list[SavedGame]:
        """All the games, the last played first."""
        return self.page(0, -1, waiting=False)[0]

    def update(self, saved: SavedGame, game: Game) -> SavedGame:
        """Save `game` in place of `saved`, if that is still the latest revision."""
        changed = saved.holding(game)
        with self._database.write() as db:
            _update(db, changed)
        return changed

    def merge(
        self, db: sqlite3.Connection, games: Iterable[SavedGame], limit: int | None
    ) -> tuple[int, int]:
        """Take in games from another device, and count those added and those continued.

        A game that was played on differently on the two devices is kept in both forms.
        """
        copies: dict[object, list[SavedGame]] = {}
        for row in db.execute("SELECT * FROM games WHERE owner = ?", (self._owner,)):
            saved = SavedGame(**row)
            copies.setdefault(saved.origin, []).append(saved)
        added = continued = 0
        for game in games:
            here = copies.setdefault(game.origin, [])
            if any(copy.includes(game) for copy in here):
                continue
            if earlier := next(filter(game.includes, here), None):
                here.remove(earlier)
                game = replace(game, id=earlier.id, revision=earlier.revision + 1)
                _update(db, game)
                continued += 1
            elif len(here) >= _MAX_COPIES:
                message = f"at most {_MAX_COPIES} forms of one game can be kept: delete some first"
                raise Refusal(409, message, "too-many-saved-games", limit=_MAX_COPIES)
            else:
                _insert(db, game)
                added += 1
            here.append(game)
        self._check_count(db, limit if added else None)
        return added, continued

    def _check_count(self, db: sqlite3.Connection, limit: int | None) -> None:
        count = "SELECT count(*) FROM games WHERE owner = ?"
        if limit is not None and db.execute(count, (self._owner,)).fetchone()[0] > limit:
            message = f"at most {limit} games can be kept: delete one first"
            raise Refusal(409, message, "too-many-saved-games", limit=limit)

    def delete(self, game_id: str) -> None:
        """Remove a game for good."""
        with self._database.write() as db:
            done = db.execute(
                "DELETE FROM games WHERE id = ? AND owner = ?", (game_id, self._owner)
            )
            if not done.rowcount:
                raise _unknown()
