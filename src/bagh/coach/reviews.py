"""The review of a game: the value after each move, and a note on each that cost something."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bagh.coach import sieges
from bagh.coach.analyst import Analyst
from bagh.coach.costs import Worth, cost_of, entry_of
from bagh.coach.notes import Note, note_on
from bagh.coach.reasons import explain
from bagh.coach.text import Sayable, Text
from bagh.rules import GOATS, TIGERS, Game, Move, Outcome, Position, Rules, Side, Value
from bagh.tables import Tables
from bagh.tables.registry import require_tables


@dataclass(frozen=True, slots=True)
class ReviewedMove(Sayable):
    """One ply of a game. `safe` of its `choices` kept the value: the width of the path."""

    _DERIVED = ("side", "mistake")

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
    #: The count before and after the move: the most captures that the tigers can force in all.
    forced_captures_before: int | None = None
    forced_captures: int | None = None
    #: Where the move leads to a siege: the goats' safe moves there.
    room: int | None = None

    @property
    def side(self) -> Side:
        """Who moved."""
        return self.position.turn

    @property
    def mistake(self) -> bool:
        """Whether the move changed the value. If the ban forced it to, its note says so."""
        return self.before is not self.after


@dataclass(frozen=True, slots=True)
class Review:
    """Every ply of a game, judged. `value` and `forced_captures` are those of the start."""

    rules: Rules
    start: Position
    value: Value
    outcome: Outcome | None
    moves: tuple[ReviewedMove, ...]
    forced_captures: int | None = None
    #: How the goats lost a siege, if they did.
    verdict: Text | None = None
    #: In a lost siege: the ply of the goats' move from which the tigers had a proved win.
    proved_from: int | None = None

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that changed the value, where another would have kept it."""
        return tuple(move for move in self.moves if move.note and move.note.kind == "mistake")

    @property
    def summary(self) -> Text:
        """The mistakes, and the moves that gave a goat away or let one off, counted."""
        goats = sum(move.side is GOATS for move in self.mistakes)
        kinds = ("count", "needless-goat")
        sides = [move.side for move in self.moves if move.note and move.note.kind in kinds]
        return Text(
            "review.summary",
            goats=goats,
            tigers=len(self.mistakes) - goats,
            given=sides.count(GOATS),
            spared=sides.count(TIGERS),
        )

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """What `bagh review --json` prints."""
        return {
            "rules": str(self.rules),
            "start": self.start.fen(),
            "value": self.value.value,
            "forced_captures": self.forced_captures,
            "result": self.outcome.result if self.outcome else "*",
            "summary": self.summary.say(lang),
            "verdict": self.verdict and self.verdict.say(lang),
            "proved_from": self.proved_from,
            "mistakes": {
                side.value: [move.ply for move in self.mistakes if move.side is side]
                for side in Side
            },
            "moves": [move.as_dict(lang) for move in self.moves],
        }


def move_number(start: Position, ply: int) -> int:
    """The number that a record gives to the move of a ply."""
    return (ply + (1 if start.turn is GOATS else 2)) // 2


def _judge(analyst: Analyst, game: Game, move: Move, previous: Worth) -> ReviewedMove:
    """Judge a move, and play it."""
    probe = analyst.probe(game)
    entry, cost = entry_of(probe, move), cost_of(analyst, game, probe, move, previous)
    note = cost and note_on(game, cost, explain(analyst, game, cost))
    game.play(move)
    return ReviewedMove(
        ply=game.ply,
        move=move,
        position=probe.position,
        before=previous.value,
        after=entry.value,
        plies=entry.plies,
        choices=len(probe.moves),
        safe=sum(other.value is previous.value for other in probe.moves),
        note=note,
        forced_captures_before=previous.captures,
        forced_captures=entry.forced_captures,
        room=analyst.room(game) if entry.value is Value.SIEGE else None,
    )


def _lost_siege(done: Review) -> range | None:
    """The plies at which the game stood in its last siege, if the tigers went on to win that."""
    values = [done.value, *(move.after for move in done.moves)]
    won = done.outcome.winner is TIGERS if done.outcome else values[-1] is Value.TIGERS
    end = len(values)
    while end and values[end - 1] is Value.TIGERS:
        end -= 1
    start = end
    while start and values[start - 1] is Value.SIEGE:
        start -= 1
    if not won or start == end:
        return None
    # A blunder during placement explains itself.
    ending = done.moves[end - 1 : end]
    return None if any(move.position.in_hand for move in ending) else range(start, end)


def _with_siege_explained(analyst: Analyst, game: Game, done: Review, siege: range) -> Review:
    """Add the notes and the verdict on a lost siege. The game is taken back on the way."""
    reviewed, moves = list(done.moves), game.moves

    def add(fault: sieges.Fault | None) -> None:
        if fault:
            reviewed[game.ply] = replace(reviewed[game.ply], note=note_on(game, *fault))

    sieges.go_to(game, moves, siege[-1])
    captured = game.position.captured
    held = [move for move in reviewed[siege.start : siege[-1]] if move.side is GOATS]
    sliding = [move.ply for move in held if move.position.in_hand <= 1]
    proved_from, plies = sieges.first_proof(analyst, game, moves, sliding) or (None, None)
    if proved_from and not reviewed[proved_from - 1].note:
        sieges.go_to(game, moves, proved_from - 1)
        add(sieges.proved_win(analyst, game, moves[proved_from - 1]))
    # Goats who blundered or gave up with room to spare did not lose for want of it.
    if proved_from or (held and (held[-1].room or 0) <= 1):
        rooms = {
            move.ply: (move.safe, move.room or 0)
            for move in held
            if move.safe > 1
            and not reviewed[move.ply - 1].note
            and move.ply <= (proved_from or move.ply)
            and move.position.in_hand <= sieges.LAST_GOATS
        }
        add(sieges.where_the_room_went(analyst, game, moves, rooms))
    verdict = Text("siege.held", count=len(held), captured=captured)
    if proved_from:
        number, move = move_number(done.start, proved_from), moves[proved_from - 1]
        proof = Text("siege.proved", number=number, move=move, count=plies)
        verdict = Text.joined(verdict, proof)
    if not any(move.side is GOATS and move.note and move.note.better for move in reviewed):
        verdict = Text.joined(Text("siege.in-theory"), verdict)
    return replace(done, moves=tuple(reviewed), verdict=verdict, proved_from=proved_from)


def review(
    game: Game,
    tables: Tables | bool | None = None,
    *,
    progress: Callable[[float], None] | None = None,
) -> Review:
    """Judge every move of a game, with its history honoured, by open tables or the built ones.

    `progress` is called with the share of the plies done, before each ply and each search. To
    stop the review, raise an exception from it.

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

    analyst = Analyst(require_tables(game.rules, tables), checkpoint)
    start = worth = Worth.of(analyst.probe(replay))
    for move in game.moves:
        reviewed.append(judged := _judge(analyst, replay, move, worth))
        worth = Worth(judged.after, judged.forced_captures)
    done = Review(
        game.rules, game.start, start.value, game.outcome(), tuple(reviewed), start.captures
    )
    siege = _lost_siege(done)
    return _with_siege_explained(analyst, replay, done, siege) if siege else done
