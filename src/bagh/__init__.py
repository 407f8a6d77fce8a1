"""Bagh Chal: the rules, and look-ups in the solved game.

A name is public if it is in the `__all__` of this package or of `bagh.records`, `bagh.players`,
`bagh.coach`, `bagh.envs` or `bagh.truth`. Every other module and name is private.
"""

from typing import TYPE_CHECKING

from bagh.errors import (
    BaghError,
    DamagedTablesError,
    IllegalMoveError,
    InputError,
    InvalidMoveError,
    InvalidPositionError,
    InvalidRulesError,
    MissingTablesError,
    TablesError,
)
from bagh.rules import (
    GOATS,
    STANDARD,
    TIGERS,
    TRADITIONAL,
    Game,
    GoatResult,
    Move,
    Outcome,
    Position,
    Reason,
    Rules,
    Side,
    Value,
    duel_score,
    perft,
)

if TYPE_CHECKING:
    from bagh.tables import Tables

__version__ = "1.0.0"
__all__ = [
    "GOATS",
    "STANDARD",
    "TIGERS",
    "TRADITIONAL",
    "BaghError",
    "DamagedTablesError",
    "Game",
    "GoatResult",
    "IllegalMoveError",
    "InputError",
    "InvalidMoveError",
    "InvalidPositionError",
    "InvalidRulesError",
    "MissingTablesError",
    "Move",
    "Outcome",
    "Position",
    "Reason",
    "Rules",
    "Side",
    "TablesError",
    "Value",
    "duel_score",
    "open_tables",
    "perft",
]


def open_tables(rules: Rules | str = TRADITIONAL) -> "Tables":
    """Open the solved game for a rule set. If it is not built, the error says how to build it.

    >>> with open_tables("standard") as tables:
    ...     print(tables.value(Position()))
    draw
    """
    from bagh.tables import Tables  # Here, to keep `import bagh` quick.

    return Tables(Rules.parse(rules))
