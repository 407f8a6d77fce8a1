"""Build tables in another process, at low priority, while a game goes on.

Run as a module, this is that process. It prints its progress as JSON lines.
"""

import contextlib
import json
import os
import sys
import threading
from pathlib import Path

from bagh import children
from bagh.errors import BaghError
from bagh.rules import Rules
from bagh.solver.progress import Progress
from bagh.tables import catalogue
from bagh.tables.registry import counts_problem


class BackgroundSolve:
    """A solve that starts at once. With $BAGH_NO_SOLVE set, it fails without building anything."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._reported = Progress("preparing")
        self._helper = children.Helper(__name__, str(rules), hear=self._hear)
        self.wait, self.stop = self._helper.wait, self._helper.stop

    @property
    def progress(self) -> Progress:
        """It ends in the stage "done" or "failed", also where the process hangs or dies."""
        if self.wait(0) and self._reported.stage not in ("done", "failed"):
            return Progress("failed", error=self._helper.failure or "its process ended early")
        return self._reported

    def _hear(self, line: str) -> None:
        with contextlib.suppress(ValueError, TypeError):
            self._reported = Progress(*json.loads(line))


class TableBuilds:
    """The builds of one program. A solve takes every core and much memory, so they queue."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopped = False
        self._waiting: dict[Path, Rules] = {}
        self._started: dict[Path, BackgroundSolve] = {}

    def want(self, rules: Rules, *, again: bool = False) -> None:
        """Build values and counts that are missing or damaged. After a failure, only `again`."""
        problem = counts_problem(rules)
        if not problem or problem.reason not in ("missing", "damaged"):
            return
        file = catalogue.path(rules)
        with self._lock:
            earlier = self._started.get(file)
            if earlier is None or (earlier.wait(0) and (again or earlier.progress.stage == "done")):
                self._waiting[file] = rules
        self._start_next()

    def progress(self, rules: Rules) -> Progress | None:
        """How the latest build of these tables stands; None if there has been none."""
        if not catalogue.covers(rules):
            return None
        file = catalogue.path(rules)
        with self._lock:
            if file in self._waiting:
                return Progress("waiting")
            return self._started[file].progress if file in self._started else None

    def stop(self) -> None:
        """End any solve, and start no more."""
        with self._lock:
            self._stopped = True
        for solve in self._started.values():
            solve.stop()

    def _start_next(self) -> None:
        with self._lock:
            idle = all(solve.wait(0) for solve in self._started.values())
            if self._waiting and idle and not self._stopped:
                file = next(iter(self._waiting))
                solve = self._started[file] = BackgroundSolve(self._waiting.pop(file))
                threading.Thread(target=self._follow, args=(solve,), daemon=True).start()

    def _follow(self, solve: BackgroundSolve) -> None:
        solve.wait()
        self._start_next()


def _report(progress: Progress) -> None:
    print(json.dumps(progress), flush=True)


def _main() -> None:
    if os.environ.get("BAGH_NO_SOLVE"):
        _report(Progress("failed", error="BAGH_NO_SOLVE is set, so no solve starts by itself"))
        return
    import psutil

    children.end_with_parent()
    with contextlib.suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    from bagh.solver.build import solve

    try:
        solve(Rules.parse(sys.argv[1]), _report)
    except BaghError as error:
        _report(Progress("failed", error=str(error)))
    else:
        _report(Progress("done", 1.0, 0.0))


if __name__ == "__main__":
    _main()
