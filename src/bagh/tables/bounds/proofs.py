"""Prove how soon the tigers win under the ban, with a game's real history.

A proof is a move of the tigers after which each of the goats' replies is banned, is known to lose
in time, or is *open*: a siege that must be proved in the same way. Open replies use up a line's
`WIDTH`, and every proof that fits the width is found, whatever the order of the moves.

More history never makes a proof wider. So the one behind a stored bound is found in any game, and
the rest of a proof is found after any reply: tigers that follow `Prover.prove` keep its word.
"""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from bagh.rules import TIGERS, Game, Move, Value, keys, legal
from bagh.rules.history import recent_keys
from bagh.tables.bounds.lookup import NEVER, entries, in_reach
from bagh.tables.budget import Budget, SpentError, Stop

if TYPE_CHECKING:
    from bagh.tables.lookup import Tables

#: A turn with 1, 2, 3… open replies takes 1, 3, 5… of a line's width. The ban bites only where the
#: tigers come back, so a turn takes `NEW_STAND` more if they stand as they have not stood before.
#: The stored bounds were made with these numbers, and a narrower search could not keep them.
WIDTH, NEW_STAND = 22, 5
#: The turns of the tigers that the search from one position may look at.
VISITS = 50_000

#: What a line must come back to, before a position can repeat: the tigers, and the captures.
_Stand = tuple[int, int]


class Proof(NamedTuple):
    """The tigers win within so many plies, by this move or in spite of it."""

    plies: int
    move: Move


def width_of(open_replies: int) -> int:
    """How much of a line's width so many open replies take."""
    return 2 * open_replies - 1


def _stand(key: int) -> _Stand:
    return keys.tigers(key), keys.captured(key)


class Prover:
    """Searches for proofs, each within a budget of visits.

    A win that the tables hold keeps its length there. Nothing is proved but under the plain ban,
    and from the goats' last placement on.
    """

    def __init__(self, tables: "Tables", visits: int = VISITS, stop: Stop | None = None) -> None:
        self._tables, self._new_budget = tables, functools.partial(Budget, visits, stop)
        #: Whether every search so far has ended within its budget.
        self.complete = True

    def prove(self, game: Game) -> Proof | None:
        """The tigers' shortest proof, or the goats' longest defence if all their moves have one."""
        key = game.position.key
        if game.outcome() or not self._covers(key):
            return None
        if game.turn is TIGERS:
            return self._shortest(key, recent_keys(game))
        defences = []
        for move in game.legal_moves:
            if (plies := self.after(game, move)) is None:
                return None
            defences.append(Proof(plies + 1, move))
        return max(defences, key=lambda defence: defence.plies)

    def after(self, game: Game, move: Move) -> int | None:
        """The plies within which the tigers win once a legal move is made."""
        return self.plies(keys.after(game.position.key, move), recent_keys(game))

    def plies(self, key: int, seen: Iterable[int] = ()) -> int | None:
        """The plies within which the tigers win from a key, after the keys that were `seen`."""
        rules, earlier = self._tables.rules, set(seen)
        if not self._covers(key):
            return None
        if outcome := legal.ending(key, rules):
            return 0 if outcome.winner is TIGERS else None
        if keys.tigers_to_move(key):
            proof = self._shortest(key, earlier)
            return proof.plies if proof else None
        longest = 0
        for after in legal.successors(key, rules):
            if after not in earlier:
                if not (proof := self._shortest(after, earlier)):
                    return None
                longest = max(longest, proof.plies + 1)
        return longest

    def keeps(self, key: int, plies: int) -> bool:
        """Whether the tigers, to move, win in time with no history. Only smaller bounds count."""
        try:
            return self._search(key, plies, WIDTH, set(), set(), self._new_budget()) is not None
        except SpentError:
            self.complete = False
            return False

    def _covers(self, key: int) -> bool:
        return self._tables.rules.repetition == "ban" and in_reach(key)

    def _shortest(self, key: int, earlier: Iterable[int]) -> Proof | None:
        [(known, is_siege, _)] = entries(self._tables, key)
        if known < NEVER and not is_siege:
            return self._tables_win(key, known)
        seen = {other for other in earlier if keys.tigers_to_move(other) and in_reach(other)}
        stands, budget = set(map(_stand, seen)), self._new_budget()
        best, limit = None, min(known, NEVER - 1)
        try:
            while found := self._search(key, limit, WIDTH, seen, stands, budget):
                best, limit = found, found.plies - 2
        except SpentError:
            self.complete = False
        return best

    def _tables_win(self, key: int, plies: int) -> Proof:
        return next(
            Proof(plies, move)
            for move in legal.moves(key, self._tables.rules)
            if self._tables.probe_key(keys.after(key, move)) == (Value.TIGERS, plies - 1)
        )

    def _replies(
        self, key: int, limit: int, width: int, seen: set[int]
    ) -> tuple[list[int], int] | None:
        """After a move of the tigers: the open replies, and the plies that the others take.

        None if the move cannot be part of a proof. The plies and the limit count the move too.
        """
        rules, longest = self._tables.rules, 1
        opened: list[int] = []
        if legal.captures_reached(key, rules):
            return (opened, 1) if self.plies(key) == 0 else None
        for plies, is_siege, after in entries(self._tables, key):
            if after in seen:
                continue
            if plies + 2 <= limit:
                longest = max(longest, plies + 2)
            elif is_siege and width_of(len(opened) + 1) <= width:
                opened.append(after)
            else:
                return None
        return opened, longest

    def _search(
        self, key: int, limit: int, width: int, seen: set[int], stands: set[_Stand], budget: Budget
    ) -> Proof | None:
        """Any proof of at most `limit` plies for the tigers to move, the narrowest tried first."""
        budget.spend()
        tries = []
        for move in legal.moves(key, self._tables.rules) if limit > 0 else ():
            moved = keys.after(key, move)
            left = width - NEW_STAND * (_stand(moved) not in stands)
            if replies := self._replies(moved, limit, left, seen):
                opened, longest = replies
                tries.append((opened, longest, left - width_of(len(opened)), move))
        if not tries:
            return None
        tries.sort(key=lambda found: (len(found[0]), found[1]))
        seen, stands = seen | {key}, stands | {_stand(key)}
        for opened, longest, left, move in tries:
            lengths = [longest]
            for after in opened:
                if not (rest := self._search(after, limit - 2, left, seen, stands, budget)):
                    break
                lengths.append(rest.plies + 2)
            else:
                return Proof(max(lengths), move)
        return None
