"""The compiled twin of `forcing`, for the one goal that needs it: that of `short_wins`."""

import numpy as np

from bagh.compiled import board, legal
from bagh.compiled.board import MAX_MOVES, Ints, around
from bagh.compiled.hashing import hashed
from bagh.compiled.jit import inlined, kernel, popcount
from bagh.compiled.reprieve import reprieve_set
from bagh.players.engine.pointers import Pointer, ahead, start_of
from bagh.players.short_wins import FEWEST_TO_BLOCK, LONGEST
from bagh.rules import GOATS, STANDARD, Position, Rules, Side
from bagh.rules.keys import KEY_BITS
from bagh.rules.legal import up_to_the_block
from bagh.tables.budget import Budget

#: A frame of the stack: the position, how many children are left to search, and the children.
_KEY, _LEFT, _CHILDREN = range(3)
_FRAME = _CHILDREN + MAX_MOVES
_KEY_MASK = (1 << KEY_BITS) - 1
#: An entry of the transposition table is (plies * 2 + result) << KEY_BITS | key.
_TABLE_BITS = 17
_NO, _YES, _OPEN = range(3)
#: The kernel returns to Python after so many visits, and then after twice as many, and so on.
_FIRST_VISITS = 100_000


@inlined
def _without_search(
    frame: Pointer, plies: int, goats_win: bool, rules: int, reprieves: Ints
) -> int:
    """The answer where the game is over, or the winner plainly needs more moves than are left."""
    key = frame[_KEY]
    ending = legal.ending(key, rules, reprieves, ahead(frame, _CHILDREN))
    if ending != legal.GOES_ON:
        winners_turn = board.tigers_to_move(key) != goats_win
        return _YES if winners_turn == (ending == legal.WON) else _NO
    in_hand = board.in_hand(key)
    goat_moves = (plies + 1 - board.turn_number(key)) // 2
    if goats_win:
        too_few = popcount(board.goats(key)) + min(goat_moves, in_hand) < FEWEST_TO_BLOCK
        too_far = too_few or (plies == 1 and popcount(board.tiger_targets(key)) > 1)
    else:
        quiet = board.tigers_to_move(key) and not board.jump_landings(key)
        too_far = (
            in_hand > goat_moves and legal.captures_left(key, rules) + quiet > plies - goat_moves
        )
    return _NO if too_far or not plies else _OPEN


@inlined
def _list_children(frame: Pointer, rules: int) -> None:
    """Sort them so that the most promising for the side to move comes last."""
    key, children = frame[_KEY], ahead(frame, _CHILDREN)
    frame[_LEFT] = legal.successors(key, rules, children)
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
def _forces(
    root: int,
    plies: int,
    goats_win: bool,
    rules: int,
    reprieves: Ints,
    table: Ints,
    stack: Ints,
    visits: int,
) -> int:
    """`_OPEN` if the visits do not suffice."""
    frame, left = start_of(stack), plies
    frame[_KEY] = root
    while True:
        result = _without_search(frame, left, goats_win, rules, start_of(reprieves))
        if result == _OPEN:
            entry = table[hashed(frame[_KEY], _TABLE_BITS)]
            known_plies, known = entry >> KEY_BITS + 1, entry >> KEY_BITS & 1
            applies = known_plies <= left if known else known_plies >= left
            if entry & _KEY_MASK == frame[_KEY] and applies:
                result = known
            elif not visits:
                return _OPEN
            else:
                visits -= 1
                _list_children(frame, rules)
        while result != _OPEN:  # Hand the result up, until some node has a child to search.
            if left == plies:
                return result
            frame, left = ahead(frame, -_FRAME), left + 1
            winners_turn = board.tigers_to_move(frame[_KEY]) != goats_win
            if frame[_LEFT] and (result == _YES) != winners_turn:
                break
            table[hashed(frame[_KEY], _TABLE_BITS)] = (2 * left + result) << KEY_BITS | frame[_KEY]
        frame[_LEFT] -= 1
        frame[_FRAME + _KEY] = frame[_CHILDREN + frame[_LEFT]] & _KEY_MASK
        frame, left = ahead(frame, _FRAME), left - 1


MAIN_KERNEL = _forces


class CompiledSearch:
    """See `short_wins.search_for_wins`."""

    def __init__(self, rules: Rules, winner: Side, budget: Budget) -> None:
        table = np.zeros(1 << _TABLE_BITS, np.int64)
        stack = np.empty((LONGEST + 1) * _FRAME, np.int64)
        packed = legal.packed(up_to_the_block(rules) if winner is GOATS else rules)
        self._task, self._budget = (winner is GOATS, packed, reprieve_set(), table, stack), budget

    def forces(self, key: int, plies: int) -> bool:
        """For at most `LONGEST` plies. Each try goes on from the table that the last one left."""
        visits = _FIRST_VISITS
        while (result := _forces(key, plies, *self._task, visits)) == _OPEN:
            self._budget.spend(visits)
            visits *= 2
        return result == _YES


def prepare() -> None:
    """Compile the kernel or load it from the cache, and read the data that it needs."""
    CompiledSearch(STANDARD, GOATS, Budget(0)).forces(Position().key, 1)
