"""A game as it is written down."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate

from bagh.errors import IllegalMoveError, InputError
from bagh.records import writer
from bagh.records.errors import too_deep
from bagh.records.limits import MAX_NESTING
from bagh.records.tags import outcome
from bagh.rules import GOATS, TRADITIONAL, Game, Move, Outcome, Position, Reason, Rules, legal

START = Position()
#: The tag and value of a game whose source has no repetition rule, and which made use of that.
FREE_TAG, FREE = "Repetition", "free"


@dataclass(slots=True)
class Ply:
    """One side's move, with its notes."""

    move: Move
    #: The comment after the move.
    comment: str = ""
    #: Lines played instead of this move.
    variations: list[list["Ply"]] = field(default_factory=list)
    #: A verdict such as `!`, `??` or `$14`.
    mark: str = ""
    #: The comment before the move.
    before: str = ""


@dataclass(slots=True)
class Record:
    """A game with its tags, comments and variations. `str()` gives it in our record format."""

    #: The main line.
    plies: list[Ply] = field(default_factory=list)
    rules: Rules = TRADITIONAL
    start: Position = START
    #: Every tag but those that `rules`, `start` and `outcome` stand for.
    tags: dict[str, str] = field(default_factory=dict)
    #: How the game ended, on the board or off it.
    outcome: Outcome | None = None
    #: The comment before the first move.
    comment: str = ""
    #: The notation that the record was read from.
    format: str = field(default="pgn", compare=False)

    @classmethod
    def from_game(cls, game: Game, tags: Mapping[str, str] | None = None) -> "Record":
        """The record of a game, finished or not."""
        plies = [Ply(move) for move in game.moves]
        return cls(plies, game.rules, game.start, dict(tags or {}), game.outcome())

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the main line."""
        return tuple(ply.move for ply in self.plies)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move of the main line."""
        return tuple(accumulate(self.moves, Position.after, initial=self.start))

    @property
    def position(self) -> Position:
        """The position at the end of the main line."""
        return self.positions[-1]

    def game(self) -> Game:
        """The main line as a `Game`, ended as the record says.

        No rules let a `Game` go on past a third occurrence, as some other programs' games do. Such
        a record is refused, and `repetition` gives what can be played of it.
        """
        game = Game(self.rules, self.start)
        for ply in self.plies:
            if is_repetition(game.outcome()):
                number = next_number(game)
                message = f"the game goes on at move {number}, after a position's third occurrence"
                raise IllegalMoveError(message, "record-loops", number=number)
            game.play(ply.move)
        if self.outcome and not game.outcome():
            if is_repetition(self.outcome):  # By another program's way of counting.
                game.agree_draw()
            else:
                game.end(self.outcome)
        return game

    def check(self) -> None:
        """Refuse an illegal move, in a variation too, or a result that the moves contradict."""
        game = new_game(self.rules, self.start, self.tags)
        _play_line(game, self.plies, 0)
        if self.outcome:
            outcome(game.outcome(), [self.outcome.result], self.outcome.reason)

    def __str__(self) -> str:
        self.check()
        return writer.pgn(self)


def _play_line(game: Game, plies: list[Ply], depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep()
    for ply in plies:
        for variation in ply.variations:
            _play_line(game, variation, depth + 1)
            for _ in variation:
                game.undo()
        try:
            game.play(ply.move)
        except IllegalMoveError as error:
            message = f"move {next_number(game)} ({ply.move}): {error}"
            raise IllegalMoveError(message, error.code, **error.details) from None


class FreeGame(Game):
    """A game that a third occurrence does not end."""

    __slots__ = ()

    def _judge(self, key: int) -> None:
        super()._judge(key)
        if self._outcome and self._outcome.reason is Reason.REPETITION:
            self._legal, self._outcome = legal.moves(key, self.rules), None


def new_game(rules: Rules, start: Position, tags: Mapping[str, str]) -> Game:
    """The game in which a record's moves are checked. Its tags may lift the repetition rule."""
    if tags.get(FREE_TAG, "").lower() == FREE:
        return FreeGame(replace(rules, repetition="draw"), start)
    return Game(rules, start)


def next_number(game: Game) -> int:
    """The move number of a game's next move."""
    return (game.ply + (game.start.turn is not GOATS)) // 2 + 1


def is_repetition(outcome: Outcome | None) -> bool:
    """Whether this is the draw by repetition."""
    return outcome is not None and outcome.reason is Reason.REPETITION


def cannot_write(format: str, why: str, code: str) -> InputError:
    """The error for a game that a notation cannot hold."""
    return InputError(f"{format} cannot hold this game: {why}", f"cannot-write-{code}")
