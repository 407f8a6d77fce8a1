"""What the siege's two compiled searches share: a walk along safe moves, with the real history.

They keep no transposition table, so nothing found under one history is used under another. Their
stack is an array, so that they can stop for a block of the tables and go on once that is loaded.
"""

from bagh.compiled import board
from bagh.compiled.board import MAX_MOVES, NEAR, Ints
from bagh.compiled.hashing import hashed
from bagh.compiled.jit import inlined, kernel, lowest_bit
from bagh.players.siege.room import SIEGE
from bagh.rules.keys import KEY_BITS
from bagh.tables.arrays import Bytes
from bagh.tables.blocks import GOATS_WIN, PARTS, SLIDING
from bagh.tables.kernels import CLASS, frame_of, framed, placement_fact, placement_part

#: The columns of the stack, which has a row for each ply: the position, the depth left, how many
#: children it has (-1 until they are listed), the next to search, the position's slot in the set
#: of those seen, and the children.
KEY, DEPTH, COUNT, NEXT, SLOT, CHILDREN = range(6)
COLUMNS = CHILDREN + MAX_MOVES
#: The columns of the scores. A score that reaches its CEILING or FLOOR need not be exact.
SCORE, CEILING, FLOOR = range(3)
#: The entries of the state.
PLY, VISITS_LEFT, CAPTURES, WANTED_BLOCK = range(4)
#: What a search returns.
DONE, SPENT, NEEDS_BLOCK = range(3)
#: What `safe_replies` returns in place of a count.
NO_SIEGE, MISSING = -1, -2


@inlined
def _slot(seen: Ints, key: int) -> int:
    """Where a key is in an open hash table, or else where it would go."""
    at = hashed(key, 32) & (len(seen) - 1)
    while seen[at] and seen[at] != key:
        at = (at + 1) & (len(seen) - 1)
    return at


@inlined
def holds(seen: Ints, key: int) -> bool:
    """Whether a key is in such a table."""
    return bool(seen[_slot(seen, key)])


@kernel
def remember(seen: Ints, keys: Ints) -> None:
    """Put keys into a hash table whose size is a power of two."""
    for key in keys:
        seen[_slot(seen, key)] = key


@inlined
def safe_replies(
    key: int, sure: bool, out: Ints, state: Ints, seen: Ints, where: Ints, pool: Bytes, frames: Ints
) -> tuple[int, int, int]:
    """Write the goats' legal replies that keep the siege. Block n lies at `where[n]` in `pool`.

    Returns their count, their highest level of room, and the plies of the longest losing reply.
    Unless it must be `sure`, it takes a winning placement for a safe one, which spares blocks.
    """
    if board.captured(key) >= state[CAPTURES]:
        return NO_SIEGE, 0, 0  # The tables say that this is no win, so it is a reprieve.
    row, empty, in_hand = frame_of(key), board.empty(key), board.in_hand(key)
    holes = framed(empty, frames, row)
    first = (frames[row, CLASS] * state[CAPTURES] + board.captured(key)) * PARTS
    count = level = longest = 0
    while empty:
        target = lowest_bit(empty)
        empty &= empty - 1
        left = holes ^ frames[row, target]
        block = first + (placement_part(left) if in_hand > 1 else SLIDING)
        if where[block] < 0:
            state[WANTED_BLOCK] = block
            return MISSING, 0, 0
        if in_hand > 1:
            if placement_fact(pool, where[block], left):
                continue
            if sure and where[block + GOATS_WIN] < 0:
                state[WANTED_BLOCK] = block + GOATS_WIN
                return MISSING, 0, 0
            if sure and placement_fact(pool, where[block + GOATS_WIN], left):
                return NO_SIEGE, 0, 0
            out[count] = board.after_placing(key, target)
            count += 1
            continue
        # Each goat that can step to the target in turn; or, once, the last goat in hand.
        origins = 1 if in_hand else NEAR[target] & board.goats(key)
        while origins:
            origin = lowest_bit(origins)
            origins &= origins - 1
            if in_hand:
                after, vacated = board.after_placing(key, target), 0
            else:
                after, vacated = board.after_goat_step(key, origin, target), frames[row, origin]
            byte = int(pool[where[block] + board.rank(left | vacated)])
            loses = byte < SIEGE and not byte & 1
            if (loses and byte <= longest) or holds(seen, after):
                continue
            if loses:
                longest = byte
            elif byte < SIEGE:
                return NO_SIEGE, 0, 0
            else:
                level = max(level, byte - SIEGE)
                out[count] = after
                count += 1
    return count, level, longest


@inlined
def add_child(stack: Ints, ply: int, count: int, after: int, safe: int) -> None:
    """Add a tigers' move to the `count` listed, which stay sorted by their safe replies."""
    entry, at = safe << KEY_BITS | after, CHILDREN + count
    while at > CHILDREN and stack[ply, at - 1] > entry:
        stack[ply, at] = stack[ply, at - 1]
        at -= 1
    stack[ply, at] = entry


@inlined
def begin_node(stack: Ints, ply: int, count: int, seen: Ints) -> None:
    """A node's children are listed. The goats may not recreate it until `end_node`."""
    stack[ply, COUNT], stack[ply, NEXT] = count, 0
    if board.tigers_to_move(stack[ply, KEY]):
        stack[ply, SLOT] = _slot(seen, stack[ply, KEY])
        seen[stack[ply, SLOT]] = stack[ply, KEY]


@inlined
def end_node(stack: Ints, ply: int, seen: Ints) -> None:
    """The walk goes back past a node."""
    if board.tigers_to_move(stack[ply, KEY]):
        seen[stack[ply, SLOT]] = 0


@inlined
def descend(stack: Ints, ply: int) -> None:
    """Set up the row of a node's next child."""
    stack[ply + 1, KEY] = stack[ply, CHILDREN + stack[ply, NEXT]] & (1 << KEY_BITS) - 1
    stack[ply + 1, DEPTH], stack[ply + 1, COUNT] = stack[ply, DEPTH], -1
    stack[ply, NEXT] += 1
