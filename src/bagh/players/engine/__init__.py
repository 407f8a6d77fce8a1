"""The search engine at full strength: compiled once that is ready, and plain until then.

Only this module may be imported without Numba.
"""

import random

from bagh.players import plain
from bagh.players.levels import FALLBACK
from bagh.players.loading import Loader
from bagh.players.thinking import SearchLimits, SearchResult
from bagh.rules import Game

loader = Loader("bagh.players.engine.driver")


def warm_up(wait: bool = True) -> None:
    """Get the search engine ready, as before timed play. The first time ever, it is compiled.

    With `wait=False` this returns at once, and the work goes on in the background.

    >>> warm_up()
    """
    loader.warm_up(wait)


def think(
    game: Game, limits: SearchLimits, chance: random.Random, every_move: bool = False
) -> SearchResult:
    """Search an unfinished game."""
    limits.require_an_end()
    if not loader.wait(limits):
        return plain.think(game, FALLBACK, limits, chance, every_move)
    from bagh.players.engine import driver

    # The network sees mirror images a little differently, which gives variety at no cost.
    return driver.think(game, limits, chance.randrange(8), every_move)
