"""What the coach says about one move: in a review, or as a warning before it is played."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bagh.coach import costs, lines
from bagh.coach.costs import Cost, Kind
from bagh.coach.drawing import Drawing
from bagh.coach.motifs import legal
from bagh.coach.reasons import Why, explain
from bagh.coach.text import Text
from bagh.rules import Game, Move, Position, keys, reprieve
from bagh.tables import Tables
from bagh.tables.history import exact_probe
from bagh.tables.registry import consult


@dataclass(frozen=True, slots=True)
class Note:
    """A remark on a move. Its kind is `ban` where the ban left the goats nothing that holds."""

    kind: Kind
    move: Move
    #: What the move costs. It gives away neither the reason nor a better move.
    summary: Text
    #: Why, or where no motif applies, only where to look.
    sentence: Text
    motif: str | None
    #: Every move that would have avoided the cost, the best first.
    better: tuple[Move, ...]
    #: Best play after the move.
    refutation: tuple[Move, ...]
    #: The position after the move, and after each move of the refutation.
    positions: tuple[Position, ...]
    drawing: Drawing | None

    def as_dict(self, lang: str = "en") -> dict[str, Any]:
        """The note as JSON."""
        return {
            "kind": self.kind,
            "move": str(self.move),
            "summary": self.summary.say(lang),
            "sentence": self.sentence.say(lang),
            "motif": self.motif,
            "better": [str(move) for move in self.better],
            "refutation": [str(move) for move in self.refutation],
            "positions": [position.fen() for position in self.positions],
            "drawing": self.drawing and self.drawing.as_dict(),
        }


def _summary(cost: Cost) -> Text:
    if cost.before is None:
        return Text("cost.goat", move=cost.move)
    before, after = Text(f"value.{cost.before}"), Text(f"value.{cost.after}")
    return Text(f"cost.{cost.kind}", move=cost.move, before=before, after=after)


def _line(tables: Tables | None, game: Game, cost: Cost, why: Why) -> Sequence[Move]:
    """The play that shows the reason."""
    if cost.line or not tables:
        return cost.line
    with lines.trying(game, cost.move):
        key, line = game.position.key, []
        if cost.replies:
            exact = cost.kind != "ban"
            plies = exact_probe(tables, game).plies if exact else tables.probe_key(key)[1]
            return lines.refutation(tables, game, why.reply or cost.replies[0], plies)
    while why.sentence.key == "reason.reprieve" and (move := reprieve.best_move(key)):
        line.append(move)
        key = keys.after(key, move)
    return line


def note_on(tables: Tables | None, game: Game, cost: Cost) -> Note:
    """A cost, its reason and its line, in words. The game is left as it was."""
    why = explain(game, cost)
    line = tuple(_line(tables, game, cost, why))
    path = tuple(itertools.accumulate(line, Position.after, initial=game.position.after(cost.move)))
    summary, better = _summary(cost), tuple(cost.better)
    return Note(
        cost.kind, cost.move, summary, why.sentence, why.motif, better, line, path, why.drawing
    )


def warning(game: Game, move: Move | str, tables: Tables | bool | None = None) -> Note | None:
    """What is wrong with a legal move that is about to be played, if anything.

    `tables` is open tables, or True for those that are built. Without any that can be used, only
    a goat that the tigers can win within two moves is seen.

    >>> print(warning(Game(), "b1").sentence)
    b1 lets the tiger on a1 capture the goat on b1.
    """
    game, played = game.copy(), legal(game, move)

    def exact(tables: Tables) -> Note | None:
        probe = exact_probe(tables, game)
        cost = costs.cost_of(tables, game, probe, played, probe.value)
        return cost and note_on(tables, game, cost)

    def estimate(_: object) -> Note | None:
        cost = costs.needless_goat(None, game, None, played)
        return cost and note_on(None, game, cost)

    return consult(game.rules, exact, estimate, tables or False)
