"""What the measurement of a piece of advice says, and the figures that the coach teaches by.

They ship in `evidence.json`, which is the output of `bagh facts --only advice --json`.
"""

import functools
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from bagh.coach.text import Text

FILE = Path(__file__).with_name("evidence.json")
AdviceQuality = Literal["sound", "weak", "wrong", "unmeasured"]
#: Fewer positions than this settle nothing.
MIN_POSITIONS = 30
#: Advice that moves the chance of keeping the value by less than this is weak.
MIN_EFFECT = 0.05


@dataclass(frozen=True, slots=True)
class Comparison:
    """How often moves keep the value: those that follow some advice, and the others."""

    positions: int
    games: int
    following: float
    others: float
    #: Half the width of the 95% confidence interval of the difference.
    margin: float

    @property
    def verdict(self) -> AdviceQuality:
        """Sound or wrong only where the difference is large, and greater than its margin."""
        gain = self.following - self.others
        if abs(gain) < MIN_EFFECT or abs(gain) <= self.margin:
            return "weak"
        return "sound" if gain > 0 else "wrong"


@dataclass(frozen=True, slots=True)
class Evidence:
    """One piece of advice, measured among all moves, and among those with no capture at stake."""

    all_moves: Comparison | None
    quiet_moves: Comparison | None

    @property
    def decisive(self) -> Comparison | None:
        """The stricter comparison that has enough positions."""
        both = (self.quiet_moves, self.all_moves)
        return next((found for found in both if found and found.positions >= MIN_POSITIONS), None)

    @property
    def verdict(self) -> AdviceQuality:
        """The verdict of the decisive comparison."""
        return self.decisive.verdict if self.decisive else "unmeasured"

    @property
    def teaching(self) -> Text:
        """The verdict and its figures in a sentence."""
        if not (found := self.decisive):
            return Text("teaching.unmeasured")
        following, others = round(100 * found.following), round(100 * found.others)
        among = "teaching.quiet" if found is self.quiet_moves else "teaching.all"
        figures = Text(among, following=following, others=others)
        if self.verdict != "sound" and self.all_moves and self.all_moves.verdict == "sound":
            figures = Text("teaching.only-captures", figures=figures)
        return Text(f"teaching.{self.verdict}", figures=figures)

    def as_dict(self) -> dict[str, Any]:
        """The evidence as JSON."""
        return {"verdict": self.verdict, **asdict(self)}


@functools.cache
def _rows() -> dict[str, Any]:
    return dict(json.loads(FILE.read_text(encoding="utf-8"))["advice"]["motifs"])


@functools.cache
def shipped(motif: str) -> Evidence:
    """The shipped evidence about a motif."""
    row = _rows().get(motif, {})
    all_moves, quiet_moves = row.get("all_moves"), row.get("quiet_moves")
    return Evidence(
        all_moves and Comparison(**all_moves), quiet_moves and Comparison(**quiet_moves)
    )
