"""The sliding sieges with the tigers to move, and the turns that lead from one to another.

A siege is known by its *number*: its place among all of them, in the order of the sliding blocks.
A position and its mirror images share the number of the smallest key among them. The ban tells
them apart, so a link also says which image it leads to.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.board import MAX_MOVES, Ints
from bagh.compiled.jit import inlined, kernel, lowest_bit
from bagh.rules import TRADITIONAL
from bagh.tables import arrays, index
from bagh.tables.arrays import Bytes
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds.arrays import siege_keys
from bagh.tables.kernels import CLASS, frame_of, framed, frames

Int32s = NDArray[np.int32]

CAPTURES = TRADITIONAL.captures
#: The class and the captures of each sliding block, in order.
BLOCKS = list(itertools.product(range(len(index.CLASSES)), range(CAPTURES)))
_RULES = legal.packed(TRADITIONAL)
#: Where each count of captures starts among a class's sliding positions, and where they end.
_STARTS = np.cumsum([0, *map(index.sliding_size, range(CAPTURES))])
#: A link is a siege's number, then the symmetry that turns its key into the position reached.
SYMMETRY_BITS = 3
#: A move's header has four fields of these bits. From the lowest: its count of links; the two
#: points that the tiger joins; and the plies of the slowest win among the tables' replies.
FIELD_BITS = 6
_LINKED_AT_ONCE = 20_000


class Graph(NamedTuple):
    """Each siege's safe moves, narrowest first: a header, and a link for each safe reply."""

    keys: Ints
    #: The number of the image whose key is the smallest. Only those have moves.
    smallest: Int32s
    #: Where each siege's moves start in `moves`, and last of all where they end.
    starts: Ints
    moves: Int32s


@inlined
def image(key: int, symmetry: int) -> int:
    """A sliding position with the tigers to move, under a symmetry."""
    tigers, goats = board.tigers(key), board.goats(key)
    return board.make_key(board.image(tigers, symmetry), board.image(goats, symmetry), 0, True)


@inlined
def _place(key: int, frames: Ints) -> int:
    row = frame_of(key)
    rank = board.rank(framed(board.empty(key), frames, row))
    return int(frames[row, CLASS] * _STARTS[CAPTURES] + _STARTS[board.captured(key)] + rank)


@inlined
def _link(key: int, numbers: Int32s, frames: Ints) -> int:
    smallest, symmetry = board.canonical(key), 0
    while image(smallest, symmetry) != key:
        symmetry += 1
    return int(numbers[_place(smallest, frames)]) << SYMMETRY_BITS | symmetry


@kernel
def _list_moves(
    sieges: Ints,
    table: Bytes,
    numbers: Int32s,
    frames: Ints,
    smallest: Int32s,
    sizes: Ints,
    out: Int32s,
) -> None:
    """Write the moves of some sieges one after another, and how much room each siege's take."""
    moves, replies = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    found, counts = np.empty((MAX_MOVES, MAX_MOVES + 1), np.int32), np.empty(MAX_MOVES, np.int64)
    end = 0
    for n, key in enumerate(sieges):
        least = board.canonical(key)
        smallest[n] = numbers[_place(least, frames)]
        total = legal.successors(key, _RULES, moves) if key == least else 0
        for move in range(total):
            count, slowest = 0, 0
            for reply in replies[: legal.successors(moves[move], _RULES, replies)]:
                byte = table[_place(reply, frames)]
                if byte & 1:  # The goats win.
                    count = 0
                    break
                if byte:
                    slowest = max(slowest, byte + 1)
                else:
                    count += 1
                    found[move, count] = _link(reply, numbers, frames)
            # In a siege, a move with no safe reply is one that loses.
            counts[move], changed = count, board.tigers(key ^ moves[move])
            points = lowest_bit(changed) << FIELD_BITS | lowest_bit(changed & changed - 1)
            found[move, 0] = (slowest << 2 * FIELD_BITS | points) << FIELD_BITS | count
        start = end
        for count in range(1, MAX_MOVES):
            for move in range(total):
                for item in range(count + 1 if counts[move] == count else 0):
                    out[end] = found[move, item]
                    end += 1
        sizes[n] = end - start


def build_graph(source: BlockSource) -> Graph:
    """The graph of the traditional tables."""
    table = np.concatenate([arrays.sliding(source, *block) for block in BLOCKS])
    numbers = np.cumsum(table == 0, dtype=np.int32) - 1
    sieges = np.concatenate([siege_keys(source, *block) for block in BLOCKS])
    smallest, sizes = np.empty(len(sieges), np.int32), np.empty(len(sieges), np.int64)
    room, moves = np.empty(_LINKED_AT_ONCE * MAX_MOVES**2, np.int32), []
    for first in range(0, len(sieges), _LINKED_AT_ONCE):
        part = slice(first, first + _LINKED_AT_ONCE)
        _list_moves(sieges[part], table, numbers, frames(), smallest[part], sizes[part], room)
        moves.append(room[: sizes[part].sum()].copy())
    return Graph(sieges, smallest, np.append(0, sizes.cumsum()), np.concatenate(moves))
