"""A game as it is written down."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bagh.errors import InputError
from bagh.records import writer
from bagh.records.ply import Ply
from bagh.rules import TRADITIONAL, Game, Move, Outcome, Position, Reason, Rules, keys

START = Position()
#: The tag and value of a game whose source has no repetition rule, and which made use of that.
FREE_TAG, FREE = "Repetition", "free"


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
    def position(self) -> Position:
        """The position at the end of the main line."""
        position = self.start
        for ply in self.plies:
            position = position.after(ply.move)
        return position

    def game(self) -> Game:
        """The main line as a `Game`, ended as the record says.

        A `Game` always has a repetition rule. So from a record that has none, it leaves out each
        loop that would bring a position about for the third time.
        """
        game = Game(self.rules, self.start)
        free = repeats_freely(self.tags)
        for ply in self.plies:
            game.play(ply.move)
            if free and is_repetition(game.outcome()):
                repeated = game.position
                game.undo()
                while game.position != repeated:
                    game.undo()
        if self.outcome and not game.outcome():
            if is_repetition(self.outcome):  # By another program's way of counting.
                game.agree_draw()
            else:
                game.end(self.outcome)
        return game

    def __str__(self) -> str:
        tags = writer.tag_lines(self.tags, self.rules, self.start, self.outcome)
        return f"{tags}\n\n{writer.movetext(self.comment, self.plies, self.start, self.outcome)}\n"


class FreeGame(Game):
    """A game that a third occurrence does not end."""

    __slots__ = ()

    def _judge(self, key: int) -> None:
        super()._judge(key)
        if self._outcome and self._outcome.reason is Reason.REPETITION:
            self._legal, self._outcome = keys.moves(key), None


def repeats_freely(tags: Mapping[str, str]) -> bool:
    """Whether the tags lift the repetition rule."""
    return tags.get(FREE_TAG, "").lower() == FREE


def is_repetition(outcome: Outcome | None) -> bool:
    """Whether this is the draw by repetition."""
    return outcome is not None and outcome.reason is Reason.REPETITION


def keys_along(start: Position, plies: Iterable[Ply]) -> list[int]:
    """The key of the start, and of the position after each move."""
    found = [start.key]
    for ply in plies:
        start = start.after(ply.move)
        found.append(start.key)
    return found


def cannot_write(format: str, why: str, code: str) -> InputError:
    """The error for a game that a notation cannot hold."""
    return InputError(f"{format} cannot hold this game: {why}", f"cannot-write-{code}")
