"""The work of one request, which may be called off. A server also charges and shares it."""

import threading

from bagh.app.refusals import Refusal


class Work:
    """Long loops call `check`, and searches take this as their `stop`."""

    def __init__(self, stopping: threading.Event) -> None:
        """`stopping` is set when the whole app is about to close."""
        self._stopping = stopping
        #: Set when nobody waits for the answer any more.
        self.abandoned = False

    def check(self, share_done: float = 0.0) -> None:
        """Raise if the work must end. It may wait for others, so call it with no lock held.

        It has the form of a review's `progress`.
        """
        self.require_wanted()

    def is_set(self) -> bool:
        """Whether a search should settle for what it has. It never waits."""
        return self.abandoned or self._stopping.is_set()

    def require_wanted(self) -> None:
        """Raise if the work was called off, so that a search cut short by that is not used."""
        if self.abandoned or self._stopping.is_set():
            raise Refusal(503, "the work was stopped, and nothing was changed", "stopped")
