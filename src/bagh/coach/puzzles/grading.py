"""How hard a solution is to find, estimated from what makes people miss moves."""

from bagh.coach.puzzles.foresight import Foresight
from bagh.coach.shapes import tiger_moves
from bagh.rules import Move, keys

_EASIEST = 600


def _appeal(key: int, move: Move) -> int:
    """How strongly a move suggests itself at a glance."""
    after = keys.after(key, move)
    if keys.tigers_to_move(key):
        return 2 if move.jumped is not None else int(keys.threatened(after) > 0)
    if keys.threatened(after):
        return 0
    return 2 if len(tiger_moves(after)) < len(tiger_moves(key)) else 1


def _cost(foresight: Foresight, key: int, move: Move) -> int:
    worth, appeal = foresight.worth(key), _appeal(key, move)
    wrong = [m for m in foresight.moves(key) if foresight.worth(keys.after(key, m)) != worth]
    rivals = [m for m in wrong if _appeal(key, m) >= appeal]
    decoy = any(_appeal(key, rival) > appeal for rival in rivals)
    return 45 * min(len(rivals), 6) + 160 * decoy


def rate(foresight: Foresight, key: int, line: tuple[Move, ...], shows_result: bool) -> int:
    """A rating: the hardest move counts in full, the others by a third, and each adds length."""
    costs = []
    for ply, move in enumerate(line):
        if ply % 2 == 0:
            costs.append(_cost(foresight, key, move))
        key = keys.after(key, move)
    hardest = max(costs)
    rest = (sum(costs) - hardest) // 3 + 200 * (len(costs) - 1)
    return _EASIEST + hardest + rest + (0 if shows_result else 200)
