"""The review of a game: how it stood after each move, and a note on each that cost something."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bagh.coach.analyst import Analyst, trying
from bagh.coach.costs import Grade, Turn, Worth, size
from bagh.coach.notes import Note, estimated_note, moves_in, note_on
from bagh.coach.text import Sayable, Text
from bagh.rules import GOATS, TIGERS, Game, Move, Outcome, Position, Rules, Side, Value
from bagh.tables.blocks import OutOfReachError
from bagh.tables.budget import Stop
from bagh.tables.registry import WhichTables, require_tables


@dataclass(frozen=True, slots=True)
class ReviewedMove(Sayable):
    """One ply of a game. `safe` of its `choices` kept the value: the width of the path."""

    _DERIVED = ("side", "mistake")

    ply: int
    move: Move
    #: The position before the move.
    position: Position
    choices: int
    note: Note | None
    #: False where the tables could not tell, as on a site that lacks those of placement. The note
    #: is then an estimate, and the values below may be None.
    exact: bool = False
    before: Value | None = None
    after: Value | None = None
    safe: int | None = None
    #: The length of the forced win after the move, where the tables hold one.
    plies: int | None = None
    #: Where the move leads to a siege: the plies within which the tigers are proved to win it.
    within: int | None = None
    #: The count before and after the move: the most captures that the tigers can force in all.
    forced_captures_before: int | None = None
    forced_captures: int | None = None
    #: Where the move leads to a siege: the goats' safe moves there.
    room: int | None = None
    #: Whether some moves here cost something, and others did not.
    real_choice: bool = False

    @property
    def side(self) -> Side:
        """Who moved."""
        return self.position.turn

    @property
    def grade(self) -> Grade | None:
        """How much the move cost, if it counts among the mistakes."""
        return self.note.grade if self.note else None

    @property
    def mistake(self) -> bool:
        """Whether the move changed the value, unless the tigers were proved to win either way."""
        if {self.before, self.after} == {Value.SIEGE, Value.TIGERS}:
            return self.note is not None and self.note.kind == "mistake"
        return self.before is not self.after


class Accuracy(NamedTuple):
    """One side's real choices in a game, and how many of them cost nothing."""

    choices: int
    clean: int


@dataclass(frozen=True, slots=True)
class Review:
    """Every ply of a game, judged. `value` and `forced_captures` are those of the start."""

    rules: Rules
    start: Position
    value: Value | None
    outcome: Outcome | None
    moves: tuple[ReviewedMove, ...]
    forced_captures: int | None = None

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that cost the game, a goat or much time."""
        return tuple(move for move in self.moves if move.grade)

    def accuracy(self, side: Side | str) -> Accuracy:
        """How well a side chose where it mattered. Estimated moves are left out."""
        real = [move for move in self.moves if move.side == side and move.real_choice]
        return Accuracy(len(real), sum(not move.grade for move in real))

    def missed_ideas(self, side: Side | str) -> dict[str, str]:
        """By FEN, the motif to practise for each of a side's poor moves."""
        notes = ((move.position, move.note) for move in self.moves if move.side == side)
        return {at.fen(): note.idea for at, note in notes if note and note.better and note.idea}

    def costliest(self, side: Side | str | None = None) -> ReviewedMove | None:
        """The last of the greatest mistakes of a side, or of both."""
        own = [move for move in self.mistakes if side in (None, move.side)]
        return max(own, key=lambda m: (size(m.grade), m.ply), default=None)

    @property
    def summary(self) -> Text:
        """The mistakes, counted."""
        goats = sum(move.side is GOATS for move in self.mistakes)
        return Text("review.summary", goats=goats, tigers=len(self.mistakes) - goats)

    def _last_siege(self) -> list[ReviewedMove]:
        """The goats' moves in the last siege, if they lost it or were proved to be losing it."""
        moves = list(self.moves)
        lost = self.outcome is not None and self.outcome.winner is TIGERS
        if not moves or not (lost or moves[-1].after is Value.TIGERS or moves[-1].within):
            return []
        while moves and moves[-1].after is Value.TIGERS:
            if moves.pop().position.in_hand > 1:  # A blunder during placement explains itself.
                return []
        held = []
        while moves and moves[-1].after is Value.SIEGE:
            held.append(moves.pop())
        return [move for move in reversed(held) if move.side is GOATS]

    @property
    def proved_from(self) -> int | None:
        """In a lost siege: the ply of the goats' move from which the tigers had a proved win."""
        ply = None
        for move in reversed(self._last_siege()):
            if move.within is None:
                break
            ply = move.ply
        return ply

    @property
    def verdict(self) -> Text | None:
        """How the goats lost a siege, or were losing it where the record stops."""
        if not (held := self._last_siege()):
            return None
        verdict = Text("siege.held", count=len(held), captured=held[-1].position.captured)
        if ply := self.proved_from:
            proved, number = self.moves[ply - 1], move_number(self.start, ply)
            count = moves_in(proved.within or 0)
            proof = Text("siege.proved", number=number, move=proved.move, count=count)
            verdict = Text.joined(verdict, proof)
        faultless = all(move.exact for move in self.moves) and not self.costliest(GOATS)
        return Text.joined(Text("siege.in-theory"), verdict) if faultless else verdict

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """What `bagh review --json` prints."""
        verdict = self.verdict
        return {
            "rules": str(self.rules),
            "start": self.start.fen(),
            "value": self.value and self.value.value,
            "forced_captures": self.forced_captures,
            "result": self.outcome.result if self.outcome else "*",
            "summary": self.summary.say(lang),
            "verdict": verdict and verdict.say(lang),
            "proved_from": self.proved_from,
            "mistakes": {
                side.value: [move.ply for move in self.mistakes if move.side is side]
                for side in Side
            },
            "accuracy": {side.value: self.accuracy(side)._asdict() for side in Side},
            "moves": [move.as_dict(lang) for move in self.moves],
        }


