"""Principal variation search, with late move reductions and reverse futility pruning.

The stack is explicit (see `memory`), so `run` can return to Python every few thousand nodes to
look at the clock, and go on where it was. Scores are for the side to move.
"""

from bagh.compiled import board, legal
from bagh.compiled.board import Ints, captured, tigers_to_move
from bagh.compiled.hashing import hashed, mixed
from bagh.compiled.jit import inlined, kernel, prefetch
from bagh.players.engine import memory as m
from bagh.players.engine.hash_tables import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    bucket_of,
    is_repetition,
    occurrence,
    pop_position,
    probe,
    push_position,
    store,
)
from bagh.players.engine.network import Shorts, evaluate
from bagh.players.engine.pointers import Pointer, ahead, as_shorts, start_of
from bagh.players.network import CEILING
from bagh.players.thinking import PROVED, WON

#: In place of a score: the node has moves to search.
_OPEN = 1 << 20
#: Up to this depth, a node is cut if its own score beats beta by a margin for each ply.
_FUTILITY_DEPTH, _FUTILITY_MARGIN = 6, 30
_MOST_HISTORY = 1 << 12
_NO_BAN = 1 << 40


@inlined
def _evaluation(work: Pointer, weights: Pointer, key: int) -> int:
    """The network's score. A cached one is added to the rest of its key's hash, as a check."""
    at, check = m.EVALUATIONS + hashed(key, m.EVALUATION_BITS), mixed(key) << m.EVALUATION_BITS
    score: int = work[at] - check - m.INFINITE
    if not -CEILING <= score <= CEILING:  # It is another position's.
        scratch = as_shorts(ahead(work, m.SCRATCH))
        score = evaluate(key, weights, scratch, work[m.COSTS + captured(key)])
        work[at] = check + score + m.INFINITE
    return -score if tigers_to_move(key) else score


@inlined
def _history_slot(key: int, child: int) -> int:
    return m.MOVE_HISTORY + hashed(child - key, m.MOVE_HISTORY_BITS)


@inlined
def _moved_by(plies: int, score: int) -> int:
    """A proved score, seen from some plies later. The table counts from the node, not the root."""
    return score + plies * ((score >= PROVED) - (score <= -PROVED))


@kernel
def _queue_moves(work: Pointer, frame: Pointer, hash_move: int) -> None:
    """List the moves to search, each with a priority. Past the horizon only jumps count."""
    key, depth, queued = frame[m.KEY], frame[m.DEPTH], 0
    # A move is urgent if it changes the goats here: a jump, or a goat that gets in the way of one.
    urgent_points = board.goats(key) if tigers_to_move(key) else board.jump_landings(key)
    banned = work[m.BAN] >> board.turn_number(key) & 1 and not board.in_hand(key)
    for n in range(legal.successors(key, work[m.RULES], ahead(frame, m.CHILDREN))):
        child = frame[m.CHILDREN + n]
        entry = occurrence(work, child) if banned else 0
        if entry:
            if entry > work[m.ROOT_ENTRY]:
                frame[m.EARLIEST_BAN] = min(frame[m.EARLIEST_BAN], entry)
            continue
        urgent = (board.goats(key) ^ board.goats(child)) & urgent_points != 0
        if depth <= 0 and not urgent:
            continue
        priority = work[_history_slot(key, child)] + (urgent + 2 * (n == hash_move)) * _MOST_HISTORY
        frame[m.QUEUE + queued] = priority << m.MOVE_BITS | n
        queued += 1
    frame[m.LEFT] = queued


