"""What is stored about how soon the tigers win: the tables' distances, and the sieges' bounds."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bagh.rules import TRADITIONAL, Rules, keys, legal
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


def entries(tables: "Tables", key: int) -> list[Entry]:
    """Look up a key that is `in_reach`; with the goats to move, the key after each move in turn."""
    return tables._entries(key)


def read_entries(rules: Rules, read_block: Callable[[int], bytes], key: int) -> list[Entry]:
    """`entries`, for the tables to keep: searches and probes go over the same ground again."""
    number, choices = index.stored_for(key, rules)
    block = read_block(first_block(rules, number, keys.captured(key)) + SLIDING)
    positions = [key] if keys.tigers_to_move(key) else legal.successors(key, rules)
    bounds = rules == TRADITIONAL and file.rows(number)[keys.captured(key)]
    found, sieges, counted = {}, 0, 0
    for rank in sorted(ranks := list(map(index.rank, choices))):
        if byte := block[rank]:
            found[rank] = NEVER if byte & 1 else byte - 1
        else:
            sieges, counted = sieges + block.count(0, counted, rank), rank
            found[rank] = (bounds and bounds[sieges]) or NEVER
    return [(found[rank], not block[rank], at) for rank, at in zip(ranks, positions, strict=True)]


def in_reach(key: int) -> bool:
    """Whether the tigers' next turn is in the sliding phase."""
    return keys.in_hand(key) + keys.turn_number(key) <= 1


def within(tables: "Tables", key: int) -> int | None:
    """In a siege: the plies within which the tigers win under any history, if that is stored.

    It is only under traditional rules, and from the goats' last placement on.
    """
    if tables.rules != TRADITIONAL or not in_reach(key) or legal.captures_reached(key, TRADITIONAL):
        return None
    found = entries(tables, key)
    if not any(is_siege for _, is_siege, _ in found):
        return None
    plies, _, _ = max(found)
    return None if plies == NEVER else plies + 1 - keys.turn_number(key)
