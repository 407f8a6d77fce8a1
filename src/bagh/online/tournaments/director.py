"""Carry out what organisers and players ask for. Each change is one transaction in the store."""

import asyncio
import json
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from weakref import WeakValueDictionary

from bagh.app import schema
from bagh.online import names, stored_games
from bagh.online.hub import Hub
from bagh.online.live import STOPPED, id_in, new_id
from bagh.online.refusal import RefusalError
from bagh.online.store import Statement
from bagh.online.tournaments import pairing, results
from bagh.online.tournaments.results import Results
from bagh.online.tournaments.state import Entry, Tournament
from bagh.online.tournaments.views import ListedTournament, NewPlayer, NewTournament, PlayerChange
from bagh.rules import Rules

_NAME_LENGTH = 80
_KEPT_IN_MEMORY = 50
_LISTED = 50
_SAVE = """INSERT INTO tournaments VALUES (:id, :name, :now, :state)
    ON CONFLICT (id) DO UPDATE SET state = :state"""
_JOINS = "REPLACE INTO members VALUES (:visitor, :id)"
_LEAVES = "DELETE FROM members WHERE visitor = :visitor AND tournament = :id"


def _read(row: Any) -> Tournament:
    tournament: Tournament = schema.read(Tournament, json.loads(row[1]), "tournament")
    if not tournament.paired() <= {player.id for player in tournament.players}:
        raise ValueError("a pairing names no player")
    return tournament


def _listed(row: Any) -> ListedTournament:
    created = datetime.fromtimestamp(row[2], UTC)
    return ListedTournament(id=str(row[0]), name=str(row[1]), created=created)


