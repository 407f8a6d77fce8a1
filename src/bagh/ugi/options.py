"""The engine's options, and the arguments of `setoption` and `go`."""

import itertools
import math
import re
from dataclasses import dataclass, replace

from bagh.errors import InputError, quoted
from bagh.players import LEVELS
from bagh.players.levels import level_number
from bagh.players.match.contestants import TimeControl
from bagh.rules import Rules, Side

_MAX_SEED = 2**31 - 1
_MAX_OVERHEAD = 5000
_MAX_NUMBER = 10**18
#: The least value of each limit. A runner may report a clock that has just run out.
_LEAST = {"p1time": -_MAX_NUMBER, "p2time": -_MAX_NUMBER, "p1inc": 0, "p2inc": 0, "movetime": 0}
_LEAST |= {"depth": 1, "nodes": 1, "movestogo": 0}


def _integer(name: str, text: str, least: int, most: int = _MAX_NUMBER) -> int:
    if not re.fullmatch(r"[-+]?\d{1,19}", text) or not least <= int(text) <= most:
        bounds = "" if least < -1 else f" from {least}" + f" to {most}" * (most < _MAX_NUMBER)
        raise InputError(f"{name} needs a whole number{bounds}, not {quoted(text)}")
    return int(text)


@dataclass(frozen=True, slots=True)
class Options:
    """What `setoption` can change."""

    rules: Rules
    level: int
    seed: int | None
    tables: bool
    #: Milliseconds of each move's time that are left for the pipes and the scheduler.
    overhead: int = 30

    def lines(self) -> list[str]:
        """The options as the answer to `ugi` lists them."""
        seed = -1 if self.seed is None else self.seed
        return [
            f"option name Rules type string default {self.rules}",
            f"option name Level type spin default {self.level} min 1 max {len(LEVELS)}",
            f"option name Seed type spin default {seed} min -1 max {_MAX_SEED}",
            f"option name Tables type check default {str(self.tables).lower()}",
            f"option name MoveOverhead type spin default {self.overhead} min 0 max {_MAX_OVERHEAD}",
        ]

    def changed(self, words: list[str]) -> "Options":
        """The options after a `setoption` with these words."""
        if words[:1] != ["name"] or "value" not in words:
            raise InputError("write setoption name NAME value VALUE")
        at = words.index("value")
        name, value = "".join(words[1:at]), " ".join(words[at + 1 :])
        if name == "rules":
            return replace(self, rules=Rules.parse(value))
        if name == "level":
            return replace(self, level=level_number(value))
        if name == "seed":
            seed = _integer("Seed", value, -1)
            return replace(self, seed=None if seed < 0 else seed)
        if name == "moveoverhead":
            return replace(self, overhead=_integer("MoveOverhead", value, 0, _MAX_OVERHEAD))
        if name != "tables":
            raise InputError(f"there is no option {quoted(name)}; send ugi for the list")
        if value not in ("true", "false"):
            raise InputError(f"Tables is true or false, not {quoted(value)}")
        return replace(self, tables=value == "true")


@dataclass(frozen=True, slots=True)
class Go:
    """The limits of one search. `seconds` is infinite for `go infinite`."""

    seconds: float | None
    depth: int | None
    nodes: int | None

    @classmethod
    def parse(cls, words: list[str], side: Side, overhead: int) -> "Go":
        """Read the words after `go`, and decide how much of a clock to spend."""
        given: dict[str, int] = {}
        pairs = iter(word for word in words if word != "infinite")
        for name, text in itertools.zip_longest(pairs, pairs, fillvalue=""):
            if name not in _LEAST:
                raise InputError(f"go takes infinite, {', '.join(_LEAST)}; not {quoted(name)}")
            given[name] = _integer(name, text, _LEAST[name])
        player = "p1" if side is Side.GOATS else "p2"
        clock, extra = given.get(f"{player}time"), given.get(f"{player}inc", 0) / 1000
        limits = TimeControl(
            given["movetime"] / 1000 if "movetime" in given else None,
            clocks=None if clock is None else (clock / 1000, clock / 1000),
            increments=(extra, extra),
        )
        seconds = limits.budget(side, given.get("movestogo"))
        if seconds is not None:
            # A short time is halved rather than wiped out, so that there is some search.
            seconds = max(seconds - overhead / 1000, seconds / 2)
        if "infinite" in words:
            seconds = math.inf
        return cls(seconds, given.get("depth"), given.get("nodes"))
