"""How far a solve has come, and how long it may still take."""

import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

#: "counting" comes after the stages of the values, which can be used from then on.
Stage = Literal[
    "waiting", "preparing", "sliding", "placement", "packing", "counting", "done", "failed"
]


class Progress(NamedTuple):
    """The stage of a solve, the share done from 0 to 1, and the time left if it is known.

    The share and the time are those of the values, and then from 0 again those of the counts.
    """

    stage: Stage
    fraction: float = 0.0
    seconds_left: float | None = None
    #: Why the stage is "failed".
    error: str | None = None


class Meter:
    """Adds up the shares of the work that threads finish, and reports their sum."""

    def __init__(self, report: Callable[[Progress], None], counting: bool = False) -> None:
        self.counting = counting
        self._stage: Stage = "preparing"
        self._report = report
        self._lock = threading.Lock()
        self._done = self._reported = self._busy = self._paced = 0.0
        self._last = time.monotonic()

    def begin(self, stage: Stage) -> None:
        """Go on to the next stage."""
        self._stage = stage

    def add(self, share: float) -> None:
        """Count a finished piece of work."""
        with self._lock:
            self._done += share

    def report(self) -> None:
        """Report. The estimate of the time left ignores the pauses in which a kernel compiles."""
        now, done = time.monotonic(), min(self._done, 0.999)
        if self._stage in ("placement", "packing") and done > self._reported:
            self._busy += now - self._last
            self._paced += done - self._reported
        self._last, self._reported = now, done
        left = (1 - done) * self._busy / self._paced if self._busy > 0.3 else None
        self._report(Progress("counting" if self.counting else self._stage, done, left))
