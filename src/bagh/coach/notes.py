"""What the coach says about one move, in a review or as a warning: a review's last step."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from bagh.coach.analyst import Analyst
from bagh.coach.costs import MARKS, Cost, Grade, Kind, Turn, Worth, estimated_cost
from bagh.coach.drawing import Drawing
from bagh.coach.goat_motifs import defence
from bagh.coach.motifs import teachable
from bagh.coach.patterns import legal_move
from bagh.coach.reasons import reasons
from bagh.coach.text import Sayable, Text
from bagh.rules import GOATS, Game, Move, Position, Value
from bagh.tables import Tables
from bagh.tables.budget import Stop
from bagh.tables.registry import WhichTables, consult


@dataclass(frozen=True, slots=True)
class Note(Sayable):
    """A remark on a move. Its kind is `ban` where the ban left nothing better."""

    _DERIVED = ("mark", "idea")

    kind: Kind
    #: How much the move cost. A note with no grade counts as no mistake.
    grade: Grade | None
    move: Move
    #: What the move costs. It gives away neither the reason nor a better move.
    summary: Text
    #: Why.
    sentence: Text
    #: The summary, with as much of the reason as names no better move.
    caution: Text
    motif: str | None
    #: Every move that would have avoided the cost, the best first.
    better: tuple[Move, ...]
    #: Sound play after the move, as far as the sentence speaks of it.
    refutation: tuple[Move, ...]
    #: The position after the move, and after each move of the refutation.
    positions: tuple[Position, ...]
    drawing: Drawing | None
    #: Where the sentence is about a better move: that move and the play after it.
    better_line: tuple[Move, ...]
    #: The position after each move of `better_line`.
    better_positions: tuple[Position, ...]
    #: False for an estimate, which sees only a goat that falls within two moves.
    exact: bool

    @property
    def mark(self) -> str:
        """The grade as a record writes it, from `?!` to `??`; `*` for a mere remark."""
        return MARKS[self.grade]

    @property
    def idea(self) -> str | None:
        """The motif to practise: for a goat left to be taken that is the defence."""
        taken = self.motif and not self.better_line and self.refutation[0].jumped is not None
        idea = defence.id if taken else self.motif
        return idea if idea in teachable() else None


def moves_in(plies: int) -> int:
    """The winner's moves in a win that takes so many plies."""
    return (plies + 1) // 2


def summary_of(game: Game, cost: Cost) -> Text:
    """What a move costs, in a sentence. The game is as it stood before the move."""
    move, before, after = cost.move, cost.before, cost.after
    if before is None or after is None:
        return Text("cost.goat", move=move)
    if cost.kind == "mistake":
        values = {"before": Text(f"value.{before.value}"), "after": Text(f"value.{after.value}")}
        return Text("cost.mistake", move=move, **values)
    if cost.kind == "ban" and before.value is not after.value:
        return Text("cost.ban" if game.turn is GOATS else "cost.ban-tigers")
    if cost.kind in ("ban", "count"):
        name = "cost.ban-count" if cost.kind == "ban" else f"cost.count-{game.turn}"
        change = abs((after.captures or 0) - (before.captures or 0))
        return Text(name, move=move, count=change, now=after.captures, was=before.captures)
    if cost.kind != "needless-goat":
        left, best = cost.lengths
        if cost.hurries:
            return Text("cost.slower", move=move, count=moves_in((best or 0) + 1))
        count = max(moves_in(left or 0), 1)
        return Text(f"cost.sooner-{game.turn}", move=move, count=count)
    if before.value is Value.TIGERS:
        last = game.position.captured + 1 == game.rules.captures
        return Text("cost.last-goat" if last else "cost.goat-too-soon", move=move)
    return Text("cost.goat", move=move)


def keeps(game: Game, cost: Cost, better: Move, length: int | None) -> Text:
    """What a better move keeps. `length` is the plies left after it, if that is known."""
    assert cost.before
    if cost.kind == "mistake":
        return Text("keeps.value", better=better, value=Text(f"value.{cost.before.value}"))
    if cost.kind == "needless-goat":
        return Text("keeps.goat", better=better)
    if cost.kind == "count":
        return Text(f"keeps.count-{game.turn}", better=better, count=cost.before.captures)
    if length is None:
        return Text("keeps.unproved", better=better)
    if cost.hurries:
        return Text("keeps.win", better=better, count=moves_in(length + 1))
    return Text("keeps.time", better=better, count=moves_in(length))


def _path(position: Position, line: Sequence[Move]) -> tuple[Position, ...]:
    return tuple(itertools.accumulate(line, Position.after, initial=position))[1:]


def note_on(analyst: Analyst | None, game: Game, cost: Cost) -> Note:
    """A cost and its reason in words. The game is as it stood before the move."""
    summary, why = summary_of(game, cost), next(reasons(analyst, game, cost))
    sentence = why.sentence
    # The summary of a slow win has the better move's length already.
    untold = not why.better_line or (cost.kind != "count" and not cost.hurries)
    if cost.kind in ("time", "proved-win", "count") and untold:
        sentence = Text.joined(sentence, keeps(game, cost, cost.better[0], cost.lengths[1]))
    return Note(
        kind=cost.kind,
        grade=cost.grade,
        move=cost.move,
        summary=summary,
        sentence=sentence,
        caution=summary if why.better_line else Text.joined(summary, why.sentence),
        motif=why.motif,
        better=tuple(cost.better),
        refutation=tuple(why.line),
        positions=_path(game.position, [cost.move, *why.line]),
        drawing=why.drawing,
        better_line=tuple(why.better_line),
        better_positions=_path(game.position, why.better_line),
        exact=analyst is not None,
    )


def estimated_note(game: Game, move: Move) -> Note | None:
    """What can be said of a legal move with no tables."""
    cost = estimated_cost(game, move)
    return cost and note_on(None, game, cost)


def check_move(
    game: Game, move: Move | str, tables: WhichTables = None, *, stop: Stop | None = None
) -> tuple[Note | None, bool]:
    """The `warning`, and whether it is exact, which matters most where there is none."""
    played = legal_move(game, move)

    def exact(opened: Tables) -> tuple[Note | None, bool]:
        analyst, scratch = Analyst(opened, stop), game.copy()
        turn = Turn(analyst, scratch)
        cost = turn.cost(played)
        return cost and note_on(analyst, scratch, cost), turn.probe.complete

    def estimate(_: object) -> tuple[Note | None, bool]:
        return estimated_note(game.copy(), played), False

    return consult(game.rules, exact, estimate, tables)


def objection(game: Game, move: Move, stop: Stop | None = None) -> Text | None:
    """Why a move does not solve an exercise. There, any change of value or count matters."""

    def change(opened: Tables) -> Text | None:
        turn = Turn(Analyst(opened, stop), game.copy())
        before, after = Worth.of(turn.probe), Worth.of(turn.entries[move])
        cost = Cost(
            "count" if before.value is after.value else "mistake", None, move, before, after
        )
        return None if before == after else summary_of(game, cost)

    note = warning(game, move, stop=stop)
    return note.caution if note else consult(game.rules, change, lambda _: None, None)


def warning(
    game: Game, move: Move | str, tables: WhichTables = None, *, stop: Stop | None = None
) -> Note | None:
    """What is wrong with a legal move that is about to be played, if anything.

    `tables` is open tables, None for those that are built, or False for none. Without any that can
    be used, only a goat that the tigers can win within two moves is seen.

    >>> print(warning(Game(), "b1", tables=False).sentence)
    b1 lets the tiger on a1 capture the goat on b1.
    """
    return check_move(game, move, tables, stop=stop)[0]
