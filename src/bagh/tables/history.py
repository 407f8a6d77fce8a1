"""Values that honour a game's history, which the tables do not know.

History bars some positions to the side that the tables call the winner: under a ban that side
may not recreate any, and where repetition draws nobody wins through a third occurrence. A
shortest win never repeats itself, so the barred set is fixed, and the truth is the shortest win
round it. The tables' distances are lower bounds on that, and guide a search forwards. A second
search goes backwards from the barred positions, to find the few that they can affect at all.
"""

import functools
import heapq
from collections import defaultdict
from weakref import WeakKeyDictionary

from bagh.rules import Game, Side, Value, keys
from bagh.rules.history import occurrences, recent_keys
from bagh.rules.ruleset import banned_sides
from bagh.tables.lookup import Tables, Verdict, no_forced_win
from bagh.tables.probe import MoveValue, Probe, best_of

_NEVER = 1 << 30
#: How often a bound may rise, a step at a time, before loops are looked for.
_PATIENCE = 4


#: For each open table, the history that was last asked about, and its `_won_positions`.
_LAST: "WeakKeyDictionary[Tables, tuple[list[int], dict[int, Verdict]]]" = WeakKeyDictionary()


def _won_positions(tables: Tables, recent: list[int]) -> dict[int, Verdict]:
    """Those of some positions that a side wins.

    A review asks at every ply, and a search a few plies on and back. Only what differs from the
    last history is looked up, so that the cost of a ply does not grow with the game.
    """
    earlier, won = _LAST.get(tables, ([], {}))
    shared = min(len(earlier), len(recent))
    back = 1
    while earlier[:shared] != recent[:shared]:
        shared, back = max(shared - back, 0), 2 * back
    won = dict(won)  # Another thread may be reading it.
    if gone := won.keys() & earlier[shared:]:
        for key in gone.difference(recent[:shared]):
            del won[key]
    for key in recent[shared:]:
        if (verdict := tables.probe_key(key))[1] is not None:
            won[key] = verdict
    _LAST[tables] = recent, won
    return won


