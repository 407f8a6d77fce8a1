"""Load the compiled search of the siege without keeping anyone waiting."""

import math
from typing import TYPE_CHECKING

from bagh.players.loading import Loader
from bagh.rules import Game
from bagh.tables.lookup import Tables

if TYPE_CHECKING:
    from bagh.players.siege.search import Search

_loader = Loader("bagh.players.siege.search")


def warm_up(tables: Tables) -> None:
    """Wait until perfect play with these tables is at full strength, so that its moves repeat."""
    if tables.rules.repetition == "ban":
        _loader.warm_up(True)


def search_if_ready(tables: Tables, game: Game, deadline: float = math.inf) -> "Search | None":
    """A search of the game as it stands, or None while its code is loaded in the background."""
    if not _loader.ready.is_set():
        _loader.warm_up(False)
        return None
    from bagh.players.siege.search import Search

    return Search(tables, game, deadline)
