"""Notice that a game has stopped going anywhere."""

from typing import Literal

from bagh.errors import TablesError
from bagh.rules import GOATS, Game
from bagh.tables import Tables

Settled = Literal["siege", "draw", "quiet"]
#: Sliding plies with no capture and no forced win for either side.
HELD_PLIES = 16
#: Without tables nothing is known about wins, so more patience is due.
QUIET_PLIES = 50
_NAMES: dict[str, Settled] = {"siege": "siege", "draw": "draw", "undecided": "quiet"}


def held(game: Game) -> int | None:
    """How many steps the goats have made, where the ban makes lasting their aim."""
    if game.rules.repetition != "ban" or game.position.in_hand:
        return None
    return sum(each.turn is GOATS and not each.in_hand for each in game.positions[:-1])


def settled(game: Game, tables: Tables | None) -> Settled | None:
    """`siege` or `draw` where the tables say so; `quiet` for a lull that they cannot name."""
    span = HELD_PLIES if tables else QUIET_PLIES
    if game.outcome() or game.ply < span:
        return None
    recent = game.positions[-span - 1 :]
    if recent[0].in_hand or recent[0].captured != game.position.captured:
        return None
    if tables is None:
        return "quiet"
    try:
        values = {tables.value(position) for position in recent}
    except TablesError:  # The game goes on; analysis reports the damage.
        return None
    return _NAMES.get(values.pop()) if len(values) == 1 else None
