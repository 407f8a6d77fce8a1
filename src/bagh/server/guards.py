"""Keep other websites out: Host and Origin checks, security headers and a limit on bodies."""

import asyncio
import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bagh.app.api import body_limit
from bagh.app.refusals import Refusal, too_large
from bagh.app.settings import Settings
from bagh.errors import InputError, quoted
from bagh.server import problems

#: The one route that pages on other origins may call, if the player names them.
OPEN_PATH = "/obx"
_BODY_SECONDS = 30
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(:[0-9]{1,5})?")
_URL = re.compile(rf"(https?)://{_HOST.pattern}/?")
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
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "*",
    "access-control-allow-private-network": "true",
}


def ip_in(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """The IP address that a text is, if any."""
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def origin_of(url: str, option: str) -> str:
    """An address that was given with an option, as browsers write it in `Origin`."""
    found = _URL.fullmatch(url.strip().lower())
    if not found:
        raise InputError(
            f"{option} takes an address with no path, such as https://bagh.example.org, "
            f"not {quoted(url)}"
        )
    scheme, name, port = found.groups("")
    usual = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{name}{'' if port == usual else port}"


def _may_be_from_a_website(headers: Headers, path: str) -> bool:
    """For a request with no Origin, as images and forms send. Links to pages are welcome."""
    if site := headers.get("sec-fetch-site"):
        return site in ("cross-site", "same-site") and path.startswith(("/api/", OPEN_PATH))
    # Old browsers do not say who asked, nor does any over plain HTTP to another machine.
    browser = headers.get("user-agent", "").startswith("Mozilla/") and "accept-language" in headers
    return browser and path == OPEN_PATH


class Guards:
    """ASGI middleware. A WebSocket that passes is handed on untouched."""

    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        hosts: Collection[str],
        origins: Collection[str],
        obx_origins: Collection[str],
    ) -> None:
        self._app, self._settings, self._hosts = app, settings, hosts
        self._origins, self._obx_origins = origins, obx_origins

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

        origin = headers.get("origin", "").lower()
        invited = path == OPEN_PATH and origin in self._obx_origins

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                outgoing.update(
                    {**_OPEN, "access-control-allow-origin": origin} if invited else _CLOSED
                )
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
        name = found[1] if (found := _HOST.fullmatch(host)) else ""
        # Another site can point a name of its own at a server, but not a bare address.
        bare = ip_in(name.strip("[]") if ":" in name else name)
        if name not in self._hosts and not (bare and self._settings.hosted):
            advice = ": its host can add that with --url" if self._settings.hosted else ""
            message = f"this server does not answer to the name {quoted(host)}{advice}"
            raise Refusal(400, message, "host")
        origin = headers.get("origin")
        if origin is None:
            foreign = _may_be_from_a_website(headers, path)
        else:
            own = (f"http://{host}", f"https://{host}", *self._origins)
            foreign = origin.lower() not in (
                *own,
                *(self._obx_origins if path == OPEN_PATH else ()),
            )
        if foreign and path == OPEN_PATH:
            raise Refusal(
                403, "start bagh with --obx-origin to let a website ask the bot", "origin"
            )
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
