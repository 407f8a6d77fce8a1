"""Moves as the numbers that agents choose from."""

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np

from bagh.errors import InvalidMoveError, quoted
from bagh.rules import Game, Move
from bagh.rules.geometry import JUMPS, NEIGHBOURS
from bagh.rules.keys import GOAT_CHANGES, TIGER_CHANGES

#: The move of each action: 25 placements, 112 steps and 80 jumps, each by origin and then target.
ACTIONS = (
    *(Move(None, point) for point in range(25)),
    *(Move(point, to) for point in range(25) for to in NEIGHBOURS[point]),
    *(Move(point, to) for point in range(25) for _, to in JUMPS[point]),
)
NUMBERS = {move: action for action, move in enumerate(ACTIONS)}
#: CHANGES[turn number, action] is what the action adds to a key.
CHANGES = np.array(
    [[changes.get(move, 0) for move in ACTIONS] for changes in (GOAT_CHANGES, TIGER_CHANGES)],
    np.int64,
)
#: An agent gets a game of its own, and returns a move, its text or its action number.
Agent = Callable[[Game], Move | str | int | None]


def action_of(move: Move | str) -> int:
    """The action of a move: its index in `ACTIONS`.

    >>> action_of("c1"), str(ACTIONS[action_of("a1b2")])
    (2, 'a1b2')
    """
    move = Move.parse(move)
    if move not in NUMBERS:
        raise InvalidMoveError(f"{move} follows no line, so it is not an action", "not-an-action")
    return NUMBERS[move]


def move_of(action: SupportsIndex) -> Move:
    """The move of an action, which is checked."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        raise InvalidMoveError(
            f"an action is a whole number from 0 to 216, not {quoted(str(action))}", "action"
        )
    return ACTIONS[number]


def chosen_move(answer: Any) -> Move:
    """The move that an `Agent` means. It may yet be illegal."""
    return move_of(answer) if hasattr(answer, "__index__") else Move.parse(answer)
