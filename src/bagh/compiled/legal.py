"""Legal moves and endings under a rule set, for kernels: the twin of `bagh.rules.legal`."""

from bagh.compiled import board
from bagh.compiled.board import Ints
from bagh.compiled.jit import inlined
from bagh.rules import Rules

_CAPTURES, _REPRIEVE = 31, 32


def packed(rules: Rules) -> int:
    """A rule set as one integer, which is how kernels take it."""
    return rules.captures | _REPRIEVE * rules.reprieve


@inlined
def captures_reached(key: int, rules: int) -> bool:
    """Whether the tigers have made the capture that ends the game, reprieved or not."""
    return board.captured(key) >= rules & _CAPTURES


@inlined
def successors(key: int, rules: int, out: Ints) -> int:
    """Write the key after each legal move, and return how many: 0 when the game is over."""
    return 0 if captures_reached(key, rules) else board.successors(key, out)
