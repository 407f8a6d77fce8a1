"""Kernels for the sliding phase, at one count of captures.

A position is a class and the set of its empty points ("holes"). Its byte is 0 while no win is
known, and else the plies plus one. The parity names the winner: a win for the side to move takes
an odd number of plies. The search goes backwards in rounds, a byte each. `choices` counts the
goats' steps that are not yet known to lose, and due[class, byte] marks the rounds that have work.
"""

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.jit import inlined, kernel, lowest_bit, popcount
from bagh.solver.links import LANDING, NEXT, VICTIM
from bagh.tables.arrays import Bytes, Ints
from bagh.tables.index import BITS

Ranks = NDArray[np.uint16]
#: Of one class: the bytes with the tigers and the goats to move, the choices, and the queue.
_Rows = tuple[Bytes, Bytes, Bytes, Ranks]
#: One more than the largest byte, so a row of this length has a place for each distance.
BYTE_VALUES = 256
_ONES = 0x0101010101010101


@inlined
def _rank(ranks: Ranks, holes: int) -> int:
    """`index.rank`, from an `arrays.rank_table`."""
    return int(ranks[holes & 2047]) + int(ranks[2048 + (holes >> 11 & 1023)])


@kernel
def _tigers_byte(holes: int, moves: Ints, goats: Bytes, later: Bytes, ranks: Ranks) -> int:
    """What is known of a tigers-to-move position from its moves; `later` has one more captured."""
    fastest, slowest, undecided = BYTE_VALUES, 0, False
    for n in range(len(moves)):
        victim = moves[n, VICTIM]
        taken = 0 if victim < 0 else 1 << victim
        if holes & (taken | 1 << moves[n, LANDING]) != 1 << moves[n, LANDING]:
            continue
        rest, moved = holes | taken, 0
        while rest:
            moved |= 1 << moves[n, lowest_bit(rest)]
            rest &= rest - 1
        if taken:
            byte = int(later[moves[n, NEXT], _rank(ranks[1], moved)])
        else:
            byte = int(goats[moves[n, NEXT], _rank(ranks[0], moved)])
        if byte & 1:
            fastest = min(fastest, byte)
        undecided |= byte == 0
        slowest = max(slowest, byte)
    return fastest + 1 if fastest < BYTE_VALUES else 0 if undecided else slowest + 1


@kernel
def begin_goats(
    holes: Ints, near: Ints, goats: Bytes, choices: Bytes, queue: Ranks, ends: Ints
) -> None:
    """Count the goats' steps in one class, and queue the positions that have none."""
    end = 0
    for rank in range(len(holes)):
        rest, count = holes[rank], 0
        while rest:
            count += popcount(near[lowest_bit(rest)] & ~holes[rank])
            rest &= rest - 1
        choices[rank] = count
        if not count:
            goats[rank] = 1
            queue[end] = rank
            end += 1
    ends[1] = end


@kernel
def begin_tigers(
    holes: Ints, moves: Ints, goats: Bytes, later: Bytes, ranks: Ranks, tigers: Bytes, due: Bytes
) -> None:
    """Enter what jumps and blocks decide in one class, and note the rounds when that falls due.

    A win entered here may yet be shortened by a step.
    """
    steps = 0
    for n in range(len(moves)):
        if moves[n, VICTIM] < 0:
            steps |= 1 << moves[n, LANDING]
    found = np.empty(len(holes), np.int32)
    parts = np.zeros(3 * 128, np.int64)
    later_ranks = ranks[1]
    for n in range(len(moves)):
        if moves[n, VICTIM] < 0:
            continue
        for bit in range(BITS):
            base, size = bit // 7 * 128, 1 << bit % 7
            for low in range(size):
                parts[base + size + low] = parts[base + low] | 1 << moves[n, bit]
        landing, taken = 1 << moves[n, LANDING], 1 << moves[n, VICTIM]
        count = 0
        for rank in range(len(holes)):
            found[count] = rank
            count += holes[rank] & (landing | taken) == landing
        row = later[moves[n, NEXT]]
        for at in range(count):
            rank = found[at]
            rest = holes[rank] | taken
            moved = parts[rest & 127] | parts[128 + (rest >> 7 & 127)] | parts[256 + (rest >> 14)]
            byte = int(row[_rank(later_ranks, moved)])
            if byte & 1 and (not tigers[rank] or byte < tigers[rank]):
                tigers[rank] = byte + 1
    for rank in range(len(holes)):
        if not holes[rank] & steps:
            tigers[rank] = _tigers_byte(holes[rank], moves, goats, later, ranks)
        due[tigers[rank]] = 1


