"""Facts about the start: its value, the captures that can be forced, and what the ban does."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import bagh
from bagh.rules import STANDARD, TRADITIONAL, Move, Position, Value
from bagh.rules.position import FIRST_MOVES
from bagh.solver.progress import Progress
from bagh.tables.catalogue import MAX_CAPTURES
from bagh.tables.file import TableFile

#: Gives, for the length of one solve, a function to report to.
_Watcher = Callable[[], contextlib.AbstractContextManager[Callable[[Progress], None]]]
#: Each limit on the game's length takes a solve, so the trials start near the answer.
_FIRST_TRY = 112


def values(limits: Sequence[int] = range(1, MAX_CAPTURES + 1)) -> list[dict[str, Any]]:
    """The value of the start and of each first move, for both rule sets and each limit."""
    rows = []
    for base in (TRADITIONAL, STANDARD):
        for captures in limits:
            with bagh.open_tables(replace(base, captures=captures)) as tables:
                probe = tables.probe(Position())
            first = {str(e.move): e.value.value for e in probe.moves if e.move in FIRST_MOVES}
            rows.append(
                {
                    "rules": str(tables.rules),
                    "captures": captures,
                    "value": probe.value.value,
                    "first_moves": first,
                }
            )
    return rows


def forced_captures(progress: _Watcher) -> dict[str, Any]:
    """How many captures the tigers can force during placement, after each first move."""
    from bagh.solver.captures import can_force  # Here, so that other facts need no Numba.

    most: dict[Move, int] = dict.fromkeys(FIRST_MOVES, 0)
    for count in range(1, MAX_CAPTURES + 1):
        with progress() as report:
            forced = can_force(count, report)
        most |= {move: count for move in FIRST_MOVES if forced[move]}
        if not any(forced.values()):
            break
    return {"forced": min(most.values()), "first_moves": {str(m): n for m, n in most.items()}}


def least_proved(proves: Callable[[int], bool], tries: range, guess: int) -> int | None:
    """The first of some rising limits that can be proved. A good guess only saves time."""
    if proves(guess):
        lower = reversed(tries[: tries.index(guess)])
        return min(itertools.takewhile(proves, lower), default=guess)
    return next(filter(proves, tries[tries.index(guess) + 1 :]), None)


def ban(progress: _Watcher) -> dict[str, Any]:
    """Whether the ban gives the tigers the game, and within how many plies they are proved to win.

    It does unless the goats can force a block, since each step that keeps a siege must reach a new
    one of the `siege_positions`.
    """
    from bagh.solver.bounds import LONGEST  # As in `forced_captures`.
    from bagh.solver.bounds.start import LAST_PLACEMENT, sliding_lengths, start_is_won_within

    def proves(plies: int) -> bool:
        with progress() as report:
            return start_is_won_within(lengths, plies, report)

    with bagh.open_tables(TRADITIONAL) as tables:
        value = tables.value(Position())
    tries = range(LAST_PLACEMENT + 1, LAST_PLACEMENT + LONGEST + 1, 2)
    with contextlib.closing(TableFile(TRADITIONAL)) as file:
        sliding, lengths = file.summary["sliding"], sliding_lengths(file)
    within = least_proved(proves, tries, _FIRST_TRY)
    return {
        "value": value.value,
        "tigers_win": value is not Value.GOATS,
        "siege_positions": sum(row["positions"] - row["tigers"] - row["goats"] for row in sliding),
        "within": within,
    }