@inlined
def _open(
    work: Pointer, table: Pointer, weights: Pointer, reprieves: Pointer, frame: Pointer, ply: int
) -> int:
    """Arrive at a node. Return its score if that needs no search, and else queue its moves."""
    key: int = frame[m.KEY]
    depth, beta = frame[m.DEPTH], frame[m.BETA]
    frame[m.PV_LENGTH], frame[m.EARLIEST_BAN] = 0, _NO_BAN
    ending = legal.ending(key, work[m.RULES], reprieves, ahead(frame, m.CHILDREN))
    if ending != legal.GOES_ON:
        return ending * (WON - ply)
    sliding = not board.in_hand(key)
    if ply and sliding and not work[m.BAN] and is_repetition(work, key):
        return 0

    best, hash_move = -m.INFINITE, m.NO_MOVE
    if depth <= 0 or ply >= m.MAX_PLY:
        best = _evaluation(work, weights, key)
        quiet = not (tigers_to_move(key) and board.jump_landings(key))
        if best >= beta or quiet or ply >= m.MAX_PLY:
            return best
    elif not ply:
        hash_move = work[m.ROOT_BEST]
    else:
        if frame[m.ALPHA] >= WON - ply - 1:  # A faster win is known already.
            return WON - ply - 1
        if beta <= ply - WON:
            return ply - WON
        null_window = beta == frame[m.ALPHA] + 1
        bucket = bucket_of(table, work[m.TABLE_MASK], key)
        prefetch(bucket, 0)
        may_cut = null_window and depth <= _FUTILITY_DEPTH and abs(beta) < PROVED
        static_score = _evaluation(work, weights, key) if may_cut else -m.INFINITE
        result = probe(bucket, key)
        if result:
            hash_move, score = result & m.NO_MOVE, result >> 24
            score = _moved_by(-ply, score)
            enough = result >> 8 & (LOWER_BOUND if score >= beta else UPPER_BOUND)
            if null_window and enough and result >> 16 & 255 >= depth:
                return score
        if static_score - _FUTILITY_MARGIN * depth >= beta:
            return static_score

    frame[m.FIRST_ALPHA], frame[m.ALPHA] = frame[m.ALPHA], max(frame[m.ALPHA], best)
    frame[m.BEST], frame[m.BEST_MOVE], frame[m.TRIED] = best, hash_move, 0
    _queue_moves(work, frame, hash_move)
    if not frame[m.LEFT]:  # The ban forbids every move.
        return ply - WON
    if sliding:
        push_position(work, work[m.ROOT_ENTRY] + ply, key)
    return _OPEN


@inlined
def _start_move(work: Pointer, table: Pointer, frame: Pointer, ply: int) -> None:
    """Take the most promising move off the queue, and set up its frame."""
    left = frame[m.LEFT] - 1
    top, second = frame[m.QUEUE + left], 0
    for n in range(left):  # One pass of a bubble sort, which has no branch to mispredict.
        other = frame[m.QUEUE + n]
        frame[m.QUEUE + n], top = min(top, other), max(top, other)
        second = max(second, frame[m.QUEUE + n])
    frame[m.LEFT] = left
    # What the move after this one will look up can arrive from memory in the meantime.
    following = frame[m.CHILDREN + (second & m.NO_MOVE)]
    prefetch(work, m.EVALUATIONS + hashed(following, m.EVALUATION_BITS))
    if frame[m.DEPTH] > 1:
        prefetch(bucket_of(table, work[m.TABLE_MASK], following), 0)
    frame[m.CURRENT] = top & m.NO_MOVE
    child, depth, tried = ahead(frame, m.FRAME), frame[m.DEPTH], frame[m.TRIED]
    child[m.KEY], child[m.DEPTH] = frame[m.CHILDREN + (top & m.NO_MOVE)], depth - 1
    child[m.ALPHA], child[m.BETA] = -frame[m.BETA], -frame[m.ALPHA]
    frame[m.TRIED] = tried + 1
    frame[m.NULL_WINDOW] = tried > 0 and (ply > 0 or not work[m.EVERY_MOVE])
    if frame[m.NULL_WINDOW]:
        child[m.ALPHA] = -frame[m.ALPHA] - 1
        if depth >= 3 and ply:  # Late moves are seldom best, so they get a shorter search first.
            reduction = (tried >= 3) + (tried >= 8) + (tried * depth >= 50)
            child[m.DEPTH] = max(depth - 1 - reduction, 1)


