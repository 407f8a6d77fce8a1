"""The evaluation functions of the levels. Each scores a key for the goats."""

import functools
from collections.abc import Callable

from bagh.players import network
from bagh.rules import Rules, keys
from bagh.rules.geometry import EDGE, NEIGHBOUR_MASKS, points_of

GOAT = 100


def greedy(key: int) -> int:
    """A beginner's view: tigers count captures and chase goats, and goats crowd the tigers."""
    goats, tigers = keys.goats(key), points_of(keys.tigers(key))
    contacts = sum((NEIGHBOUR_MASKS[point] & goats).bit_count() for point in tigers)
    # Both sides like contact, so it counts for whichever has just moved.
    return (4 if keys.tigers_to_move(key) else -4) * contacts - GOAT * keys.captured(key)


def handcrafted(key: int) -> int:
    """Keep goats on the edge, take the tigers' steps away, and fence off empty points."""
    goats, empty = keys.goats(key), keys.empty(key)
    score = 3 * (goats & EDGE).bit_count() - GOAT * keys.captured(key)
    reach = 0
    for point in points_of(keys.tigers(key)):
        steps = NEIGHBOUR_MASKS[point] & empty
        score += -2 * steps.bit_count() if steps else 10
        reach |= steps
    fenced = sum(not NEIGHBOUR_MASKS[point] & ~goats for point in points_of(empty & ~reach))
    return score + 15 * fenced - 2 * reach.bit_count()


@functools.cache
def evaluator(name: str, rules: Rules) -> Callable[[int], int]:
    """The function that a level's `evaluation` names."""
    if name != "network":
        return greedy if name == "greedy" else handcrafted
    return network.Network(network.shipped(), rules)
