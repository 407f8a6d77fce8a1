"""The search for a proof again, making each move on the real board.

It shares none of the links, numbers or symmetries of `search`, and so can check what that found.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled import board, legal
from bagh.compiled.board import MAX_MOVES
from bagh.compiled.jit import kernel
from bagh.rules import TRADITIONAL
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import Ints
from bagh.tables.blocks import BlockSource
from bagh.tables.bounds.arrays import known_plies, siege_keys
from bagh.tables.bounds.proofs import NEW_STAND, WIDTH
from bagh.tables.index import CLASSES, sliding_size
from bagh.tables.kernels import CLASS, frame_of, framed, frames

Lengths = NDArray[np.int16]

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
    turn: int, limit: int, width: int, opens: int, line: Ints, known: Lengths, frames: Ints
) -> bool:
    """Whether the tigers win within `limit` plies from a turn of the line.

    Only a reply whose entry in `known` is at least `opens` may be searched.
    """
    key, moves, replies = line[turn, _KEY], line[turn, _MOVES:], line[turn, _REPLIES:]
    for move in range(legal.successors(key, _RULES, moves) if limit > 0 else 0):
        after = moves[move]
        if legal.captures_reached(after, _RULES):
            continue  # Unless it is reprieved, the tables hold that win already.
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
                left = left - 2 if plies >= opens else -1
                if left < 0:
                    break
        while opened and left >= 0:
            line[turn + 1, _KEY] = replies[opened - 1]
            if not _wins(turn + 1, limit - 2, left, opens, line, known, frames):
                break
            opened -= 1
        if not opened:
            return True
    return False


@kernel
def _proved(
    sieges: Ints, limits: Ints, opens: int, known: Lengths, frames: Ints
) -> NDArray[np.bool_]:
    line = np.empty((WIDTH + 2, _REPLIES + MAX_MOVES), np.int64)
    proved = np.empty(len(sieges), np.bool_)
    first: Any = np.int64(0)  # Numba would compile `_wins` again for a literal.
    for n in range(len(sieges)):
        line[0, _KEY], proved[n] = sieges[n], False
        for tried in (0, WIDTH):  # Most need no search.
            proved[n] = proved[n] or _wins(first, limits[n], tried, opens, line, known, frames)
    return proved


class StoredLengths:
    """The traditional tables' distances and the stored bounds, from so many captures on."""

    def __init__(self, source: BlockSource, captured: int, pool: ThreadPool) -> None:
        self._source, self._known = source, np.zeros((len(CLASSES), _STARTS[-1]), np.int16)

        def read(number: int) -> None:
            for lost in range(captured, _CAPTURES):
                row = self._row(number, lost)
                row[:] = known_plies(source, number, lost)
                row[arrays.sliding(source, number, lost) == 0] += _SIEGE

        pool.run(read, range(len(CLASSES)))

    def _row(self, number: int, captured: int) -> Lengths:
        return self._known[number, _STARTS[captured] : _STARTS[captured + 1]]

    def plies(self, captured: int) -> Lengths:
        """Each class's `known_plies`."""
        return self._known[:, _STARTS[captured] : _STARTS[captured + 1]] % _SIEGE

    def bounded(self, number: int, captured: int) -> tuple[Ints, Ints, Ints]:
        """The place, the key and the bound of each of a block's sieges that has a bound."""
        row = self._row(number, captured).astype(np.int64)
        sieges = siege_keys(self._source, number, captured)[row[row >= _SIEGE] > _SIEGE]
        places = number * _STARTS[-1] + _STARTS[captured] + np.flatnonzero(row > _SIEGE)
        return places, sieges, row[row > _SIEGE] - _SIEGE

    def proved(self, sieges: Ints, limits: Ints) -> NDArray[np.bool_]:
        """Whether each siege has a proof within its limit, by the search that play can repeat."""
        return _proved(sieges, limits, _SIEGE, self._known, frames())

    def shorten(self, captured: int, wanted: range, pool: ThreadPool) -> None:
        """Lower some bounds, the smallest first, by searching into the tables' wins as well.

        The ban can end those much sooner than their distances say.
        """

        def chosen(number: int) -> Ints:
            found = np.stack(self.bounded(number, captured))
            return found[:, np.isin(found[-1], wanted)]

        def prove(part: Ints) -> None:
            limits = bounds[part] - 2
            lowered[part] = _proved(sieges[part], limits, 1, self._known, frames())

        places, sieges, bounds = np.hstack([chosen(number) for number in range(len(CLASSES))])
        lowered = np.zeros(len(bounds), np.bool_)
        for bound in wanted:
            waiting = np.flatnonzero(bounds == bound)
            while len(waiting):
                pool.run(prove, np.array_split(waiting, 4 * pool.size))
                waiting = waiting[lowered[waiting]]
                bounds[waiting] -= 2
                self._known.flat[places[waiting]] -= 2
