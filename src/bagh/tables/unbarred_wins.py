"""The shortest wins that avoid the positions which a game's history bars.

History bars some positions to the side that the tables call the winner: under a ban that side
may not recreate any, and where repetition draws nobody wins through a third occurrence. A
shortest win never repeats itself, so the barred set is fixed, and the truth is the shortest win
round it. The tables' distances are lower bounds on that, and guide the search.
"""

import heapq
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from bagh.rules import TIGERS, Game, Side, Value, keys, legal
from bagh.rules.history import occurrences, recent_keys
from bagh.tables.budget import Budget

if TYPE_CHECKING:
    from bagh.tables.lookup import Tables

_NEVER = 1 << 30
#: Looking for loops goes over all that was searched, so it waits until this share of it is
#: visited again.
_PATIENCE = 0.25


class _Bar(NamedTuple):
    """A barred position, with what is needed to take it back."""

    key: int
    #: Its place in the history.
    ply: int
    #: The least of the tables' distances, among it and those that were barred before.
    nearest: int
    #: What the lower bounds were that have risen since.
    raised: dict[int, int]


class _Distances(dict[int, int]):
    """The tables' distance of each position that is asked for; `_NEVER` unless the side wins."""

    def __init__(self, tables: "Tables", winner: Side) -> None:
        self.tables, self.won = tables, Value(winner)

    def __missing__(self, key: int) -> int:
        value, plies = self.tables.probe_key(key)
        self[key] = found = plies if value is self.won and plies is not None else _NEVER
        return found


class _LowerBounds(dict[int, int]):
    """Each begins as the tables' distance."""

    def __init__(self, distances: _Distances) -> None:
        self.distances = distances

    def __missing__(self, key: int) -> int:
        self[key] = found = self.distances[key]
        return found


class UnbarredWins:
    """One side's wins along one line of play. What it learns serves the plies before and after.

    A longer history cannot shorten a win, and a shorter one cannot lengthen it.
    """

    def __init__(self, tables: "Tables", winner: Side) -> None:
        self._rules, self._tigers_win = tables.rules, winner is TIGERS
        self._in_tables = _Distances(tables, winner)
        self._history: list[int] = []
        self._bars: list[_Bar] = []
        self._barred: set[int] = set()
        #: Bounds on the true distances.
        self._least = _LowerBounds(self._in_tables)
        self._most: dict[int, int] = {}
        self._later: dict[int, list[int]] = {}

    @property
    def size(self) -> int:
        """How many positions it has looked up."""
        return len(self._in_tables)

    def follow(self, game: Game, budget: Budget) -> None:
        """Take up the history of a game along this line, and the budget for searching it."""
        history = recent_keys(game)
        shared, back = min(len(history), len(self._history)), 1
        while history[:shared] != self._history[:shared]:
            shared, back = max(shared - back, 0), 2 * back
        while self._bars and self._bars[-1].ply >= shared:
            lifted = self._bars.pop()
            self._barred.remove(lifted.key)
            self._least.update(lifted.raised)
        in_doubt = _NEVER
        for ply, key in enumerate(history[shared:], shared):
            if self._rules.repetition == "draw":
                barred = occurrences(game)[key] > 1 and history.index(key) < ply
            else:
                barred = not self._winner_moves(key)
            if barred and self._in_tables[key] < _NEVER:
                in_doubt = min(in_doubt, self._least[key])
                self._bar(key, ply)
        if in_doubt < _NEVER:  # Only a longer win can pass through a position.
            self._most = {key: plies for key, plies in self._most.items() if plies < in_doubt}
        self._history, self._captured, self._budget = history, game.position.captured, budget

    def bars(self, key: int) -> bool:
        """Whether the side wins a position by the tables, but not by a move that recreates it."""
        return key in self._barred

    def spoils(self, key: int) -> bool:
        """Whether the side wins a position by the tables, but every way from there is barred."""
        return self._in_tables[key] < _NEVER and not self.bars(key) and self.plies(key) is None

    def plies(self, key: int) -> int | None:
        """The length of the shortest win from a position that a move has just made, if any."""
        left = self._budget.left
        while (bound := self._least[key]) < _NEVER:
            if self._wins(key, bound):
                return bound
            if left - self._budget.left >= _PATIENCE * len(self._later):
                self._close_loops()
                left = self._budget.left
        return None

    def at_least(self, key: int) -> int:
        """What is known of `plies` when the budget has run out."""
        return self._least[key]

    def _bar(self, key: int, ply: int) -> None:
        nearest = min(self._in_tables[key], self._bars[-1].nearest if self._bars else _NEVER)
        self._bars.append(_Bar(key, ply, nearest, {}))
        self._barred.add(key)
        self._raise(key, _NEVER)

    def _raise(self, key: int, plies: int) -> None:
        if plies > self._least[key]:
            self._bars[-1].raised.setdefault(key, self._least[key])
            self._least[key] = min(plies, _NEVER)

    def _winner_moves(self, key: int) -> bool:
        return keys.tigers_to_move(key) == self._tigers_win

    def _unaffected(self, key: int) -> bool:
        """Whether the tables' way from a position that is not barred can meet none that is."""
        if not self._bars or keys.captured(key) != self._captured:
            return True
        return self._in_tables[key] <= self._bars[-1].nearest

    def _wins(self, key: int, bound: int) -> bool:
        """Whether the win takes at most so many plies. What is learnt tightens the bounds."""
        least, most = self._least, self._most
        if least[key] > bound:
            return False
        if most.get(key, _NEVER) <= bound:
            return True
        if self._unaffected(key):
            most[key] = least[key]
            return True
        self._budget.spend()
        later = self._later.get(key)
        if later is None:
            later = self._later[key] = legal.successors(key, self._rules)
        # The moves are sorted into a copy, since the search may come back to this position.
        if self._winner_moves(key):
            # A way already proved comes first, so that the proof stays small.
            hopeful = [after for after in later if least[after] < bound]
            hopeful.sort(key=lambda after: (most.get(after, _NEVER) >= bound, least[after]))
            for after in hopeful:
                if self._wins(after, bound - 1):
                    most[key] = most[after] + 1
                    return True
            self._raise(key, 1 + min(map(least.__getitem__, later)))
            return False
        for after in sorted(later, key=least.__getitem__, reverse=True):
            if not self._wins(after, bound - 1):
                self._raise(key, 1 + least[after])
                return False
        most[key] = 1 + max(map(most.__getitem__, later))
        return True

    def _close_loops(self) -> None:
        """Solve the part searched so far backwards, taking the bounds at its edge as true.

        Where the winner can only go round in circles, the bounds would otherwise rise for ever.
        """
        self._budget.spend(len(self._later))
        earlier, waiting, least = defaultdict(list), {}, self._least
        for key, later in self._later.items():
            if key not in self._most and least[key] < _NEVER:
                waiting[key] = 1 if self._winner_moves(key) else len(later)
                for after in later:
                    earlier[after].append(key)
        queue = [(least[key], key) for key in earlier if key not in waiting and least[key] < _NEVER]
        heapq.heapify(queue)
        while queue:
            plies, after = heapq.heappop(queue)
            self._raise(after, plies)
            for key in earlier[after]:
                waiting[key] -= 1
                if not waiting[key]:
                    heapq.heappush(queue, (max(plies + 1, least[key]), key))
        for key, moves in waiting.items():
            if moves > 0:
                self._raise(key, _NEVER)
