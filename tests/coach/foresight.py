"""Exhaustive look-ahead with no tables and no pruning, to check claims about short lines."""

import functools

from bagh import GOATS, TIGERS, Game, Position, Rules


@functools.cache
def _winner(rules: Rules, position: Position):
    outcome = Game(rules, position).outcome()
    return outcome and outcome.winner


@functools.cache
def forces(rules: Rules, position: Position, moves: int) -> bool:
    """Whether the side to move wins, or as the tigers captures, within so many of its moves."""
    return moves > 0 and any(
        move.jumped is not None or cannot_escape(rules, position.after(move), moves - 1)
        for move in sorted(position.moves(), key=lambda move: move.jumped is None)
    )


def cannot_escape(rules: Rules, position: Position, moves: int) -> bool:
    """Whether the side to move has lost, or after each of its moves the other side `forces`."""
    attacker = TIGERS if position.turn is GOATS else GOATS
    if winner := _winner(rules, position):
        return winner is attacker
    return all(
        _winner(rules, then) is attacker if _winner(rules, then) else forces(rules, then, moves)
        for then in map(position.after, position.moves())
    )


@functools.cache
def wins(rules: Rules, position: Position, side, moves: int) -> bool:
    """Whether a side wins within so many more of its moves, with either side to move."""
    if winner := _winner(rules, position):
        return winner == side
    later = map(position.after, position.moves())
    if position.turn == side:
        return moves > 0 and any(wins(rules, then, side, moves - 1) for then in later)
    return moves > 0 and all(wins(rules, then, side, moves) for then in later)


def can_jump(position: Position) -> bool:
    """Whether the side to move has a capture."""
    return any(move.jumped is not None for move in position.moves())
