"""All the channels: making, loading, unloading and expiring them, and the tick that drives them."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from bagh.online import stored_games
from bagh.online.calls import Calls
from bagh.online.channel import Channel
from bagh.online.clock import Pause, Uptime
from bagh.online.limits import Limits, Slots
from bagh.online.live import ABANDONED, LiveGame, Setup, id_in
from bagh.online.peer import Peer
from bagh.online.protocol import Command, Json, refused
from bagh.online.refusal import RefusalError
from bagh.online.store import DAMAGE, Store
from bagh.online.stored_games import StoredGames

_TICK_SECONDS = 0.25
_UNLOAD_SECONDS = 10
_CHECK_SECONDS = 2
#: A long game is replayed in slices of about a millisecond, and other games move in between.
_EVENTS_PER_SLICE = 100
_log = logging.getLogger("bagh")


class Hub:
    """The live games of one server. A game is in memory only while it is in use."""

    def __init__(self, path: Path, limits: Limits, admit: Callable[[str], None]) -> None:
        """`admit` refuses a visitor who makes new games too fast."""
        self.admit = admit
        self.limits = limits
        self.now = Uptime()
        self.store = Store(path, lambda: self.now())
        self.games = StoredGames(self.store)
        self.calls = Calls(self.games)
        #: Told a tournament's id when one of its games has ended.
        self.on_tournament_result: Callable[[str], None] = lambda tournament: None
        self.channels: dict[str, Channel] = {}
        self.sockets = Slots("online-many-connections")
        self._loading: dict[str, asyncio.Task[Channel]] = {}
        self._replaying = asyncio.Lock()
        self._claims: Counter[str] = Counter()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stalls = 0
        self._checked = 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep time while the server runs; then finish the work in hand and close the store."""
        ticker = asyncio.create_task(self._tick_forever())
        try:
            yield
        finally:
            ticker.cancel()
            await asyncio.gather(ticker, *self._tasks, return_exceptions=True)
            await self.store.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work to its end, whatever becomes of the connection that asked for it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def command(self, channel: Channel, peer: Peer, command: Command) -> None:
        """Take a command that has just come."""
        again = command.offer == "rematch" and command.type != "decline"
        if again and peer.side and not channel.live.event_of(peer.side, command):
            self.spawn(self._rematch(channel, peer, command))
        else:
            self.spawn(channel.execute(peer, command, peer.heard))

    async def create(self, visitor: str, setup: Setup) -> Channel:
        """Start a game in which the visitor has one seat."""
        async with self._one_more_game(visitor):
            await self.store.write(stored_games.new_game(setup))
        _log.info("game %s created: %s rules", setup.id[:4], setup.rules)
        return self._open(LiveGame(setup, self.limits.game_plies))

    async def join(self, game: str, visitor: str) -> Channel:
        """Take a game's empty seat. For somebody who has a seat there, do nothing."""
        channel = await self.channel(game)
        if not channel.live.setup.seat_of(visitor):
            channel.live.joining()
            async with self._one_more_game(visitor):
                name = await self.games.name_of(visitor)
                channel = await self.channel(game)
                await channel.join(visitor, name)
        return channel

    async def rename(self, visitor: str, name: str | None) -> None:
        """Give a visitor a name, in their unfinished games too. Tournaments have their own."""
        self.admit(visitor)
        seats = stored_games.seats_changed(None, visitor, visitor, name)
        await self.store.write(stored_games.name_chosen(visitor, name), *seats)
        await self.change_seats(None, visitor, visitor, name)

    async def change_seats(
        self, tournament: str | None, old: str, new: str, name: str | None
    ) -> None:
        """Do in memory what `stored_games.seats_changed` has done on disk."""
        if self._loading:
            await asyncio.wait(self._loading.values())
        for channel in self.channels.values():
            setup, side = channel.live.setup, channel.live.setup.seat_of(old)
            if side and setup.tournament == tournament and (tournament or not channel.live.outcome):
                channel.seat(side, new, name)

    async def channel(self, game: str) -> Channel:
        """A game's channel, loaded if need be."""
        game = id_in(game)
        channel = self.channels.get(game)
        if channel is None:
            if game not in self._loading:
                self._loading[game] = asyncio.create_task(self._load(game))
            channel = await asyncio.shield(self._loading[game])
        channel.used = self.now()
        return channel

    def tick(self) -> None:
        """Run the clocks and the heartbeats, and tidy up."""
        now = self.now()
        if self._stalls != self.now.stalls:
            self._stalls = self.now.stalls
            _log.warning("the server was stopped or asleep; clocks wait for the players")
            for channel in self.channels.values():
                channel.hold(Pause("outage", now))
        for game, channel in list(self.channels.items()):
            if channel.tick(now):
                self.spawn(channel.check_flag())
            elif now - channel.used > _UNLOAD_SECONDS and channel.is_dormant():
                del self.channels[game]
        self.calls.tick(now)
        if self.store.failure and now - self._checked > _CHECK_SECONDS:
            self._checked = now
            self.spawn(self.store.check())

    async def expire(self, unix_time: float) -> None:
        """End the games that count as abandoned at this time."""
        unjoined, idle = self.limits.unjoined_hours * 3600, self.limits.idle_hours * 3600
        for game in await self.games.idle(unix_time - unjoined, unix_time - idle):
            try:
                await (await self.channel(game)).stop(ABANDONED)
            except RefusalError as error:
                if error.status == 404:  # It is damaged, and must not stay unfinished for good.
                    outcome = {"winner": None, "reason": ABANDONED}
                    await self.store.write(stored_games.game_over(game, outcome, ""))

    async def _rematch(self, channel: Channel, peer: Peer, command: Command) -> None:
        try:
            async with self._one_more_game(peer.visitor):
                await channel.execute(peer, command, self.now())
        except RefusalError as error:
            peer.send(refused(error, command.id))

    async def _tick_forever(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            try:
                self.tick()
            except Exception:  # Every clock depends on the next tick.
                _log.exception("a tick failed")

    async def _load(self, game: str) -> Channel:
        try:
            stored, events = await self.games.load(game)
            live = LiveGame(stored.setup, self.limits.game_plies)
            if stored.setup.duel == 2 and (
                first := await self.games.find(stored.setup.follows or "")
            ):
                live.to_beat = first.goat_result
            while some := [*islice(events, _EVENTS_PER_SLICE)]:
                async with self._replaying:
                    for event in some:
                        live.apply(json.loads(event.text))
                    await asyncio.sleep(0)
        except DAMAGE as error:
            _log.error("game %s is damaged: %r", game[:4], error)
            raise RefusalError("online-damaged") from None
        finally:
            del self._loading[game]
        channel = self._open(live)
        # A channel with a running clock is never unloaded, so this one has been through an outage.
        channel.hold(Pause("outage", self.now()))
        return channel

    def _open(self, live: LiveGame) -> Channel:
        return self.channels.setdefault(
            live.setup.id, Channel(live, self.store, self.limits, self.now, self._after)
        )

    def _after(self, live: LiveGame, event: Json) -> None:
        setup = live.setup
        if setup.tournament and "outcome" in event:
            self.on_tournament_result(setup.tournament)
        # A game has begun, or one that a player was called to has ended.
        if event["type"] in ("join", "rematch") or "outcome" in event:
            for visitor in (setup.goats, setup.tigers):
                self.spawn(self.calls.tell(visitor))

    @asynccontextmanager
    async def _one_more_game(self, visitor: str) -> AsyncIterator[None]:
        # Requests under way count too, or many at once could pass the limit together.
        self._claims[visitor] += 1
        try:
            claims, limit = self._claims[visitor], self.limits.unfinished_games
            if claims + await self.games.count_unfinished(visitor) > limit:
                raise RefusalError("online-many-games", limit=limit)
            self.admit(visitor)
            yield
        finally:
            self._claims -= Counter([visitor])

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, RefusalError):  # The store logs its own failure.
            _log.error("a game task failed", exc_info=error)
