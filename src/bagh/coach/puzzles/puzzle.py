"""A puzzle, and the set that ships with the package."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from bagh.coach.motifs import teachable
from bagh.coach.text import Sayable
from bagh.rules import Move, Position, Rules, Side

Goal = Literal["win", "block", "hold", "win-goat", "save-goat"]
GOALS: tuple[Goal, ...] = get_args(Goal)
#: The goals that are about the count, and so need the counts to be mined.
GOAT_GOALS: tuple[Goal, ...] = ("win-goat", "save-goat")
#: What a person sees on the board when the line stops. docs/puzzles.md defines each.
Ending = Literal[
    "game-over", "capture", "goat-falls", "block-next", "bind", "safe", "goat-saved", "escape"
]

#: The output of two `bagh puzzles` commands, which docs/puzzles.md gives. Stored progress refers to
#: the ids, so add puzzles and never drop one.
SHIPPED = tuple(map(Path(__file__).with_name, ("shipped.json", "shipped-goats.json")))
#: The ratings at which difficulties 2 to 5 begin.
_GRADES = (750, 950, 1150, 1400)


def difficulty_of(rating: float) -> int:
    """The grade of a rating, from 1 to 5."""
    return 1 + sum(rating >= floor for floor in _GRADES)


@functools.lru_cache(4096)
def puzzle_id(position: Position) -> str:
    """A name that all mirror images of a position share, whatever the seed or the release."""
    return f"{position.canonical().key:014x}"


@dataclass(frozen=True, slots=True)
class Puzzle(Sayable):
    """A position and its solution: the solver's moves, with the replies between them."""

    _DERIVED = ("id", "idea", "side", "phase", "difficulty")

    position: Position
    rules: Rules
    solution: tuple[Move, ...]
    motifs: tuple[str, ...]
    goal: Goal
    ending: Ending
    #: An estimate from the line's features, on a scale like Elo's.
    rating: int

    @property
    def id(self) -> str:
        """A name for the position."""
        return puzzle_id(self.position)

    @property
    def idea(self) -> str | None:
        """The most telling of the motifs that is sound advice."""
        return next((motif for motif in self.motifs if motif in teachable()), None)

    @property
    def side(self) -> Side:
        """The side that the solver plays."""
        return self.position.turn

    @property
    def phase(self) -> str:
        """`placement` or `sliding`."""
        return "placement" if self.position.in_hand else "sliding"

    @property
    def length(self) -> int:
        """The number of the solver's moves: the N of "block in N"."""
        return (len(self.solution) + 1) // 2

    @property
    def difficulty(self) -> int:
        """From 1 (easiest) to 5."""
        return difficulty_of(self.rating)


def _read(entry: Mapping[str, Any]) -> Puzzle:
    return Puzzle(
        Position(entry["position"]),
        Rules.parse(entry["rules"]),
        tuple(map(Move.parse, entry["solution"])),
        tuple(entry["motifs"]),
        entry["goal"],
        entry["ending"],
        entry["rating"],
    )


@functools.cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The puzzles that come with bagh. They need no tables."""
    return tuple(_read(entry) for file in SHIPPED for entry in json.loads(file.read_bytes()))
