"""Who is asking, and how much they may ask: the cookie that is a visitor, and their limits."""

import asyncio
import hashlib
import ipaddress
import logging
import re
import secrets
import time
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bagh.errors import quoted
from bagh.online.limits import Limits, TokenBucket
from bagh.online.refusal import RefusalError
from bagh.online.visit import OnlineVisit
from bagh.server import problems
from bagh.server.guards import ip_in

COOKIE = "bagh_visitor"
_TOKEN = re.compile(r"1\.[\w-]{43}", re.ASCII)  # A version, and 256 random bits.
_COOKIE_SECONDS = 400 * 86400  # Browsers keep no cookie longer.
_FILE_SECONDS = 0.003
_log = logging.getLogger("bagh")


class Caller(NamedTuple):
    """The sender of a request."""

    #: A hash of the cookie's token, so that the store and its backups hold no seat's key.
    visitor: str
    #: This machine is an address like any other, since a proxy on it may stand for everybody.
    address: str
    sent_cookie: bool


#: Set for the whole of each request, in its worker threads too.
caller: ContextVar[Caller] = ContextVar("caller")


def is_this_machine(name: str) -> bool:
    """Whether a name or an address is one that only this machine can use."""
    ip = ip_in(name)
    return ip.is_loopback if ip else name == "localhost"


def online_visit(request: Request) -> OnlineVisit:
    """A request as online play's operations see it."""
    who, state, url = caller.get(), request.app.state, request.url
    origin = f"{url.scheme}://{url.netloc}"
    # The host may be browsing 127.0.0.1, which is no use to a friend.
    public = is_this_machine(url.hostname or "") and state.app.settings.public_url
    client, server = (request.scope.get(end) or ("",) for end in ("client", "server"))
    local = origin if client[0] == server[0] or is_this_machine(who.address) else None
    return OnlineVisit(
        state.hub, state.director, who.visitor, who.sent_cookie, public or origin, local
    )


def _address(scope: Scope) -> str:
    text: str = (scope.get("client") or ("unknown",))[0]
    ip = ip_in(text)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped:
            text = str(ip.ipv4_mapped)
        elif not ip.is_loopback:  # One household or school has a whole /64.
            text = str(ipaddress.IPv6Network((int(ip), 64), strict=False))
    return text


class VisitorMiddleware:
    """ASGI middleware: names the visitor and limits their rate."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._visitors, self._addresses = (
            TokenBucket(amount, 60, "online-too-fast", time.monotonic)
            for amount in (limits.requests_per_minute, limits.address_requests_per_minute)
        )
        self._quiet_until = 0.0
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, path = HTTPConnection(scope), scope["path"]
        sent = _TOKEN.fullmatch(connection.cookies.get(COOKIE, ""))
        token = sent[0] if sent else f"1.{secrets.token_urlsafe(32)}"
        who = Caller(hashlib.sha256(token.encode()).hexdigest()[:32], _address(scope), bool(sent))
        static = path.startswith("/static/")

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] == 429:
                    self._report(who, path)
                # Each page renews the cookie. A file that a cache may share never carries it,
                # nor the answer to another site, whose request comes without the visitor's own.
                wanted = not sent or not path.startswith("/api/")
                if wanted and not static and _may_set_cookie(connection):
                    message["headers"] = [*message["headers"], _cookie(token, scope)]
            await send(message)

        await (self._wait_for_file(who) if static else self._wait_turn(who))
        try:
            if not static:
                if sent:
                    self._visitors.spend(who.visitor)
                self._addresses.spend(who.address)
        except RefusalError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            wait = {"retry-after": str(error.details["seconds"])}
            return await problems.response(error, wait)(scope, receive, answer)
        earlier = caller.set(who)
        try:
            await self._app(scope, receive, answer if scope["type"] == "http" else send)
        finally:
            caller.reset(earlier)

    async def _wait_turn(self, who: Caller) -> None:
        """Begin one of a sender's requests in each round of the event loop.

        A burst would otherwise fill whole rounds, and a move needs several to reach the opponent.
        """
        own, shared = (
            self._queues.setdefault(key, asyncio.Lock()) for key in (who.visitor, who.address)
        )
        async with own, shared:
            await asyncio.sleep(0)

    async def _wait_for_file(self, who: Caller) -> None:
        """Files are never refused, since a whole class may load the app at once, but are paced."""
        async with self._queues.setdefault(f"files {who.address}", asyncio.Lock()):
            await asyncio.sleep(_FILE_SECONDS)

    def _report(self, who: Caller, path: str) -> None:
        if time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + 10
            _log.warning("a limit refused %s to %s", quoted(path), who.address)


def _may_set_cookie(connection: HTTPConnection) -> bool:
    headers = connection.headers
    if connection.scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document":
        return True
    if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        return False
    own = "sec-fetch-site" in headers or "origin" not in headers
    return own or headers["origin"].partition("://")[2] == headers.get("host")


def _cookie(token: str, scope: Scope) -> tuple[bytes, bytes]:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    text = f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    return b"set-cookie", text.encode()


class NewGames:
    """Limits each visitor's new games. Worker threads call it."""

    def __init__(self, limits: Limits) -> None:
        self._games, self._address_games = (
            TokenBucket(amount, 3600, "online-many-new-games", time.monotonic)
            for amount in (limits.new_games_per_hour, limits.address_new_games_per_hour)
        )

    def admit(self, visitor: str) -> None:
        """Count one, or refuse."""
        self._games.spend(visitor)
        self._address_games.spend(caller.get().address)
