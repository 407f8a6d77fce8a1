"""The exact length of short wins during placement, where the tables hold no distances.

The tables say who wins, and a search that needs no tables tries each length in turn. It needs no
history either: a placement puts earlier positions out of reach, and a shortest win never repeats.
"""

from collections.abc import Callable, Sequence

from bagh.players.forcing import ForcingSearch
from bagh.players.loading import Loader
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, Rules, Side, keys, legal
from bagh.tables.budget import Budget, SpentError

#: Wins of up to so many plies are found.
LONGEST = 9
#: Those of up to so many are found whatever the limits.
_ALWAYS = 3
#: No fewer goats can block four tigers.
FEWEST_TO_BLOCK = 10
_PLAIN_VISITS, _COMPILED_VISITS = 3000, 50_000_000
loader = Loader("bagh.players.forcing_compiled")


def search_for_wins(rules: Rules, winner: Side, budget: Budget) -> ForcingSearch:
    """The search whose goal is the game. The goats' win is counted up to the block itself."""

    def tigers_goal(key: int, plies: int) -> bool | None:
        goat_moves = (plies + 1 - keys.turn_number(key)) // 2
        if keys.in_hand(key) <= goat_moves:  # Then the goats might be left without a move.
            return None
        quiet = keys.tigers_to_move(key) and not keys.threatened(key)
        return False if rules.captures - keys.captured(key) + quiet > plies - goat_moves else None

    def goats_goal(key: int, plies: int) -> bool | None:
        if plies <= 1 and len({m.target for m in keys.moves(keys.with_tigers_to_move(key))}) > 1:
            return False
        placed = min((plies + 1 - keys.turn_number(key)) // 2, keys.in_hand(key))
        return False if keys.goats(key).bit_count() + placed < FEWEST_TO_BLOCK else None

    def by_pressure(key: int, plies: int) -> list[int]:
        later = legal.successors(key, rules)
        return (
            sorted(later, key=_pressure, reverse=keys.tigers_to_move(key)) if plies > 1 else later
        )

    rules = legal.up_to_the_block(rules) if winner is GOATS else rules
    goal = goats_goal if winner is GOATS else tigers_goal
    return ForcingSearch(rules, winner, goal, budget, by_pressure)


def _pressure(key: int) -> int:
    """A guess at how well the tigers stand."""
    mobility = len(keys.moves(keys.with_tigers_to_move(key)))
    return 16 * keys.captured(key) + 3 * keys.threatened(key).bit_count() + mobility


def short_wins(
    rules: Rules,
    winner: Side,
    positions: Sequence[int],
    limits: SearchLimits,
    compiled: bool = True,
) -> tuple[dict[int, int], bool]:
    """The plies of each key that `winner` wins within `LONGEST`, and whether none is left out.

    Without `compiled`, only the plain search is used, with its small budget.
    """
    found: dict[int, int] = {}

    def deepen(forces: Callable[[int, int], bool]) -> bool:
        try:
            for plies in range(LONGEST + 1):
                for key in positions:
                    # A game ends with the winner's move.
                    if key in found or plies % 2 != (keys.turn(key) is winner):
                        continue
                    if plies > _ALWAYS and limits.interrupted():
                        return False
                    if forces(key, plies):
                        found[key] = plies
        except SpentError:
            return False
        return True

    # Most positions take the plain search less time than loading the compiled one would.
    plain_first = not (compiled and loader.ready.is_set())
    if plain_first and deepen(search_for_wins(rules, winner, Budget(_PLAIN_VISITS)).forces):
        return found, True
    if not (compiled and loader.wait(limits)):
        return found, False
    from bagh.players.forcing_compiled import CompiledSearch

    return found, deepen(
        CompiledSearch(rules, winner, Budget(_COMPILED_VISITS, limits.stop)).forces
    )
