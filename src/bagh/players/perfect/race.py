"""Hurry a win or delay a loss during placement, where it is too long for `short_wins`."""

from collections.abc import Sequence

from bagh.players.thinking import SearchLimits
from bagh.rules import Move, Value, keys, legal
from bagh.tables.budget import SpentError
from bagh.tables.lookup import Tables

#: No deeper search starts once this many positions have been visited, and one that has visited
#: `_LIMIT` is dropped.
_ENOUGH, _LIMIT = 250, 1500
_DEEPEST = 9
#: Added to a guess, so that a short win that is certain comes before it.
_DOUBT = 10
_NEVER = 1000


class _Race:
    """Alpha-beta on the length of the game. The winner plays only moves that keep the win."""

    def __init__(self, tables: Tables, winner: Value) -> None:
        self.tables, self.winner = tables, winner
        self.visits = 0

    def guess(self, key: int) -> int:
        """Roughly how many plies are left."""
        if self.winner is Value.GOATS:
            mobility = len(keys.moves(keys.with_tigers_to_move(key)))
            return _DOUBT + 2 * mobility + 6 * keys.captured(key)
        wanted = self.tables.rules.captures - keys.captured(key)
        jumps = min(len(keys.jumps(key)), 2)
        return _DOUBT + 8 * wanted - (3 * jumps + 2 * (jumps > 0 and keys.tigers_to_move(key)))

    def length(self, key: int, depth: int, alpha: int, beta: int) -> int:
        """The plies to the end: exact between `alpha` and `beta`, and otherwise a bound."""
        self.visits += 1
        if self.visits > _LIMIT:
            raise SpentError
        if not keys.in_hand(key) or legal.ending(key, self.tables.rules):
            return self.tables.probe_key(key)[1] or 0
        if not depth:
            return self.guess(key)
        hurrying = self.winner.score(keys.turn(key)) > 0
        later = sorted(
            legal.successors(key, self.tables.rules), key=self.guess, reverse=not hurrying
        )
        self.visits += len(later) // 2
        for after in later:
            if not hurrying:
                alpha = max(alpha, 1 + self.length(after, depth - 1, alpha - 1, beta - 1))
            elif self.tables.probe_key(after)[0] is self.winner:
                beta = min(beta, 1 + self.length(after, depth - 1, alpha - 1, beta - 1))
                if depth == 1 and keys.in_hand(after):
                    break  # The order is that of the guesses.
            if alpha >= beta:
                break
        return beta if hurrying else alpha


def shortlist_by_length(
    tables: Tables, key: int, moves: Sequence[Move], winner: Value, limits: SearchLimits
) -> list[Move]:
    """Of moves that keep a win or a loss: those that seem the fastest, or the most stubborn."""
    race = _Race(tables, winner)
    sign = winner.score(keys.turn(key))
    order, best = list(moves), list(moves)
    for depth in range(_DEEPEST):
        costs, least = {}, _NEVER
        try:
            for move in order:
                alpha, beta = (-_NEVER, least + 1) if sign > 0 else (-least - 1, _NEVER)
                costs[move] = sign * race.length(keys.after(key, move), depth, alpha, beta)
                least = min(least, costs[move])
        except SpentError:
            break
        order.sort(key=costs.__getitem__)
        best = [move for move in order if costs[move] == least]
        if race.visits > _ENOUGH or limits.interrupted():
            break
    return best
