"""The app's answers during the first moves of a new game, recorded so that play need not wait.

A recording is a tree. Each node has the `game` as the API gave it, and the `next` node for each
move: every legal one for a person, and its one reply for the computer. static/site/early-games.js
answers from it until Python has loaded.
"""

import functools
import gzip
import itertools
import json
from typing import Any

from bagh.app.visit import App
from bagh.players import LEVELS, Player
from bagh.rules import TRADITIONAL, Game, Move, Position, Side
from bagh.rules.geometry import INVERSE
from bagh.site.early_game import View, advance, create
from bagh.site.file_sets import cached
from bagh.site.runtime import sources
from bagh.site.warm_up import scratch_app

#: A third would take twenty times the work and the space.
_MOVES_OF_A_PERSON = 2
#: The page fills these in.
_OWN_FIELDS = ("id", "created", "updated")


@functools.cache
def _chosen(level: int, position: Position) -> Move:
    return Player(level, seed=0).choose(Game(TRADITIONAL, position)).move


def _reply(level: int, position: Position) -> Move:
    """One choice serves all the mirror images of a position."""
    symmetry = min(range(8), key=lambda each: position.transformed(each).key)
    return _chosen(level, position.transformed(symmetry)).transformed(INVERSE[symmetry])


def _tree(app: App, game: View, moves_left: int) -> dict[str, Any]:
    position = Position(game["position"])
    if game["your_move"]:
        moves = list(Game(TRADITIONAL, position).legal_moves) if moves_left else []
    else:
        moves = [_reply(game["level"], position)]
    with app.database.read() as db:  # One thread always gets the same connection.
        before = db.serialize() if len(moves) > 1 else None
    following = {}
    for move in map(str, moves):
        if before:
            db.deserialize(before)
        following[move] = _tree(app, advance(app, game, move), moves_left - game["your_move"])
    return {"game": _shared(game), "next": following}


def _shared(game: View) -> View:
    return {field: value for field, value in game.items() if field not in _OWN_FIELDS}


def _recording(side: str, level: int) -> bytes:
    with scratch_app() as app:
        with app.database.read() as db:
            db.execute("PRAGMA journal_mode = OFF")  # A copy of a file with a log cannot be opened.
            db.deserialize(db.serialize())
        new = {"side": side, "level": level}
        duel = _shared(create(app, "duel", {**new, "duel": True}))
        game = create(app, "game", new)
        tree = _tree(app, game, _MOVES_OF_A_PERSON)
    tree["duel"] = {field: value for field, value in duel.items() if value != game[field]}
    return gzip.compress(json.dumps(tree, separators=(",", ":")).encode(), mtime=0)


def _recordings() -> dict[str, bytes]:
    pairs = itertools.product(Side, (level.number for level in LEVELS))
    found = {f"{side}-{level}": _recording(side, level) for side, level in pairs}
    return found | {"both": _recording("both", 1)}


def first_replies(placement: bool) -> dict[str, bytes]:
    """In gzip, for each side and level, under traditional rules, whose tables must be built.

    Without the `placement` tables the last level only estimates, so its recordings are left out.
    """
    found = cached("replies", sources(), _recordings)
    perfect = f"-{len(LEVELS)}"
    return {name: data for name, data in found.items() if placement or not name.endswith(perfect)}
