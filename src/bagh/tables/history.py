"""Correct the tables' answers by a game's history, which they do not know."""

import threading
from dataclasses import replace
from typing import TYPE_CHECKING

from bagh.rules import GOATS, TIGERS, Game, Side, Value, keys, legal
from bagh.rules.history import recent_keys
from bagh.rules.ruleset import banned_sides
from bagh.tables.budget import Budget, SpentError, Stop
from bagh.tables.probe import UNKNOWN_LENGTH, MoveValue, no_forced_win
from bagh.tables.unbarred_wins import UnbarredWins

if TYPE_CHECKING:
    from bagh.tables.lookup import Tables

#: The most work for one position: about two seconds.
VISITS = 300_000
#: Searches are kept for so many lines of play, unless they hold more positions than this.
_KEPT_LINES, _KEPT_POSITIONS = 4, 200_000


class Histories:
    """The searches round the latest histories, kept for the next question about the same line.

    Threads may share it: each takes a search out for as long as it uses it.
    """

    def __init__(self, tables: "Tables") -> None:
        self._tables, self._lock = tables, threading.Lock()
        self._kept: dict[tuple[int, Side], UnbarredWins] = {}

    def correct(
        self, game: Game, moves: list[MoveValue], stop: Stop | None, every_move: bool
    ) -> bool:
        """Mend the entries of wins that the history lengthens or spoils. False if cut short."""
        rules, recent, budget = game.rules, recent_keys(game), Budget(VISITS, stop)
        complete = True
        for winner in banned_sides(rules) or (GOATS, TIGERS):
            value = Value(winner)
            won = [(e.plies, n) for n, e in enumerate(moves) if e.value is value and e.plies]
            if not won or len(recent) == 1:
                continue
            with self._lock:
                search = self._kept.pop((recent[0], winner), None)
            search = search or UnbarredWins(self._tables, winner)
            search.follow(game, budget)
            # The shortest come first: they matter most, and are the cheapest.
            fastest = UNKNOWN_LENGTH
            for plies, n in sorted(won):
                if plies > fastest and winner is game.turn and not every_move:
                    break
                moves[n], finished = self._corrected(search, game, moves[n], budget)
                complete, fastest = complete and finished, min(fastest, moves[n].plies or fastest)
            self._keep((recent[0], winner), search)
        return complete

    def _keep(self, line: tuple[int, Side], search: UnbarredWins) -> None:
        with self._lock:
            if search.size <= _KEPT_POSITIONS:
                self._kept[line] = search
            if len(self._kept) > _KEPT_LINES:
                del self._kept[next(iter(self._kept))]

    def _corrected(
        self, search: UnbarredWins, game: Game, entry: MoveValue, budget: Budget
    ) -> tuple[MoveValue, bool]:
        after = keys.after(game.position.key, entry.move)
        try:
            if (plies := search.plies(after)) is not None:
                return replace(entry, plies=plies), True
        except SpentError:
            return replace(entry, plies=search.at_least(after)), False
        spoilt = MoveValue(entry.move, no_forced_win(game.rules), None)
        if spoilt.value is Value.UNDECIDED or self._tables.counts_error():
            return spoilt, True
        try:
            return replace(spoilt, forced_captures=self._count(search, after, budget)), True
        except SpentError:
            return replace(spoilt, forced_captures=keys.captured(after)), False

    def _count(self, search: UnbarredWins, root: int, budget: Budget) -> int:
        """The count of a position whose win the history has spoilt: the counts hold none for it.

        It is worked out backwards, from where play can leave such positions.
        """
        rules, captured = self._tables.rules, keys.captured(root)
        counts: dict[int, int] = {}
        choices: dict[int, list[int]] = {}
        waiting = [root]
        while waiting and captured + 1 < rules.captures:
            if (key := waiting.pop()) in choices:
                continue
            choices[key] = []
            for after in legal.successors(key, rules):
                budget.spend()
                if search.bars(after):
                    if rules.repetition != "draw":
                        continue
                    counts[after] = captured  # The game ends there.
                elif self._tables.probe_key(after)[1] is None:
                    counts[after] = (self._tables.count_key(after) or (captured,))[0]
                elif not search.spoils(after):
                    continue  # The side that would lose by this move does not make it.
                choices[key].append(after)
            if keys.tigers_to_move(key) or captured not in map(counts.get, choices[key]):
                waiting += [after for after in choices[key] if search.spoils(after)]
        return _settle(choices, counts, captured, rules.captures - 1).get(root, captured)


def _settle(
    choices: dict[int, list[int]], counts: dict[int, int], least: int, most: int
) -> dict[int, int]:
    """Raise the counts of some positions from `least`, until each agrees with its choices'."""
    rising = True
    while rising:
        rising = False
        for key, later in reversed(choices.items()):
            found = [counts.get(after, least) for after in later]
            tigers = keys.tigers_to_move(key)
            count = max(found, default=least) if tigers else min(found, default=most)
            if count > counts.get(key, least):
                counts[key], rising = count, True
    return counts
