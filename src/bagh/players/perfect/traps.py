"""How likely a person is to go wrong after a move."""

from bagh.rules import TIGERS, Game, Move, keys, legal
from bagh.rules.history import occurrences
from bagh.rules.ruleset import banned_sides
from bagh.tables import Tables

#: How much a move draws the eye, where a quiet one counts 1.
_CAPTURE, _HANGS_A_GOAT = 4.0, 0.25
#: How wrong a move is that gives up the count, where one that gives up the value counts 1.
_WRONG_BY_COUNT = 0.3


def danger(tables: Tables, game: Game, move: Move) -> float:
    """The share of the replies that give up the value or the count, the tempting ones weighted."""
    key, side = keys.after(game.position.key, move), game.turn.opponent
    banned = occurrences(game) if side in banned_sides(game.rules) else {}
    score = tables.probe_key(key)[0].score(side)
    count = None if score else tables.count_key(key)
    wrong = total = 0.0
    for reply in legal.moves(key, game.rules):
        after = keys.after(key, reply)
        if after in banned:
            continue
        if side is TIGERS:
            appeal = 1.0 if reply.jumped is None else _CAPTURE
        else:
            appeal = _HANGS_A_GOAT if keys.threatened(after) else 1.0
        total += appeal
        if tables.probe_key(after)[0].score(side) < score:
            wrong += appeal
        elif count and (later := tables.count_key(after)) and later[0] != count[0]:
            wrong += _WRONG_BY_COUNT * appeal
    return wrong / total if total else 0.0
