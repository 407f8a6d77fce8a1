"""What visitors ask for and are told about online games."""

from datetime import datetime
from typing import Annotated, Literal

from bagh.app.schema import Body, Schema, View
from bagh.app.views import Snapshot
from bagh.rules import GoatResult, Side

Name = Annotated[str, Schema("In any script.", maxLength=1000, examples=["Maya"])]


class OwnName(Body):
    """The name that your games show; null or empty for none."""

    name: Name | None


class TimeControl(Body):
    """Each side's time, and what a move adds to it."""

    seconds: Annotated[int, Schema(minimum=10, maximum=3 * 3600, examples=[600])]
    increment: Annotated[int, Schema(minimum=0, maximum=180, examples=[5])] = 0


class Challenge(Body):
    """A game to offer. `side` is yours."""

    side: Literal["goats", "tigers", "random"] = "random"
    rules: Annotated[str, Schema(maxLength=1000, examples=["traditional"])] = "traditional"
    control: TimeControl | None = None
    listed: Annotated[bool, Schema("List it among the open challenges.")] = False
    duel: Annotated[bool, Schema("A second game follows, with the sides swapped.")] = False


class Ending(View):
    """Who won, and why: a reason of the rules, or `length`, `cancelled`, `abandoned`, `stopped`."""

    winner: Side | None
    reason: str


class Clocks(View):
    """Each side's milliseconds, and whose are running."""

    goats: int
    tigers: int
    running: Side | None


class PauseView(View):
    """Why the clocks are stopped, and whom they wait for."""

    cause: Literal["outage", "storage"]
    side: Side
    grace: Annotated[int | None, Schema("Milliseconds until they run anyway, once that is known.")]


class DuelView(View):
    """How a duel stands, seen from one of its games."""

    goats: Annotated[list[GoatResult], Schema("How the goats did in each game so far.")]
    next_game: Annotated[str | None, Schema("The second game's id, once the first is over.")]
    score: Annotated[float | None, Schema("At its end, for the second game's goats: 1, 0.5 or 0.")]


class _Terms(View):
    id: str
    rules: str
    control: TimeControl | None
    names: dict[Side, str | None]
    duel: Annotated[int, Schema("1 or 2 for a duel's games, and otherwise 0.")]
    tournament: str | None
    open_seat: Side | None
    seat: Annotated[Side | None, Schema("Your side; null if you have none.")]
    status: Literal["waiting", "playing", "over"]
    outcome: Ending | None


class OpenChallenge(_Terms):
    """A listed game with an empty seat."""

    created: datetime
    yours: bool
    present: Annotated[bool, Schema("Whether its creator has it open.")]


class OnlineSummary(_Terms):
    """One of your online games."""

    created: datetime
    updated: datetime
    position: str
    plies: int
    moves: Annotated[list[str], Schema("Empty until the game is over. A jump is `a1c1`.")]
    your_move: bool


class OnlineGame(_Terms):
    """An online game as it stands."""

    n: Annotated[int, Schema("The number of its last event.")]
    link: Annotated[str, Schema("The address to share. It holds no secret of either seat.")]
    listed: bool
    made_at: Annotated[
        str | None, Schema("Its link at another address of the server, if you made it there.")
    ]
    moves: list[str]
    state: Snapshot
    clock: Clocks | None
    pause: PauseView | None
    offers: Annotated[dict[str, Side], Schema("Who has made each open offer.")]
    may_offer: Annotated[dict[Side, list[str]], Schema("The offers that each side could make.")]
    rematch: Annotated[str | None, Schema("The id of the next game, once it is agreed.")]
    duel_state: DuelView | None
    may_cancel: bool
    present: list[Side]
    watchers: int
