"""Prove a win by the ban in the sliding phase: by which ply it comes, whatever the goats do."""

import numpy as np

from bagh.compiled.board import MAX_MOVES, Ints, successors, tigers_to_move
from bagh.compiled.hashing import hashed
from bagh.compiled.jit import inlined, kernel
from bagh.players.engine.pointers import Pointer, start_of
from bagh.players.siege import walk
from bagh.players.siege.lines import Floats
from bagh.players.siege.plain import TURN_COSTS
from bagh.players.siege.walk import CEILING, CHILDREN, COUNT, DEPTH, KEY, NEXT, SCORE
from bagh.tables.arrays import Bytes

_TURN_COSTS = np.array(TURN_COSTS, np.int64)


#: The search meets the same turns again and again, so it keeps what the tables say of each. The
#: cache is an index by hash, then where its records end, then the records: each is a key, what
#: `safe_replies` returned for it under the game's own history, and the replies.
_INDEX_BITS = 16
_END = 1 << _INDEX_BITS
_SAFE, _LONGEST, _REPLIES = 1, 2, 3
CACHE_SIZE = 1 << 20


@inlined
def _keep(cache: Pointer, key: int, safe: int, longest: int, replies: Pointer) -> int:
    """Add a record, and return where it is. A full cache starts again."""
    at: int = cache[_END]
    if not at or at + _REPLIES + MAX_MOVES > CACHE_SIZE:
        for n in range(_END if at else 0):
            cache[n] = 0
        at = _END + 1
    cache[at], cache[at + _SAFE], cache[at + _LONGEST] = key, safe, longest
    for n in range(safe):
        cache[at + _REPLIES + n] = replies[n]
    cache[hashed(key, _INDEX_BITS)], cache[_END] = at, at + _REPLIES + max(safe, 0)
    return at


@kernel
def prove(
    stack: Ints,
    scores: Floats,
    state: Ints,
    seen: Ints,
    where: Ints,
    pool: Bytes,
    frames: Ints,
    path: Ints,
    cache: Ints,
) -> int:
    """Score the position in the stack's first row. With no shorter proof, it gets its ceiling.

    `seen` holds the game's positions, and `path` those of the line being searched.
    """
    ply = state[walk.PLY]
    moves, replies = np.empty(MAX_MOVES, np.int64), np.empty(MAX_MOVES, np.int64)
    while True:
        key, ceiling = stack[ply, KEY], scores[ply, CEILING]
        tigers = tigers_to_move(key)
        if stack[ply, COUNT] < 0:
            moves[0] = key
            looks = successors(key, start_of(moves)) if tigers else 1
            scores[ply, SCORE], count = ceiling, 0
            for look in range(looks):
                after = moves[look]
                at = cache[hashed(after, _INDEX_BITS)]
                if not at or cache[at] != after:
                    safe, _, longest = walk.safe_replies(
                        after, True, replies, state, seen, where, pool, frames
                    )
                    if safe == walk.MISSING:
                        state[walk.PLY] = ply
                        return walk.NEEDS_BLOCK
                    at = _keep(start_of(cache), after, safe, longest, start_of(replies))
                if cache[at + _SAFE] == walk.NO_SIEGE:
                    continue
                safe, longest = 0, cache[at + _LONGEST]
                for n in range(cache[at + _SAFE]):
                    replies[safe] = cache[at + _REPLIES + n]
                    safe += not walk.holds(path, replies[safe])
                if not safe:
                    scores[ply, SCORE] = min(scores[ply, SCORE], ply + tigers + longest)
                elif stack[ply, DEPTH] < _TURN_COSTS[safe]:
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
            walk.begin_node(stack, ply, count, path)

        score = scores[ply, SCORE]
        if (tigers or score < ceiling) and stack[ply, NEXT] < stack[ply, COUNT]:
            walk.descend(stack, ply)
            ply += 1
            scores[ply, CEILING] = score if tigers else ceiling
            continue
        walk.end_node(stack, ply, path)
        if not ply:
            return walk.DONE
        ply -= 1
        so_far = scores[ply, SCORE]
        scores[ply, SCORE] = max(so_far, score) if tigers else min(so_far, score)
