"""Check the sliding phase: make each move of each position, and look up where it leads.

All that is stored about a position becomes one *score*, higher where it is better for the tigers.
Its level is 0 where the goats win, the count plus one where nobody does, and above those where the
tigers win. The plies are added to level 0, where the tigers delay, and taken from the others.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board
from bagh.compiled.jit import inlined, kernel, lowest_bit
from bagh.solver.checks.stored import Findings, Stored
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import BIT_OF, POINT_AT, Ints, hole_sets
from bagh.tables.index import CLASSES, FULL, key_at, sliding_size
from bagh.tables.kernels import CLASS, frame_of, framed, frames
from bagh.tables.probe import no_forced_win

Scores = NDArray[np.int16]
_LEVEL = 1024
_TIGERS_WON = 7 * _LEVEL


@inlined
def _a_ply_earlier(score: int, captured: int) -> int:
    if score < _LEVEL // 2:
        return score + 1
    return score if score == (captured + 1) * _LEVEL else score - 1  # Nothing is left to collect.


@inlined
def _key(tigers: int, holes: int, point_at: Ints, tigers_to_move: int) -> int:
    goats = board.empty(board.make_key(tigers, 0, 0, 0))
    while holes:
        goats ^= 1 << point_at[lowest_bit(holes)]
        holes &= holes - 1
    return board.make_key(tigers, goats, 0, tigers_to_move)


@kernel
def _goats_move(
    tigers: int, holes: Ints, point_at: Ints, bit_of: Ints, scores: Scores, out: Scores
) -> None:
    """The goats-to-move scores of one class, from those with the tigers to move."""
    later = np.empty(board.MAX_MOVES, np.int64)
    for rank in range(len(holes)):
        key, best = _key(tigers, holes[rank], point_at, 0), _TIGERS_WON
        moves = board.successors(key, later)
        for n in range(moves):
            step = board.goats(key ^ later[n])
            ends = 1 << bit_of[lowest_bit(step)] | 1 << bit_of[lowest_bit(step & step - 1)]
            best = min(best, int(scores[board.rank(holes[rank] ^ ends)]))
        out[rank] = _a_ply_earlier(best, board.captured(key)) if moves else best


@kernel
def _tigers_move(
    tigers: int, holes: Ints, point_at: Ints, frames: Ints, stepped: Scores, jumped: Scores
) -> Scores:
    """The tigers-to-move scores of one class, from every class's with the goats to move."""
    later, out = np.empty(board.MAX_MOVES, np.int64), np.empty(len(holes), np.int16)
    for rank in range(len(holes)):
        key, best = _key(tigers, holes[rank], point_at, 1), 0
        moves = board.successors(key, later)
        for n in range(moves):
            row = frame_of(later[n])
            at = frames[row, CLASS], board.rank(framed(board.empty(later[n]), frames, row))
            best = max(best, int(jumped[at] if board.goats(key ^ later[n]) else stepped[at]))
        out[rank] = _a_ply_earlier(best, board.captured(key)) if moves else best
    return out


def _scores(stored: Stored, number: int, captured: int) -> Scores:
    """A class's stored tigers-to-move scores. One that the format does not allow is -1."""
    limit = stored.values.rules.captures
    if captured == limit:
        scores = np.full(sliding_size(captured), _TIGERS_WON, np.int16)
        bits, plies = stored.reprieves(number)
        sliding = np.bitwise_count(bits) == 20 - captured
        scores[hole_sets(captured).searchsorted(bits[sliding] ^ FULL)] = plies[sliding]
        return scores
    byte = arrays.sliding(stored.values, number, captured).astype(np.int64)
    scores = np.where(byte & 1, byte - 1, _TIGERS_WON + 1 - byte).astype(np.int16)
    scores[byte == 0] = (captured + 1) * _LEVEL
    if stored.has_counts(captured):
        count, plies = stored.sliding_counts(number, captured).astype(np.int64)
        scores[byte == 0] = ((count + 1) * _LEVEL - plies)[byte == 0]
        as_lost, as_won = (count == captured) & (plies == 0), (count == limit - 1) & (plies == 1)
        scores[np.where(byte, ~np.where(byte & 1, as_lost, as_won), count >= limit)] = -1
    return scores


def check_sliding(stored: Stored, captured: int, pool: ThreadPool) -> Findings:
    """Check every sliding position with so many captures and the tigers to move."""
    numbers, rules = range(len(CLASSES)), stored.values.rules
    stepped, jumped = (
        np.empty((len(CLASSES), sliding_size(captured + n)), np.int16) for n in (0, 1)
    )
    found, wrong = np.zeros((len(CLASSES), 3), np.int64), []

    def move_goats(number: int) -> None:
        for lost, out in enumerate((stepped[number], jumped[number]), captured):
            scores, order = _scores(stored, number, lost), (POINT_AT[number], BIT_OF[number])
            _goats_move(CLASSES[number], hole_sets(lost), *order, scores, out)
        if captured + 1 == rules.captures:  # The capture ends the game, unless it is reprieved.
            jumped[number, jumped[number] >= _LEVEL // 2] = _TIGERS_WON
        elif not stored.counts:
            jumped[number, jumped[number] == (captured + 2) * _LEVEL] -= _LEVEL

    def move_tigers(number: int) -> None:
        holes, scores = hole_sets(captured), _scores(stored, number, captured)
        expected = _tigers_move(CLASSES[number], holes, POINT_AT[number], frames(), stepped, jumped)
        for bits in (holes[scores != expected][:1] ^ FULL).tolist():
            wrong.append(key_at(number, bits, captured))
        found[number] = np.histogram(scores, [-1, _LEVEL // 2, _TIGERS_WON - _LEVEL // 2, 1 << 15])[
            0
        ]

    pool.run(move_goats, numbers)
    pool.run(move_tigers, numbers)
    names = [f"sliding {value}" for value in ("goats", no_forced_win(rules), "tigers")]
    return Findings(
        Counter(dict(zip(names, found.sum(axis=0).tolist(), strict=True))), sorted(wrong)
    )
