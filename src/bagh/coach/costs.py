"""What a move cost, from the values before and after it. This is a review's first step."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.motifs import shows
from bagh.rules import GOATS, Game, Move, Value, keys
from bagh.tables import Probe, Tables
from bagh.tables.history import exact_probe

Kind = Literal["mistake", "needless-goat", "ban"]


class Cost(NamedTuple):
    """What a move gave up. The values are None where there are no tables."""

    kind: Kind
    move: Move
    before: Value | None
    after: Value | None
    #: The moves that would have avoided the cost, the best first.
    better: Sequence[Move]
    #: The replies that make the move pay, the best first.
    replies: Sequence[Move]
    #: The whole line, where finding the cost has found it.
    line: Sequence[Move] = ()


def cost_of(tables: Tables, game: Game, probe: Probe, move: Move, before: Value) -> Cost | None:
    """What a legal move costs, given the game's probe and its value after the previous move."""
    after = next(entry.value for entry in probe.moves if entry.move is move)
    if probe.value is not before:  # Only the ban can change the value between two moves.
        with lines.trying(game, move):
            return Cost("ban", move, before, after, (), [lines.best(tables, game)])
    if after is before:
        return needless_goat(tables, game, probe, move)
    with lines.trying(game, move):
        return Cost("mistake", move, before, after, lines.ranked(probe), _keeping(tables, game))


def needless_goat(
    tables: Tables | None, game: Game, probe: Probe | None, move: Move
) -> Cost | None:
    """The cost of a move that lets the tigers win a goat, where another as good does not."""
    key = game.position.key
    if game.turn is not GOATS or not shapes.wins_goat(keys.after(key, move)):
        return None
    # A goat that speeds the win or delays the loss is well spent.
    if probe and probe.plies is not None and move in probe.best_moves:
        return None
    if shows(game, move, "sacrifice"):
        return None
    keeping = lines.ranked(probe) if probe else game.legal_moves
    better = [other for other in keeping if not shapes.wins_goat(keys.after(key, other))]
    with lines.trying(game, move):
        line = _winning_a_goat(tables, game) if better else []
    value = probe.value if probe else None
    return Cost("needless-goat", move, value, value, better, line[:1], line) if line else None


def _keeping(tables: Tables | None, game: Game) -> Sequence[Move]:
    """The moves that keep the value; with no tables, all."""
    if tables:
        return lines.ranked(exact_probe(tables, game))
    key = game.position.key
    return sorted(game.legal_moves, key=lambda move: lines.tactical_score(key, move), reverse=True)


def _winning_a_goat(tables: Tables | None, game: Game) -> list[Move]:
    """How the tigers, to move, win a goat within two moves at no cost in value; or nothing."""
    key, replies = game.position.key, _keeping(tables, game)
    if jump := next((reply for reply in replies if reply.jumped is not None), None):
        return [jump]
    for reply in replies:
        if shapes.unanswerable(keys.after(key, reply)):
            with lines.trying(game, reply):
                for defence in _keeping(tables, game)[:1]:
                    game.play(defence)
                    for jump in _keeping(tables, game):
                        if jump.jumped is not None:
                            return [reply, defence, jump]
    return []
