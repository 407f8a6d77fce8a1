"""A game's journal: all that has happened to it, which tells which copy came from which.

It is words with spaces between them, and only ever grows. A move or an ending off the board
(`tigers:resignation`) adds a step to the game, `@4` takes it back to its first four steps, and a
word such as `#5e0c71ab` sets a copy apart from all earlier ones. So one copy came from another
exactly when its journal begins with the other's. No device needs a name or a true clock.
"""

import secrets
from collections.abc import Sequence

MAX_LENGTH = 100_000


def apart() -> str:
    """The start of a journal that no other copy came from."""
    return f"#{secrets.token_hex(4)}"


def extended(journal: str, steps: Sequence[str]) -> str:
    """The journal, carried on until it tells of these steps.

    >>> extended("c1 a1b2", ["c1", "e1d2"])
    'c1 a1b2 @1 e1d2'
    """
    words = journal.split()
    told: list[str] = []
    for word in words:
        if word[0] == "@" and word[1:].isdecimal():
            del told[int(word[1:10]) :]
        elif word[0] != "#":
            told.append(word)
    same = common_length(told, steps)
    if same < len(told):
        words.append(f"@{same}")
    longer = " ".join([*words, *steps[same:]])
    return longer if len(longer) <= MAX_LENGTH else " ".join([apart(), *steps])


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How many steps two games share before they part."""
    different = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(different, min(len(one), len(other)))


def came_from(later: str, earlier: str) -> bool:
    """Whether a copy has all that happened to another."""
    return not earlier or f"{later} ".startswith(f"{earlier} ")
