"""What the coach says about one move, in a review or as a warning: a review's last step."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from bagh.coach import costs
from bagh.coach.analyst import Analyst
from bagh.coach.costs import Cost, Kind
from bagh.coach.drawing import Drawing
from bagh.coach.goat_motifs import defence
from bagh.coach.motifs import teachable
from bagh.coach.patterns import legal_move
from bagh.coach.reasons import Why, explain
from bagh.coach.text import Sayable, Text
from bagh.rules import GOATS, Game, Move, Position, Value
from bagh.tables import Tables
from bagh.tables.registry import consult


@dataclass(frozen=True, slots=True)
class Note(Sayable):
    """A remark on a move. Its kind is `ban` where the ban left nothing better."""

    _DERIVED = ("idea",)

    kind: Kind
    move: Move
    #: What the move costs. It gives away neither the reason nor a better move.
    summary: Text
    #: Why.
    sentence: Text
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
    #: The summary, with as much of the reason as names no better move.
    caution: Text

    @property
    def idea(self) -> str | None:
        """The motif to practise: for a goat left to be taken that is the defence."""
        taken = self.motif and not self.better_line and self.refutation[0].jumped is not None
        idea = defence.id if taken else self.motif
        return idea if idea in teachable() else None


def _summary(game: Game, cost: Cost) -> Text:
    move, before, after = cost.move, cost.before, cost.after
    if before is None or after is None:
        return Text("cost.goat", move=move)
    if cost.kind == "mistake":
        values = {"before": Text(f"value.{before.value}"), "after": Text(f"value.{after.value}")}
        return Text("cost.mistake", move=move, **values)
    if cost.kind == "ban" and before.value is not after.value:
        return Text("cost.ban" if game.turn is GOATS else "cost.ban-tigers")
    if before.captures is not None and after.captures is not None:
        name = "cost.ban-count" if cost.kind == "ban" else f"cost.count-{game.turn}"
        change = abs(after.captures - before.captures)
        return Text(name, move=move, count=change, now=after.captures, was=before.captures)
    if cost.kind == "ban":
        return Text("cost.ban-proved")
    if after.value is Value.TIGERS:
        last = game.position.captured + 1 == game.rules.captures
        return Text("cost.last-goat" if last else "cost.goat-too-soon", move=move)
    return Text(f"cost.{cost.kind}", move=move)


def _path(position: Position, line: Sequence[Move]) -> tuple[Position, ...]:
    return tuple(itertools.accumulate(line, Position.after, initial=position))[1:]


def note_on(game: Game, cost: Cost, why: Why) -> Note:
    """A cost and its reason in words. The game is as it stood before the move."""
    summary, sentence = _summary(game, cost), why.sentence
    if cost.kind == "count" and cost.before and not why.better_line:
        keeps = Text(f"reason.keeps-{game.turn}", better=cost.better[0], was=cost.before.captures)
        sentence = Text.joined(sentence, keeps)
    return Note(
        cost.kind,
        cost.move,
        summary,
        sentence,
        why.motif,
        tuple(cost.better),
        tuple(why.line),
        _path(game.position, [cost.move, *why.line]),
        why.drawing,
        tuple(why.better_line),
        _path(game.position, why.better_line),
        summary if why.better_line else Text.joined(summary, why.sentence),
    )


def exact_warning(game: Game, move: Move | str, tables: Tables) -> Note | None:
    """`warning`, from the tables alone: a block that cannot be read is an error."""
    game, analyst = game.copy(), Analyst(tables)
    cost = costs.cost_of(analyst, game, analyst.probe(game), legal_move(game, move))
    return cost and note_on(game, cost, explain(analyst, game, cost))


def warning(game: Game, move: Move | str, tables: Tables | bool | None = None) -> Note | None:
    """What is wrong with a legal move that is about to be played, if anything.

    `tables` is open tables, or True for those that are built. Without any that can be used, only
    a goat that the tigers can win within two moves is seen.

    >>> print(warning(Game(), "b1").sentence)
    b1 lets the tiger on a1 capture the goat on b1.
    """
    played = legal_move(game, move)

    def estimate(_: object) -> Note | None:
        scratch = game.copy()
        cost = costs.needless_goat(None, scratch, played, None)
        return cost and note_on(scratch, cost, explain(None, scratch, cost))

    exact = functools.partial(exact_warning, game, played)
    return consult(game.rules, exact, estimate, tables or False)
