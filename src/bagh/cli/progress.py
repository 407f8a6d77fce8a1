"""Show the progress of long work on standard error."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as Bar

from bagh.solver.progress import Progress

_STAGES = {
    "waiting": "Waiting for another solve",
    "preparing": "Preparing",
    "sliding": "Solving the sliding phase",
    "placement": "Solving the placement phase",
    "packing": "Packing the tables",
    "counting": "Counting the captures",
}


@contextlib.contextmanager
def bar(doing: str, logged: bool = False) -> Iterator[Callable[..., None]]:
    """Gives a function that shows the fraction done, as a bar in a terminal.

    Elsewhere, work that is `logged` gets a line for each stage and each tenth.
    """
    console = Console(stderr=True)
    columns = TextColumn("{task.description:27}"), BarColumn(24), TaskProgressColumn()
    live = console.is_interactive
    shown: set[tuple[str, int]] = set()

    def show(fraction: float, stage: str = doing, seconds: float | None = None) -> None:
        left = "" if seconds is None else f"about {max(1, round(seconds))} s left"
        drawn.update(task, description=stage, completed=fraction, left=left)
        if logged and not live and (step := (stage, int(10 * fraction))) not in shown:
            shown.add(step)
            print(f"{stage}: {fraction:.0%} {left}".rstrip(), file=sys.stderr)

    drawn = Bar(*columns, TextColumn("{task.fields[left]}"), console=console, transient=True)
    task = drawn.add_task(doing, total=1, left="")
    with drawn if live else contextlib.nullcontext():
        yield show


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None]]:
    """The `bar` of a solve."""
    with bar(_STAGES["preparing"], logged=True) as show:
        yield lambda now: show(now.fraction, _STAGES[now.stage], now.seconds_left)
