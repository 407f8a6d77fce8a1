"""The batched environment's compiled steps: `Game.play` for many games."""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, Ints
from bagh.compiled.jit import inlined, kernel, lowest_bit
from bagh.compiled.legal import WON, captures_reached, ending, successors
from bagh.envs.actions import ACTIONS, CHANGES, NUMBERS
from bagh.rules import Move

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

_ACTIONS = len(ACTIONS)
_FIRST_JUMP = next(action for action, move in enumerate(ACTIONS) if move.jumped is not None)
# The action from an origin to a target, at 25 * origin + target.
_ACTION_AT = np.array(
    [NUMBERS.get(Move(origin, to), 0) for origin in range(25) for to in range(25)],
    np.uint8,
)
#: The columns of a game's counts: plies played, keys in its history, legal actions.
PLIES, KEPT, LEGAL = range(3)


@inlined
def _placing(key: int) -> bool:
    """Whether the goats are to place. There is always an empty point for that."""
    return not board.goats_to_step(key) and not board.tigers_to_move(key)


@inlined
def _pieces_of(mover: int, key: int) -> int:
    """The pieces in `key` of the side that is to move in `mover`."""
    return board.tigers(key) if board.tigers_to_move(mover) else board.goats(key)


@inlined
def action_between(key: int, after: int) -> int:
    """The action that leads from one key to the next."""
    pieces, moved = _pieces_of(key, key), _pieces_of(key, after)
    target = lowest_bit(moved & ~pieces)
    action: int = target if _placing(key) else _ACTION_AT[25 * lowest_bit(pieces & ~moved) + target]
    return action


@inlined
def _occurrences(key: int, history: Ints, game: int, kept: int) -> int:
    found = 0
    for at in range(kept):
        found += history[game, at] == key
    return found


@kernel
def first_illegal(actions: Ints, masks: Bools) -> int:
    """The first game whose action is not legal, or -1."""
    for game in range(len(actions)):
        if not (0 <= actions[game] < masks.shape[1] and masks[game, actions[game]]):
            return game
    return -1


@kernel
def step(
    actions: Ints,
    keys: Ints,
    masks: Bools,
    legal: Bytes,
    counts: Ints,
    history: Ints,
    starts: Ints,
    rules: int,
    banned: Bools,
    reprieves: Ints,
    rewards: NDArray[np.float32],
    terminated: Bools,
    truncated: Bools,
    reached: Ints,
) -> None:
    """Play a legal action in each game, and restart those that end. Action -1 only restarts.

    A history holds the positions since the last placement or capture: no other can recur.
    `banned` says, by turn number, whether a side may not repeat one.
    """
    after = np.empty(MAX_MOVES, np.int64)
    max_plies = history.shape[1] - 1
    repetition_draws = not banned[0]
    for game in range(len(actions)):
        action, key = actions[game], keys[game]
        plies, kept, count = counts[game, PLIES] + 1, counts[game, KEPT], 0
        for n in range(_ACTIONS):
            masks[game, n] = False
        over = action < 0
        if not over:
            key += CHANGES[board.turn_number(key), action]
            if action < 25 or action >= _FIRST_JUMP:
                kept = 0
            placing = _placing(key) and not captures_reached(key, rules)
            count = 1 if placing else successors(key, rules, after)
            if not repetition_draws and banned[board.turn_number(key)] and not board.in_hand(key):
                steps, count = count, 0
                for n in range(steps):
                    after[count] = after[n]
                    count += _occurrences(after[n], history, game, kept) == 0
            drawn = repetition_draws and kept >= 8 and _occurrences(key, history, game, kept) >= 2
            ended = count == 0 or drawn
            over = ended or plies >= max_plies
            # Whoever has no move has lost, unless it is the goats and they are reprieved.
            rewards[game] = 0 if count else -1 if ending(key, rules, reprieves, after) == WON else 1
            terminated[game], truncated[game], reached[game] = ended, over and not ended, key
        if over:
            key, plies, kept = starts[game], 0, 0
            count = 1 if _placing(key) else successors(key, rules, after)
        if not board.in_hand(key):
            history[game, kept] = key
            kept += 1
        if _placing(key):  # Half of all steps, and a placement's action is its point.
            empty, count = board.empty(key), 0
            for point in range(25):
                masks[game, point] = empty >> point & 1
                legal[game, count & 31] = point
                count += empty >> point & 1
        else:
            for n in range(count):
                legal[game, n] = found = action_between(key, after[n])
                masks[game, found] = True
        keys[game] = key
        counts[game, PLIES], counts[game, KEPT], counts[game, LEGAL] = plies, kept, count
