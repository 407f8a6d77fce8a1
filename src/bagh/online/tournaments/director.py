"""Keep the tournaments. Each change is one transaction, with the games and seats that it brings."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any
from weakref import WeakValueDictionary

from bagh.app import schema
from bagh.online import stored_games
from bagh.online.hub import Hub
from bagh.online.live import id_in
from bagh.online.refusal import RefusalError
from bagh.online.store import Statement
from bagh.online.tournaments.results import Results
from bagh.online.tournaments.state import Tournament
from bagh.online.tournaments.views import ListedTournament

_KEPT_IN_MEMORY = 50
_LISTED = 50
_SAVE = """INSERT INTO tournaments VALUES (:id, :name, :now, :state)
    ON CONFLICT (id) DO UPDATE SET state = :state"""
_NO_MEMBERS = "DELETE FROM members WHERE tournament = :id"
_MEMBERS = "INSERT INTO members SELECT value, :id FROM json_each(:visitors)"


def _read(row: Any) -> Tournament:
    tournament: Tournament = schema.read(Tournament, json.loads(row[1]), "tournament")
    if not tournament.paired() <= {player.id for player in tournament.players}:
        raise ValueError("a pairing names no player")
    return tournament


def _listed(row: Any) -> ListedTournament:
    created = datetime.fromtimestamp(row[2], UTC)
    return ListedTournament(id=str(row[0]), name=str(row[1]), created=created)


def _saving(tournament: Tournament) -> list[Statement]:
    state = schema.to_json(tournament).decode()
    row = {"id": tournament.id, "name": tournament.name, "state": state}
    members = {"id": tournament.id, "visitors": json.dumps([*tournament.members()])}
    return [Statement(_SAVE, row), Statement(_NO_MEMBERS, row), Statement(_MEMBERS, members)]


class Director:
    """The tournaments of one server. Call it from the hub's event loop."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._results: dict[str, asyncio.Task[Results]] = {}
        hub.on_tournament_result = self._forget

    async def results(self, name: str) -> Results:
        """A tournament as it stands. Many people ask at once, so they share one reading."""
        name = id_in(name)
        if name not in self._results:
            if len(self._results) >= _KEPT_IN_MEMORY:
                self._forget(next(iter(self._results)))
            self._results[name] = asyncio.create_task(self._load(name))
        try:
            return await asyncio.shield(self._results[name])
        except RefusalError:
            self._forget(name)
            raise

    async def of(self, visitor: str) -> list[ListedTournament]:
        """The newest tournaments that a visitor organises or plays in."""
        query = """SELECT id, name, created FROM members JOIN tournaments ON id = tournament
            WHERE visitor = ? ORDER BY tournaments.rowid DESC LIMIT ?"""
        return await self.hub.store.read(query, visitor, _LISTED, convert=_listed)

    async def add(self, tournament: Tournament) -> None:
        """Store a new tournament."""
        await self.hub.store.write(*_saving(tournament))

    @asynccontextmanager
    async def changing(
        self, name: str, organiser: str | None, more: list[Statement] | None = None
    ) -> AsyncIterator[Tournament]:
        """A private copy, which is then stored together with `more` and with any changed seats.

        It is refused to an `organiser` who is not this tournament's.
        """
        name = id_in(name)
        async with self._locks.setdefault(name, asyncio.Lock()):
            tournament = await self._stored(name)
            if organiser not in (None, tournament.organiser):
                raise RefusalError("online-not-organiser")
            seats = {player.id: (player.visitor, player.name) for player in tournament.players}
            yield tournament
            tournament.revision += 1
            statements, moved = _saving(tournament) + (more or []), []
            for player in tournament.players:
                old, old_name = seats.get(player.id, (None, ""))
                if old and player.visitor and (old, old_name) != (player.visitor, player.name):
                    moved.append((name, old, player.visitor, player.name))
                    statements += stored_games.seats_changed(*moved[-1])
            await self.hub.store.write(*statements)
            self._forget(name)
            for change in moved:
                await self.hub.change_seats(*change)

    def _forget(self, name: str) -> None:
        self._results.pop(name, None)

    async def _stored(self, name: str) -> Tournament:
        query = "SELECT id, state FROM tournaments WHERE id = ?"
        found: list[Tournament] = await self.hub.store.read(query, name, convert=_read)
        if not found:
            raise RefusalError("online-no-tournament")
        return found[0]

    async def _load(self, name: str) -> Results:
        return Results(await self._stored(name), await self.hub.games.in_tournament(name))
