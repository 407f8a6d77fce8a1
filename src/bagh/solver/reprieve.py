"""Compute the reprieve: every forced block with five or more goats captured, in both phases.

These wins are rare, so a breadth-first search goes backwards from the blocks themselves and
touches nothing else. The result ships as `bagh/rules/reprieve.bin`.
"""

import itertools

import numpy as np

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, NEAR, Ints, canonical, successors
from bagh.compiled.jit import inlined, kernel, lowest_bit
from bagh.rules import geometry, keys, reprieve
from bagh.rules.geometry import BOARD, JUMPS, NEIGHBOUR_MASKS, mask_of, points_of
from bagh.rules.keys import KEY_BITS, make_key
from bagh.tables.index import CLASSES

_SLOT_BITS = 24  # Three slots for each position that there is.
#: An entry of the search is a key, with the plies in the bits above it.
_KEY = (1 << KEY_BITS) - 1


def _blocks() -> list[int]:
    """Every position with blocked tigers to move and at most 15 goats left."""
    found = []
    for tigers in CLASSES:
        wall = 0
        for point in points_of(tigers):
            wall |= NEIGHBOUR_MASKS[point]
            wall |= mask_of(to for over, to in JUMPS[point] if not tigers >> over & 1)
        wall &= ~tigers
        spare = 15 - wall.bit_count()
        for extra in range(spare + 1):
            for points in itertools.combinations(points_of(BOARD ^ wall ^ tigers), extra):
                goats = wall | mask_of(points)
                found += [make_key(tigers, goats, n, True) for n in range(spare - extra + 1)]
    return found


@inlined
def _slot(known: Ints, key: int) -> int:
    """Where a canonical key is, or would go, in the open hash set."""
    slot = (key * 0x2545F4914F6CDD1D) >> (64 - _SLOT_BITS) & (len(known) - 1)
    while known[slot] and known[slot] & _KEY != key:
        slot = (slot + 1) & (len(known) - 1)
    return slot


@kernel
def _predecessors(key: int, out: Ints) -> int:
    """Write the positions with five or more captured from which one move leads here."""
    goats, tigers, in_hand = board.goats(key), board.tigers(key), board.in_hand(key)
    goats_moved, empty, count = board.tigers_to_move(key), board.empty(key), 0
    movers = goats if goats_moved else tigers
    while movers:
        point = lowest_bit(movers)
        movers &= movers - 1
        origins = 0 if goats_moved and in_hand else NEAR[point] & empty
        if goats_moved:
            out[count] = board.make_key(tigers, goats ^ 1 << point, in_hand + 1, 0)
            count += 1
        elif board.captured(key) > 5:
            origins |= board.landings(1 << point, empty, empty)
        while origins:
            origin = lowest_bit(origins)
            origins &= origins - 1
            moved = 1 << origin | 1 << point
            if goats_moved:
                out[count] = board.make_key(tigers, goats ^ moved, 0, 0)
            else:
                victim = 0 if NEAR[point] >> origin & 1 else 1 << (origin + point) // 2
                out[count] = board.make_key(tigers ^ moved, goats | victim, in_hand, 1)
            count += 1
    return count


@kernel
def _search(blocks: Ints, known: Ints, queue: Ints) -> int:
    """Fill the queue with each win's key and plies, shortest first, and return their number."""
    earlier, later = np.empty(2 * MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    end = 0
    for block in blocks:
        key = canonical(block)
        slot = _slot(known, key)
        if not known[slot]:
            known[slot] = queue[end] = key
            end += 1
    at = 0
    while at < end:
        plies = queue[at] >> KEY_BITS
        for n in range(_predecessors(queue[at] & _KEY, earlier)):
            wins = True
            if board.tigers_to_move(earlier[n]):
                for m in range(successors(earlier[n], later)):
                    entry = known[_slot(known, canonical(later[m]))]
                    if not entry or entry >> KEY_BITS > plies:
                        wins = False
                        break
            if wins:
                key = canonical(earlier[n])
                slot = _slot(known, key)
                if not known[slot]:
                    known[slot] = queue[end] = key | (plies + 1) << KEY_BITS
                    end += 1
        at += 1
    return end


def forced_blocks() -> tuple[Ints, Ints]:
    """The canonical keys of all forced blocks with five or more captured, and their plies."""
    known, queue = np.zeros((2, 1 << _SLOT_BITS), np.int64)
    found = queue[: _search(np.array(_blocks(), np.int64), known, queue)]
    return found & _KEY, found >> KEY_BITS


def encode(blocks: Ints, plies: Ints) -> bytes:
    """The contents of the shipped file, from the result of `forced_blocks`."""
    book: dict[int, dict[int, int]] = {tigers: {} for tigers in CLASSES}
    fixing = {t: [s for s in range(8) if geometry.transform(t, s) == t] for t in CLASSES}
    wanted = keys.turn_number(blocks) == 1
    for key, length in zip(blocks[wanted].tolist(), plies[wanted].tolist(), strict=True):
        for symmetry in fixing[keys.tigers(key)]:
            goats = geometry.transform(keys.goats(key), symmetry)
            book[keys.tigers(key)][reprieve.entry_of(goats, keys.in_hand(key))] = length
    return reprieve.encode(book)
