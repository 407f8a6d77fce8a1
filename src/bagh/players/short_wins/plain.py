"""Whether a side can force the end of the game within some plies, in plain Python."""

from bagh.rules import GOATS, Rules, Side, keys, reprieve
from bagh.tables.budget import SpentError

#: No fewer goats can block four tigers.
FEWEST_TO_BLOCK = 10
_NODES = 3000


def _pressure(key: int) -> int:
    """A guess at how well the tigers stand, for ordering moves."""
    mobility = len(keys.moves(keys.with_tigers_to_move(key)))
    return 16 * keys.captured(key) + 3 * keys.threatened(key).bit_count() + mobility


class PlainSearch:
    """A depth-first search with a transposition table. It gives up after `nodes` expansions."""

    def __init__(self, rules: Rules, winner: Side, nodes: float = _NODES) -> None:
        self._rules, self._winner, self._nodes_left = rules, winner, nodes
        self._known: dict[tuple[int, int], bool] = {}

    def wins_within(self, key: int, plies: int) -> bool:
        """Under the reprieve, the goats' win is counted up to the block itself."""
        rules, goats_win = self._rules, self._winner is GOATS
        if keys.captured(key) >= rules.captures and not (goats_win and rules.reprieve):
            return not goats_win and not (rules.reprieve and reprieve.plies_to_block(key))
        winners_turn = keys.turn(key) is self._winner
        if not keys.moves(key):
            return not winners_turn
        if not plies or self._too_far(key, plies):
            return False
        if (key, plies) not in self._known:
            self._nodes_left -= 1
            if self._nodes_left < 0:
                raise SpentError
            later = keys.successors(key)
            if plies > 1:
                later.sort(key=_pressure, reverse=keys.tigers_to_move(key))
            results = (self.wins_within(after, plies - 1) for after in later)
            self._known[key, plies] = any(results) if winners_turn else all(results)
        return self._known[key, plies]

    def _too_far(self, key: int, plies: int) -> bool:
        """Whether the winner plainly needs more moves than are left."""
        goat_moves, in_hand = (plies + 1 - keys.turn_number(key)) // 2, keys.in_hand(key)
        if self._winner is not GOATS:
            # Only goats with none in hand can be left without a move.
            wanted = self._rules.captures - keys.captured(key)
            quiet = keys.tigers_to_move(key) and not keys.threatened(key)
            return in_hand > goat_moves and wanted + quiet > plies - goat_moves
        if plies == 1 and len({m.target for m in keys.moves(keys.with_tigers_to_move(key))}) > 1:
            return True
        return keys.goats(key).bit_count() + min(goat_moves, in_hand) < FEWEST_TO_BLOCK
