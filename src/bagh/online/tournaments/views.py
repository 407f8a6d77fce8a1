"""What visitors ask for and are told about tournaments."""

from datetime import datetime
from typing import Annotated, Literal

from bagh.app.schema import Body, Schema, View
from bagh.online.tournaments.state import PlayerStatus
from bagh.online.views import Clocks, Name, TimeControl
from bagh.rules import GoatResult, Side

Rounds = Annotated[int, Schema("The number of rounds.", minimum=1, examples=[4])]


class NewTournament(Body):
    """A tournament's terms."""

    name: Name
    rounds: Rounds
    rules: Annotated[str, Schema(maxLength=1000, examples=["traditional"])] = "traditional"
    control: TimeControl | None = None
    duels: Annotated[bool, Schema("Each pairing is a duel, or else one game.")] = True


class TournamentChange(Body):
    """More or fewer rounds. The number already paired makes the present round the last."""

    rounds: Rounds


class NewPlayer(Body):
    """Who joins."""

    name: Name
    wooden: Annotated[bool, Schema("The organiser adds somebody who has no device.")] = False


class PlayerChange(Body):
    """A new name, or admission for a latecomer or for somebody who was withdrawn."""

    name: Name | None = None
    admit: bool = False


class Claim(Body):
    """The part of a private link after its `#`."""

    key: Annotated[str, Schema(maxLength=100)]


class PrivateLink(View):
    """It works once, until another is made for the same purpose."""

    link: str
    qr: Annotated[str, Schema("The link's QR code, as a data URL.")]


class PlayerView(View):
    """Somebody who plays, waits to be admitted or has withdrawn."""

    id: int
    name: str
    status: PlayerStatus
    wooden: Annotated[bool, Schema("Whether they have no device.")]


class PairingView(View):
    """Two players, or one with a bye. The first has the goats, or has them first in a duel."""

    board: int
    players: list[str]
    player_ids: list[int]
    games: Annotated[list[str], Schema("The ids of its online games so far.")]
    goats: Annotated[list[GoatResult], Schema("How the goats did in each finished game.")]
    scores: Annotated[list[float] | None, Schema("Each player's points, once it is decided.")]
    entered: Annotated[bool, Schema("Whether the organiser decided it.")]
    forfeit: bool


class RoundView(View):
    """One round."""

    number: int
    finished: bool
    pairings: list[PairingView]


class Standing(View):
    """One line of the standings. A bye counts as a win against somebody with one's own points."""

    rank: int
    player: int
    name: str
    points: float
    opponents_points: Annotated[float, Schema("The first tie-break (Buchholz).")]
    beaten_points: Annotated[float, Schema("The second (Sonneborn-Berger); a tie counts half.")]
    withdrawn: bool


class TournamentView(View):
    """A tournament as it stands."""

    id: str
    name: str
    link: Annotated[str, Schema("The address at which to join or watch.")]
    rules: str
    control: TimeControl | None
    duels: bool
    planned_rounds: int
    all_play_all: Annotated[bool, Schema("Whether the rounds suffice for everybody to meet.")]
    status: Literal["open", "playing", "over"]
    revision: Annotated[int, Schema("It changes when anything here does.")]
    organiser: Annotated[bool, Schema("Whether you are.")]
    you: Annotated[int | None, Schema("Your id among the players.")]
    players: list[PlayerView]
    standings: list[Standing]
    rounds: list[RoundView]


class ListedTournament(View):
    """A tournament that you organise or play in."""

    id: str
    name: str
    created: datetime


class LiveBoard(View):
    """The latest online game of a pairing."""

    board: int
    game: str
    duel: Annotated[int, Schema("1 or 2 for a duel's games, and otherwise 0.")]
    position: str
    plies: int
    clock: Clocks | None
    absent: Annotated[list[Side], Schema("Who is not connected, while the game is unfinished.")]


class LiveBoards(View):
    """The present round. Fetch the tournament again when `revision` changes."""

    revision: int
    boards: list[LiveBoard]