def _saving(tournament: Tournament, members_before: set[str]) -> list[Statement]:
    state, members = schema.to_json(tournament).decode(), tournament.members()
    statements = [Statement(_SAVE, {"id": tournament.id, "name": tournament.name, "state": state})]
    for visitor in members ^ members_before:
        sql = _JOINS if visitor in members else _LEAVES
        statements.append(Statement(sql, {"id": tournament.id, "visitor": visitor}))
    return statements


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

    async def create(self, visitor: str, terms: NewTournament) -> str:
        """Make a tournament that the visitor organises, and return its id."""
        tournament = Tournament(
            id=new_id(),
            name=names.cleaned(terms.name, _NAME_LENGTH),
            rules=str(Rules.parse(terms.rules)),
            control=terms.control,
            duels=terms.duels,
            planned_rounds=self._allowed(terms.rounds, 1),
            organiser=visitor,
        )
        self.hub.admit(visitor)
        await self.hub.store.write(*_saving(tournament, set()))
        return tournament.id

    async def join(self, name: str, visitor: str, who: NewPlayer) -> None:
        """Add the visitor. An organiser who already plays adds somebody with no device."""
        async with self._changing(name, visitor if who.wooden else None) as tournament:
            organiser, known = visitor == tournament.organiser, tournament.player_of(visitor)
            if known and not who.wooden:
                if known.name == names.cleaned(who.name):
                    return
                if not organiser:
                    raise RefusalError("online-joined", name=known.name)
            device = None if who.wooden or known else visitor
            tournament.add(who.name, device, organiser, self.hub.limits.tournament_players)
            if not organiser:
                self.hub.admit(visitor)

    async def change_player(
        self, name: str, visitor: str, number: str, change: PlayerChange
    ) -> None:
        """Rename or admit a player."""
        async with self._changing(name, visitor) as tournament:
            player = tournament.player(number)
            if change.name is not None:
                player.name = tournament.free_name(change.name, player)
            if change.admit:
                player.status = "playing"

    async def remove_player(self, name: str, visitor: str, number: str) -> None:
        """Leave a player out of later rounds. Their present pairing stands until it is decided."""
        async with self._changing(name, visitor) as tournament:
            tournament.remove(tournament.player(number))

    async def set_rounds(self, name: str, visitor: str, rounds: int) -> None:
        """Change the number of rounds."""
        async with self._changing(name, visitor) as tournament:
            tournament.planned_rounds = self._allowed(rounds, max(1, len(tournament.rounds)))

    async def new_key(self, name: str, visitor: str, number: str | None) -> str:
        """The key of a private link: to a player's seat, or else to the organiser's role."""
        async with self._changing(name, visitor) as tournament:
            return tournament.new_key(None if number is None else tournament.player(number))

    async def claim(self, name: str, visitor: str, key: str) -> None:
        """Give the visitor what a key is for."""
        async with self._changing(name, None) as tournament:
            tournament.claim(key, visitor)
        await self.hub.calls.tell(visitor)

    async def enter(
        self, name: str, visitor: str, round_number: str, board: str, entry: Entry | None
    ) -> None:
        """Decide a pairing, which stops its games. With None, its games decide it again."""
        async with self._changing(name, visitor) as tournament:
            decided = tournament.pairing(round_number, board)
            decided.entry = entry and results.checked(entry, tournament.duels)
        game = decided.game if entry else None
        with suppress(RefusalError):  # The result is safe, and the next round stops what is left.
            while game:
                channel = await self.hub.channel(game)
                await channel.stop(STOPPED)
                game = channel.live.next_game

    async def start_round(self, name: str, visitor: str) -> None:
        """Pair the next round, and call its players. Asking again is refused until it is over."""
        games: list[Statement] = []
        async with self._changing(name, visitor, games) as tournament:
            so_far = Results(tournament, await self.hub.games.in_tournament(tournament.id))
            points = {each.player: int(2 * each.points) for each in so_far.standings}
            field = {p.id: points[p.id] for p in tournament.players if p.status == "playing"}
            if unfinished := [each.number for each in so_far.rounds if not each.finished]:
                raise RefusalError("online-round-unfinished", number=unfinished[0])
            if len(tournament.rounds) == tournament.planned_rounds:
                raise RefusalError("online-last-round")
            if len(field) < 2:
                raise RefusalError("online-few-players")
            pairs, tournament.plan = await asyncio.to_thread(
                pairing.next_round,
                field,
                tournament.history(),
                tournament.plan,
                tournament.planned_rounds,
                tournament.duels,
                random.Random(),
            )
            leaders_first = sorted(
                pairs, key=lambda pair: (pairing.BYE in pair, -sum(field.get(p, 0) for p in pair))
            )
            games += map(stored_games.new_game, tournament.begin_round(leaders_first))
        for player in tournament.players:
            self.hub.spawn(self.hub.calls.tell(player.visitor))
        for game in so_far.games.values():
            if not game.outcome:
                with suppress(RefusalError):
                    await (await self.hub.channel(game.setup.id)).stop(STOPPED)

    @asynccontextmanager
    async def _changing(
        self, name: str, organiser: str | None, more: list[Statement] | None = None
    ) -> AsyncIterator[Tournament]:
        """A private copy, which is then stored together with `more` and with any changed seats."""
        name = id_in(name)
        async with self._locks.setdefault(name, asyncio.Lock()):
            tournament = await self._stored(name)
            if organiser not in (None, tournament.organiser):
                raise RefusalError("online-not-organiser")
            members = tournament.members()
            seats = {player.id: (player.visitor, player.name) for player in tournament.players}
            yield tournament
            tournament.revision += 1
            statements, moved = _saving(tournament, members) + (more or []), []
            for player in tournament.players:
                old, old_name = seats.get(player.id, (None, ""))
                if old and player.visitor and (old, old_name) != (player.visitor, player.name):
                    moved.append((name, old, player.visitor, player.name))
                    statements += stored_games.seats_changed(*moved[-1])
            await self.hub.store.write(*statements)
            self._forget(name)
            for change in moved:
                await self.hub.change_seats(*change)

    def _allowed(self, rounds: int, least: int) -> int:
        if not least <= rounds <= (most := self.hub.limits.tournament_rounds):
            raise RefusalError("online-rounds", least=least, limit=most)
        return rounds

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
