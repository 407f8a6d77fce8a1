"""What is stored about how soon the tigers win: the tables' distances, and the sieges' bounds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bagh.rules import TRADITIONAL, keys, legal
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


def entries(tables: "Tables", key: int) -> Iterator[Entry]:
    """Look up a key that is `in_reach`; with the goats to move, the key after each move in turn."""
    rules, captured = tables.rules, keys.captured(key)
    number, choices = index.stored_for(key, rules)
    block = tables._block(first_block(rules, number, captured) + SLIDING)
    positions = [key] if keys.tigers_to_move(key) else legal.successors(key, rules)
    has_bounds = rules == TRADITIONAL
    for position, rank in zip(positions, map(index.rank, choices), strict=True):
        if byte := block[rank]:
            yield NEVER if byte & 1 else byte - 1, False, position
        else:
            bound = has_bounds and file.rows(number)[captured][block.count(0, 0, rank)]
            yield bound or NEVER, True, position


def in_reach(key: int) -> bool:
    """Whether the tigers' next turn is in the sliding phase."""
    return keys.in_hand(key) + keys.turn_number(key) <= 1


def within(tables: "Tables", key: int) -> int | None:
    """In a siege: the plies within which the tigers win under any history, if that is stored.

    It is only under traditional rules, and from the goats' last placement on.
    """
    if tables.rules != TRADITIONAL or not in_reach(key) or legal.captures_reached(key, TRADITIONAL):
        return None
    found = list(entries(tables, key))
    if not any(is_siege for _, is_siege, _ in found):
        return None
    plies, _, _ = max(found)
    return None if plies == NEVER else plies + 1 - keys.turn_number(key)
