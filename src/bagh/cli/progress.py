"""Show a solve's progress on standard error."""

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
def progress_bar() -> Iterator[Callable[[Progress], None]]:
    """A bar in a terminal; elsewhere a line for each stage and each tenth."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description:27}"), BarColumn(24), TaskProgressColumn()
    live = console.is_interactive
    shown: set[tuple[str, int]] = set()

    def report(progress: Progress) -> None:
        stage, seconds = _STAGES[progress.stage], progress.seconds_left
        left = "" if seconds is None else f"about {max(1, round(seconds))} s left"
        bar.update(task, description=stage, completed=progress.fraction, left=left)
        if not live and (step := (stage, int(10 * progress.fraction))) not in shown:
            shown.add(step)
            print(f"{stage}: {progress.fraction:.0%} {left}".rstrip(), file=sys.stderr)

    bar = Bar(*columns, TextColumn("{task.fields[left]}"), console=console, transient=True)
    task = bar.add_task(_STAGES["preparing"], total=1, left="")
    with bar if live else contextlib.nullcontext():
        yield report
