"""How a motif is defined: a function that looks at one move, under `@motif`.

The function's name gives the motif's id, and its words stand under that id in locales/*/coach.json.
"""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bagh.coach import evidence
from bagh.coach.drawing import Drawing, Marks, names
from bagh.coach.text import Sayable, Text
from bagh.rules import Game, Move, Position, Rules, Side, history, keys, legal

Phase = Literal["placement", "sliding", "both"]
#: Whether a move from a key is one that a line asks for.
Wanted = Callable[[int, Move], bool]


class Trait(enum.Flag):
    """What sets a motif apart."""

    NONE = 0
    #: It forces the play, and so is a reason even where it is poor advice in general.
    FORCING = enum.auto()
    #: It wins the game by the rules.
    WINS = enum.auto()
    #: A move that ends the game may show it.
    FINAL = enum.auto()
    #: It forces nothing, but one move can be said to allow it.
    ALLOWABLE = enum.auto()
    #: It leaves the goats a grip that can be seen on the board.
    BINDS = enum.auto()


class Play(NamedTuple):
    """A legal move, with the keys before and after it."""

    before: int
    move: Move
    after: int
    rules: Rules
    #: Whether the position with this key has occurred in the game.
    occurred: Callable[[int], bool]

    @classmethod
    def of(cls, game: Game, move: Move) -> "Play":
        """One of the game's legal moves."""
        key, seen = game.position.key, history.occurrences(game)
        return cls(key, move, keys.after(key, move), game.rules, seen.__contains__)


def any_move(_key: int, _move: Move) -> bool:
    """A line takes the best move, whatever it is."""
    return True


def a_jump(_key: int, move: Move) -> bool:
    """A line asks for a capture."""
    return move.jumped is not None


def just(wanted: Move) -> Wanted:
    """A line asks for this very move."""
    return lambda _, move: move is wanted


class Match(Marks):
    """A motif as one move shows it: the key and the parts of its clause, and its marks."""

    def __init__(self, wording: str = "does", *script: Wanted, **parts: object) -> None:
        """`script` is the play after the move that bears the clause out."""
        super().__init__()
        self.wording, self.script, self.parts = wording, script, parts
        #: The key of a whole sentence for a move that allows this one, if it has its own.
        self.allowed: str | None = None


@dataclass(frozen=True, slots=True)
class Finding(Sayable):
    """A motif that a move shows. The drawing is on the position after the move."""

    _DERIVED = ("name", "sentence")

    motif: str
    move: Move
    drawing: Drawing
    _match: Match = field(repr=False, compare=False)

    @property
    def name(self) -> Text:
        """The motif's name."""
        return Text(f"{self.motif}.name")

    @property
    def does(self) -> Text:
        """What the move does, as a clause for longer sentences."""
        return Text(f"{self.motif}.{self._match.wording}", **self._match.parts)

    @property
    def sentence(self) -> Text:
        """What the move does in this very position."""
        return Text("reason.finding", move=self.move, does=self.does)

    def fits(self, key: int) -> bool:
        """Whether each goat and tiger that the clause names stands on its point in a position."""
        for name, part in self._match.parts.items():
            pieces = {"goat": keys.goats(key), "tiger": keys.tigers(key)}.get(name.rstrip("s"))
            points = part if isinstance(part, tuple) else (part,)
            if pieces is not None and not {*points} <= {*names(pieces)}:
                return False
        return True


@dataclass(frozen=True, slots=True)
class Motif:
    """An idea that a move can show. Of two that one move shows, the heavier is told first."""

    id: str
    side: Side
    phase: Phase
    weight: int = field(repr=False)
    traits: Trait = field(repr=False)
    detect: Callable[[Play], Match | None] = field(repr=False)

    @property
    def name(self) -> Text:
        """A few words."""
        return Text(f"{self.id}.name")

    @property
    def advice(self) -> Text:
        """The idea as players pass it on. `verdict` says whether to believe it."""
        return Text(f"{self.id}.advice")

    @property
    def definition(self) -> Text:
        """Exactly when a move shows the motif."""
        return Text(f"{self.id}.definition")

    @property
    def verdict(self) -> str:
        """What `bagh facts` found the advice to be: sound, weak, wrong or unmeasured."""
        return evidence.shipped(self.id).verdict

    @property
    def teaching(self) -> Text:
        """The verdict and its figures, for a learner."""
        if Trait.WINS in self.traits:
            return Text("teaching.by-rule")
        return evidence.shipped(self.id).teaching

    def can_apply(self, play: Play) -> bool:
        """Whether the side and the phase are right. A move that ends the game shows only how."""
        other_phase = "sliding" if keys.in_hand(play.before) else "placement"
        if self.side is not keys.turn(play.before) or self.phase == other_phase:
            return False
        return Trait.FINAL in self.traits or bool(legal.moves(play.after, play.rules))

    def shown_by(self, play: Play) -> Finding | None:
        """This motif in a move, if the move shows it."""
        if not self.can_apply(play) or not (match := self.detect(play)):
            return None
        return Finding(self.id, play.move, match.trace([play.move], "move").on(play.after), match)

    def find(self, subject: Game | Position | str, move: Move | str) -> Finding | None:
        """The same for a game or a position, and a move that is checked."""
        return self.shown_by(checked_play(subject, move))

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The motif as JSON."""
        plain = {"id": self.id, "side": self.side.value, "phase": self.phase}
        texts = ("name", "advice", "definition", "teaching")
        return plain | {"verdict": self.verdict} | {n: getattr(self, n).say(lang) for n in texts}


def motif(
    side: Side, phase: Phase, weight: int, traits: Trait = Trait.NONE
) -> Callable[[Callable[[Play], Match | None]], Motif]:
    """Turn a detector into a motif."""
    return lambda f: Motif(f.__name__.replace("_", "-"), side, phase, weight, traits, f)


def defined_in(*modules: object) -> Sequence[Motif]:
    """The motifs of some modules, in the order of their definitions."""
    return [each for m in modules for each in vars(m).values() if isinstance(each, Motif)]


def legal_move(game: Game, move: Move | str) -> Move:
    """The move, if the game allows it; otherwise the error says why not."""
    move = Move.parse(move)
    if move not in game.legal_moves:
        game.play(move)  # Refused, so it changes nothing.
    return move


def checked_play(subject: Game | Position | str, move: Move | str) -> Play:
    """A legal move in a game, or in a position under traditional rules."""
    game = subject if isinstance(subject, Game) else Game(start=subject)
    return Play.of(game, legal_move(game, move))
