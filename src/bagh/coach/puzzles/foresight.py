"""What a person can see by looking a few moves ahead, with the tables vouching for each move."""

import functools
from collections.abc import Iterator

from bagh.players.forcing import ForcingSearch
from bagh.rules import TIGERS, Move, Value, keys, legal
from bagh.rules.position import unchecked_position
from bagh.tables import Tables
from bagh.tables.budget import Budget

#: How many of their own moves we ask people to foresee, up to a capture or a block.
TIGERS_HORIZON = 3
GOATS_HORIZON = 5
#: Blocks are looked for only where the tigers have at most this many moves.
_CRAMPED = 4
_CACHED = 1 << 17
#: More than a search within those horizons can use.
_VISITS = 10_000_000
#: More than any count.
_WIN = 100


class Foresight:
    """Short searches on keys. A side's *aim* is a capture (tigers) or the game's end (both).

    With `counting`, a move must keep the count as well as the value.
    """

    def __init__(self, tables: Tables, *, counting: bool = False) -> None:
        self.rules, self.counting = tables.rules, counting
        self._probe_key = functools.lru_cache(_CACHED)(tables.probe_key)
        self.moves = functools.partial(legal.moves, rules=tables.rules)
        self._count_key = functools.lru_cache(_CACHED)(tables.count_key)

    def value(self, key: int) -> Value:
        """The value of a position."""
        return self._probe_key(key)[0]

    def worth(self, key: int) -> int:
        """What a move must keep, as a number that the tigers want high and the goats low."""
        if score := self.value(key).score(TIGERS):
            return score * _WIN
        counted = self._count_key(key) if self.counting else None
        return counted[0] if counted else 0

    def only_move(self, key: int) -> Move | None:
        """The move that gives nothing up, if there is no other but its mirror images."""
        worth, found, image = self.worth(key), None, None
        for move in self.moves(key):
            after = keys.after(key, move)
            if self.worth(after) == worth:
                canonical = unchecked_position(after).canonical()
                if found is None:
                    found, image = move, canonical
                elif canonical != image:
                    return None
        return found

    def distance(self, key: int) -> int | None:
        """In how many moves the side to move forces its aim without losing value, if it is near."""
        if keys.tigers_to_move(key):
            horizon = TIGERS_HORIZON
        elif self.value(key) is not Value.GOATS:
            return None
        elif (plies := self._probe_key(key)[1]) is not None:
            return (plies + 1) // 2 if plies < 2 * GOATS_HORIZON else None
        else:
            horizon = GOATS_HORIZON
        side, captured = keys.turn(key), keys.captured(key)

        def reached(then: int, _plies: int) -> bool | None:
            return (side is TIGERS and keys.captured(then) > captured) or None

        def tries(at: int, plies: int) -> Iterator[int]:
            for then in legal.successors(at, self.rules):
                ends = reached(then, plies) or not self.moves(then)
                plain = ends or (plies > 1 and _is_forcing(then, (plies + 1) // 2))
                if keys.turn(at) is not side or (plain and self.worth(then) == self.worth(at)):
                    yield then

        search = ForcingSearch(self.rules, side, reached, Budget(_VISITS), tries)
        return next((n for n in range(1, horizon + 1) if search.forces(key, 2 * n - 1)), None)


def _is_forcing(key: int, moves: int) -> bool:
    """Whether the side to move is short enough of choices for a person to follow them all."""
    if keys.tigers_to_move(key):
        return len(keys.moves(key)) <= min(_CRAMPED, moves)
    return moves == 2 or keys.empty(key).bit_count() <= 6 or bool(keys.threatened(key))