@inlined
def _needs_re_search(frame: Pointer, score: int) -> bool:
    """If a move did well in a shortened search, set up its frame for a fuller one."""
    child = ahead(frame, m.FRAME)
    if score <= frame[m.ALPHA]:
        return False
    if child[m.DEPTH] < frame[m.DEPTH] - 1:
        child[m.DEPTH], child[m.ALPHA] = frame[m.DEPTH] - 1, -frame[m.ALPHA] - 1
    elif score < frame[m.BETA] and frame[m.NULL_WINDOW]:
        child[m.ALPHA], frame[m.NULL_WINDOW] = -frame[m.BETA], 0
    else:
        return False
    return True


@inlined
def _finish_move(work: Pointer, frame: Pointer, ply: int, score: int) -> None:
    """Count a move's score. A beta cutoff empties the queue."""
    child, move = ahead(frame, m.FRAME), frame[m.CURRENT]
    frame[m.EARLIEST_BAN] = min(frame[m.EARLIEST_BAN], child[m.EARLIEST_BAN])
    if not ply:
        work[m.ROOT_SCORES + move] = score
    if frame[m.DEPTH] > 0:
        at = _history_slot(frame[m.KEY], child[m.KEY])
        work[at] += ((score >= frame[m.BETA]) * _MOST_HISTORY - work[at]) >> 3
    if score <= frame[m.BEST]:
        return
    frame[m.BEST] = score
    if score >= frame[m.BETA]:
        frame[m.BEST_MOVE], frame[m.LEFT] = move, 0
    elif score > frame[m.ALPHA]:
        frame[m.BEST_MOVE], frame[m.PV] = move, child[m.KEY]
        frame[m.PV_LENGTH] = child[m.PV_LENGTH] + 1
        for n in range(child[m.PV_LENGTH]):
            frame[m.PV + 1 + n] = child[m.PV + n]
        if not ply:
            work[m.ROOT_BEST] = move
        if ply or not work[m.EVERY_MOVE]:
            frame[m.ALPHA] = score


@inlined
def _close(work: Pointer, table: Pointer, frame: Pointer, ply: int) -> int:
    """Leave a node whose moves are searched, and return its score."""
    key, depth, entry = frame[m.KEY], frame[m.DEPTH], work[m.ROOT_ENTRY] + ply
    best: int = frame[m.BEST]
    if not board.in_hand(key):
        pop_position(work, entry, key)
    if depth > 0:
        bound = LOWER_BOUND
        if best < frame[m.BETA]:
            bound = EXACT if best > frame[m.FIRST_ALPHA] else UPPER_BOUND
        if abs(best) >= PROVED and frame[m.EARLIEST_BAN] < entry:
            depth = 0  # By another path the ban may not bite, so keep only the move.
        bucket = bucket_of(table, work[m.TABLE_MASK], key)
        store(bucket, key, _moved_by(ply, best), depth, bound, frame[m.BEST_MOVE])
    return best


@kernel
def run(state: Ints, results: Ints, network: Shorts, blocks: Ints, until: int) -> bool:
    """Search from the root's frame until it is done (True) or the count of nodes is `until`."""
    work, table, weights = start_of(state), start_of(results), start_of(network)
    reprieves, ply = start_of(blocks), work[m.PLY]
    while work[m.INDEXED] + 1 < work[m.ROOT_ENTRY]:
        work[m.INDEXED] += 1
        push_position(work, work[m.INDEXED], work[m.ENTRIES + 2 * work[m.INDEXED]])
    frame = ahead(work, m.FRAMES + ply * m.FRAME)
    while work[m.NODES] < until:
        work[m.NODES] += 1
        score = _open(work, table, weights, reprieves, frame, ply)
        while True:  # Hand scores up, until some node has a move to search.
            if score == _OPEN:
                if frame[m.LEFT]:
                    _start_move(work, table, frame, ply)
                    break
                score = _close(work, table, frame, ply)
            if not ply:
                work[m.PLY] = 0
                return True
            ply, frame = ply - 1, ahead(frame, -m.FRAME)
            if _needs_re_search(frame, -score):
                break
            _finish_move(work, frame, ply, -score)
            score = _OPEN
        ply, frame = ply + 1, ahead(frame, m.FRAME)
    work[m.PLY] = ply
    return False
