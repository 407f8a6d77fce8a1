"""The course. course.toml holds its positions, lines and claims, and locales/ its wording."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bagh.coach.motifs import MOTIFS
from bagh.coach.puzzles.exercise import Exercise
from bagh.rules import Move, Position, Rules

COURSE = Path(__file__).with_name("course.toml")


@dataclass(frozen=True, slots=True)
class Step:
    """One position to play out. Its texts are `task`, and `done` for afterwards."""

    id: str
    exercise: Exercise
    #: The motif that one of the learner's moves shows.
    motif: str | None
    #: The motif that would lead the learner astray here.
    against: str | None


@dataclass(frozen=True, slots=True)
class Lesson:
    """A few steps on one subject."""

    id: str
    chapter: str
    steps: tuple[Step, ...]

    @property
    def warning(self) -> bool:
        """Whether it is about advice that was measured to be wrong, and so warns against it."""
        return any(MOTIFS[step.against].verdict == "wrong" for step in self.steps if step.against)


def _moves(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, text.split()))


def _step(entry: Mapping[str, Any]) -> Step:
    exercise = Exercise(
        Rules.parse(entry.get("rules", "traditional")),
        Position(entry["position"]),
        _moves(entry["line"]),
        _moves(entry.get("history", "")),
        frozenset(_moves(entry.get("finishes", ""))),
        tuple(frozenset(_moves(turn)) for turn in entry["sound"]),
    )
    return Step(entry["id"], exercise, entry.get("motif"), entry.get("against"))


@functools.cache
def lessons() -> tuple[Lesson, ...]:
    """The course, in order. It needs no tables."""
    entries = tomllib.loads(COURSE.read_text(encoding="utf-8"))["lesson"]
    return tuple(Lesson(e["id"], e["chapter"], tuple(map(_step, e["step"]))) for e in entries)
