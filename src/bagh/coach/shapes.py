"""What a player sees on the board: threats, sheepfolds, groups and trap zones.

Everything here takes a position's key, needs no tables, and gives sets of points as masks.
"""

import functools
import itertools

from bagh.rules import Move, keys
from bagh.rules.geometry import BOARD, EDGE, JUMPS, NEIGHBOUR_MASKS, NEIGHBOURS, mask_of, points_of
from bagh.rules.keys import empty, jumps, threatened, tigers

CENTRE = BOARD ^ EDGE
#: The points where five or eight lines meet.
STRONG = mask_of(point for point in range(25) if len(NEIGHBOURS[point]) >= 5)


def around(mask: int) -> int:
    """The neighbours of some points."""
    found = 0
    for point in points_of(mask):
        found |= NEIGHBOUR_MASKS[point]
    return found


def quiet_moves(key: int) -> list[Move]:
    """The goats' moves after which no goat can be jumped."""
    return [move for move in keys.moves(key) if not threatened(keys.after(key, move))]


def unanswerable(key: int) -> bool:
    """With the goats to move: whether a goat is threatened, and every move leaves a jump."""
    threats = jumps(key)
    if not threats:
        return False
    goat, landing = threats[0].jumped, threats[0].target
    return all(
        threatened(keys.after(key, move))
        for move in keys.moves(key)
        if move.target == landing or move.origin == goat
    )


def wins_goat(key: int) -> bool:
    """With the tigers to move: whether they can capture now, or by force on their next turn."""
    return bool(threatened(key)) or any(map(unanswerable, keys.successors(key)))


def keeps_every_goat(key: int) -> bool:
    """With the tigers to move: whether neither a threat nor a squeeze wins a goat in two moves."""
    return not wins_goat(key) and all(map(quiet_moves, keys.successors(key)))


def _flood(start: int, within: int) -> int:
    reached = fresh = start
    while fresh:
        fresh = around(fresh) & within & ~reached
        reached |= fresh
    return reached


def territory(key: int) -> int:
    """The tigers' points, and those that they can reach by steps while the goats stand still."""
    return _flood(tigers(key), empty(key))


def confining_moves(key: int) -> list[Move]:
    """The goats' quiet moves that leave the tigers less territory."""
    size = territory(key).bit_count()
    return [m for m in quiet_moves(key) if territory(keys.after(key, m)).bit_count() < size]


def tiger_moves(key: int) -> tuple[Move, ...]:
    """What the tigers could do, whoever is to move."""
    return keys.moves(keys.with_tigers_to_move(key))


def free_tigers(key: int) -> int:
    """The tigers that have a move, whoever is to move."""
    return mask_of({move.origin or 0 for move in tiger_moves(key)})


def groups(key: int) -> list[int]:
    """The tigers' territory, in the parts that goats cut it into."""
    found, left = [], tigers(key)
    while left:
        found.append(_flood(left & -left, BOARD ^ keys.goats(key)))
        left &= ~found[-1]
    return found


def sheepfold(key: int) -> int:
    """The empty points that no tiger can reach, by step or jump, while the goats stand still."""
    closed, fresh, goats = empty(key), tigers(key), keys.goats(key)
    while fresh and closed:
        reached = 0
        for point in points_of(fresh):
            reached |= NEIGHBOUR_MASKS[point]
            for over, landing in JUMPS[point]:
                reached |= (goats >> over & 1) << landing
        fresh = reached & closed
        closed ^= fresh
    return closed


@functools.cache
def _lines_of_four(mask: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (1 << point | 1 << end, 1 << near | 1 << far)
        for point in points_of(mask)
        for near, far in JUMPS[point]
        if (far, end := 2 * far - near) in JUMPS[near] and end > point and mask >> end & 1
    )


def trap_zones(key: int) -> list[tuple[int, int]]:
    """Each two tigers on a line with two empty points between them, and those points."""
    free = empty(key)
    return [(ends, gap) for ends, gap in _lines_of_four(tigers(key)) if gap & free == gap]


def big_triangles(key: int) -> list[tuple[int, int]]:
    """Each three tigers of which every two hold a trap zone, and the six points between them."""
    found = []
    for (a, gap_a), (b, gap_b), (c, gap_c) in itertools.combinations(trap_zones(key), 3):
        if (a | b | c).bit_count() == 3:
            found.append((a | b | c, gap_a | gap_b | gap_c))
    return found


def wedges(key: int) -> list[Move]:
    """The goats' quiet steps onto a point that lies between two tigers on a line."""
    mask = tigers(key)
    between = {over for p in points_of(mask) for over, to in JUMPS[p] if mask >> to & 1}
    return [move for move in quiet_moves(keys.with_goats_to_move(key)) if move.target in between]
