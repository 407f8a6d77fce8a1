"""uvicorn's two kinds of connection, made to give back their sockets and their memory."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class HttpWithDeadline(H11Protocol):
    """uvicorn waits for ever for a request to arrive, so silent clients could use up sockets."""

    SECONDS = 20.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade(event)

    def _watch(self, cycle: object) -> None:
        self._timer = self.loop.call_later(self.SECONDS, self._check, cycle)

    def _check(self, earlier: object) -> None:
        if self.cycle is earlier and self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self.transport.abort()
        else:
            self._watch(self.cycle)


class WebSocketWithoutCycles(WebSocketsSansIOProtocol):
    """The parser is in a cycle of references, which only a rare full collection would free."""

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()
