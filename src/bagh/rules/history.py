"""A game's history as keys, for code that searches."""

import bisect
from collections.abc import Mapping

from bagh.rules import keys
from bagh.rules.game import Game


def occurrences(game: Game) -> Mapping[int, int]:
    """How often each key has occurred, for those that have. It changes with the game."""
    return game._seen


def recent_keys(game: Game) -> list[int]:
    """The positions that could come again: those since the last capture or placement, in order."""
    found = game._keys
    now = (0, keys.captured(found[-1]))
    # Goats in hand only fall and captures only rise, so the keys are in this order.
    start = bisect.bisect_left(found, now, key=lambda key: (-keys.in_hand(key), keys.captured(key)))
    return found[min(start, len(found) - 1) :]
