"""How many captures the tigers can force before the sliding phase."""

from collections.abc import Callable

import numpy as np
import zstandard

from bagh.errors import InputError
from bagh.rules import Move, Rules, keys
from bagh.rules.geometry import points_of
from bagh.solver import resources
from bagh.solver.links import LANDING, VICTIM, links
from bagh.solver.order import solver_order
from bagh.solver.placement import TIGERS_WIN, Fact, first_moves_won, reprieves, solve_placement
from bagh.solver.placement_kernels import GOATS_OF_WORD, with_goats
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables import arrays, index
from bagh.tables.arrays import Bytes
from bagh.tables.catalogue import MAX_CAPTURES
from bagh.tables.index import CLASSES

_WON = 2


def _last_replies(count: int) -> list[Bytes]:
    """Stand in for the sliding phase: the tigers win only by making the last capture at once."""
    rows = [np.zeros((len(CLASSES), index.sliding_size(c)), np.uint8) for c in range(count)]
    holes = arrays.hole_sets(count - 1)
    for number in range(len(CLASSES)):
        for landing, victim in links().of(number)[:, [LANDING, VICTIM]].tolist():
            if victim >= 0:
                rows[-1][number, holes & (1 << landing | 1 << victim) == 1 << landing] = _WON
    return rows


def can_force(count: int, report: Callable[[Progress], None] = lambda _: None) -> dict[Move, bool]:
    """For each first move: whether the tigers can force `count` captures during placement.

    Their reply to the 20th goat counts. This is a solve of its own, which stores nothing.
    """
    if not 1 <= count <= MAX_CAPTURES:
        raise InputError(f"the count of captures must be from 1 to {MAX_CAPTURES}, not {count}")
    resources.check_memory()
    meter = Meter(report)
    meter.begin("placement")
    with ThreadPool(cores(), meter.report) as pool:
        return first_moves_won(Rules(count, reprieve=False), _last_replies(count), pool, meter.add)


def forcing(count: int) -> Callable[[int], bool]:
    """The same solve, kept in memory: whether the tigers still force `count` captures from a key.

    The key has the tigers to move, and fewer captures than that.
    """
    rules, bitmaps = Rules(count, reprieve=False), {}

    def keep(placed: int, number: int, bitmap: arrays.Ints) -> None:
        # The bits of other layers hold nothing that is asked for.
        layer = with_goats(range(max(placed - count + 1, 0), placed + 1))[GOATS_OF_WORD]
        packed = zstandard.compress((bitmap & layer).tobytes(), 1)
        bitmaps[placed, number] = bytearray(packed)  # A copy frees the compressor's spare room.

    def forces(key: int) -> bool:
        if not keys.in_hand(key):
            return keys.captured(key) + bool(keys.jumps(key)) >= count
        number, bits = solver_order().frame(keys.tigers(key))
        byte, bit = divmod(sum(bits[point] for point in points_of(keys.goats(key))), 8)
        return bool(zstandard.decompress(bitmaps[20 - keys.in_hand(key), number])[byte] >> bit & 1)

    with ThreadPool(cores(), lambda: None) as pool:
        solve_placement([Fact(_last_replies(count), TIGERS_WIN, reprieves(rules))], pool, keep)
    return forces
