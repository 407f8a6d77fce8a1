"""A position as one integer, its *key*, and how the pieces move on it.

Bits 0-24 of a key are the goats, 25-49 the tigers, 50-54 the goats in hand, and bit 55 is set
when the tigers are to move. Other packages use the functions here, or their twins for kernels in
`bagh.compiled.board`, and never the layout. Nothing here checks its arguments. The rule set comes
in with `bagh.rules.legal`.
"""

import functools
from typing import TYPE_CHECKING, TypeVar

from bagh.rules.geometry import BOARD, JUMPS, NEIGHBOUR_MASKS, NEIGHBOURS, mask_of, points_of
from bagh.rules.move import Move
from bagh.rules.outcome import GOATS, TIGERS, Side

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

#: The functions that take this work on one key, and as well on a NumPy array of them.
Keys = TypeVar("Keys", int, "NDArray[np.int64]")

TIGER_SHIFT = 25
HAND_SHIFT = 50
#: Every key is below `1 << KEY_BITS`, so a search may keep a small number in the bits above.
KEY_BITS = 56
TIGERS_TO_MOVE = 1 << 55
ONE_IN_HAND = 1 << HAND_SHIFT


def make_key(tigers: Keys, goats: Keys, in_hand: Keys, tigers_to_move: Keys) -> Keys:
    """Pack a position."""
    return goats | tigers << TIGER_SHIFT | in_hand << HAND_SHIFT | TIGERS_TO_MOVE * tigers_to_move


def goats(key: Keys) -> Keys:
    """The goats' points."""
    return key & BOARD


def tigers(key: Keys) -> Keys:
    """The tigers' points."""
    return key >> TIGER_SHIFT & BOARD


def empty(key: Keys) -> Keys:
    """The empty points."""
    return ~(key | key >> TIGER_SHIFT) & BOARD


def in_hand(key: Keys) -> Keys:
    """The number of goats still to place."""
    return key >> HAND_SHIFT & 31


def turn_number(key: Keys) -> Keys:
    """0 with the goats to move, and 1 with the tigers."""
    return key >> 55


def tigers_to_move(key: int) -> bool:
    """Whether it is the tigers' turn."""
    return key >= TIGERS_TO_MOVE


def turn(key: int) -> Side:
    """The side to move."""
    return TIGERS if key >= TIGERS_TO_MOVE else GOATS


def captured(key: int) -> int:
    """The number of goats captured."""
    return 20 - (key >> HAND_SHIFT & 31) - (key & BOARD).bit_count()


def passed(key: int) -> int:
    """The same pieces, with the other side to move."""
    return key ^ TIGERS_TO_MOVE


def with_tigers_to_move(key: int) -> int:
    """The same pieces, with the tigers to move."""
    return key | TIGERS_TO_MOVE


def with_goats_to_move(key: int) -> int:
    """The same pieces, with the goats to move."""
    return key & ~TIGERS_TO_MOVE


def _changes() -> tuple[dict[Move, int], dict[Move, int]]:
    goats, tigers = {}, {}
    for point in range(25):
        goats[Move(None, point)] = (1 << point) - ONE_IN_HAND + TIGERS_TO_MOVE
        for to in NEIGHBOURS[point]:
            shift = (1 << to) - (1 << point)
            goats[Move(point, to)] = shift + TIGERS_TO_MOVE
            tigers[Move(point, to)] = (shift << TIGER_SHIFT) - TIGERS_TO_MOVE
        for over, to in JUMPS[point]:
            shift = (1 << to) - (1 << point)
            tigers[Move(point, to)] = (shift << TIGER_SHIFT) - (1 << over) - TIGERS_TO_MOVE
    return goats, tigers


#: What each move adds to the key.
GOAT_CHANGES, TIGER_CHANGES = _changes()


def after(key: int, move: Move) -> int:
    """The key after one of `moves(key)`."""
    return key + (TIGER_CHANGES if key >= TIGERS_TO_MOVE else GOAT_CHANGES)[move]


