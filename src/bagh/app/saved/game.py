"""What a saved game holds."""

import hashlib
import secrets
import time
import unicodedata
from dataclasses import field, replace
from typing import Annotated, Any, Literal, Self

from bagh.app.saved import journal
from bagh.app.saved.clock import Clock
from bagh.app.schema import Schema, Time, View
from bagh.players import LEVELS
from bagh.rules import Game, GoatResult, Outcome, Position, Reason, Side

Seat = Literal["goats", "tigers", "both"]
Kind = Literal["computer", "screen", "message", "imported"]
Count = Annotated[int, Schema(minimum=0, maximum=10**9)]
Journal = Annotated[str, Schema("All that has happened to it.", maxLength=journal.MAX_LENGTH)]
KEY_BYTES, MAX_TAGS, MAX_TAG_LENGTH = 6, 40, 300
_TagText = Annotated[str, Schema(maxLength=MAX_TAG_LENGTH)]
#: These would reverse the words that follow a name.
_TURNS_OF_DIRECTION = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_OFF_THE_BOARD = (Reason.RESIGNATION, Reason.AGREEMENT, Reason.TIME, Reason.FORFEIT)


def new_id() -> str:
    """An id for a game in this store."""
    return secrets.token_hex(6)


def off_the_board(outcome: Outcome | None) -> bool:
    """Whether a game has an ending that its moves do not show."""
    return outcome is not None and outcome.reason in _OFF_THE_BOARD


def name_tags(goats: str, tigers: str) -> dict[str, str]:
    """The tags for two names, each on one line and without control characters."""
    tags = {}
    for tag, name in (("Goats", goats), ("Tigers", tigers)):
        letters = (" " if unicodedata.category(each) == "Cc" else each for each in name)
        if words := "".join(letters).translate(_TURNS_OF_DIRECTION).split():
            tags[tag] = " ".join(words)
    return tags


class Played(View):
    """A game's moves and its ending."""

    moves: Annotated[str, Schema("With spaces between them.")]
    outcome: Outcome | None

    @classmethod
    def of(cls, game: Game) -> "Played":
        """What was played in a game."""
        return cls(moves=" ".join(map(str, game.moves)), outcome=game.outcome())

    @property
    def steps(self) -> list[str]:
        """The moves, and any ending off the board, as a journal writes them."""
        if self.outcome and off_the_board(self.outcome):
            return [*self.moves.split(), f"{self.outcome.winner or 'draw'}:{self.outcome.reason}"]
        return self.moves.split()

    def on(self, game: Game) -> Game:
        """Play it on a game that has not begun."""
        for move in self.moves.split():
            game.play(move)
        if self.outcome and not game.outcome():
            game.end(self.outcome)
        return game


class Details(View):
    """What version 2 added to a game."""

    kind: Kind = "computer"
    key: Annotated[
        str, Schema("All copies share it, as do a duel's games.", pattern="^([0-9a-f]{12})?$")
    ] = ""
    journal: Journal = ""
    hints: Count = 0
    take_backs: Count = 0
    given: Annotated[int, Schema("Moves that were set up, not played.", minimum=0)] = 0
    tags: Annotated[
        dict[_TagText, _TagText],
        Schema("As in a record: `Goats` and `Tigers` are names.", maxItems=MAX_TAGS),
    ] = field(default_factory=dict)
    duel: Annotated[int, Schema("Which game of a duel, or 0.", minimum=0, maximum=2)] = 0
    first: Annotated[Played | None, Schema("In a duel's second game, the first.")] = None
    first_assisted: bool = False
    clock: Clock | None = None
    estimated: Annotated[bool, Schema("Level 8 made some move without its tables.")] = False
    out_of_reach: Annotated[bool, Schema("They could not be fetched for its last move.")] = False
    offer: Annotated[Side | None, Schema("By message: who offers a draw.")] = None
    shared: Annotated[int, Schema("By message: the steps that a link has held.", minimum=0)] = 0
    unsent: Annotated[bool, Schema("By message: whether a link is due.")] = False


