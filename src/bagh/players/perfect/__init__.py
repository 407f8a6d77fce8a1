"""How perfect play tells apart moves that are equally good in theory. See docs/perfect-play.md."""

from bagh.players import short_wins
from bagh.players.siege import search
from bagh.tables import Tables


def warm_up(tables: Tables, wait: bool = True) -> None:
    """Compile or load the searches that ranking moves with these tables can need."""
    short_wins.loader.warm_up(wait)
    if tables.rules.repetition == "ban":
        search.loader.warm_up(wait)
