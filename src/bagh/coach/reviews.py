"""The review of a game: the value after each move, and a note on each that cost something."""

from dataclasses import dataclass
from typing import Any

from bagh.coach.costs import cost_of
from bagh.coach.notes import Note, note_on
from bagh.coach.text import Text
from bagh.rules import GOATS, Game, Move, Outcome, Position, Rules, Side, Value
from bagh.tables import Tables
from bagh.tables.history import exact_probe
from bagh.tables.registry import require_tables


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One ply of a game. `safe` of its `choices` kept the value: the width of the path."""

    ply: int
    move: Move
    #: The position before the move.
    position: Position
    before: Value
    after: Value
    #: The length of the forced win after the move, where the tables hold one.
    plies: int | None
    choices: int
    safe: int
    note: Note | None

    @property
    def side(self) -> Side:
        """Who moved."""
        return self.position.turn

    @property
    def mistake(self) -> bool:
        """Whether the move changed the value. If the ban forced it to, its note says so."""
        return self.before is not self.after

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The ply as JSON."""
        return {
            "ply": self.ply,
            "move": str(self.move),
            "side": self.side.value,
            "position": self.position.fen(),
            "before": self.before.value,
            "after": self.after.value,
            "plies": self.plies,
            "mistake": self.mistake,
            "choices": self.choices,
            "safe": self.safe,
            "note": self.note and self.note.as_dict(lang),
        }


@dataclass(frozen=True, slots=True)
class Review:
    """Every ply of a game, judged. `value` is that of the start."""

    rules: Rules
    start: Position
    value: Value
    outcome: Outcome | None
    moves: tuple[ReviewedMove, ...]

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that changed the value, where another would have kept it."""
        return tuple(move for move in self.moves if move.mistake and move.safe)

    @property
    def summary(self) -> Text:
        """The mistakes and the needless goats, counted."""
        goats = sum(move.side is GOATS for move in self.mistakes)
        given = sum(move.note.kind == "needless-goat" for move in self.moves if move.note)
        return Text("review.summary", goats=goats, tigers=len(self.mistakes) - goats, given=given)

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """What `bagh review --json` prints."""
        return {
            "rules": str(self.rules),
            "start": self.start.fen(),
            "value": self.value.value,
            "result": self.outcome.result if self.outcome else "*",
            "summary": self.summary.say(lang),
            "moves": [move.as_dict(lang) for move in self.moves],
        }


def review(game: Game, tables: Tables | bool | None = None) -> Review:
    """Judge every move of a game, with its history honoured, by open tables or the built ones.

    >>> game = Game("standard", "2T2/5/T1G2/5/TGG1T g 16 1")
    >>> game.play("d3")
    >>> print(review(game).mistakes[0].note.summary)
    d3 turns a draw into a win for the tigers.
    """
    tables = require_tables(game.rules, tables)
    replay, reviewed = Game(game.rules, game.start), []
    start = before = exact_probe(tables, replay).value
    for move in game.moves:
        position, probe = replay.position, exact_probe(tables, replay)
        entry = next(entry for entry in probe.moves if entry.move is move)
        after, plies = entry.value, entry.plies
        cost = cost_of(tables, replay, probe, move, before)
        note = cost and note_on(tables, replay, cost)
        replay.play(move)
        safe = sum(other.value is before for other in probe.moves)
        reviewed.append(
            ReviewedMove(
                replay.ply, move, position, before, after, plies, len(probe.moves), safe, note
            )
        )
        before = after
    return Review(game.rules, game.start, start, game.outcome(), tuple(reviewed))
