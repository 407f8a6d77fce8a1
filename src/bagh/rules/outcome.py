"""The two sides, how a game ends, and what a position is worth."""

from dataclasses import dataclass
from enum import StrEnum


class Side(StrEnum):
    """One of the two players."""

    GOATS = "goats"
    TIGERS = "tigers"

    @property
    def opponent(self) -> "Side":
        """The other side."""
        return TIGERS if self is GOATS else GOATS


GOATS = Side.GOATS
TIGERS = Side.TIGERS


class Value(StrEnum):
    """What a position is worth with best play. A win compares equal to its `Side`."""

    GOATS = "goats"
    TIGERS = "tigers"
    DRAW = "draw"
    #: The goats could hold forever if they might repeat, but under the ban they may not.
    SIEGE = "siege"
    #: Where neither side may repeat, and neither can force a win. One of them must run out of new
    #: positions in the end, and nobody knows which.
    UNDECIDED = "undecided"

    def score(self, side: Side) -> int:
        """1 if this is a win for the side, -1 if a loss, and otherwise 0."""
        if self is Value.GOATS or self is Value.TIGERS:
            return 1 if self.value == side else -1
        return 0


class Reason(StrEnum):
    """Why a game ended."""

    BLOCKED = "blocked"
    CAPTURES = "captures"
    REPRIEVE = "reprieve"
    #: The goats have no step at all.
    IMMOBILISED = "immobilised"
    #: The side to move has moves, but the ban forbids them all.
    BAN = "ban"
    REPETITION = "repetition"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    FORFEIT = "forfeit"


_EXPLANATIONS = {
    Reason.BLOCKED: "no tiger can move",
    Reason.CAPTURES: "they have captured enough goats",
    Reason.REPRIEVE: "five goats have fallen, but the rest can force a block against every defence",
    Reason.IMMOBILISED: "no goat can move",
    Reason.BAN: "every step left to the {loser} would repeat a position",
    Reason.REPETITION: "the same position has occurred three times",
    Reason.RESIGNATION: "the {loser} resigned",
    Reason.AGREEMENT: "both sides agreed",
    Reason.TIME: "the {loser} ran out of time",
    Reason.FORFEIT: "the {loser} forfeited the game",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """Who won (None in a draw), and why. `str()` says it in a sentence.

    >>> print(Outcome(GOATS, Reason.BLOCKED))
    The goats win: no tiger can move.
    """

    winner: Side | None
    reason: Reason

    @property
    def result(self) -> str:
        """The result as records write it: `1-0` is a win for the goats."""
        return {GOATS: "1-0", TIGERS: "0-1", None: "1/2-1/2"}[self.winner]

    def __str__(self) -> str:
        why = _EXPLANATIONS[self.reason]
        if self.winner is None:
            return f"The game is drawn: {why}."
        return f"The {self.winner} win: {why.format(loser=self.winner.opponent)}."

    def __repr__(self) -> str:
        return f"Outcome(winner={self.winner and self.winner.name}, reason={self.reason.name})"
