"""The online store's tables. A game is its events; the other columns are for lists."""

import json
import sqlite3
from contextlib import suppress

from bagh.errors import InputError
from bagh.online.live import LiveGame, Setup, ending
from bagh.online.protocol import encode

#: Enough of a `Setup` to replay a game, in columns that every version has.
_SETUP = "id, rules, seconds, increment, goats, tigers"


def replay_all(db: sqlite3.Connection) -> None:
    """Work out each game's position and moves, and cut it where a rescue left a gap."""
    db.execute("DELETE FROM events WHERE game NOT IN (SELECT number FROM games)")
    games = db.execute(f"SELECT number, created, winner, reason, {_SETUP} FROM games").fetchall()
    for number, at, winner, reason, *setup in games:
        live = LiveGame(Setup(*setup))
        rows = db.execute("SELECT at, event FROM events WHERE game = ? ORDER BY n", (number,))
        with suppress(ValueError, KeyError, InputError):
            for stored_at, text in rows.fetchall():
                if (event := json.loads(text))["n"] != live.n + 1:
                    break
                live.apply(event)
                at = stored_at
        db.execute("DELETE FROM events WHERE game = ? AND n > ?", (number, live.n))
        if reason and not live.outcome:  # Its last moves are lost, but not its result.
            live.number(event := ending(winner, reason), 0)
            live.apply(event)
            query = "INSERT INTO events (game, n, at, event) VALUES (?, ?, ?, ?)"
            db.execute(query, (number, live.n, at, encode(event)))
        query = "UPDATE events SET position = ?, plies = ? WHERE game = ? AND n = ?"
        db.execute(query, (live.game.position.fen(), live.game.ply, number, live.n))
        if live.outcome:
            moves = " ".join(map(str, live.game.moves))
            db.execute("UPDATE games SET moves = ? WHERE number = ?", (moves, number))


MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, rules TEXT NOT NULL,
        seconds INTEGER, increment INTEGER NOT NULL, goats TEXT, tigers TEXT,
        created INTEGER NOT NULL, winner TEXT, reason TEXT
    );
    CREATE INDEX games_by_goats ON games (goats);
    CREATE INDEX games_by_tigers ON games (tigers);
    CREATE INDEX games_unfinished ON games (created) WHERE reason IS NULL;
    CREATE TABLE events (
        game INTEGER NOT NULL, n INTEGER NOT NULL, at INTEGER NOT NULL, event TEXT NOT NULL,
        PRIMARY KEY (game, n)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE games ADD listed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD made_at TEXT;
    ALTER TABLE games ADD moves TEXT;
    ALTER TABLE events ADD position TEXT;
    ALTER TABLE events ADD plies INTEGER;
    CREATE INDEX games_listed ON games (number)
        WHERE listed AND reason IS NULL AND (goats IS NULL OR tigers IS NULL);
    -- The first release looks here to tell that a store is too new for it.
    PRAGMA user_version = 2;
    """,
    replay_all,
    """
    -- Seconds on a clock that stands still during outages.
    ALTER TABLE games ADD created_uptime INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE events ADD uptime INTEGER NOT NULL DEFAULT 0;
    UPDATE games SET created_uptime = created;
    UPDATE events SET uptime = at;
    ALTER TABLE games ADD goats_name TEXT;
    ALTER TABLE games ADD tigers_name TEXT;
    ALTER TABLE games ADD duel INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD follows TEXT;
    ALTER TABLE games ADD tournament TEXT;
    CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament NOT NULL;
    CREATE TABLE names (visitor TEXT PRIMARY KEY, name TEXT);
    -- `state` is a `Tournament` as JSON.
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, created INTEGER NOT NULL, state TEXT NOT NULL
    );
    CREATE TABLE members (
        visitor TEXT NOT NULL, tournament TEXT NOT NULL, PRIMARY KEY (visitor, tournament)
    );
    CREATE INDEX members_by_tournament ON members (tournament);
    """,
)
