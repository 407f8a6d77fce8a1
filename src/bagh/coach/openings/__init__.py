"""The openings: the five first moves, each side's plans, and traps. They need no tables.

`scripts/make_openings.py` computes openings.json from the tables, with `study`.
"""

import functools
import itertools
import json
from pathlib import Path
from typing import Any

from bagh.coach.text import Text
from bagh.rules import Move, Position, Rules

FILE = Path(__file__).with_name("openings.json")
VERSION = 1


@functools.cache
def _shipped() -> dict[str, Any]:
    return dict(json.loads(FILE.read_bytes()))


def _line(stored: dict[str, Any], lang: str) -> dict[str, Any]:
    moves = [Move.parse(move) for move in stored["moves"].split()]
    positions = itertools.accumulate(moves, Position.after, initial=Position())
    return stored | {
        "title": Text.from_data(stored["title"]).say(lang),
        "text": Text.from_data(stored["text"]).say(lang),
        "moves": [str(move) for move in moves],
        "notation": [move.notation() for move in moves],
        "positions": [position.fen() for position in positions],
    }


def openings(rules: Rules | str = "traditional", lang: str = "en") -> dict[str, Any]:
    """The openings as JSON. House rules get those of the nearer rule set, which `rules` names.

    >>> [first["move"] for first in openings()["first_moves"]]
    ['c1', 'c2', 'c3', 'b1', 'b2']
    """
    name = "standard" if Rules.parse(rules).repetition == "draw" else "traditional"
    stored = _shipped()[name]
    first_moves = [
        first
        | {
            "position": Position().after(first["move"]).fen(),
            "summary": Text.from_data(first["summary"]).say(lang),
            "plans": [_line(line, lang) for line in first["plans"]],
            "traps": [_line(line, lang) for line in first["traps"]],
        }
        for first in stored["first_moves"]
    ]
    return {
        "rules": name,
        **stored,
        "intro": Text.from_data(stored["intro"]).say(lang),
        "first_moves": first_moves,
        "two_captures": _line(stored["two_captures"], lang),
    }
