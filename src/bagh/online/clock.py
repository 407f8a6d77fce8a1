"""Game clocks, and the time that they run on."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bagh.rules import GOATS, TIGERS, Side


class Uptime:
    """Seconds that the server has been responsive.

    The hub reads it several times a second, so a long gap between two readings means that the
    process was stopped or the machine slept. Such a gap does not count.
    """

    STALL = 2.0

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self._last = source()
        self._lost = self._last
        self.stalls = 0

    def __call__(self) -> float:
        now = self._source()
        if now - self._last > self.STALL:
            self._lost += now - self._last
            self.stalls += 1
        self._last = now
        return now - self._lost


@dataclass(slots=True)
class Pause:
    """A stop of the clocks that is the server's fault.

    After an `outage` they run again when the side to move is heard from, and after a failure of
    `storage` when it has moved. Either way they run when the grace period `ends`.
    """

    cause: Literal["outage", "storage"]
    since: float
    #: None until the server works and a player is there to wait.
    ends: float | None = None


class Clock:
    """Both sides' time in milliseconds. At most one side's runs."""

    __slots__ = ("_left", "_since", "increment", "running")

    def __init__(self, seconds: int, increment: int) -> None:
        self._left = {GOATS: seconds * 1000, TIGERS: seconds * 1000}
        self._since = 0.0
        self.increment = increment * 1000
        self.running: Side | None = None

    def left(self, side: Side, now: float) -> int:
        """A side's time, never below zero."""
        spent = max(0, int((now - self._since) * 1000)) if side is self.running else 0
        return max(0, self._left[side] - spent)

    def read(self, now: float) -> dict[str, int]:
        """Both sides' time."""
        return {"goats": self.left(GOATS, now), "tigers": self.left(TIGERS, now)}

    def set(self, reading: dict[str, int]) -> None:
        """Stop at a reading."""
        self._left = {GOATS: reading["goats"], TIGERS: reading["tigers"]}
        self.running = None

    def run(self, side: Side | None, now: float) -> None:
        """From now on count against this side, or against nobody."""
        if self.running:
            self._left[self.running] = self.left(self.running, now)
        self.running, self._since = side, now
