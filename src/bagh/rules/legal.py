"""The legal moves and the ending of a key under a rule set, as far as they need no history.

`Game` adds repetition. Searches use these functions, or their twins in `bagh.compiled.legal`, and
never test for themselves whether a game is over.
"""

from dataclasses import replace

from bagh.rules import keys, reprieve
from bagh.rules.geometry import BOARD
from bagh.rules.keys import GOAT_CHANGES, HAND_SHIFT, TIGER_CHANGES, TIGERS_TO_MOVE
from bagh.rules.move import Move
from bagh.rules.outcome import GOATS, TIGERS, Outcome, Reason
from bagh.rules.ruleset import Rules

_BLOCKED = Outcome(GOATS, Reason.BLOCKED)
_REPRIEVE = Outcome(GOATS, Reason.REPRIEVE)
_CAPTURES = Outcome(TIGERS, Reason.CAPTURES)
_IMMOBILISED = Outcome(TIGERS, Reason.IMMOBILISED)


def captures_reached(key: int, rules: Rules) -> bool:
    """Whether the tigers have made the capture that ends the game, reprieved or not."""
    return 20 - (key >> HAND_SHIFT & 31) - (key & BOARD).bit_count() >= rules.captures


def moves(key: int, rules: Rules) -> tuple[Move, ...]:
    """The moves of the side to move. There are none exactly when the game is over."""
    return () if captures_reached(key, rules) else keys.moves(key)


def successors(key: int, rules: Rules) -> list[int]:
    """The key after each of `moves`."""
    changes = TIGER_CHANGES if key >= TIGERS_TO_MOVE else GOAT_CHANGES
    return [key + changes[move] for move in moves(key, rules)]


def ending(key: int, rules: Rules) -> Outcome | None:
    """Who has won and why, or None while the game goes on."""
    if captures_reached(key, rules):
        plies = reprieve.plies_to_block(key) if rules.reprieve else None
        return _CAPTURES if plies is None else _REPRIEVE if plies else _BLOCKED
    if moves(key, rules):
        return None
    return _BLOCKED if key >= TIGERS_TO_MOVE else _IMMOBILISED


def up_to_the_block(rules: Rules) -> Rules:
    """The rules by which a win for the goats is counted: under the reprieve, no capture ends it."""
    return replace(rules, captures=20) if rules.reprieve else rules
