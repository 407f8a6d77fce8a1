"""A game's history as keys, for code that searches."""

from collections.abc import Mapping, Sequence

from bagh.rules import keys
from bagh.rules.game import Game


def all_keys(game: Game) -> Sequence[int]:
    """The key of every position so far. It changes with the game."""
    return game._keys


def occurrences(game: Game) -> Mapping[int, int]:
    """How often each key has occurred, for those that have. It changes with the game."""
    return game._seen


def recent_keys(game: Game) -> list[int]:
    """The positions that could come again: those since the last capture or placement, in order."""
    found = game._keys
    captured, start = keys.captured(found[-1]), len(found) - 1
    while start and not keys.in_hand(found[start - 1]):
        if keys.captured(found[start - 1]) != captured:
            break
        start -= 1
    return found[start:]
