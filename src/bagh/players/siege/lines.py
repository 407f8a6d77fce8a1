"""Count the goats' safe lines: a sum over their moves, and the least over the tigers'."""

from math import exp

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.board import MAX_MOVES, Ints, captured, in_hand, successors, tigers_to_move
from bagh.compiled.jit import kernel
from bagh.players.siege import walk
from bagh.players.siege.plain import UNKNOWN
from bagh.players.siege.room import LEVELS, STEP
from bagh.players.siege.walk import CEILING, CHILDREN, COUNT, DEPTH, FLOOR, KEY, NEXT, SCORE
from bagh.tables.arrays import Bytes

Floats = NDArray[np.float64]

#: A line that ends at a level of the room map counts as if it went on for so many more turns.
_TURNS_AHEAD = 8
_LINES_AHEAD = np.array([exp(level * STEP * _TURNS_AHEAD) for level in range(LEVELS)])


@kernel
def count_lines(
    stack: Ints,
    scores: Floats,
    state: Ints,
    seen: Ints,
    where: Ints,
    pool: Bytes,
    frames: Ints,
    worth: Floats,
) -> int:
    """Score the position in the stack's first row. `worth` weighs a line by its captures."""
    ply = state[walk.PLY]
    moves, replies = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    while True:
        key, ceiling = stack[ply, KEY], scores[ply, CEILING]
        tigers = tigers_to_move(key)
        if stack[ply, COUNT] < 0:
            # The tigers look at the goats' replies to each move, to order the moves and to score
            # those at the horizon. The goats look at their own replies.
            moves[0] = key
            looks = successors(key, moves) if tigers else 1
            score, count, look, sure = ceiling, 0, 0, not tigers
            while look < looks:
                after, checked = moves[look], sure or in_hand(moves[look]) < 2
                look, sure = look + 1, False
                safe, level, _ = walk.safe_replies(
                    after, checked, replies, state, seen, where, pool, frames
                )
                if safe == walk.MISSING:
                    state[walk.PLY] = ply
                    return walk.NEEDS_BLOCK
                if safe == walk.NO_SIEGE:
                    continue
                if not safe or not stack[ply, DEPTH]:
                    lines = safe * worth[captured(after)] * _LINES_AHEAD[level]
                    if lines < score and checked:
                        score = lines
                    elif lines < score:  # It would be the best so far, so look again to be sure.
                        look, sure = look - 1, True
                elif tigers:
                    walk.add_child(stack, ply, count, after, safe)
                    count += 1
                else:
                    score, count = 0.0, safe
                    stack[ply, DEPTH] -= 1
                    for n in range(safe):
                        stack[ply, CHILDREN + n] = replies[n]
            state[walk.VISITS_LEFT] -= looks
            if state[walk.VISITS_LEFT] < 0:
                return walk.SPENT
            scores[ply, SCORE] = score
            walk.begin_node(stack, ply, count, seen)

        score = scores[ply, SCORE]
        undecided = score > scores[ply, FLOOR] if tigers else score < ceiling
        if undecided and stack[ply, NEXT] < stack[ply, COUNT]:
            walk.descend(stack, ply)
            ply += 1
            scores[ply, CEILING] = score if tigers else ceiling - score
            continue
        walk.end_node(stack, ply, seen)
        if not ply:
            return walk.DONE
        ply -= 1
        if tigers:  # Rounding must not bring a sum that was cut off back under its ceiling.
            scores[ply, SCORE] += score if score < ceiling else UNKNOWN
        else:
            scores[ply, SCORE] = min(scores[ply, SCORE], score)
