"""What a person can see by looking a few moves ahead, with the tables vouching for each move."""

import functools

from bagh.rules import TIGERS, Move, Value, keys
from bagh.rules.position import unchecked_position
from bagh.tables import Tables

#: How many of their own moves we ask people to foresee, up to a capture or a block.
TIGERS_HORIZON = 3
GOATS_HORIZON = 5
#: Blocks are looked for only where the tigers have at most this many moves.
_CRAMPED = 4
_CACHED = 1 << 17
#: More than any count.
_WIN = 100


def tiger_moves(key: int) -> tuple[Move, ...]:
    """What the tigers could do, whoever is to move."""
    return keys.moves(keys.with_tigers_to_move(key))


class Lookahead:
    """Short searches on keys. A side's *aim* is a capture (tigers) or the game's end (both).

    With `counting`, a move must keep the count as well as the value.
    """

    def __init__(self, tables: Tables, *, counting: bool = False) -> None:
        self.rules, self.counting = tables.rules, counting
        self._probe_key = functools.lru_cache(_CACHED)(tables.probe_key)
        self._count_key = functools.lru_cache(_CACHED)(tables.count_key)
        self._reaches = functools.lru_cache(_CACHED)(self._search)

    def value(self, key: int) -> Value:
        """The value of a position."""
        return self._probe_key(key)[0]

    def worth(self, key: int) -> int:
        """What a move must keep, as a number that the tigers want high and the goats low."""
        if score := self.value(key).score(TIGERS):
            return score * _WIN
        counted = self._count_key(key) if self.counting else None
        return counted[0] if counted else 0

    def is_over(self, key: int) -> bool:
        """Whether the position itself ends the game."""
        return keys.captured(key) >= self.rules.captures or not keys.moves(key)

    def only_move(self, key: int) -> Move | None:
        """The move that gives nothing up, if there is no other but its mirror images."""
        worth, found, image = self.worth(key), None, None
        for move in keys.moves(key):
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
        return next((n for n in range(1, horizon + 1) if self._reaches(key, n)), None)

    def _search(self, key: int, moves: int) -> bool:
        for move in keys.moves(key):
            after = keys.after(key, move)
            there = move.jumped is not None or self.is_over(after)
            if not there and (moves == 1 or not _is_forcing(after, moves)):
                continue
            if self.worth(after) != self.worth(key):
                continue
            if there or all(self._falls(then, moves - 1) for then in keys.successors(after)):
                return True
        return False

    def _falls(self, key: int, moves: int) -> bool:
        if self.is_over(key):
            return self.value(key).score(keys.turn(key)) > 0
        return self._reaches(key, moves)


def _is_forcing(key: int, moves: int) -> bool:
    """Whether the side to move is short enough of choices for a person to follow them all."""
    if keys.tigers_to_move(key):
        return len(keys.moves(key)) <= min(_CRAMPED, moves)
    return moves == 2 or keys.empty(key).bit_count() <= 6 or bool(keys.threatened(key))
