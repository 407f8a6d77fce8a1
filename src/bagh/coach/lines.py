"""Choosing, among moves of equal value, those that make the point plain."""

import contextlib
from collections.abc import Iterator, Sequence

from bagh.coach import shapes
from bagh.rules import Game, Move, keys
from bagh.tables import Probe, Tables
from bagh.tables.history import best_entries
from bagh.tables.probe import preference

#: A forced win of up to so many plies is shown to its end.
_WHOLE_WIN = 31
_SHORT_LINE = 11


@contextlib.contextmanager
def trying(game: Game, *moves: Move) -> Iterator[None]:
    """Play some moves, and afterwards take back those and any that followed."""
    ply = game.ply
    try:
        for move in moves:
            game.play(move)
        yield
    finally:
        while game.ply > ply:
            game.undo()


def tactical_score(key: int, move: Move) -> int:
    """How good a move looks from its short tactics alone: from 0 to 4."""
    after = keys.after(key, move)
    if not keys.moves(after):
        return 4
    if not keys.tigers_to_move(key):
        return 0 if keys.threatened(after) else 1 if shapes.wins_goat(after) else 2
    if move.jumped is not None:
        return 3
    return 2 if shapes.unanswerable(after) else 1 if keys.threatened(after) else 0


def ranked(probe: Probe) -> list[Move]:
    """The moves that keep the value: the fastest wins or slowest losses first, then by tactics."""
    position = probe.position
    side, placing = position.turn, position.in_hand > 0
    keeping = [entry for entry in probe.moves if entry.value is probe.value]
    keeping.sort(
        key=lambda e: (preference(e, side, placing), tactical_score(position.key, e.move)),
        reverse=True,
    )
    return [entry.move for entry in keeping]


def best(tables: Tables, game: Game) -> Move:
    """A best move of an unfinished game, with as few look-ups as will do."""
    key = game.position.key
    if not game.position.in_hand:
        return max(
            (e.move for e in best_entries(tables, game)), key=lambda m: tactical_score(key, m)
        )
    value = tables.probe_key(key)[0]
    moves = sorted(game.legal_moves, key=lambda move: tactical_score(key, move), reverse=True)
    return next(move for move in moves if tables.probe_key(keys.after(key, move))[0] is value)


def refutation(tables: Tables, game: Game, first: Move, plies: int | None) -> Sequence[Move]:
    """Best play that starts with `first`, where the game has `plies` left if that is known."""
    length = plies if plies and plies <= _WHOLE_WIN else _SHORT_LINE
    line = [first]
    with trying(game, first):
        while game.legal_moves and len(line) < length:
            line.append(best(tables, game))
            game.play(line[-1])
        if not game.legal_moves:
            return line
    captures = [n for n, move in enumerate(line) if move.jumped is not None and n % 2 == 0]
    return line[: captures[-1] + 1] if captures else line
