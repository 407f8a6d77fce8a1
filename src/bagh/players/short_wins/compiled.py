"""The compiled twin of `plain`, which needs no limit on its nodes."""

import numpy as np

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, Ints
from bagh.compiled.jit import inlined, kernel, popcount
from bagh.players.engine.hash_tables import is_reprieved, reprieve_set
from bagh.players.engine.network import around
from bagh.players.engine.pointers import Pointer, ahead, start_of
from bagh.players.hashing import hashed
from bagh.players.short_wins import LONGEST
from bagh.players.short_wins.plain import FEWEST_TO_BLOCK
from bagh.rules import GOATS, STANDARD, Position, Rules, Side
from bagh.rules.keys import KEY_BITS

#: A frame of the stack: the position, how many children are left to search, and the children.
_KEY, _LEFT, _CHILDREN = range(3)
_FRAME = _CHILDREN + MAX_MOVES
_KEY_MASK = (1 << KEY_BITS) - 1
#: An entry of the transposition table is (plies * 2 + result) << KEY_BITS | key.
_TABLE_BITS = 17
_NO, _YES, _OPEN = range(3)


@inlined
def _without_search(
    frame: Pointer, plies: int, goats_win: bool, captures: int, reprieve: bool, reprieves: Pointer
) -> int:
    """The answer where the game is over, or the winner plainly needs more moves than are left."""
    key = frame[_KEY]
    wanted, in_hand, empty = captures - board.captured(key), board.in_hand(key), board.empty(key)
    if wanted <= 0 and not (goats_win and reprieve):
        if goats_win or (reprieve and is_reprieved(reprieves, key, ahead(frame, _CHILDREN))):
            return _NO
        return _YES
    targets = around(board.tigers(key)) & empty | board.jump_landings(key)
    if board.tigers_to_move(key) and not targets:
        return _YES if goats_win else _NO
    if board.goats_to_step(key) and not around(board.goats(key)) & empty:
        return _NO if goats_win else _YES
    goat_moves = (plies + 1 - board.turn_number(key)) // 2
    if goats_win:
        too_few = popcount(board.goats(key)) + min(goat_moves, in_hand) < FEWEST_TO_BLOCK
        too_far = too_few or (plies == 1 and popcount(targets) > 1)
    else:
        quiet = board.tigers_to_move(key) and not board.jump_landings(key)
        too_far = in_hand > goat_moves and wanted + quiet > plies - goat_moves
    return _NO if too_far or not plies else _OPEN


@inlined
def _list_children(frame: Pointer) -> None:
    """Sort them so that the most promising for the side to move comes last."""
    key, children = frame[_KEY], ahead(frame, _CHILDREN)
    frame[_LEFT] = board.successors(key, children)
    for n in range(frame[_LEFT]):
        child = children[n]
        pressure = 16 * (board.captured(child) - board.captured(key))
        pressure += 4 * popcount(board.jump_landings(child))
        pressure += popcount(around(board.tigers(child)) & board.empty(child))
        entry = (pressure if board.tigers_to_move(key) else 127 - pressure) << KEY_BITS | child
        at = n
        while at and children[at - 1] > entry:
            children[at] = children[at - 1]
            at -= 1
        children[at] = entry


@kernel
def _wins_within(
    root: int,
    plies: int,
    goats_win: bool,
    captures: int,
    reprieve: bool,
    reprieves: Ints,
    table: Ints,
    stack: Ints,
) -> bool:
    frame, left = start_of(stack), plies
    frame[_KEY] = root
    while True:
        result = _without_search(frame, left, goats_win, captures, reprieve, start_of(reprieves))
        if result == _OPEN:
            entry = table[hashed(frame[_KEY], _TABLE_BITS)]
            known_plies, known = entry >> KEY_BITS + 1, entry >> KEY_BITS & 1
            applies = known_plies <= left if known else known_plies >= left
            if entry & _KEY_MASK == frame[_KEY] and applies:
                result = known
            else:
                _list_children(frame)
        while result != _OPEN:  # Hand the result up, until some node has a child to search.
            if left == plies:
                return bool(result == _YES)
            frame, left = ahead(frame, -_FRAME), left + 1
            winners_turn = board.tigers_to_move(frame[_KEY]) != goats_win
            if frame[_LEFT] and (result == _YES) != winners_turn:
                break
            table[hashed(frame[_KEY], _TABLE_BITS)] = (2 * left + result) << KEY_BITS | frame[_KEY]
        frame[_LEFT] -= 1
        frame[_FRAME + _KEY] = frame[_CHILDREN + frame[_LEFT]] & _KEY_MASK
        frame, left = ahead(frame, _FRAME), left - 1


MAIN_KERNEL = _wins_within


class CompiledSearch:
    """See `PlainSearch`."""

    def __init__(self, rules: Rules, winner: Side) -> None:
        table = np.zeros(1 << _TABLE_BITS, np.int64)
        stack = np.empty((LONGEST + 1) * _FRAME, np.int64)
        reprieves = reprieve_set() if rules.reprieve and winner is not GOATS else table[:0]
        self._task = winner is GOATS, rules.captures, rules.reprieve, reprieves, table, stack

    def wins_within(self, key: int, plies: int) -> bool:
        """For at most `LONGEST` plies."""
        return _wins_within(key, plies, *self._task)


def prepare() -> None:
    """Compile the kernel or load it from the cache, and read the data that it needs."""
    CompiledSearch(STANDARD, GOATS).wins_within(Position().key, 1)
    reprieve_set()
