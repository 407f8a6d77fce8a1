"""The life of one WebSocket: admit it, read its commands, send its messages, close it."""

import asyncio
import re
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from bagh.online.channel import Channel
from bagh.online.hub import Hub
from bagh.online.limits import EVERYBODY, TokenBucket
from bagh.online.peer import NO_GAME, POLICY, TRY_LATER, Peer
from bagh.online.protocol import read_command, refused
from bagh.online.refusal import RefusalError
from bagh.server.hosted.visitors import caller

_PATH = re.compile(r"/api/v1/online(?:/games/([^/]+))?/socket")
_NORMAL = 1000
_CLOSING_SECONDS = 2
_GONE = (RuntimeError, OSError)  # TimeoutError is an OSError.


class Sockets:
    """ASGI middleware that takes every WebSocket: a game's, or one for a visitor's calls.

    As a route, each would keep FastAPI's many layers alive and pass every move through them.
    """

    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        self._app, self._hub = app, hub

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        path = _PATH.fullmatch(scope["path"])
        await receive()
        with suppress(*_GONE):
            await send({"type": "websocket.accept" if path else "websocket.close"})
        if path:
            await _serve(self._hub, path[1], receive, send)


async def _serve(hub: Hub, game: str | None, receive: Receive, send: Send) -> None:
    who, limits = caller.get(), hub.limits
    peer = Peer(who.visitor, hub.now())
    shares = {
        EVERYBODY: limits.sockets,
        who.address: limits.address_sockets,
        who.visitor: limits.visitor_sockets,
    }
    try:
        with hub.sockets.take(shares):
            channel = await hub.channel(game) if game else None
            peer.heard, room = hub.now(), channel or hub.calls
            room.enter(peer)
            if not channel:
                hub.spawn(hub.calls.tell(who.visitor))
            reader = asyncio.create_task(_read(receive, hub, channel, peer))
            writer = asyncio.create_task(_write(send, peer))
            try:
                await peer.closed
            finally:
                room.leave(peer)
                reader.cancel()
                writer.cancel()
    except RefusalError as error:
        peer.send(refused(error))
        peer.close(NO_GAME if error.status == 404 else TRY_LATER)
    with suppress(*_GONE):
        async with asyncio.timeout(_CLOSING_SECONDS):
            await _empty_outbox(send, peer)
            await send({"type": "websocket.close", "code": peer.closed.result()})


async def _read(receive: Receive, hub: Hub, channel: Channel | None, peer: Peer) -> None:
    # A burst is ten seconds' worth.
    rate = TokenBucket(max(1, hub.limits.messages_per_minute / 6), 10, "online-too-fast", hub.now)
    try:
        while (packet := await receive())["type"] == "websocket.receive":
            peer.heard = hub.now()
            try:
                rate.spend("")
            except RefusalError as error:
                peer.send(refused(error))
                peer.close(POLICY)
                return
            try:
                if channel and (command := read_command(packet.get("text") or "")):
                    hub.command(channel, peer, command)
            except RefusalError as error:
                peer.send(refused(error))
            await asyncio.sleep(0)  # A burst of messages must let other connections in between.
    finally:
        peer.close(_NORMAL)


async def _write(send: Send, peer: Peer) -> None:
    try:
        while True:
            await _empty_outbox(send, peer)
            peer.wake.clear()
            await peer.wake.wait()
    except _GONE:
        peer.close(_NORMAL)


async def _empty_outbox(send: Send, peer: Peer) -> None:
    while peer.outbox:
        await send({"type": "websocket.send", "text": peer.outbox.popleft()})
