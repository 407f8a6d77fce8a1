"""What `bagh match` and `bagh grade` share: the limits on a move, and how shares are shown."""

import re
from typing import Annotated

import typer

from bagh.errors import InputError, quoted

_DAY = 86_400

MoveTime = Annotated[
    int | None, typer.Option(min=1, max=1000 * _DAY, metavar="MS", help="Milliseconds a move.")
]
Depth = Annotated[int | None, typer.Option(min=1, metavar="N", help="Plies to search a move.")]
Nodes = Annotated[int | None, typer.Option(min=1, metavar="N", help="Nodes to search a move.")]
Timeout = Annotated[
    int,
    typer.Option(
        min=1,
        max=_DAY,
        metavar="SECONDS",
        help="When an engine or an agent counts as hung, where there is no other time limit.",
    ),
]


def read_clock(text: str) -> tuple[float, float]:
    """The seconds and the increment of `10` or `10+0.1`."""
    number = r"\s*(\d{1,6}(?:\.\d*)?|\.\d+)\s*"
    found = re.fullmatch(rf"{number}(?:\+{number})?", text)
    if not found or not float(found[1]):
        raise InputError(
            f"a clock is seconds for the game, plus seconds a move, as in 10+0.1; "
            f"not {quoted(text)}",
            "clock",
        )
    return float(found[1]), float(found[2] or 0)


def with_interval(share: float | None, low: float, high: float) -> str:
    """A share and its confidence interval, as percentages."""
    if share is None:
        return f"{'-':>6}"
    return f"{share:6.1%} " + (
        f"({100 * low:.1f}-{100 * high:.1f})" if high - low < 1 else "(no interval)"
    )
