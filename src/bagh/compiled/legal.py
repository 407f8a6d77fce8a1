"""Legal moves and endings under a rule set, for kernels: the twin of `bagh.rules.legal`.

Where these take an array, a pointer does as well.
"""

from bagh.compiled import board
from bagh.compiled.board import Ints
from bagh.compiled.jit import inlined
from bagh.compiled.reprieve import is_reprieved
from bagh.rules import Rules

_CAPTURES, _REPRIEVE = 31, 32
#: How a position stands, for the side to move.
LOST, GOES_ON, WON = -1, 0, 1


def packed(rules: Rules) -> int:
    """A rule set as one integer, which is how kernels take it."""
    return rules.captures | _REPRIEVE * rules.reprieve


@inlined
def captures_left(key: int, rules: int) -> int:
    """How many more captures end the game."""
    return (rules & _CAPTURES) - board.captured(key)


@inlined
def captures_reached(key: int, rules: int) -> bool:
    """Whether the tigers have made the capture that ends the game, reprieved or not."""
    return captures_left(key, rules) <= 0


@inlined
def successors(key: int, rules: int, out: Ints) -> int:
    """Write the key after each legal move, and return how many: 0 when the game is over."""
    return 0 if captures_reached(key, rules) else board.successors(key, out)


@inlined
def ending(key: int, rules: int, reprieves: Ints, scratch: Ints) -> int:
    """How a game stands that a move has just reached. `reprieves` is the `reprieve_set()`."""
    if captures_reached(key, rules):
        return WON if rules & _REPRIEVE and is_reprieved(reprieves, key, scratch) else LOST
    if board.tigers_to_move(key):
        return GOES_ON if board.tiger_targets(key) else LOST
    can_move = board.in_hand(key) or board.around(board.goats(key)) & board.empty(key)
    return GOES_ON if can_move else LOST
