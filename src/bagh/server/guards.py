"""Keep other websites out: Host and Origin checks, security headers and a limit on bodies."""

import asyncio
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bagh.app.api import body_limit
from bagh.app.refusals import Refusal, too_large
from bagh.app.settings import Settings
from bagh.errors import quoted
from bagh.server import problems

#: The one route that pages on other origins may call. It stores nothing.
OPEN_PATH = "/obx"
_BODY_SECONDS = 30
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
_COMMON = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
}
_CLOSED = {
    **_COMMON,
    "cross-origin-resource-policy": "same-origin",
    "x-frame-options": "DENY",
}
_OPEN = {
    **_COMMON,
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "*",
    "access-control-allow-private-network": "true",
}


class Guards:
    """ASGI middleware. A WebSocket that passes is handed on untouched."""

    def __init__(
        self, app: ASGIApp, settings: Settings, hosts: Collection[str], origins: Collection[str]
    ) -> None:
        self._app, self._settings, self._hosts, self._origins = app, settings, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, path = Headers(scope=scope), scope["path"]
        if scope["type"] == "websocket":
            try:
                self._check_sender(headers, "/api/")
            except Refusal:
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                outgoing.update(_OPEN if path == OPEN_PATH else _CLOSED)
                outgoing.setdefault("cache-control", "no-store")
            await send(message)

        try:
            self._check_sender(headers, path)
            pending = [await self._read_body(headers, receive, body_limit(self._settings, path))]
        except Refusal as refusal:
            return await problems.response(refusal)(scope, receive, send_guarded)

        async def receive_again() -> Message:
            return pending.pop() if pending else await receive()

        await self._app(scope, receive_again, send_guarded)

    def _check_sender(self, headers: Headers, path: str) -> None:
        host = headers.get("host", "").lower()
        name = _HOST.fullmatch(host)
        if not name or not {"*", name[1]} & {*self._hosts}:
            raise Refusal(400, f"this server does not answer to the name {quoted(host)}", "host")
        if path == OPEN_PATH:
            return
        origin = headers.get("origin")
        if origin is None:
            # Images and forms send a GET with no Origin. Links to pages are welcome.
            site = headers.get("sec-fetch-site")
            foreign = path.startswith("/api/") and site in ("cross-site", "same-site")
        else:
            own = (f"http://{host}", f"https://{host}", *self._origins)
            foreign = origin.lower() not in own
        if foreign:
            raise Refusal(403, "requests from other websites are refused", "origin")

    async def _read_body(self, headers: Headers, receive: Receive, limit: int) -> Message:
        stated = headers.get("content-length", "")
        if stated.isdecimal() and (len(stated) > 18 or int(stated) > limit):
            raise too_large(limit)
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    if len(body) > limit:
                        raise too_large(limit)
                    if not message.get("more_body"):
                        return {"type": "http.request", "body": bytes(body)}
        except TimeoutError:
            pass
        raise Refusal(408, "the request's body did not arrive", "unreadable-request")
