"""Why the pieces cannot make a move, in a player's words."""

from bagh.errors import IllegalMoveError
from bagh.rules import keys
from bagh.rules.geometry import NAMES, NEIGHBOURS
from bagh.rules.move import Move

_MESSAGES = {
    "tigers-do-not-place": "tigers are not placed: name a tiger's point and where it goes",
    "none-in-hand": "no goats are left in hand: name a goat's point and where it goes",
    "goats-in-hand": "goats cannot step while goats are still in hand ({in_hand} to place)",
    "empty-origin": "there is no piece on {origin}",
    "tigers-turn": "{origin} holds a goat, and it is the tigers' turn",
    "goats-turn": "{origin} holds a tiger, and it is the goats' turn",
    "no-pass": "a piece cannot stay on {origin}: nobody may pass",
    "occupied-by-tiger": "{target} is occupied by a tiger",
    "occupied-by-goat": "{target} is occupied by a goat",
    "no-line": "no line leads from {origin} to {target} in one move",
    "goats-do-not-jump": "goats cannot jump: they step to a neighbouring point",
    "jump-over-tiger": "a tiger cannot jump the tiger on {jumped}",
    "nothing-to-jump": "there is no goat on {jumped} to jump",
}


def _cause(key: int, move: Move) -> str:
    goats, tigers = keys.goats(key), keys.tigers(key)
    tigers_turn, in_hand = keys.tigers_to_move(key), keys.in_hand(key)
    origin, target = move.origin, move.target
    if origin is None:
        if not (goats | tigers) >> target & 1:
            return "tigers-do-not-place" if tigers_turn else "none-in-hand"
    elif not (goats | tigers) >> origin & 1:
        return "empty-origin"
    elif bool(tigers >> origin & 1) != tigers_turn:
        return "tigers-turn" if tigers_turn else "goats-turn"
    elif in_hand and not tigers_turn:
        return "goats-in-hand"
    elif origin == target:
        return "no-pass"
    elif move.jumped is None and target not in NEIGHBOURS[origin]:
        return "no-line"
    if (goats | tigers) >> target & 1 or move.jumped is None:
        return "occupied-by-tiger" if tigers >> target & 1 else "occupied-by-goat"
    if not tigers_turn:
        return "goats-do-not-jump"
    return "jump-over-tiger" if tigers >> move.jumped & 1 else "nothing-to-jump"


def refusal(key: int, move: Move) -> IllegalMoveError:
    """The error for a move that is not among `keys.moves(key)`."""
    points = {"origin": move.origin, "target": move.target, "jumped": move.jumped}
    details: dict[str, str | int] = {n: NAMES[p] for n, p in points.items() if p is not None}
    details["in_hand"] = keys.in_hand(key)
    code = _cause(key, move)
    return IllegalMoveError(_MESSAGES[code].format(**details), code, **details)
