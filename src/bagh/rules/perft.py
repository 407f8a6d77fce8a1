"""Count move sequences, to compare one implementation of the rules with another."""

from bagh.errors import InputError
from bagh.rules.game import Game

MAX_DEPTH = 64


def perft(game: Game, depth: int) -> int:
    """The number of ways to play exactly `depth` more legal moves in a game.

    >>> perft(Game(), 2)
    252
    """
    if not 0 <= depth <= MAX_DEPTH:
        raise InputError(f"the depth must be from 0 to {MAX_DEPTH}, not {depth}", "depth")
    return _count(game.copy(), depth) if depth else 1


def _count(game: Game, depth: int) -> int:
    if depth == 1:
        return len(game.legal_moves)
    total = 0
    for move in game.legal_moves:
        game.play(move)
        total += _count(game, depth - 1)
        game.undo()
    return total
