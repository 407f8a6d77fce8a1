"""A game in memory, and its connections. Every change is decided, written, then broadcast."""

import asyncio
import logging
import math
from collections.abc import Callable

from bagh.app.views import notation, snapshot
from bagh.errors import BaghError
from bagh.rules import GOATS, TIGERS, Side
from bagh.web.online.limits import Limits
from bagh.web.online.live import ABANDONED, LiveGame, Setup, ending
from bagh.web.online.peer import SILENT, Peer
from bagh.web.online.protocol import Command, Json, encode, refused
from bagh.web.online.refusal import RefusalError
from bagh.web.online.store import Change, Store

PING_SECONDS = 3
_log = logging.getLogger("bagh")


class Channel:
    """One game. Its changes take turns, and nobody hears of one before it is on disk."""

    def __init__(
        self, live: LiveGame, store: Store, limits: Limits, now: Callable[[], float]
    ) -> None:
        self.live, self._store, self._limits, self._now = live, store, limits, now
        self.peers: list[Peer] = []
        self.used = now()
        self._lock = asyncio.Lock()
        self._presence_changed = False
        #: While this is set, the clock waits to hear from the side to move after this time.
        self._held: float | None = None

    def view(self, visitor: str) -> Json:
        """Everything that a page needs to show the game to this visitor."""
        live = self.live
        return {
            **live.setup.terms(),
            "n": live.n,
            "seat": live.seat_of(visitor),
            "open_seat": live.joining()["side"] if live.status == "waiting" else None,
            "moves": notation(live.game),
            **self._state(),
            **self._presence(),
        }

    def enter(self, peer: Peer) -> None:
        """Add a connection, and send it the whole game."""
        peer.side = self.live.seat_of(peer.visitor)
        if not peer.side and self._watchers() >= self._limits.watchers:
            raise RefusalError("online-many-connections")
        self.peers.append(peer)
        self._resume()
        self._presence_changed = True
        peer.send(encode({"type": "game", **self.view(peer.visitor)}))

    def leave(self, peer: Peer) -> None:
        """Remove a connection."""
        self.peers.remove(peer)
        self._presence_changed, self.used = True, self._now()

    def hold(self, *, until_move: bool = False) -> None:
        """Stop the clock for an outage, until the side to move is heard from, or moves."""
        if self.live.clock and self.live.timed_side:
            now = self._now()
            self.live.clock.run(None, now)
            self._held = math.inf if until_move else max(now, self._held or 0)
            self._presence_changed = True

    async def join(self, visitor: str) -> None:
        """Give a visitor the empty seat, unless they have a seat already."""
        async with self._lock:
            if not self.live.seat_of(visitor):
                await self._record(self.live.joining(), self._now(), visitor)

    async def execute(self, peer: Peer, command: Command, received: float) -> None:
        """Carry out a command as of the time it came. The peer gets its event, or a refusal."""
        async with self._lock:
            try:
                if not peer.side:
                    raise RefusalError("online-watching")
                if n := self.live.event_of(peer.side, command):
                    peer.send(encode({"type": "done", "id": command.id, "n": n}))
                    return
                if flag := self.live.out_of_time(received):
                    await self._record(flag, received)
                await self._record(self.live.decide(peer.side, command), received)
            except BaghError as error:
                peer.send(refused(error, command.id))

    async def check_flag(self) -> None:
        """End the game if the running clock has reached zero."""
        async with self._lock:
            now = self._now()
            if flag := self.live.out_of_time(now):
                await self._record(flag, now)

    async def abandon(self) -> None:
        """End the game without a result, unless a player is here."""
        async with self._lock:
            if not self.live.outcome and not any(peer.side for peer in self.peers):
                await self._record(ending(None, ABANDONED), self._now())

    def tick(self, now: float) -> bool:
        """Do what time brings. Return whether `check_flag` is due."""
        for peer in self.peers:
            if now - peer.heard > PING_SECONDS:
                if now - peer.heard > self._limits.silent_seconds:
                    peer.close(SILENT)
                elif now - peer.pinged > PING_SECONDS:
                    peer.pinged = now
                    peer.send(encode({"type": "ping", "clock": self._clock()}))
        self._resume()
        if self._presence_changed:
            self._presence_changed = False
            self._broadcast(
                encode({"type": "presence", **self._presence(), "clock": self._clock()})
            )
        return self.live.out_of_time(now) is not None and not self._lock.locked()

    def is_dormant(self) -> bool:
        """Whether nothing can happen here until somebody comes."""
        running = self.live.clock and self.live.clock.running
        return not (self.peers or running or self._lock.locked())

    async def _record(self, event: Json, now: float, joiner: str | None = None) -> None:
        live, rematch = self.live, None
        live.number(event, now)
        if event["type"] == "rematch":
            old, goats, tigers = live.setup, live.seats[TIGERS], live.seats[GOATS]
            rematch = Setup(event["game"], old.rules, old.seconds, old.increment, goats, tigers)
        try:
            await self._store.write(Change(live.setup.id, event, joiner, rematch))
        except RefusalError:
            self.hold(until_move=True)
            raise
        if event["type"] in ("move", "takeback"):
            self._held = None
        live.apply(event)
        self.used = self._now()
        if live.clock and self._held is None:
            live.clock.run(live.timed_side, self.used)
        if joiner:
            self._seat(joiner, event["side"])
        self._broadcast(encode({"type": "event", "event": event, **self._state()}))
        if outcome := event.get("outcome"):
            how = outcome["reason"], outcome["winner"] or "none", live.game.ply
            _log.info("game %s ended: %s, winner %s, %d plies", live.setup.id[:4], *how)

    def _seat(self, visitor: str, side: Side) -> None:
        self.live.seats[side], self._presence_changed = visitor, True
        for peer in self.peers:
            if peer.visitor == visitor:
                peer.side = side
                peer.send(encode({"type": "game", **self.view(visitor)}))

    def _resume(self) -> None:
        clock, held = self.live.clock, self._held
        if clock and held is not None:
            side = self.live.timed_side
            if any(peer.side is side and peer.heard >= held for peer in self.peers):
                self._held, self._presence_changed = None, True
                clock.run(side, self._now())

    def _broadcast(self, text: str) -> None:
        for peer in self.peers:
            peer.send(text)

    def _clock(self) -> Json | None:
        clock = self.live.clock
        return {**clock.read(self._now()), "running": clock.running} if clock else None

    def _state(self) -> Json:
        live = self.live
        return {
            "status": live.status,
            "outcome": live.outcome,
            "offers": live.offers,
            "rematch": live.rematch,
            "clock": self._clock(),
            "state": snapshot(live.game).as_dict(),
        }

    def _watchers(self) -> int:
        return sum(not peer.side for peer in self.peers)

    def _presence(self) -> Json:
        here = {peer.side for peer in self.peers}
        return {"present": [s for s in (GOATS, TIGERS) if s in here], "watchers": self._watchers()}
