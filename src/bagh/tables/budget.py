"""How much work a search may do. Every search takes a budget, and none is unlimited."""

from typing import Protocol

from bagh.errors import InputError, quoted

#: A budget asks its `stop` once in so many visits.
_POLL = 64


class SpentError(Exception):
    """Unwinds a search whose budget has run out."""


class Stop(Protocol):
    """Tells a search to end, as a `threading.Event` does. It is asked every few milliseconds."""

    def is_set(self) -> bool:
        """Whether to end now."""


class Budget:
    """So many visits to positions, or fewer if `stop` is set. Searches may share one."""

    def __init__(self, visits: int, stop: Stop | None = None) -> None:
        if not isinstance(visits, int):
            message = f"a budget is a whole number of visits, not {quoted(str(visits))}"
            raise InputError(message, "search-limit")
        self.left, self._stop, self._next_poll = visits, stop, visits - _POLL

    def spend(self, visits: int = 1) -> None:
        """Count some work, or raise `SpentError`. The first few visits are never stopped."""
        self.left -= visits
        if self.left <= self._next_poll:
            self._next_poll = self.left - _POLL
            if self._stop is not None and self._stop.is_set():
                self.left = -1
        if self.left < 0:
            raise SpentError
