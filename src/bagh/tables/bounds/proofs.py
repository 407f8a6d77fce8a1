"""Prove how soon the tigers win under the ban, with a game's real history.

A proof is a move of the tigers after which each of the goats' replies is banned, is known to lose
in time, or is *open*: a siege that must be proved in the same way. Open replies use up a line's
`WIDTH`, and every proof that fits the width is found, whatever the order of the moves.

More history only closes replies. So the proof behind a stored bound is found in any game, and what
is left of a proof is found again after any reply: tigers that follow `Prover.prove` keep its word.
"""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from bagh.rules import TIGERS, Game, Move, keys, legal
from bagh.rules.history import recent_keys
from bagh.tables.bounds.lookup import NEVER, Entry, entries, in_reach

if TYPE_CHECKING:
    from bagh.tables.lookup import Tables

#: A turn with 1, 2, 3… open replies takes 1, 3, 5… of a line's width. The ban bites only where
#: the tigers come back, so a turn takes more if they stand as they have not stood before.
#: The stored bounds were made with these, and a narrower search could not keep them.
WIDTH, NEW_STAND = 22, 5
#: The turns of the tigers that one search may look at.
VISITS = 20_000
_CACHED_TURNS = 50_000


class Proof(NamedTuple):
    """The tigers win within so many plies, by this move or in spite of it."""

    plies: int
    move: Move


class _OutOfVisitsError(Exception):
    pass


def width_of(open_replies: int) -> int:
    """How much of a line's width a turn takes."""
    return 2 * open_replies - 1


class Prover:
    """Searches for proofs, and remembers what the tables said. It serves one thread."""

    def __init__(self, tables: "Tables", visits: int = VISITS) -> None:
        self._tables, self._visits, self._visits_left = tables, visits, visits
        self._choices = functools.lru_cache(_CACHED_TURNS)(functools.partial(_choices, tables))
        #: Whether no search has run out of its visits.
        self.complete = True

    def prove(self, game: Game) -> Proof | None:
        """The tigers' shortest proof, or the goats' longest defence if all of theirs lose."""
        key = game.position.key
        if game.outcome() or not self._covers(key):
            return None
        if game.turn is TIGERS:
            return self._shortest(key, set(recent_keys(game)))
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
        rules, banned = self._tables.rules, {*seen, key}
        if not self._covers(key):
            return None
        if outcome := legal.ending(key, rules):
            return 0 if outcome.winner is TIGERS else None
        if keys.tigers_to_move(key):
            proof = self._shortest(key, banned)
            return proof.plies if proof else None
        longest = 0
        for after in legal.successors(key, rules):
            if after not in banned:
                if not (proof := self._shortest(after, banned)):
                    return None
                longest = max(longest, proof.plies + 1)
        return longest

    def keeps(self, key: int, plies: int) -> bool:
        """Whether the tigers, to move, win in time with no history. Only smaller bounds count."""
        self._visits_left = self._visits
        try:
            return self._search(key, plies, WIDTH, set()) is not None
        except _OutOfVisitsError:
            self.complete = False
            return False

    def _covers(self, key: int) -> bool:
        return self._tables.rules.repetition == "ban" and in_reach(key)

    def _shortest(self, key: int, seen: set[int]) -> Proof | None:
        self._visits_left, best = self._visits, None
        limit = min(entries(self._tables, [key])[0][0], NEVER - 1)
        try:
            while found := self._search(key, limit, WIDTH, seen.copy()):
                best, limit = found, found.plies - 2
        except _OutOfVisitsError:
            self.complete = False
        return best

    def _search(self, key: int, limit: int, width: int, seen: set[int]) -> Proof | None:
        """Any proof of at most `limit` plies for the tigers to move, the narrowest tried first."""
        if limit < 1:
            return None
        self._visits_left -= 1
        if self._visits_left < 0:
            raise _OutOfVisitsError
        tries = []
        for move, replies in self._choices(key):
            opened, longest = [], 1
            for plies, siege, after in replies:
                if after in seen:
                    continue
                if plies + 2 <= limit:
                    longest = plies + 2
                    break
                if not siege or width_of(len(opened) + 1) > width:
                    longest = NEVER
                    break
                opened.append(after)
            if longest <= limit:
                tries.append((opened, longest, move))
        tries.sort(key=lambda found: (len(found[0]), found[1]))
        seen.add(key)
        proof = None
        for opened, longest, move in tries:
            for after in opened:
                rest = self._search(after, limit - 2, width - width_of(len(opened)), seen)
                if rest is None:
                    break
                longest = max(longest, rest.plies + 2)  # noqa: PLW2901
            else:
                proof = Proof(longest, move)
                break
        seen.remove(key)
        return proof


def _choices(tables: "Tables", key: int) -> list[tuple[Move, list[Entry]]]:
    """The tigers' moves that do not lose at once, each with the replies from the longest down."""
    rules, found = tables.rules, []
    for move in legal.moves(key, rules):
        after = keys.after(key, move)
        replies = legal.successors(after, rules)
        outcome = None if replies else legal.ending(after, rules)
        if not outcome or outcome.winner is TIGERS:
            found.append((move, sorted(entries(tables, replies), reverse=True)))
    return found
