"""The clock of two people at one screen. It goes by the time of day, and so outlives the page."""

from dataclasses import replace
from typing import Annotated

from bagh.app.schema import Body, Schema, Time
from bagh.rules import GOATS, Side

_Left = Annotated[float, Schema("In seconds.", minimum=0, maximum=10**7)]


class Control(Body):
    """Each side's time for the game, and what a move adds to it, in seconds."""

    seconds: Annotated[int, Schema(minimum=1, maximum=3 * 3600, examples=[600])]
    increment: Annotated[int, Schema(minimum=0, maximum=180)] = 0


class Clock(Control):
    """Each side's time as it was at `since`, from when it runs for the side to move."""

    goats: _Left
    tigers: _Left
    since: Time | None = None

    @classmethod
    def full(cls, control: Control) -> "Clock":
        """A clock that waits for the first move."""
        seconds = control.seconds
        return cls(seconds=seconds, increment=control.increment, goats=seconds, tigers=seconds)

    def runs_out(self, turn: Side) -> float | None:
        """When the side to move loses on time; None while the clock is stopped."""
        return self.since and self.since + (self.goats if turn is GOATS else self.tigers)

    def stopped(self, turn: Side, now: float) -> "Clock":
        """The clock stopped, with the time that has passed taken from the side to move."""
        return self._adding(turn, -max(0, now - (self.since or now)), None)

    def started(self, now: float) -> "Clock":
        """A stopped clock, running again."""
        return replace(self, since=now)

    def pressed(self, mover: Side, now: float) -> "Clock":
        """The clock after a move, running for the other side."""
        return self.stopped(mover, now)._adding(mover, self.increment, now)

    def _adding(self, side: Side, seconds: float, since: float | None) -> "Clock":
        if side is GOATS:
            return replace(self, goats=max(0, self.goats + seconds), since=since)
        return replace(self, tigers=max(0, self.tigers + seconds), since=since)
