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
    listed: bool = Field(False, strict=True, description="List it among the open challenges.")


class Ending(BaseModel):
    """Who won, and why: a reason of the rules, or `length`, `cancelled` or `abandoned`."""

    winner: Side | None
    reason: str


class Clocks(BaseModel):
    """Each side's milliseconds, and whose are running."""

    goats: int
    tigers: int
    running: Side | None


class PauseView(BaseModel):
    """Why the clocks are stopped, and whom they wait for."""

    cause: Literal["outage", "storage"]
    side: Side
    grace: int | None = Field(description="Milliseconds until they run anyway, once that is known.")


class _Terms(BaseModel):
    id: str
    rules: str
    control: TimeControl | None


class OpenChallenge(_Terms):
    """A listed game with an empty seat."""

    open_seat: Side
    created: datetime
    yours: bool
    present: bool = Field(description="Whether its creator has it open.")


class _Online(_Terms):
    seat: Side | None = Field(description="Your side; null if you are watching.")
    status: Status
    outcome: Ending | None


class OnlineSummary(_Online):
    """One of your online games."""

    created: datetime
    updated: datetime
    position: str
    plies: int
    moves: list[str] = Field(description="Empty until the game is over. A jump is `a1c1`.")
    your_move: bool


class OnlineGame(_Online):
    """An online game as it stands."""

    n: int = Field(description="The number of its last event.")
    link: str = Field(description="The address to share. It holds no secret of either seat.")
    open_seat: Side | None
    listed: bool
    made_at: str | None = Field(
        description="Set if you seem to be its creator, come by another of the server's addresses: "
        "the game's link at the first one."
    )
    moves: list[str]
    state: Snapshot
    clock: Clocks | None
    pause: PauseView | None
    offers: dict[str, Side] = Field(description="Who has made each open offer.")
    may_offer: dict[Side, list[str]] = Field(description="The offers that each side could make.")
    rematch: str | None = Field(description="The id of the next game, once it is agreed.")
    present: list[Side]
    watchers: int


class Health(BaseModel):
    """The server can store moves."""

    status: Literal["ok"] = "ok"
    version: str
    games: int = Field(description="Online games in memory.")
    connections: int
