"""The eight levels, and how each one below perfect sees the board."""

from dataclasses import dataclass
from typing import Literal

from bagh.errors import InputError, quoted


@dataclass(frozen=True, slots=True)
class Level:
    """A playing strength."""

    number: int
    name: str
    description: str


LEVELS = (
    Level(1, "beginner", "Grabs what it sees, and misses many jumps."),
    Level(2, "novice", "Sees most straight jumps, but often misses diagonal ones."),
    Level(3, "casual", "Looks at your reply, and now and then misses a jump."),
    Level(4, "steady", "Seldom misses a jump, and plays by rules of thumb."),
    Level(5, "skilled", "Has a feel for good shapes, but hardly looks ahead."),
    Level(6, "strong", "Judges well, and checks your reply."),
    Level(7, "expert", "Judges well, and looks a few moves ahead."),
    Level(8, "perfect", "Never errs once the tables are built; until then, searches deeply."),
)
PERFECT = LEVELS[-1].number


@dataclass(frozen=True, slots=True)
class Style:
    """How a level thinks. Its mistakes come from these limits, never from a move picked blind."""

    #: Plies looked ahead, not counting a last jump.
    depth: int
    evaluation: Literal["greedy", "handcrafted", "network"]
    #: The chance, on each turn, of overlooking a given straight or diagonal jump altogether.
    misses_straight: float = 0.0
    misses_diagonal: float = 0.0
    #: Moves whose scores differ by less than this may look alike.
    noise: int = 0
    #: It starts no deeper search after this many positions.
    enough_nodes: int = 1500


STYLES = {
    1: Style(1, "greedy", 0.6, 0.85, noise=30),
    2: Style(1, "greedy", 0.15, 0.4, noise=20),
    3: Style(2, "handcrafted", 0.06, 0.2, noise=15),
    4: Style(3, "handcrafted", 0.02, 0.1, noise=15),
    5: Style(1, "network", noise=20),
    6: Style(2, "network", noise=10),
    7: Style(6, "network", noise=3, enough_nodes=300),
}
#: What plays in place of the compiled engine until that is ready.
FALLBACK = STYLES[7]


def level_number(level: int | str) -> int:
    """The number of a level given by number or name."""
    text = str(level).strip().lower()
    for known in LEVELS:
        if text in (str(known.number), known.name):
            return known.number
    raise InputError(
        f"the levels go from 1 ({LEVELS[0].name}) to {PERFECT} ({LEVELS[-1].name}), "
        f"not {quoted(str(level))}",
        "level",
    )
