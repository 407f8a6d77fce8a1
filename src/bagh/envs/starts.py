"""Where the games of an environment begin: at one position, or at one drawn for each game."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.errors import InputError, quoted
from bagh.rules import Position, Rules, legal

OneStart = Position | str | int
#: A position, FEN or key; many of them, to draw from evenly; or a function that draws one.
Start = OneStart | Iterable[OneStart] | Callable[[np.random.Generator], OneStart] | None


class Starts:
    """Draws the first positions of games. Those that are given outright are checked at once."""

    def __init__(self, rules: Rules, start: Start) -> None:
        self._rules = rules
        self._sampler = start if callable(start) else None
        given: Any = [Position() if start is None else start]
        if isinstance(start, Iterable) and not isinstance(start, str):
            given = start
        self._keys = np.array([] if self._sampler else list(map(self._checked, given)), np.int64)
        if not self._sampler and not len(self._keys):
            raise InputError("start holds no position to draw from", "start")
        #: Whether every game begins alike.
        self.fixed = len(self._keys) == 1

    def _checked(self, start: Any) -> int:
        position = Position.from_key(start) if isinstance(start, Integral) else Position(start)
        if outcome := legal.ending(position.key, self._rules):
            message = f"an episode cannot start in a finished game ({position.fen()}). {outcome}"
            raise InputError(message, "game-over")
        return position.key

    def keys(self, random: np.random.Generator, count: int) -> NDArray[np.int64]:
        """The keys of so many starts. A fixed start leaves the generator as it is."""
        if sampler := self._sampler:
            return np.array([self._checked(sampler(random)) for _ in range(count)], np.int64)
        return self._keys.repeat(count) if self.fixed else random.choice(self._keys, count)

    def fens(self) -> list[str]:
        """The starts that were given outright."""
        return [Position.from_key(key).fen() for key in self._keys]

    def first(self) -> Position | None:
        """The start if there is only one, for a game that is looked at before any reset."""
        return Position.from_key(self._keys[0]) if self.fixed else None

    def position(self, random: np.random.Generator) -> Position:
        """One start."""
        return Position.from_key(self.keys(random, 1)[0])

    def with_options(self, options: Mapping[str, Any] | None) -> "Starts":
        """The starts for a `reset(options=...)`, which may name its own for that one game."""
        for name in options or ():
            if name != "start":
                message = f"reset has no option {quoted(str(name))}: the only one is 'start'"
                raise InputError(message, "option")
        start = (options or {}).get("start")
        return self if start is None else Starts(self._rules, start)
