"""What a move cost, from the values before and after it: a review's first step.

Nothing here finds fault with a move that the ranking prefers, so level 8 is never criticised.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.analyst import Analyst, keeping, sound_moves, trying
from bagh.coach.goat_motifs import sacrifice
from bagh.players.ranking import Ranking
from bagh.rules import GOATS, Game, Move, Value, keys
from bagh.tables import MoveValue, Probe

Kind = Literal["mistake", "count", "needless-goat", "ban", "room", "proved-win"]


class Worth(NamedTuple):
    """A value, and the tigers' forced captures where those are known."""

    value: Value
    captures: int | None

    @classmethod
    def of(cls, found: Probe | MoveValue) -> "Worth":
        """The worth of a position, or of the one that a move leads to."""
        return cls(found.value, found.forced_captures)


class Cost(NamedTuple):
    """What a move gave up. `before` and `after` are None where there are no tables."""

    kind: Kind
    move: Move
    before: Worth | None
    after: Worth | None
    #: The moves that would have avoided the cost, the best first.
    better: Sequence[Move] = ()
    #: Those of them that give up nothing at all.
    sound: Sequence[Move] = ()
    #: The play after the move, where finding the cost has found it.
    line: Sequence[Move] = ()


def entry_of(probe: Probe, move: Move) -> MoveValue:
    """What a legal move leads to."""
    return next(entry for entry in probe.moves if entry.move is move)


def cost_of(
    analyst: Analyst, game: Game, probe: Probe, move: Move, previous: Worth | None = None
) -> Cost | None:
    """What a legal move costs, given the game's probe and its worth after the previous move."""
    before, after = Worth.of(probe), Worth.of(entry_of(probe, move))
    with trying(game, move):
        if (outcome := game.outcome()) and outcome.winner is probe.position.turn:
            return None
    # Only the ban changes the worth between two moves, by barring all the moves that keep it.
    if previous and previous.value is not before.value:
        return Cost("ban", move, previous, after)
    if after.value is not before.value:
        # One better move needs no search to put it in order.
        ranking = analyst.ranking(game) if probe.safe_moves[1:] else analyst.quick_ranking(game)
        better = [entry.move for entry in ranking.moves if entry.value is before.value]
        return Cost("mistake", move, before, after, better, keeping(ranking))
    if before.captures is None or after.captures is None:
        return needless_goat(analyst, game, move, before)
    if after.captures != before.captures:
        ranking = analyst.ranking(game)
        # A proved win by the ban outranks the count, for the side that hurries or delays it.
        better = [other for other in ranked_above(ranking, move) if other in keeping(ranking)]
        if better and move not in ranking.best:
            return Cost("count", move, before, after, better, better)
    elif previous and previous.captures is not None and previous.captures < after.captures:
        return Cost("ban", move, previous, after)
    return None


def ranked_above(ranking: Ranking, move: Move) -> list[Move]:
    """The moves that come before a move; none if it is one that level 8 might play."""
    order = [entry.move for entry in ranking.moves]
    return [] if move in ranking.preferred else order[: order.index(move)]


def needless_goat(
    analyst: Analyst | None, game: Game, move: Move, worth: Worth | None
) -> Cost | None:
    """Where there is no count: a move lets the tigers win a goat soon, and a better does not."""
    key = game.position.key
    if game.turn is not GOATS or not shapes.wins_goat(keys.after(key, move)):
        return None
    better = [m for m in game.legal_moves if _keeps_every_goat(keys.after(key, m))]
    if not better or sacrifice.find(game, move):
        return None
    if analyst:
        above = ranked_above(analyst.ranking(game), move)
        better = [other for other in above if other in better]
    with trying(game, move):
        line = _winning_a_goat(analyst, game) if better else None
    return Cost("needless-goat", move, worth, worth, better, better, line) if line else None


def _keeps_every_goat(key: int) -> bool:
    """Whether the tigers, to move, can neither jump nor leave the goats without a safe move."""
    return not shapes.wins_goat(key) and all(map(shapes.quiet_moves, keys.successors(key)))


def _winning_a_goat(analyst: Analyst | None, game: Game) -> list[Move] | None:
    """How the tigers, to move, win a goat within two moves at no cost in value."""
    key, replies = game.position.key, sound_moves(analyst, game)
    if jump := next((reply for reply in replies if reply.jumped is not None), None):
        return [jump]
    threats = (reply for reply in replies if shapes.unanswerable(keys.after(key, reply)))
    return next(filter(None, (lines.threat(analyst, game, reply) for reply in threats)), None)
