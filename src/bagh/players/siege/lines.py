"""Under house rules, which have no stored bounds: count the goats' safe lines some turns ahead.

The count is a sum over the goats' moves, and the least over the tigers', with the real history.
"""

import contextlib
import functools
import math
from collections.abc import Sequence

from bagh.players.thinking import SearchLimits
from bagh.rules import TIGERS, Game, Move, Value, keys, legal
from bagh.rules.history import recent_keys
from bagh.tables import Tables
from bagh.tables.budget import Budget, SpentError

#: The goats' turns that may be looked at. No deeper count starts after a quarter of them.
_VISITS = 400
_DEEPEST = 20
#: Moves whose numbers of lines differ by less than this factor count as equal.
_MARGIN = 1.05


class _Lines:
    def __init__(self, tables: Tables, game: Game, budget: Budget) -> None:
        self._tables, self._budget, self._seen = tables, budget, set(recent_keys(game))
        self._replies = functools.cache(self._look_up)

    def _look_up(self, key: int) -> list[tuple[int, Value]]:
        later = legal.successors(key, self._tables.rules)
        return [(after, self._tables.probe_key(after)[0]) for after in later]

    def _safe_replies(self, key: int) -> list[int] | None:
        """The goats' legal moves that keep the siege, or None if they have won or can win."""
        self._budget.spend()
        replies = [reply for reply in self._replies(key) if reply[0] not in self._seen]
        if not self._replies(key) or any(value is Value.GOATS for _, value in replies):
            return None
        return [after for after, value in replies if value is Value.SIEGE]

    def of_goats(self, key: int, depth: int, ceiling: float) -> float:
        """The lines from a turn of the goats. At `ceiling` or above, the count may stop."""
        if (safe := self._safe_replies(key)) is None:
            return math.inf
        if not depth:
            # A capture starts the history anew, so a spare goat is a store of fresh positions.
            return len(safe) * math.exp(-keys.captured(key))
        lines = 0.0
        for after in safe:
            lines += self.of_tigers(after, depth - 1, ceiling - lines)
            if lines >= ceiling:
                return math.inf
        return lines

    def of_tigers(self, key: int, depth: int, ceiling: float = math.inf) -> float:
        """The same from a turn of the tigers."""
        self._seen.add(key)
        fewest = math.inf
        for then in legal.successors(key, self._tables.rules):
            fewest = min(fewest, self.of_goats(then, depth, min(fewest, ceiling)))
        self._seen.remove(key)
        return fewest


def shortlist_by_lines(
    tables: Tables, game: Game, moves: Sequence[Move], limits: SearchLimits
) -> list[Move]:
    """The safe moves that leave the goats the fewest safe lines, or for the goats the most."""
    budget, best = Budget(_VISITS, limits.stop), list(moves)
    count = _Lines(tables, game, budget)
    later = {move: keys.after(game.position.key, move) for move in moves}
    with contextlib.suppress(SpentError):
        for depth in range(_DEEPEST):
            lines: dict[Move, float] = {}
            for move in sorted(moves, key=best.__contains__, reverse=True):
                if game.turn is TIGERS:
                    ceiling = _MARGIN * min(lines.values(), default=math.inf)
                    lines[move] = count.of_goats(later[move], depth, ceiling)
                else:
                    lines[move] = count.of_tigers(later[move], depth)
            top = (min if game.turn is TIGERS else max)(lines.values())
            best = [m for m in moves if top / _MARGIN <= lines[m] <= top * _MARGIN]
            if budget.left < 0.75 * _VISITS or not top or limits.interrupted():
                break
    return best
