"""How likely a person is to go wrong in a position."""

from collections.abc import Container

from bagh.rules import TIGERS, Value, keys
from bagh.tables.lookup import Tables

#: How much a move draws the eye, where a quiet one counts 1.
_CAPTURE, _HANGS_A_GOAT = 4.0, 0.25


def danger(tables: Tables, key: int, value: Value, seen: Container[int]) -> float:
    """The share of the moves from a position that give up its value, the tempting ones weighted.

    `seen` holds the positions that the goats may not recreate.
    """
    if keys.captured(key) >= tables.rules.captures:
        return 0.0
    side = keys.turn(key)
    score, wrong, total = value.score(side), 0.0, 0.0
    for move in keys.moves(key):
        after = keys.after(key, move)
        if side is TIGERS:
            appeal = 1.0 if move.jumped is None else _CAPTURE
        elif after in seen:
            continue
        else:
            appeal = _HANGS_A_GOAT if keys.threatened(after) else 1.0
        total += appeal
        if tables.probe_key(after)[0].score(side) < score:
            wrong += appeal
    return wrong / total if total else 0.0
