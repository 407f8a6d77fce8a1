"""The rules of Bagh Chal, on the standard library alone. Import them from `bagh`."""

from bagh.rules.duel import GoatResult, duel_score
from bagh.rules.game import Game
from bagh.rules.move import Move
from bagh.rules.outcome import GOATS, TIGERS, Outcome, Reason, Side, Value
from bagh.rules.perft import perft
from bagh.rules.position import Position
from bagh.rules.ruleset import STANDARD, TRADITIONAL, Rules

__all__ = [
    "GOATS",
    "STANDARD",
    "TIGERS",
    "TRADITIONAL",
    "Game",
    "GoatResult",
    "Move",
    "Outcome",
    "Position",
    "Reason",
    "Rules",
    "Side",
    "Value",
    "duel_score",
    "perft",
]
