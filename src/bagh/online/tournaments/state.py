"""A tournament as it is stored, and the changes to it. It knows no network and no disk.

It holds no result of an online game: those are read from the games, so the two cannot disagree.
"""

import hashlib
import secrets
from dataclasses import field
from typing import Annotated, Literal

from bagh.app.schema import Body, Schema, View
from bagh.online import names
from bagh.online.live import Setup
from bagh.online.refusal import RefusalError
from bagh.online.tournaments.pairing import BYE, Round
from bagh.online.views import TimeControl
from bagh.rules import GOATS, TIGERS, Rules, Side

PlayerStatus = Literal["waiting", "playing", "withdrawn"]


class Player(View):
    """`waiting` is a latecomer whom the organiser has not yet admitted."""

    id: int
    name: str
    status: PlayerStatus
    #: None for somebody with no device, who plays on a wooden board.
    visitor: str | None


class WoodenGame(Body):
    """How the goats did in a game on a wooden board."""

    winner: Side | None
    goats_lost: Annotated[int, Schema(minimum=0, maximum=20)]
    moves: Annotated[int, Schema("The goats' own, placements included.", minimum=0, maximum=9999)]


class Entry(Body):
    """A result that the organiser enters. Give `scores`, or for a duel its two `games`."""

    scores: Annotated[
        list[float], Schema("For the two players: 1 and 0, 0 and 1, 0.5 each, or 0 each.")
    ] = field(default_factory=list)
    forfeit: Annotated[bool, Schema("Whoever scores 0 did not play.")] = False
    games: Annotated[list[WoodenGame], Schema("Each player's game with the goats.")] = field(
        default_factory=list
    )


class Pairing(View):
    """Two players' numbers, the goats first, or one for a bye."""

    players: list[int]
    #: The online game, or the first of the duel.
    game: str | None = None
    entry: Entry | None = None


def _digest(key: str) -> str:
    return hashlib.sha256(key.strip().encode()).hexdigest()


class Tournament(View):
    """Its methods refuse a change that cannot be made."""

    id: str
    name: str
    rules: str
    control: TimeControl | None
    duels: bool
    planned_rounds: int
    organiser: str
    players: list[Player] = field(default_factory=list)
    rounds: list[list[Pairing]] = field(default_factory=list)
    #: What `pairing` keeps in hand for the rounds to come.
    plan: list[Round] = field(default_factory=list)
    #: The hash of each private link's key, and whose seat it gives. None is the organiser's role.
    keys: dict[str, int | None] = field(default_factory=dict)
    #: How many changes there have been.
    revision: int = 0

    def player(self, number: int | str) -> Player:
        """The player with a number."""
        for player in self.players:
            if str(player.id) == str(number):
                return player
        raise RefusalError("online-no-player")

    def player_of(self, visitor: str) -> Player | None:
        """The player that a visitor is, if any."""
        return next((player for player in self.players if player.visitor == visitor), None)

    def pairing(self, round_number: str, board: str) -> Pairing:
        """The pairing of two players at a board. Both numbers count from 1."""
        for number, pairings in enumerate(self.rounds, 1):
            for place, pairing in enumerate(pairings, 1):
                if (str(number), str(place), len(pairing.players)) == (round_number, board, 2):
                    return pairing
        raise RefusalError("online-no-pairing")

    def paired(self) -> set[int]:
        """The players who have been in some round."""
        return {number for each in self.rounds for pairing in each for number in pairing.players}

    def members(self) -> set[str]:
        """The visitors who organise it or play in it."""
        return {self.organiser, *(player.visitor for player in self.players if player.visitor)}

    def add(self, name: str, visitor: str | None, admitted: bool, limit: int) -> None:
        """Add a player. Once the first round is paired, they wait unless they are `admitted`."""
        if len(self.rounds) == self.planned_rounds:
            raise RefusalError("online-last-round")
        if len(self.players) >= limit:
            raise RefusalError("online-many-players", limit=limit)
        status: PlayerStatus = "playing" if admitted or not self.rounds else "waiting"
        # No number is used twice, so a stale page or link cannot act on somebody else.
        number, name = self.revision + 1, self.free_name(name)
        self.players.append(Player(id=number, name=name, status=status, visitor=visitor))

    def free_name(self, text: str, owner: Player | None = None) -> str:
        """A name, if nobody else here has one that looks the same."""
        name = names.cleaned(text)
        for other in self.players:
            if other is not owner and names.looks(other.name) & names.looks(name):
                raise RefusalError("online-name-taken", name=other.name)
        return name

    def remove(self, player: Player) -> None:
        """Leave a player out of later rounds. One who has never been paired leaves no trace."""
        player.status = "withdrawn"
        if player.id not in self.paired():
            self.players.remove(player)
            self._void_key(player.id)

    def new_key(self, player: Player | None) -> str:
        """A key to a player's seat, or to the organiser's role. It voids the one before."""
        key, number = f"1.{secrets.token_urlsafe(18)}", player.id if player else None
        self._void_key(number)
        self.keys[_digest(key)] = number
        return key

    def claim(self, key: str, visitor: str) -> None:
        """Move a seat or the organiser's role to a visitor. A key works once."""
        if _digest(key) not in self.keys:
            raise RefusalError("online-no-key")
        number = self.keys.pop(_digest(key))
        if number is None:
            self.organiser = visitor
            return
        player, other = self.player(number), self.player_of(visitor)
        if other and other is not player:
            if other.id in self.paired():
                raise RefusalError("online-joined", name=other.name)
            self.remove(other)  # They tried to get back in under another name.
        player.visitor = visitor

    def history(self) -> list[Round]:
        """The rounds so far, as `pairing` takes them."""
        return [[[*pairing.players, BYE][:2] for pairing in each] for each in self.rounds]

    def begin_round(self, pairs: Round) -> list[Setup]:
        """Add a round, and return its online games. Those with no device play on wood."""
        self.rounds.append([])
        games = []
        for pair in pairs:
            players = [self.player(number) for number in pair if number != BYE]
            pairing = Pairing(players=[player.id for player in players])
            self.rounds[-1].append(pairing)
            seats = [(player.visitor, player.name) for player in players if player.visitor]
            if len(seats) == 2:
                game = Setup.new(Rules.parse(self.rules), self.control, self.duels)
                game.seat(GOATS, *seats[0])
                game.seat(TIGERS, *seats[1])
                game.tournament, pairing.game = self.id, game.id
                games.append(game)
        return games

    def _void_key(self, number: int | None) -> None:
        self.keys = {digest: owner for digest, owner in self.keys.items() if owner != number}