@kernel
def undo_goat_steps(byte: int, holes: Ints, near: Ints, ranks: Ranks, rows: _Rows, end: int) -> int:
    """Take back each goat step that led to a position with this byte, in one class.

    One step to a block wins; the goats lose when the last of their choices is known to lose. Those
    positions are queued from `end` on, and the new end is returned.
    """
    tigers, goats, choices, queue = rows
    words = tigers.view(np.int64)
    for word in range(len(words)):
        differ = words[word] ^ byte * _ONES
        if not (differ - _ONES) & ~differ & _ONES << 7:  # None of these 8 bytes matches.
            continue
        for rank in range(8 * word, 8 * word + 8):
            if tigers[rank] != byte:
                continue
            rest = here = holes[rank]
            while rest:
                origins = near[lowest_bit(rest)] & ~here
                filled = here ^ rest & -rest
                rest &= rest - 1
                while origins:
                    before = _rank(ranks, filled | origins & -origins)
                    origins &= origins - 1
                    if byte & 1:
                        if goats[before]:
                            continue
                    else:
                        choices[before] -= 1
                        if choices[before]:
                            continue
                    goats[before] = byte + 1
                    queue[end] = before
                    end += 1
    return end


@kernel
def run_round(
    byte: int,
    classes: Ints,
    rows: Ints,
    starts: Ints,
    near: Ints,
    holes: Ints,
    ranks: Ranks,
    tigers: Bytes,
    goats: Bytes,
    later: Bytes,
    choices: Bytes,
    queues: Ranks,
    ends: Ints,
    due: Bytes,
) -> None:
    """One round for some classes: settle the tigers' positions with this byte, then the goats'.

    A class only writes its own rows, and reads what its neighbours queued two rounds ago, so any
    number of threads can share a round. ends[class, byte] is where that byte's queue ends.
    """
    back = np.empty(BITS, np.int64)
    own_ranks = ranks[0]
    for number in classes:
        moves, row = rows[starts[number] : starts[number + 1]], tigers[number]
        for n in range(len(moves) if byte > 1 else 0):
            other = moves[n, NEXT]
            first, last = ends[other, byte - 2], ends[other, byte - 1]
            if moves[n, VICTIM] >= 0 or first == last:
                continue
            for bit in range(BITS):
                back[moves[n, bit]] = 1 << bit
            left = 1 << moves[n, moves[n, LANDING]]
            for at in range(first, last):
                rest, here = holes[queues[other, at]], 0
                if not rest & left:
                    continue
                while rest:
                    here |= back[lowest_bit(rest)]
                    rest &= rest - 1
                rank = _rank(own_ranks, here)
                if byte & 1:
                    if not row[rank]:
                        row[rank] = _tigers_byte(here, moves, goats, later, ranks)
                        due[number, row[rank]] = 1
                elif not row[rank] or row[rank] > byte:
                    row[rank] = byte
                    due[number, byte] = 1
        end = ends[number, byte]
        if due[number, byte]:
            own_rows = row, goats[number], choices[number], queues[number]
            end = undo_goat_steps(byte, holes, near[number], own_ranks, own_rows, end)
        ends[number, byte + 1] = end
