"""The bodies of the online routes, for checking requests and for the OpenAPI page."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from bagh.app.views import Snapshot
from bagh.rules import Side

Status = Literal["waiting", "playing", "over"]


class TimeControl(BaseModel, extra="forbid"):
    """Each side's time, and what a move adds to it."""

    seconds: int = Field(ge=10, le=3 * 3600, strict=True, examples=[600])
    increment: int = Field(0, ge=0, le=180, strict=True, examples=[5])


class Challenge(BaseModel, extra="forbid", str_max_length=1000):
    """A game to offer. `side` is yours."""

    side: Literal["goats", "tigers", "random"] = "random"
    rules: str = Field("traditional", examples=["traditional"])
    control: TimeControl | None = None


class Ending(BaseModel):
    """Who won, and why: a reason of the rules, or `length`, `cancelled` or `abandoned`."""

    winner: Side | None
    reason: str


class Clocks(BaseModel):
    """Each side's milliseconds, and whose are running."""

    goats: int
    tigers: int
    running: Side | None


class _Online(BaseModel):
    id: str
    rules: str
    control: TimeControl | None
    seat: Side | None = Field(description="Your side; null if you are watching.")
    status: Status
    outcome: Ending | None


class OnlineSummary(_Online):
    """One of your online games."""

    created: datetime


class OnlineGame(_Online):
    """An online game as it stands."""

    n: int = Field(description="The number of its last event.")
    link: str = Field(description="The address to share. It holds no secret of either seat.")
    open_seat: Side | None
    moves: list[str]
    state: Snapshot
    clock: Clocks | None
    offers: dict[str, Side] = Field(description="Who has made each open offer.")
    rematch: str | None = Field(description="The id of the next game, once it is agreed.")
    present: list[Side]
    watchers: int


class Health(BaseModel):
    """The server can store moves."""

    status: Literal["ok"] = "ok"
    version: str
    games: int = Field(description="Online games in memory.")
    connections: int
