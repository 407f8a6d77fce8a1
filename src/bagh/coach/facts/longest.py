"""The longest forced wins of the sliding phase."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import bagh
from bagh.rules import STANDARD, TRADITIONAL, Position, Value, keys
from bagh.tables import Tables, arrays, index
from bagh.tables.blocks import BlockSource
from bagh.tables.lookup import source_of


def _furthest(source: BlockSource, captured: int) -> Iterator[list[int]]:
    """The tigers-to-move keys that are furthest from a win: the tigers', then the goats'."""
    tops = np.zeros((len(index.CLASSES), 2), np.uint8)
    for number in range(len(index.CLASSES)):
        row = arrays.sliding(source, number, captured)
        odd = row * (row & 1)
        tops[number] = (row - odd).max(), odd.max()
    holes = arrays.hole_sets(captured)
    for column in tops.T:
        top = column.max()
        yield [
            index.key_at(number, bits, captured)
            for number in np.flatnonzero(column == top).tolist()
            for bits in (
                holes[arrays.sliding(source, number, captured) == top] ^ index.FULL
            ).tolist()
        ]


def _longest(tables: Tables, furthest: list[int], winner: Value) -> tuple[int, int]:
    """The plies and the key of a longest win, with either side to move.

    The file holds only the tigers' turns. A longer win must be one goat's step before them.
    """
    candidates = furthest + [before for key in furthest for before in keys.steps_back(key)]
    verdicts = ((*tables.probe_key(key), key) for key in candidates)
    return max(
        ((plies or 0, key) for value, plies, key in verdicts if value is winner),
        key=lambda found: (found[0], -keys.goats(found[1])),
    )


def longest_wins() -> list[dict[str, Any]]:
    """For each rule set, count of captures and winner: the longest win, and a position with it."""
    rows = []
    for rules in (TRADITIONAL, STANDARD):
        with bagh.open_tables(rules) as tables:
            for captured in range(rules.captures):
                winners = (Value.TIGERS, Value.GOATS)
                for winner, furthest in zip(
                    winners, _furthest(source_of(tables), captured), strict=True
                ):
                    plies, key = _longest(tables, furthest, winner)
                    rows.append(
                        {
                            "rules": str(rules),
                            "captured": captured,
                            "winner": winner.value,
                            "plies": plies,
                            "position": Position.from_key(key).fen(),
                        }
                    )
    return rows
