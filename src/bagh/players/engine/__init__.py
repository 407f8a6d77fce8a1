"""The search engine at full strength: compiled once that is ready, and plain until then.

Only this module may be imported without Numba.
"""

import math
import random

from bagh.players import plain
from bagh.players.levels import FALLBACK
from bagh.players.loading import Loader
from bagh.players.thinking import SearchLimits, SearchResult
from bagh.rules import Game

#: The share of a move's time that may go on waiting for the engine to load from the cache.
_WAITING_SHARE = 0.7
_loader = Loader("bagh.players.engine.driver")


def warm_up(wait: bool = True) -> None:
    """Get the search engine ready, as before timed play. The first time ever, it is compiled.

    With `wait=False` this returns at once, and the work goes on in the background.
    """
    if wait:
        _loader.load()
    else:
        _loader.start()


def _is_ready(limits: SearchLimits) -> bool:
    """Wait for the engine for as long as is worth while."""
    if limits.seconds is None and limits.stop is None:
        _loader.load()  # A search to a depth or a count of nodes must repeat exactly.
    _loader.start()
    patience = _WAITING_SHARE * (math.inf if limits.seconds is None else limits.seconds)
    while not _loader.ready.is_set():
        hopeless = _loader.failed or (_loader.compiling and patience < math.inf)
        if hopeless or limits.interrupted() or limits.seconds_used() >= patience:
            return False
        _loader.ready.wait(0.005)
    return True


def think(
    game: Game, limits: SearchLimits, chance: random.Random, every_move: bool = False
) -> SearchResult:
    """Search an unfinished game."""
    if not _is_ready(limits):
        return plain.think(game, FALLBACK, limits, chance, every_move)
    from bagh.players.engine import driver

    # The network sees mirror images a little differently, which gives variety at no cost.
    return driver.think(game, limits, chance.randrange(8), every_move)
