"""Prove a win by the ban in the sliding phase: by which ply it comes, whatever the goats do."""

import numpy as np

from bagh.compiled.board import MAX_MOVES, Ints, successors, tigers_to_move
from bagh.compiled.jit import kernel
from bagh.players.siege import walk
from bagh.players.siege.lines import Floats
from bagh.players.siege.plain import TURN_COSTS
from bagh.players.siege.walk import CEILING, CHILDREN, COUNT, DEPTH, KEY, NEXT, SCORE
from bagh.tables.arrays import Bytes

_TURN_COSTS = np.array(TURN_COSTS, np.int64)


@kernel
def prove(
    stack: Ints, scores: Floats, state: Ints, seen: Ints, where: Ints, pool: Bytes, frames: Ints
) -> int:
    """Score the position in the stack's first row. With no shorter proof, it gets its ceiling."""
    ply = state[walk.PLY]
    moves, replies = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    while True:
        key, ceiling = stack[ply, KEY], scores[ply, CEILING]
        tigers = tigers_to_move(key)
        if stack[ply, COUNT] < 0:
            moves[0] = key
            looks = successors(key, moves) if tigers else 1
            scores[ply, SCORE], count = ceiling, 0
            for look in range(looks):
                after = moves[look]
                safe, _, longest = walk.safe_replies(
                    after, True, replies, state, seen, where, pool, frames
                )
                if safe == walk.MISSING:
                    state[walk.PLY] = ply
                    return walk.NEEDS_BLOCK
                if not safe:
                    scores[ply, SCORE] = min(scores[ply, SCORE], ply + tigers + longest)
                elif safe == walk.NO_SIEGE or stack[ply, DEPTH] < _TURN_COSTS[safe]:
                    continue
                elif tigers:
                    walk.add_child(stack, ply, count, after, safe)
                    count += 1
                else:
                    scores[ply, SCORE], count = ply + longest, safe
                    stack[ply, DEPTH] -= _TURN_COSTS[safe]
                    for n in range(safe):
                        stack[ply, CHILDREN + n] = replies[n]
            state[walk.VISITS_LEFT] -= looks
            if state[walk.VISITS_LEFT] < 0:
                return walk.SPENT
            walk.begin_node(stack, ply, count, seen)

        score = scores[ply, SCORE]
        if (tigers or score < ceiling) and stack[ply, NEXT] < stack[ply, COUNT]:
            walk.descend(stack, ply)
            ply += 1
            scores[ply, CEILING] = score if tigers else ceiling
            continue
        walk.end_node(stack, ply, seen)
        if not ply:
            return walk.DONE
        ply -= 1
        so_far = scores[ply, SCORE]
        scores[ply, SCORE] = max(so_far, score) if tigers else min(so_far, score)
