"""One connection, as a channel sees it. Sending to it never waits."""

import asyncio
from collections import deque

from bagh.rules import Side

#: Close codes: the first two are the standard's, the others this protocol's.
POLICY, TRY_LATER, NO_GAME, SILENT, SLOW = 1008, 1013, 4404, 4408, 4409
_BACKLOG = 100


class Peer:
    """A player or a watcher, with the messages that wait to be sent to them."""

    __slots__ = ("closed", "heard", "outbox", "pinged", "side", "visitor", "wake")

    def __init__(self, visitor: str, now: float) -> None:
        self.visitor = visitor
        self.side: Side | None = None
        self.heard = self.pinged = now
        self.outbox: deque[str] = deque()
        self.wake = asyncio.Event()
        #: Gets the close code when the connection should end.
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def send(self, text: str) -> None:
        """Queue a message. A peer that has fallen far behind is dropped, and can catch up later."""
        if len(self.outbox) >= _BACKLOG:
            self.close(SLOW)
        else:
            self.outbox.append(text)
            self.wake.set()

    def close(self, code: int) -> None:
        """Ask for the connection to end."""
        if not self.closed.done():
            self.closed.set_result(code)
