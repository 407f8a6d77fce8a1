"""A game in memory, and its connections. Every change is decided, written, then broadcast."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import asdict

from bagh.app.views import snapshot
from bagh.errors import BaghError
from bagh.online import stored_games
from bagh.online.clock import Pause
from bagh.online.limits import Limits
from bagh.online.live import ABANDONED, LiveGame, ending
from bagh.online.peer import SILENT, Peer
from bagh.online.protocol import Command, Json, encode, refused
from bagh.online.refusal import RefusalError
from bagh.online.store import Change, NewEvent, Store
from bagh.rules import GOATS, TIGERS, Side

PING_SECONDS = 3
_log = logging.getLogger("bagh")
#: A visitor and their name.
_Joiner = tuple[str, str | None]


def _changes(live: LiveGame, event: Json, joiner: _Joiner | None) -> list[Change]:
    """An event with all that follows from it, so that a crash cannot part them."""
    game, (position, plies, moves) = live.setup.id, live.progress_after(event)
    changes: list[Change] = [NewEvent(game, event, position, plies)]
    if joiner:
        changes.append(stored_games.seat_taken(game, event["side"], *joiner))
    if "outcome" in event:
        changes.append(stored_games.game_over(game, event["outcome"], moves))
    if "game" in event:  # The rematch of a duel is a new duel.
        duel = min(1, live.setup.duel) if event["type"] == "rematch" else 2
        changes.append(stored_games.next_game(event["game"], game, duel))
    return changes


def _duel_state(live: LiveGame) -> Json:
    first, own = live.to_beat, live.goat_result
    return {
        "goats": [asdict(result) for result in (first, own) if result],
        "next_game": live.next_game,
        "score": own.score_against(first) if first and own else None,
    }


class Channel:
    """One game. Its changes take turns, and nobody hears of one before it is on disk."""

    def __init__(
        self,
        live: LiveGame,
        store: Store,
        limits: Limits,
        now: Callable[[], float],
        on_event: Callable[[LiveGame, Json], None],
    ) -> None:
        """`on_event` is told of each event once it is on disk."""
        self._on_event = on_event
        self.live, self._store, self._limits, self._now = live, store, limits, now
        self.peers: list[Peer] = []
        self.used = now()
        self._lock = asyncio.Lock()
        self._presence_changed = False
        self._pause: Pause | None = None

    def view(self, visitor: str) -> Json:
        """Everything that a page needs to show the game to this visitor."""
        live = self.live
        return {
            **live.setup.terms(visitor, live.outcome),
            "n": live.n,
            "listed": live.setup.listed,
            "moves": live.notation.copy(),
            **self._state(),
            **self._presence(),
        }

    def present(self) -> list[Side]:
        """The sides whose players are connected."""
        return [side for side in (GOATS, TIGERS) if any(peer.side is side for peer in self.peers)]

    def enter(self, peer: Peer) -> None:
        """Add a connection, and send it the whole game."""
        peer.side = self.live.setup.seat_of(peer.visitor)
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

    def hold(self, pause: Pause) -> None:
        """Stop the clock as of the pause's start."""
        if self.live.clock and self.live.timed_side:
            self.live.clock.run(None, pause.since)
            self._pause, self._presence_changed = pause, True

    async def join(self, visitor: str, name: str | None) -> None:
        """Give a visitor the empty seat, unless they have a seat already."""
        async with self._lock:
            if not self.live.setup.seat_of(visitor):
                await self._record(self.live.joining(), self._now(), (visitor, name))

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

    async def stop(self, reason: str) -> None:
        """End an unfinished game without a result. One with a player here is not abandoned."""
        async with self._lock:
            if not (self.live.outcome or (reason == ABANDONED and self.present())):
                await self._record(ending(None, reason), self._now())

    def seat(self, side: Side, visitor: str, name: str | None) -> None:
        """Change who has a seat, or their name. Whoever gains or loses it gets the whole game."""
        self.live.setup.seat(side, visitor, name)
        self._presence_changed = True
        for peer in self.peers:
            if peer.side is not (seat := self.live.setup.seat_of(peer.visitor)):
                peer.side = seat
                peer.send(encode({"type": "game", **self.view(peer.visitor)}))

    def clock(self) -> Json | None:
        """Both sides' time now, and whose is running."""
        clock = self.live.clock
        return {**clock.read(self._now()), "running": clock.running} if clock else None

    def tick(self, now: float) -> bool:
        """Do what time brings. Return whether `check_flag` is due."""
        for peer in self.peers:
            if now - peer.heard > PING_SECONDS:
                if now - peer.heard > self._limits.silent_seconds:
                    peer.close(SILENT)
                elif now - peer.pinged > PING_SECONDS:
                    peer.pinged = now
                    peer.send(encode({"type": "ping", **self._clocks()}))
        self._resume()
        if self._presence_changed:
            self._presence_changed = False
            self._broadcast(encode({"type": "presence", **self._presence(), **self._clocks()}))
        return self.live.out_of_time(now) is not None and not self._lock.locked()

    def is_dormant(self) -> bool:
        """Whether nothing can happen here until somebody comes."""
        running = self.live.clock and self.live.clock.running
        waiting = self._pause and self._pause.ends is not None
        return not (self.peers or running or waiting or self._lock.locked())

    async def _record(self, event: Json, now: float, joiner: _Joiner | None = None) -> None:
        live = self.live
        live.number(event, now)
        try:
            await self._store.write(*_changes(live, event, joiner))
        except RefusalError:
            self.hold(Pause("storage", now))  # From when the command came, not from the failure.
            raise
        if event["type"] in ("move", "takeback", "end"):
            self._pause = None
        live.apply(event)
        self.used = self._now()
        if live.clock and not self._pause:
            live.clock.run(live.timed_side, self.used)
        if joiner:
            self.seat(event["side"], *joiner)
        self._broadcast(encode({"type": "event", "event": event, **self._state()}))
        self._on_event(live, event)
        if outcome := event.get("outcome"):
            how = outcome["reason"], outcome["winner"] or "none", live.game.ply
            _log.info("game %s ended: %s, winner %s, %d plies", live.setup.id[:4], *how)

    def _resume(self) -> None:
        clock, pause, side = self.live.clock, self._pause, self.live.timed_side
        if not (clock and pause) or self._lock.locked():
            return
        now = self._now()
        if pause.ends is None and not self._store.failure and self.present():
            pause.ends, self._presence_changed = now + self._limits.grace_seconds, True
        heard = any(peer.side is side and peer.heard >= pause.since for peer in self.peers)
        if (heard and pause.cause == "outage") or (pause.ends is not None and now >= pause.ends):
            self._pause, self._presence_changed = None, True
            clock.run(side, min(now, pause.ends or now))

    def _broadcast(self, text: str) -> None:
        for peer in self.peers:
            peer.send(text)

    def _clocks(self) -> Json:
        pause = None
        if self._pause:
            cause, ends = self._pause.cause, self._pause.ends
            left = None if ends is None else max(0, int((ends - self._now()) * 1000))
            pause = {"cause": cause, "side": self.live.timed_side, "grace": left}
        return {"clock": self.clock(), "pause": pause}

    def _state(self) -> Json:
        live = self.live
        return {
            "status": live.setup.status(live.outcome),
            "outcome": live.outcome,
            "names": live.setup.names,
            "duel_state": _duel_state(live) if live.setup.duel else None,
            "may_cancel": live.may_cancel,
            "offers": live.offers,
            "rematch": live.rematch,
            "may_offer": {side: live.may_offer(side) for side in (GOATS, TIGERS)},
            **self._clocks(),
            "state": snapshot(live.game).as_dict(),
        }

    def _watchers(self) -> int:
        return sum(not peer.side for peer in self.peers)

    def _presence(self) -> Json:
        return {
            "present": self.present(),
            "watchers": self._watchers(),
            "names": self.live.setup.names,
        }
