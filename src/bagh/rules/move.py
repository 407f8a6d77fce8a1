"""A move and its notation."""

import re
from typing import Any, NoReturn

from bagh.errors import InvalidMoveError, quoted
from bagh.rules.geometry import JUMPS, NAMES, POINTS, SYMMETRIES

_NOTATION = re.compile(r"([a-e][1-5])(?:([-x]?)([a-e][1-5]))?")
_MOVES: dict[tuple[int | None, int], "Move"] = {}
_PARSED: dict[str, "Move"] = {}


class Move:
    """A placement (no origin), a step or a jump. Points are numbers from 0 (a1) to 24 (e5).

    Equal moves are one object, so they compare and hash at the speed of identity.

    >>> jump = Move.parse("A1-C1")
    >>> str(jump), jump.notation(), jump.jumped
    ('a1c1', 'a1xc1', 1)
    """

    __slots__ = ("_text", "jumped", "origin", "target")
    origin: int | None
    target: int
    #: The point of the goat that a jump captures; None for other moves.
    jumped: int | None
    _text: str

    def __new__(cls, origin: int | None, target: int) -> "Move":
        move = _MOVES.get((origin, target))
        if move is not None:
            return move
        if target not in range(25) or (origin is not None and origin not in range(25)):
            raise InvalidMoveError(f"points go from 0 to 24, not {origin} and {target}", "point")
        target = int(target)
        text, jumped = NAMES[target], None
        if origin is not None:
            origin = int(origin)
            text = NAMES[origin] + text
            jumped = next((over for over, landing in JUMPS[origin] if landing == target), None)
        move = object.__new__(cls)
        for name, value in zip(cls.__slots__, (text, jumped, origin, target), strict=True):
            object.__setattr__(move, name, value)
        return _MOVES.setdefault((origin, target), move)

    @classmethod
    def parse(cls, text: "str | Move") -> "Move":
        """Read `c1`, `a1b2`, `a1-b2`, `a1c1` or `a1xc1`, in any letter case."""
        if isinstance(text, Move):
            return text
        if not isinstance(text, str):
            raise _unreadable(str(text))
        move = _PARSED.get(text)
        if move is not None:
            return move
        found = _NOTATION.fullmatch(text.strip().lower())
        if not found:
            raise _unreadable(text)
        first, mark, second = found.groups()
        move = cls(POINTS[first], POINTS[second]) if second else cls(None, POINTS[first])
        if mark == "x" and move.jumped is None:
            raise InvalidMoveError(
                f"x marks a jump, but {first} to {second} is not one",
                "not-a-jump",
                origin=first,
                target=second,
            )
        _PARSED[found.group()] = move
        return move

    def notation(self) -> str:
        """The move as records write it: like `str()`, but a jump is `a1xc1`."""
        return self._text if self.jumped is None else f"{self._text[:2]}x{self._text[2:]}"

    def transformed(self, symmetry: int) -> "Move":
        """The same move on the board under one of the symmetries 0 to 7."""
        images = SYMMETRIES[symmetry]
        return Move(None if self.origin is None else images[self.origin], images[self.target])

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Move.parse({self._text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.origin, self.target)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a move cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a move cannot be changed")


def _unreadable(text: str) -> InvalidMoveError:
    return InvalidMoveError(
        f"{quoted(text)} is not a move: write a point from a1 to e5 to place a goat (c1), "
        "or two points to step or jump (a1b2)",
        "unreadable-move",
        text=text[:40],
    )
