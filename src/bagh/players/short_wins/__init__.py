"""The exact length of short wins during placement, where the tables hold no distances.

The tables say who wins, and a search that needs no tables tries each length in turn. It needs no
history either: a placement puts earlier positions out of reach, and a shortest win never repeats.
"""

from collections.abc import Callable, Sequence

from bagh.players.loading import Loader
from bagh.players.short_wins.plain import PlainSearch
from bagh.players.thinking import SearchLimits
from bagh.rules import Rules, Side, keys
from bagh.tables.budget import SpentError

#: Wins of up to so many plies are found.
LONGEST = 9
#: Those of up to so many are found whatever the limits.
_ALWAYS = 3
loader = Loader("bagh.players.short_wins.compiled")


def short_wins(
    rules: Rules, winner: Side, positions: Sequence[int], limits: SearchLimits
) -> tuple[dict[int, int], bool]:
    """The plies of each key that `winner` wins within `LONGEST`, and whether none is left out."""
    found: dict[int, int] = {}

    def deepen(wins_within: Callable[[int, int], bool]) -> bool:
        try:
            for plies in range(LONGEST + 1):
                for key in positions:
                    # A game ends with the winner's move.
                    if key in found or plies % 2 != (keys.turn(key) is winner):
                        continue
                    if plies > _ALWAYS and limits.interrupted():
                        return False
                    if wins_within(key, plies):
                        found[key] = plies
        except SpentError:
            return False
        return True

    # Most positions take the plain search less time than loading the compiled one would.
    if not loader.ready.is_set() and deepen(PlainSearch(rules, winner).wins_within):
        return found, True
    if not loader.wait(limits):
        return found, False
    from bagh.players.short_wins.compiled import CompiledSearch

    return found, deepen(CompiledSearch(rules, winner).wins_within)