class Detours:
    """One side's shortest wins round the positions that a game's history bars."""

    def __init__(self, tables: Tables, game: Game, winner: Value) -> None:
        self._probe_key, self._winner = tables.probe_key, winner
        self._in_tables = functools.cache(self._look_up)
        self._captured = game.position.captured
        won = {} if game.position.in_hand else _won_positions(tables, recent_keys(game))
        if game.rules.repetition == "draw":
            barred = [key for key in won if occurrences(game)[key] > 1]
        elif Side(winner.value) in banned_sides(game.rules):
            barred = [key for key in won if not self._winner_moves(key)]
        else:
            barred = []
        distances = {key: won[key][1] or 0 for key in barred if won[key][0] is winner}
        self._barred = set(distances)
        #: Positions whose shortest wins may all be barred, and by distance those yet to be judged.
        self._suspects: set[int] = set()
        self._unjudged = sorted((distances[key], key) for key in self._barred)
        self._queued = set(self._barred)
        #: Bounds on the true distances.
        self._least = dict.fromkeys(distances, _NEVER)
        self._most: dict[int, int] = {}
        self._later: dict[int, list[int]] = {}

    @property
    def needed(self) -> bool:
        """Whether the history bars any position that this side wins."""
        return bool(self._barred)

    def plies(self, key: int) -> int | None:
        """The length of the shortest win from a position that a move has just made, if any."""
        self._meet(key)
        tries = 0
        while (bound := self._least[key]) < _NEVER:
            if self._wins(key, bound):
                return bound
            tries += 1
            if tries % _PATIENCE == 0:
                self._close_loops()
        return None

    def _look_up(self, key: int) -> int:
        value, plies = self._probe_key(key)
        return plies if value is self._winner and plies is not None else _NEVER

    def _meet(self, key: int) -> None:
        if key not in self._least:
            self._least[key] = self._in_tables(key)

    def _unaffected(self, key: int) -> bool:
        """Whether the tables' distance is known to hold."""
        if keys.captured(key) != self._captured:
            return True
        if key in self._suspects or key in self._barred:
            return False
        plies = self._in_tables(key)
        return not self._unjudged or plies < self._unjudged[0][0] + (key not in self._queued)

    def _step_back(self) -> None:
        """Judge the nearest position that leads to a suspect."""
        plies, key = heapq.heappop(self._unjudged)
        if key not in self._barred and self._winner_moves(key):
            for after in keys.successors(key):
                if after not in self._suspects and self._in_tables(after) < plies:
                    return
        self._suspects.add(key)
        for before in keys.steps_back(key):
            if before in self._queued:
                continue
            if plies < (distance := self._in_tables(before)) < _NEVER:
                self._queued.add(before)
                heapq.heappush(self._unjudged, (distance, before))

    def _winner_moves(self, key: int) -> bool:
        return keys.tigers_to_move(key) == (self._winner is Value.TIGERS)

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
        later = self._later.get(key)
        if later is None:
            if self._unjudged:
                self._step_back()
            later = self._later[key] = keys.successors(key)
            for after in later:
                self._meet(after)
        # The moves are sorted into a copy, since the search may come back to this position.
        if self._winner_moves(key):
            # A way already proved comes first, so that the proof stays small.
            later = sorted(
                later, key=lambda after: (most.get(after, _NEVER) >= bound, least[after])
            )
            for after in later:
                if self._wins(after, bound - 1):
                    most[key] = most[after] + 1
                    return True
            least[key] = min(_NEVER, 1 + min(least[after] for after in later))
            return False
        later = sorted(later, key=least.__getitem__, reverse=True)
        for after in later:
            if not self._wins(after, bound - 1):
                least[key] = min(_NEVER, 1 + least[after])
                return False
        most[key] = 1 + max(most[after] for after in later)
        return True

    def _close_loops(self) -> None:
        """Solve the part searched so far backwards, taking the bounds at its edge as true.

        Where the winner can only go round in circles, the bounds would otherwise rise for ever.
        """
        earlier = defaultdict(list)
        waiting = {}
        for key, later in self._later.items():
            waiting[key] = 1 if self._winner_moves(key) else len(later)
            for after in later:
                earlier[after].append(key)
        least = self._least
        queue = [(least[key], key) for key in earlier if key not in waiting and least[key] < _NEVER]
        heapq.heapify(queue)
        least.update(dict.fromkeys(waiting, _NEVER))
        while queue:
            plies, after = heapq.heappop(queue)
            least[after] = plies
            for key in earlier[after]:
                waiting[key] -= 1
                if not waiting[key]:
                    heapq.heappush(queue, (plies + 1, key))


class _Corrector:
    """Turns the tables' value of a move into the true one."""

    def __init__(self, tables: Tables, game: Game) -> None:
        self._tables, self._game = tables, game
        self._detours: dict[Value, Detours] = {}

    def __call__(self, entry: MoveValue) -> MoveValue:
        game, winner = self._game, entry.value
        if entry.plies is None or game.position.in_hand:
            return entry
        if winner not in self._detours:
            self._detours[winner] = Detours(self._tables, game, winner)
        detours = self._detours[winner]
        if not detours.needed:
            return entry
        plies = detours.plies(keys.after(game.position.key, entry.move))
        return MoveValue(entry.move, no_forced_win(game.rules) if plies is None else winner, plies)


def exact_probe(tables: Tables, game: Game) -> Probe:
    """Like `tables.probe(game)`, but wins that the history lengthens or spoils are corrected.

    As in the tables, `tigers` and its plies count on no help from the ban beyond the move at
    hand. For wins by the ban, see `bagh.players.siege`.
    """
    probe = tables.probe(game)
    if not probe.moves or probe.position.in_hand:
        return probe
    return best_of(probe.position, tuple(map(_Corrector(tables, game), probe.moves)))
