"""The order of each class's index bits in the placement solver, which is not the files' order.

A tiger's move permutes the bits, and what that costs depends only on the seven lowest, which lie
inside a cell (see `tigers_kernel`). So each class keeps there, as far as it can, the same points
in the same places as its neighbours do. That saves over a third of the work.
"""

import functools
from typing import NamedTuple

import numpy as np

from bagh.compiled.jit import kernel
from bagh.solver.links import LANDING, NEXT, VICTIM, Links, links
from bagh.tables import index
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS, CLASSES

_CELL_BITS = 7
#: What speaks for a point in a place: a step or a jump that leaves it there, and against it: a
#: move that lands on it, and each rank of its importance. Unimportant points pack better.
_STEP, _JUMP, _LANDING, _RANK = 4, 2, 6, 2
_ROUNDS = 6
#: How much of a bitmap is taken to be left in the cache after one more class.
_FADING = 0.8


@kernel
def _choose_cell(moves: Ints, cells: Ints, number: int) -> None:
    """Give the places in a class's cell to the bits that its neighbours' cells vote for."""
    votes = np.empty(_CELL_BITS * BITS, np.int64)
    for at in range(len(votes)):
        place, bit = divmod(at, BITS)
        votes[at] = -_RANK * bit
        for n in range(len(moves)):
            if moves[n, bit] == cells[moves[n, NEXT], place]:
                votes[at] += _STEP if moves[n, VICTIM] < 0 else _JUMP
            if moves[n, LANDING] == bit:
                votes[at] -= _LANDING
    places = bits = 0
    for _ in range(_CELL_BITS):
        best = -1
        for at in range(len(votes)):
            taken = places >> at // BITS & 1 or bits >> at % BITS & 1
            if not taken and (best < 0 or votes[at] > votes[best]):
                best = at
        place, bit = divmod(best, BITS)
        cells[number, place] = bit
        places, bits = places | 1 << place, bits | 1 << bit


def _walk(moves: Links) -> list[int]:
    """All classes, each time going on to the one whose neighbours were read most recently."""
    following, count = moves.rows[:, NEXT].copy(), len(CLASSES)
    recency, shares, found = np.zeros(count), 1 / np.diff(moves.starts), [0]
    while len(found) < count:
        recency *= _FADING
        recency[moves.of(found[-1])[:, NEXT]] = 1
        shares[found[-1]] = -1
        cached = np.add.reduceat(recency[following], moves.starts[:-1]) + 1e-9
        found.append(int((cached * shares).argmax()))
    return found


class Order(NamedTuple):
    """The solver's order of bits, and the links in it."""

    #: solver_bit[class, the files' bit], and the other way round.
    solver_bit: Ints
    file_bit: Ints
    links: Links
    #: The classes, in an order that makes good use of the cache.
    classes: list[int]

    def frame(self, tigers: int) -> tuple[int, list[int]]:
        """`index.frame`, for the solver's bitmaps."""
        number, masks = index.frame(tigers)
        bits = [*self.solver_bit[number].tolist(), *range(BITS, 25)]
        return number, [1 << bits[mask.bit_length() - 1] for mask in masks]


@functools.cache
def solver_order() -> Order:
    """Work out the order."""
    moves, classes = links(), _walk(links())
    cells = np.full((len(CLASSES), _CELL_BITS), -1, np.int64)
    for number in classes * _ROUNDS:
        _choose_cell(moves.of(number), cells, number)
    rank = np.tile(np.arange(BITS), (len(CLASSES), 1))
    np.put_along_axis(rank, cells, np.arange(-_CELL_BITS, 0), axis=1)
    file_bit = rank.argsort(axis=1).astype(np.int64)
    solver_bit = file_bit.argsort(axis=1).astype(np.int64)
    own, rows = np.repeat(np.arange(len(CLASSES)), np.diff(moves.starts)), moves.rows.copy()
    theirs = np.take_along_axis(rows, file_bit[own], axis=1)
    rows[:, :BITS] = solver_bit[rows[:, NEXT, None], theirs]
    for column in (LANDING, VICTIM):
        rows[:, column] = np.where(rows[:, column] < 0, -1, solver_bit[own, rows[:, column]])
    jumps_first = np.lexsort((rows[:, VICTIM] < 0, own))  # They leave the steps least to do.
    return Order(solver_bit, file_bit, moves._replace(rows=rows[jumps_first]), classes)
