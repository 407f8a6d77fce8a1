"""An immutable position: the pieces, the side to move and the goats in hand."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

from bagh.errors import InputError, InvalidPositionError, quoted
from bagh.rules import diagram, keys
from bagh.rules import fen as fens
from bagh.rules.geometry import POINTS, transform
from bagh.rules.move import Move
from bagh.rules.outcome import GOATS, TIGERS, Side
from bagh.rules.refusals import refusal


class Position:
    """A position, from its FEN; the start by default. It knows no history and no rule set.

    >>> Position().after("c3").fen()
    'T3T/5/2G2/5/T3T t 19 0'
    """

    __slots__ = ("_key",)
    _key: int

    def __new__(cls, fen: "str | Position" = fens.START) -> "Position":
        if isinstance(fen, Position):
            return fen
        if not isinstance(fen, str):
            raise InvalidPositionError(f"{quoted(str(fen))} is not a FEN", "fen-fields")
        return unchecked_position(fens.read(fen))

    @classmethod
    def from_fen(cls, fen: str) -> "Position":
        """Read a FEN in any letter case. The same as `Position(fen)`."""
        return cls(fen)

    @classmethod
    def from_key(cls, key: SupportsIndex) -> "Position":
        """The position with this `key`."""
        key = operator.index(key)
        if not 0 <= key < 1 << keys.KEY_BITS:
            raise InvalidPositionError(f"{key} is not the key of a position", "key")
        position = unchecked_position(key)
        fens.check(position.tigers, position.goats, position.in_hand, position.captured)
        return position

    @property
    def key(self) -> int:
        """The position as an integer that fits in int64.

        Bits 0-24 are the goats, 25-49 the tigers, 50-54 the goats in hand, and bit 55 is set
        when the tigers are to move.
        """
        return self._key

    @property
    def goats(self) -> int:
        """The goats' points as a mask: bit 0 is a1, bit 4 is e1 and bit 24 is e5."""
        return keys.goats(self._key)

    @property
    def tigers(self) -> int:
        """The tigers' points as a mask."""
        return keys.tigers(self._key)

    @property
    def turn(self) -> Side:
        """The side to move."""
        return keys.turn(self._key)

    @property
    def in_hand(self) -> int:
        """The number of goats still to place."""
        return keys.in_hand(self._key)

    @property
    def captured(self) -> int:
        """The number of goats captured."""
        return keys.captured(self._key)

    def piece_at(self, point: str | int) -> Side | None:
        """Whose piece stands on a point, given by name or number."""
        number = POINTS.get(point.strip().lower(), -1) if isinstance(point, str) else point
        if number not in range(25):
            raise InputError(f"{quoted(str(point))} is not a point from a1 to e5", "point")
        return GOATS if self.goats >> number & 1 else TIGERS if self.tigers >> number & 1 else None

    def moves(self) -> tuple[Move, ...]:
        """What the pieces can do. `Game.legal_moves` also knows the ban and the game's end."""
        return keys.moves(self._key)

    def after(self, move: Move | str) -> "Position":
        """The position after one of `moves()`. Any other move raises `IllegalMoveError`."""
        move = Move.parse(move)
        if move not in keys.moves(self._key):
            raise refusal(self._key, move)
        return unchecked_position(keys.after(self._key, move))

    def transformed(self, symmetry: int) -> "Position":
        """The image under a symmetry from 0 to 7.

        Bit 0 of the symmetry mirrors the files, bit 1 the ranks, and bit 2 then swaps the two.
        """
        goats, tigers = transform(self.goats, symmetry), transform(self.tigers, symmetry)
        return unchecked_position(keys.make_key(tigers, goats, self.in_hand, self.turn is TIGERS))

    def symmetries(self) -> tuple["Position", ...]:
        """All 8 images, this position first. Some may be equal."""
        return tuple(map(self.transformed, range(8)))

    def canonical(self) -> "Position":
        """The image with the smallest key, which all mirror images share."""
        return unchecked_position(min(image._key for image in self.symmetries()))

    def fen(self) -> str:
        """The position as one line of text."""
        return fens.write(self._key)

    def svg(self, size: int = 352, moves: Iterable[Move | str] = ()) -> str:
        """A diagram, `size` pixels wide, with some moves marked."""
        return diagram.svg(self._key, size, map(Move.parse, moves))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return diagram.text(self._key)

    def __repr__(self) -> str:
        return f"Position({self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.fen(),)


def unchecked_position(key: int) -> Position:
    """The position of a key that is known to be sound."""
    position = object.__new__(Position)
    position._key = key
    return position


#: One first move of each kind, up to symmetry.
FIRST_MOVES = tuple(
    move
    for move in Position().moves()
    if move.target == min(move.transformed(symmetry).target for symmetry in range(8))
)
