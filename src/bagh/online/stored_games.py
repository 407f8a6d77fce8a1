"""Online games and visitors' names in the store: what to write, and how to find them."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bagh.online.live import NO_RESULT, Setup
from bagh.online.protocol import Json, encode
from bagh.online.refusal import RefusalError
from bagh.online.store import Statement, Store
from bagh.rules import GOATS, TIGERS, GoatResult, Position, Rules, Side

_SETUP = [field.name for field in fields(Setup)]
_MINE = "(goats = ?1 OR tigers = ?1)"
_GAMES = """games LEFT JOIN events
    ON game = number AND n = (SELECT max(n) FROM events WHERE game = number)"""
_SUMMARIES = f"""
    SELECT {", ".join(_SETUP)}, created, created_uptime, winner, reason,
        coalesce(at, created) AS updated, position, coalesce(plies, 0), coalesce(moves, '')
    FROM {_GAMES}
"""
# The plus sign keeps SQLite from reading every unfinished game through their index.
_PLAYING = "+reason IS NULL AND goats NOT NULL AND tigers NOT NULL"
_MY_MOVE = f"({_PLAYING} AND ?1 = CASE WHEN plies % 2 THEN tigers ELSE goats END)"
_CHALLENGES_EACH = 2


class Summary(NamedTuple):
    """A game without its events."""

    setup: Setup
    created: datetime
    created_uptime: int
    outcome: Json | None
    updated: datetime
    position: Position
    plies: int
    #: Empty until the game is over.
    moves: list[str]

    @property
    def goat_result(self) -> GoatResult | None:
        """How the goats did, once the game has a result."""
        if not self.outcome or self.outcome["reason"] in NO_RESULT:
            return None
        return GoatResult(self.outcome["winner"], self.position.captured, (self.plies + 1) // 2)


class StoredEvent(NamedTuple):
    """An event's JSON, and when it came, in seconds that leave out the server's outages."""

    uptime: int
    text: str


def _summary(row: Any) -> Summary:
    *terms, created, uptime, winner, reason, updated, fen, plies, moves = row
    setup = Setup(*terms)
    setup.listed = bool(setup.listed)
    outcome = {"winner": winner and Side(winner), "reason": reason} if reason else None
    # These two raise for a damaged row.
    Rules.parse(setup.rules)
    encode([terms, outcome])
    created, updated = (datetime.fromtimestamp(at, UTC) for at in (created, updated))
    position, played = Position(fen) if fen else Position(), str.split(moves)
    return Summary(setup, created, int(uptime), outcome, updated, position, int(plies), played)


def new_game(setup: Setup) -> Statement:
    """Add a game."""
    return Statement(
        f"""INSERT INTO games ({", ".join(_SETUP)}, created, created_uptime)
            VALUES (:{", :".join(_SETUP)}, :now, :uptime)""",
        asdict(setup),
    )


def next_game(game: str, follows: str, duel: int) -> Statement:
    """Add a game with another's terms and its sides swapped, whoever has its seats by then."""
    return Statement(
        """INSERT INTO games (id, follows, duel, created, created_uptime, rules, seconds, increment,
                tournament, goats, goats_name, tigers, tigers_name)
            SELECT :game, id, :duel, :now, :uptime, rules, seconds, increment,
                tournament, tigers, tigers_name, goats, goats_name
            FROM games WHERE id = :follows""",
        {"game": game, "follows": follows, "duel": duel},
    )


def seat_taken(game: str, side: Side, visitor: str, name: str | None) -> Statement:
    """Fill a game's empty seat."""
    sql = f"UPDATE games SET {side} = :visitor, {side}_name = :name WHERE id = :game"
    return Statement(sql, {"game": game, "visitor": visitor, "name": name})


def seats_changed(tournament: str | None, old: str, new: str, name: str | None) -> list[Statement]:
    """Change a visitor's seats in a tournament, or else in their other unfinished games."""
    which = "+tournament IS :tournament AND (:tournament NOT NULL OR +reason IS NULL)"
    values = {"tournament": tournament, "old": old, "new": new, "name": name}
    change = "UPDATE games SET {0} = :new, {0}_name = :name WHERE {0} = :old AND " + which
    return [Statement(change.format(side), values) for side in (GOATS, TIGERS)]


def game_over(game: str, outcome: Json, moves: str) -> Statement:
    """Note a game's end, for lists."""
    sql = "UPDATE games SET winner = :winner, reason = :reason, moves = :moves WHERE id = :game"
    return Statement(sql, {"game": game, "moves": moves, **outcome})


