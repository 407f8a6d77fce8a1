"""Prove every stored bound again from smaller ones, making each move on the real board.

It shares the width of the search with the solver, but none of its links, numbers or symmetries.
"""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.board import MAX_MOVES
from bagh.compiled.jit import kernel
from bagh.rules import TRADITIONAL
from bagh.solver.checks.stored import BOUNDS, Findings, Stored
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import Ints
from bagh.tables.bounds.arrays import known_plies, siege_keys
from bagh.tables.bounds.proofs import NEW_STAND, WIDTH
from bagh.tables.index import CLASSES, sliding_size
from bagh.tables.kernels import CLASS, frame_of, framed, frames

_RULES = legal.packed(TRADITIONAL)
_CAPTURES = TRADITIONAL.captures
#: Where each count of captures starts in a class's row.
_STARTS = np.cumsum([0, *map(sliding_size, range(_CAPTURES))])
#: Added to the plies of a siege, to tell it from a win in the tables.
_SIEGE = 1 << 10
#: A turn's row of the line: its position, the tigers' moves, and the replies to one of them.
_KEY, _MOVES, _REPLIES = 0, 1, 1 + MAX_MOVES


@kernel
def _wins(
    turn: int, limit: int, width: int, line: Ints, known: NDArray[np.int16], frames: Ints
) -> bool:
    """Whether the tigers win within `limit` plies from a turn of the line."""
    key, moves, replies = line[turn, _KEY], line[turn, _MOVES:], line[turn, _REPLIES:]
    for move in range(legal.successors(key, _RULES, moves) if limit > 0 else 0):
        after = moves[move]
        if legal.captures_reached(after, _RULES):
            continue  # In a siege, the last capture would be reprieved.
        row, first = frame_of(after), _STARTS[board.captured(after)]
        left, opened = width - NEW_STAND + 1, 0
        for earlier in range(turn):
            stood = line[earlier, _KEY]
            if board.tigers(stood ^ after) == 0 and board.captured(stood) == board.captured(after):
                left = width + 1
        for reply in range(legal.successors(after, _RULES, replies)):
            later = replies[reply]
            rank = board.rank(framed(board.empty(later), frames, row))
            plies = known[frames[row, CLASS], first + rank]
            closed = 0 < plies % _SIEGE <= limit - 2
            for earlier in range(turn):
                closed |= line[earlier, _KEY] == later
            if not closed:
                replies[opened], opened = later, opened + 1
                left = left - 2 if plies >= _SIEGE else -1
                if left < 0:
                    break
        while opened and left >= 0:
            line[turn + 1, _KEY] = replies[opened - 1]
            if not _wins(turn + 1, limit - 2, left, line, known, frames):
                break
            opened -= 1
        if not opened:
            return True
    return False


@kernel
def _unproved(sieges: Ints, bounds: Ints, known: NDArray[np.int16], frames: Ints) -> int:
    """The first of these sieges whose bound has no proof, or 0."""
    line = np.empty((WIDTH + 2, _REPLIES + MAX_MOVES), np.int64)
    first: Any = np.int64(0)  # Numba would compile `_wins` again for a literal.
    for n in range(len(sieges)):
        line[0, _KEY], proved = sieges[n], False
        for width in (0, WIDTH):  # Most need no search.
            proved = proved or _wins(first, bounds[n], width, line, known, frames)
        if not proved:
            return int(sieges[n])
    return 0


def check_bounds(stored: Stored, captured: int, pool: ThreadPool) -> Findings:
    """Check every bound with so many captures. The tables must be the traditional ones."""
    known = np.zeros((len(CLASSES), _STARTS[-1]), np.int16)
    checked, wrong = np.zeros(len(CLASSES), np.int64), []

    def read(number: int) -> None:
        for lost in range(captured, _CAPTURES):
            row = known[number, _STARTS[lost] : _STARTS[lost + 1]]
            row[:] = known_plies(stored.values, number, lost)
            row[arrays.sliding(stored.values, number, lost) == 0] += _SIEGE

    def prove(number: int) -> None:
        row = known[number, _STARTS[captured] : _STARTS[captured + 1]].astype(np.int64)
        bounds = row[row >= _SIEGE] - _SIEGE
        sieges = siege_keys(stored.values, number, captured)[bounds > 0]
        checked[number] = len(sieges)
        if key := _unproved(sieges, bounds[bounds > 0], known, frames()):
            wrong.append(key)

    pool.run(read, range(len(CLASSES)))
    pool.run(prove, range(len(CLASSES)))
    return Findings(Counter({BOUNDS: int(checked.sum())}), sorted(wrong))