def move_number(start: Position, ply: int) -> int:
    """The number that a record gives to the move of a ply."""
    return (ply + (1 if start.turn is GOATS else 2)) // 2


def _judge(analyst: Analyst, game: Game, move: Move, last: ReviewedMove | None) -> ReviewedMove:
    turn = Turn(analyst, game)
    probe, entry = turn.probe, turn.entries[move]
    previous = Worth.of(probe)
    if last and last.exact and last.after:
        previous = Worth(last.after, last.forced_captures)
    cost = turn.cost(move, previous)
    with trying(game, move):
        room = analyst.room(game) if entry.value is Value.SIEGE else None
    return ReviewedMove(
        ply=game.ply + 1,
        move=move,
        position=probe.position,
        choices=len(probe.moves),
        note=cost and note_on(analyst, game, cost),
        exact=probe.complete,
        before=previous.value,
        after=entry.value,
        safe=sum(other.value is previous.value for other in probe.moves),
        plies=entry.plies,
        within=turn.at_a_glance(move) if entry.value is Value.SIEGE else None,
        forced_captures_before=previous.captures,
        forced_captures=entry.forced_captures,
        room=room,
        real_choice=probe.complete and (bool(cost and cost.grade) or turn.matters),
    )


def review(
    game: Game,
    tables: WhichTables = None,
    *,
    progress: Callable[[float], None] | None = None,
    stop: Stop | None = None,
) -> Review:
    """Judge every move of a game, with its history honoured, by open tables or the built ones.

    `progress` is called with the share of the plies done, before each ply and each search. To
    stop the review, raise an exception from it; setting `stop` ends the search under way.

    >>> game = Game("standard", "2T2/5/T1G2/5/TGG1T g 16 1")
    >>> game.play("d3")
    >>> print(review(game).mistakes[0].note.summary)
    d3 turns a draw into a win for the tigers.
    """
    replay = Game(game.rules, game.start)
    reviewed: list[ReviewedMove] = []

    def checkpoint() -> None:
        if progress:
            progress(len(reviewed) / max(game.ply, 1))

    analyst = Analyst(require_tables(game.rules, tables), stop, checkpoint)
    value, count = None, None
    with contextlib.suppress(OutOfReachError):
        value, count = Worth.of(analyst.probe(replay))
    for ply, move in enumerate(game.moves, 1):
        try:
            judged = _judge(analyst, replay, move, reviewed[-1] if reviewed else None)
        except OutOfReachError:
            note = estimated_note(replay, move)
            judged = ReviewedMove(ply, move, replay.position, len(replay.legal_moves), note)
        reviewed.append(judged)
        replay.play(move)
    return Review(game.rules, game.start, value, game.outcome(), tuple(reviewed), count)
