"""The compiled twin of the search in `bagh.tables.bounds.proofs`, with no history but the line."""

import numpy as np

from bagh.compiled import board
from bagh.compiled.board import Ints
from bagh.compiled.jit import inlined, kernel, prefetch
from bagh.rules.geometry import SYMMETRIES
from bagh.solver.bounds.graph import FIELD_BITS, SYMMETRY_BITS, Int32s, image
from bagh.tables.arrays import Bytes
from bagh.tables.bounds.proofs import NEW_STAND, WIDTH, width_of

#: The bound of a siege that has none yet. No limit reaches it.
UNKNOWN = 255
_SYMMETRY, _FIELD = (1 << SYMMETRY_BITS) - 1, (1 << FIELD_BITS) - 1
#: _IMAGES[symmetry, point], as a mask.
_IMAGES = 1 << np.array(SYMMETRIES, np.int64)
#: _COMPOSED[a, b] is the symmetry b followed by the symmetry a.
_COMPOSED = np.array(
    [[SYMMETRIES.index(tuple(a[point] for point in b)) for b in SYMMETRIES] for a in SYMMETRIES]
)
#: A row of the stack is a turn of the line: the link that led to it, the tigers' points, the width
#: left, where its next move starts and its last one ends, how many open replies wait, and those.
_LINK, _TIGERS, _WIDTH, _NEXT, _END, _WAITING, _REPLIES = range(7)
_width_of = inlined(width_of)


@inlined
def _repeats(link: int, stack: Ints, turn: int, keys: Ints) -> bool:
    """Whether a link leads to a position of the line. A symmetric one has several links."""
    number = link >> SYMMETRY_BITS
    for earlier in range(turn):
        other = stack[earlier, _LINK]
        if other >> SYMMETRY_BITS == number and (
            other == link
            or image(keys[number], other & _SYMMETRY) == image(keys[number], link & _SYMMETRY)
        ):
            return True
    return False


@kernel
def prove_all(
    numbers: Int32s, limit: int, keys: Ints, starts: Ints, moves: Int32s, bounds: Bytes
) -> None:
    """Give the bound `limit` to each of these sieges that has a proof.

    Proofs rest only on smaller bounds, so threads that work on the same limit do not interfere.
    """
    stack = np.empty((WIDTH + 2, _REPLIES + WIDTH), np.int64)
    for root in numbers:
        stack[0, _LINK], stack[0, _TIGERS] = root << SYMMETRY_BITS, board.tigers(keys[root])
        stack[0, _WIDTH], stack[0, _NEXT], stack[0, _END] = WIDTH, starts[root], starts[root + 1]
        turn = 0
        while turn >= 0:
            at, left = stack[turn, _NEXT], limit - 2 * turn
            if at == stack[turn, _END] or left < 1:  # So the move before has failed too.
                turn -= 1
                continue
            header = moves[at]
            end = stack[turn, _NEXT] = at + 1 + (header & _FIELD)
            if header >> 3 * FIELD_BITS > left:
                continue
            symmetry, width = stack[turn, _LINK] & _SYMMETRY, stack[turn, _WIDTH]
            one, other = header >> FIELD_BITS & _FIELD, header >> 2 * FIELD_BITS & _FIELD
            tigers = stack[turn, _TIGERS] ^ _IMAGES[symmetry, one] ^ _IMAGES[symmetry, other]
            new = True
            for earlier in range(turn):
                new &= stack[earlier, _TIGERS] != tigers
            # After a capture the line is no help, and an open reply has failed on its own.
            width = width - NEW_STAND * new if board.NEAR[one] >> other & 1 else 0
            opened = 0
            for item in range(at + 1, end):
                link = moves[item]
                if bounds[link >> SYMMETRY_BITS] + 2 <= left:
                    continue
                link = link & ~_SYMMETRY | _COMPOSED[symmetry, link & _SYMMETRY]
                if new or not _repeats(link, stack, turn, keys):
                    prefetch(starts, link >> SYMMETRY_BITS)
                    stack[turn, _REPLIES + opened] = link
                    opened += 1
                    if _width_of(opened) > width:
                        break
            if opened and _width_of(opened) > width:
                continue
            stack[turn, _WAITING] = opened
            stack[turn + 1, _TIGERS], stack[turn + 1, _WIDTH] = tigers, width - _width_of(opened)
            while turn >= 0 and not stack[turn, _WAITING]:  # This turn is proved.
                turn -= 1
            if turn < 0:
                bounds[root] = limit
                break
            stack[turn, _WAITING] -= 1
            link = stack[turn + 1, _LINK] = stack[turn, _REPLIES + stack[turn, _WAITING]]
            turn, number = turn + 1, link >> SYMMETRY_BITS
            stack[turn, _NEXT], stack[turn, _END] = starts[number], starts[number + 1]
