"""How perfect play tells apart moves that are equally good in theory. See docs/perfect-play.md."""

from bagh.players import short_wins


def warm_up(wait: bool = True) -> None:
    """Compile or load the one compiled search that ranking moves can need: that for short wins."""
    short_wins.loader.warm_up(wait)