def name_chosen(visitor: str, name: str | None) -> Statement:
    """Keep a visitor's name for their later games."""
    sql = "REPLACE INTO names VALUES (:visitor, :name)"
    return Statement(sql, {"visitor": visitor, "name": name})


class StoredGames:
    """The questions that are asked about games."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def find(self, game: str) -> Summary | None:
        """One game, unless it is missing or damaged."""
        return next(iter(await self._summaries("id = ?", game)), None)

    async def load(self, game: str) -> tuple[Summary, Iterator[StoredEvent]]:
        """A game and its events in order."""
        found = await self.find(game)
        if not found:
            raise RefusalError("online-no-game")
        # As one row, because each row must win the GIL back.
        ((text,),) = await self._store.read(
            """SELECT group_concat(uptime || ' ' || event, char(10)) FROM (SELECT uptime, event
                FROM events WHERE game = (SELECT number FROM games WHERE id = ?) ORDER BY n)""",
            game,
        )
        rows = (line.split(" ", 1) for line in (text or "").splitlines())
        return found, (StoredEvent(int(uptime), event) for uptime, event in rows)

    async def of(self, visitor: str, limit: int, offset: int, to_move: bool) -> list[Summary]:
        """A visitor's games: their move, other unfinished ones, the rest; the last played first."""
        which = f"{_MINE} AND {_MY_MOVE}" if to_move else _MINE
        order = f"ORDER BY {_MY_MOVE} DESC, reason IS NOT NULL, updated DESC, number DESC"
        return await self._summaries(f"{which} {order} LIMIT ?2 OFFSET ?3", visitor, limit, offset)

    async def awaiting(self, visitor: str) -> list[Summary]:
        """The games that have begun, and in which a visitor has yet to move; the newest first."""
        unmoved = "coalesce(plies, 0) < CASE WHEN goats = ?1 THEN 1 ELSE 2 END"
        which = f"{_MINE} AND {_PLAYING} AND {unmoved} ORDER BY number DESC LIMIT 20"
        return await self._summaries(which, visitor)

    async def in_tournament(self, tournament: str) -> list[Summary]:
        """All of a tournament's games."""
        return await self._summaries("tournament = ?", tournament)

    async def challenges(self, limit: int) -> list[Summary]:
        """The newest listed games with an empty seat. No visitor can fill the list."""
        return await self._summaries(
            f"""number IN (SELECT number FROM (
                SELECT number, row_number() OVER (
                    PARTITION BY coalesce(goats, tigers) ORDER BY number DESC) AS place
                FROM games WHERE listed AND reason IS NULL AND (goats IS NULL OR tigers IS NULL)
            ) WHERE place <= {_CHALLENGES_EACH}) ORDER BY number DESC LIMIT ?""",
            limit,
        )

    async def count_unfinished(self, visitor: str) -> int:
        """How many unfinished games a visitor has."""
        query = f"SELECT count(*) FROM games WHERE {_MINE} AND +reason IS NULL"
        return int((await self._store.read(query, visitor))[0][0])

    async def idle(self, unjoined_since: float, idle_since: float) -> list[str]:
        """Unfinished games that nobody has joined, or acted in, since these Unix times."""
        rows = await self._store.read(
            f"""SELECT id FROM {_GAMES} WHERE reason IS NULL AND coalesce(at, created)
                < CASE WHEN goats IS NULL OR tigers IS NULL THEN ? ELSE ? END LIMIT 5000""",
            unjoined_since,
            idle_since,
        )
        return [str(game) for (game,) in rows]

    async def players_since(self, unix_time: float) -> set[str]:
        """The visitors in whose games something has happened since then."""
        query = f"SELECT goats, tigers FROM {_GAMES} WHERE coalesce(at, created) >= ?"
        rows = await self._store.read(query, unix_time)
        return {visitor for seats in rows for visitor in seats if isinstance(visitor, str)}

    async def name_of(self, visitor: str) -> str | None:
        """The name that a visitor has chosen, if any."""
        query = "SELECT CAST(name AS TEXT) FROM names WHERE visitor = ?"
        return next((name for (name,) in await self._store.read(query, visitor)), None)

    async def _summaries(self, condition: str, *values: object) -> list[Summary]:
        return await self._store.read(f"{_SUMMARIES} WHERE {condition}", *values, convert=_summary)
