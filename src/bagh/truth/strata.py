"""Strata: positions with the same captures, phase and turn.

Those three alone say much about a value, so a model can score well without seeing the board. This
measures that shortcut, and plans samples that close it.
"""

import numpy as np

from bagh.rules.keys import in_hand, turn_number
from bagh.tables.arrays import Ints, captured

STRATA = 5 * 2 * 2


def strata(keys: Ints) -> Ints:
    """The stratum of each unfinished position."""
    sliding: Ints = (in_hand(keys) == 0).astype(np.int64)
    return 4 * captured(keys) + 2 * sliding + turn_number(keys)


def tallies(keys: Ints, values: Ints) -> Ints:
    """[stratum, value + 1]: how many of the positions there are."""
    return np.bincount(3 * strata(keys) + values + 1, minlength=3 * STRATA).reshape(STRATA, 3)


def even_quotas(available: Ints, wanted: int) -> Ints | None:
    """How many to take of each [stratum, value], or None if too few are available.

    A stratum gives equally many of each value, to within one. Strata give equal shares, except
    that one whose rarest value runs out leaves the rest of its share to the others.
    """
    most, triples = available.min(axis=1), -(-wanted // 3)
    if most.sum() < triples:
        return None
    quotas = np.zeros(STRATA, np.int64)
    for done, stratum in enumerate(most.argsort(kind="stable")):
        quotas[stratum] = min(most[stratum], (triples - quotas.sum()) // (STRATA - done))
    each = quotas.repeat(3).reshape(STRATA, 3)
    each[quotas.argmax(), : 3 * triples - wanted] -= 1
    return each
