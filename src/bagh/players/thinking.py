"""What the searches share: their limits, their scale of scores and their report."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bagh.errors import InputError, quoted
from bagh.rules import Move
from bagh.tables.budget import Stop

#: The score of a side that has won. Each ply before the end takes 1 off.
WON = 30_000
#: Scores from here up are proved wins; estimates stay below.
PROVED = 29_000
MAX_DEPTH = 100


@dataclass(frozen=True, slots=True)
class SearchInfo:
    """The result of a search to one depth."""

    depth: int
    nodes: int
    seconds: float
    #: For the side to move; a goat is worth about 100.
    score: int
    #: Plies to a proved end of the game: positive if the side to move wins, negative if it loses.
    mate: int | None
    #: The expected line of play, from the best move on.
    pv: tuple[Move, ...]


def plies_to_end(score: int) -> int | None:
    """A score as `SearchInfo.mate`."""
    if abs(score) < PROVED:
        return None
    return WON - score if score > 0 else -WON - score


@dataclass(frozen=True, slots=True)
class SearchLimits:
    """When a search must end. The clock starts when this is made."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    stop: Stop | None = None
    on_info: Callable[[SearchInfo], None] | None = None
    began: float = field(default_factory=time.perf_counter)

    def __post_init__(self) -> None:
        for name in ("seconds", "depth", "nodes"):
            limit = getattr(self, name)
            if limit is not None and not (isinstance(limit, int | float) and limit >= 0):
                raise InputError(
                    f"{name} must be a number from 0 up, not {quoted(str(limit))}", "search-limit"
                )

    def seconds_used(self) -> float:
        """The time since the clock started."""
        return time.perf_counter() - self.began

    def seconds_left(self) -> float:
        """Infinite if there is no limit on time."""
        if self.seconds is None:
            return math.inf
        return self.seconds - self.seconds_used()

    def interrupted(self) -> bool:
        """Whether the time is up or the caller has asked to stop."""
        return self.seconds_left() <= 0 or (self.stop is not None and self.stop.is_set())

    def require_an_end(self) -> None:
        """Refuse limits that would let a search run for ever."""
        if self.stop is None and {self.seconds, self.depth, self.nodes} <= {None, math.inf}:
            raise InputError("a search needs seconds, a depth, nodes or a stop", "search-limit")

    def depths(self, deepest: int = MAX_DEPTH) -> range:
        """The depths to search in turn; always at least the first."""
        if self.depth is not None:
            deepest = int(min(deepest, self.depth))
        return range(1, max(deepest, 1) + 1)

    def report(self, depth: int, nodes: int, score: int, pv: tuple[Move, ...]) -> SearchInfo:
        """Tell the caller of a result, and return it."""
        info = SearchInfo(depth, nodes, self.seconds_used(), score, plies_to_end(score), pv)
        if self.on_info:
            self.on_info(info)
        return info


@dataclass(frozen=True, slots=True)
class SearchResult:
    """What a search returns. `scores` has every move's score if they were asked for."""

    info: SearchInfo
    scores: dict[Move, int]
