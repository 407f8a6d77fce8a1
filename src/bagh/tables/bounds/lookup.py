"""What is stored about how soon the tigers win: the tables' distances, and the sieges' bounds."""

from typing import TYPE_CHECKING

from bagh.rules import TRADITIONAL, keys, legal
from bagh.rules.geometry import points_of
from bagh.tables import index
from bagh.tables.blocks import SLIDING, first_block
from bagh.tables.bounds import file

if TYPE_CHECKING:
    from bagh.tables.lookup import Tables

#: More plies than any distance or bound.
NEVER = 1 << 20

#: A position with the tigers to move: the plies within which they are known to win, or `NEVER`;
#: whether it is a siege; and its key.
Entry = tuple[int, bool, int]


def entries(tables: "Tables", positions: list[int]) -> list[Entry]:
    """Look up sliding positions with the tigers to move, whose tigers and captures are the same."""
    if not positions:
        return []
    captured = keys.captured(positions[0])
    number, bits = index.frame(keys.tigers(positions[0]))
    block = tables._block(first_block(tables.rules, number, captured) + SLIDING)
    has_bounds, found = tables.rules == TRADITIONAL, []
    for key in positions:
        rank = index.rank(sum([bits[point] for point in points_of(keys.empty(key))]))
        if byte := block[rank]:
            found.append((NEVER if byte & 1 else byte - 1, False, key))
        else:
            bound = has_bounds and file.rows(number)[captured][block.count(0, 0, rank)]
            found.append((bound or NEVER, True, key))
    return found


def in_reach(key: int) -> bool:
    """Whether the tigers' next turn is in the sliding phase."""
    return keys.in_hand(key) + keys.turn_number(key) <= 1


def within(tables: "Tables", key: int) -> int | None:
    """In a siege: the plies within which the tigers win under any history, if that is stored.

    It is only under traditional rules, and from the goats' last placement on.
    """
    if tables.rules != TRADITIONAL or not in_reach(key) or legal.captures_reached(key, TRADITIONAL):
        return None
    if keys.tigers_to_move(key):
        found, ahead = entries(tables, [key]), 0
    else:
        found, ahead = entries(tables, legal.successors(key, TRADITIONAL)), 1
    if not any(siege for _, siege, _ in found):
        return None
    plies, _, _ = max(found)
    return None if plies == NEVER else plies + ahead
