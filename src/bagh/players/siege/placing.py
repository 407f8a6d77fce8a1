"""The goats' placement in a siege, before any bound is in sight: lose no goat, and fill the edge.

Each goat that is kept can be given up later, which starts the history anew. So the longest sieges
come from a ring of goats round the edge, with the tigers inside it.
"""

from collections.abc import Sequence

from bagh.players.forcing import ForcingSearch
from bagh.rules import TIGERS, Game, Move, keys
from bagh.rules.geometry import EDGE
from bagh.tables.budget import Budget

#: A capture is foreseen so many plies ahead. No search that short comes near the budget.
_PLIES, _VISITS = 5, 100_000


def shortlist_by_shape(game: Game, moves: Sequence[Move]) -> list[Move]:
    """The placements that put off a capture longest, and of those the ones on the edge."""

    def capture(key: int, plies: int) -> bool | None:
        if keys.tigers_to_move(key) and keys.threatened(key):
            return True
        return None if plies > 1 else False

    search = ForcingSearch(game.rules, TIGERS, capture, Budget(_VISITS))

    def shape(move: Move) -> tuple[int, int]:
        after = keys.after(game.position.key, move)
        safe_turns = sum(not search.forces(after, plies) for plies in range(1, _PLIES + 1, 2))
        return safe_turns, EDGE >> move.target & 1

    shapes = {move: shape(move) for move in moves}
    best = max(shapes.values())
    return [move for move in moves if shapes[move] == best]