class CarriedGame(Details, Played):
    """A game as it is on any device. `side` is the person's; `level` is null between people."""

    side: Seat
    level: Annotated[int | None, Schema(minimum=1, maximum=len(LEVELS))]
    rules: str
    start: str
    created: Time
    updated: Time

    def replay(self) -> Game:
        """The game."""
        return self.on(Game(self.rules, self.start))

    def upgraded(self) -> Self:
        """A game from version 1 has no key and no kind. Every device gives it the same."""
        if self.key:
            return self
        origin = f"{float(self.created)!r} {self.side} {self.level} {self.rules} {self.start}"
        key = hashlib.sha256(origin.encode()).digest()[:KEY_BYTES].hex()
        return replace(self, key=key, kind="screen" if self.side == "both" else "computer")


class SavedGame(CarriedGame):
    """A game in this device's store. A fork of it has the same `identity` and another `id`."""

    id: str
    revision: int
    position: str
    goat_moves: int

    @classmethod
    def arriving(cls, carried: CarriedGame, game: Game) -> "SavedGame":
        """A game with an id of its own, not yet saved."""
        empty = cls(**vars(carried), id=new_id(), revision=0, position="", goat_moves=0)
        return replace(empty.holding(game), updated=carried.updated)

    @classmethod
    def new(cls, game: Game, side: Seat, level: int | None = None, **details: Any) -> "SavedGame":
        """A game that begins now."""
        details.setdefault("key", secrets.token_hex(KEY_BYTES))
        details |= {"side": side, "level": level, "rules": str(game.rules)}
        details |= {"start": game.start.fen(), "moves": "", "outcome": None}
        now = time.time()
        return cls.arriving(CarriedGame(created=now, updated=now, **details), game)

    @property
    def identity(self) -> str:
        """What all copies of this game share, on any device."""
        return identity_of(self.key, self.duel)

    @property
    def turn(self) -> Side:
        """The side to move."""
        return Position(self.position).turn

    @property
    def goats(self) -> GoatResult:
        """How the goats have done."""
        winner = self.outcome.winner if self.outcome else None
        return GoatResult(winner, Position(self.position).captured, self.goat_moves)

    @property
    def assisted(self) -> bool:
        """Whether it had hints, take-backs or a start that was set up. Then it sets no record."""
        return bool(self.hints or self.take_backs or self.given) or self.start != Position().fen()

    @property
    def waiting(self) -> bool:
        """Whether the person is in the middle of it, or of its duel."""
        if self.outcome:
            return self.unsent or self.duel == 1
        if self.kind == "message":
            return self.unsent or self.turn == self.side
        plies = len(self.moves.split())
        moved = plies > 1 or (plies == 1 and self.turn != self.side)
        return self.duel == 2 or (moved and self.kind != "imported")

    def name(self, side: Side) -> str:
        """A player's name, or nothing. A record writes an unknown one as `?`."""
        return self.tags.get(side.title(), "").strip("? ")

    def holding(self, game: Game) -> "SavedGame":
        """The next revision, which holds `game`."""
        played = Played.of(game)
        return replace(
            self,
            **vars(played),
            journal=journal.extended(self.journal, played.steps),
            position=game.position.fen(),
            goat_moves=GoatResult.of(game).moves,
            revision=self.revision + 1,
            updated=time.time(),
        )

    def as_of(self, now: float) -> "SavedGame":
        """The game, lost on time if its clock has run out since it was saved."""
        if not self.clock or not (end := self.clock.runs_out(self.turn)) or now < end:
            return self
        game = self.replay()
        game.end(Outcome(self.turn.opponent, Reason.TIME))
        clock = self.clock.stopped(self.turn, now)
        return replace(self.holding(game), clock=clock, revision=self.revision, updated=end)


def identity_of(key: str, duel: int) -> str:
    """The identity of a game, or of one of a duel's two."""
    return f"{key}/2" if duel == 2 else key