def successors(key: int) -> list[int]:
    """The key after each of `moves(key)`."""
    changes = TIGER_CHANGES if key >= TIGERS_TO_MOVE else GOAT_CHANGES
    return [key + changes[move] for move in moves(key)]


def steps_back(key: int) -> list[int]:
    """In the sliding phase: the positions from which a step, and no jump, leads to this one."""
    return [passed(after(passed(key), move)) for move in moves(passed(key)) if move.jumped is None]


@functools.cache
def _jumps_between(tigers: int) -> tuple[tuple[int, int, Move], ...]:
    """The jumps that no other tiger is in the way of, each after its victim and its landing."""
    return tuple(
        (1 << over, 1 << landing, Move(point, landing))
        for point in points_of(tigers)
        for over, landing in JUMPS[point]
        if not tigers & (1 << over | 1 << landing)
    )


def jumps(key: int) -> list[Move]:
    """The jumps that the tigers have, or would have if they were to move."""
    return [move for over, to, move in _jumps_between(tigers(key)) if key & over and not key & to]


def threatened(key: int) -> int:
    """The goats that one of `jumps(key)` would capture."""
    found = 0
    for over, landing, _ in _jumps_between(key >> TIGER_SHIFT & BOARD):
        if key & over and not key & landing:
            found |= over
    return found


# Move lists are joined from small tuples, each remembered under the few points it depends on.
_Moves = tuple[Move, ...]


class _Placements(dict[int, _Moves]):
    def __missing__(self, empty: int) -> _Moves:
        self[empty] = found = tuple(Move(None, point) for point in points_of(empty))
        return found


class _StepsFrom(dict[int, _Moves]):
    def __init__(self, point: int) -> None:
        self.point = point

    def __missing__(self, targets: int) -> _Moves:
        self[targets] = found = tuple(Move(self.point, to) for to in points_of(targets))
        return found


class _StepsTo(_StepsFrom):
    def __missing__(self, goats: int) -> _Moves:
        self[goats] = found = tuple(Move(origin, self.point) for origin in points_of(goats))
        return found


class _Landings(dict[int, int]):
    """The points behind the goats next to one point."""

    def __init__(self, point: int) -> None:
        self.jumps = JUMPS[point]

    def __missing__(self, goats: int) -> int:
        self[goats] = found = mask_of(to for over, to in self.jumps if goats >> over & 1)
        return found


_Tiger = tuple[int, _Landings, _StepsFrom]
_TIGER_AT = [(NEIGHBOUR_MASKS[p], _Landings(p), _StepsFrom(p)) for p in range(25)]
_HOLE_AT = {1 << p: (NEIGHBOUR_MASKS[p], _StepsTo(p)) for p in range(25)}


class _Tigers(dict[int, list[_Tiger]]):
    def __missing__(self, tigers: int) -> list[_Tiger]:
        self[tigers] = found = [_TIGER_AT[point] for point in points_of(tigers)]
        return found


_PLACEMENTS = _Placements()
_TIGERS = _Tigers()


def moves(key: int) -> _Moves:
    """Every move that the pieces of the side to move can make, in a fixed order."""
    goats = key & BOARD
    tigers = key >> TIGER_SHIFT & BOARD
    empty = BOARD ^ goats ^ tigers
    found: _Moves = ()
    if key >= TIGERS_TO_MOVE:
        for near, landings, steps in _TIGERS[tigers]:
            found += steps[(near | landings[goats & near]) & empty]
    elif key >= ONE_IN_HAND:
        places = _PLACEMENTS
        found = places[empty & 0x1FF] + places[empty & 0x1FE00] + places[empty & 0x1FE0000]
    else:
        while empty:
            hole = empty & -empty
            empty ^= hole
            near, steps = _HOLE_AT[hole]
            found += steps[goats & near]
    return found
