"""Build tables in another process, at low priority, while a game goes on.

Run as a module, this is that process. It prints its progress as JSON lines.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from bagh import children
from bagh.errors import BaghError
from bagh.rules import Rules
from bagh.solver.progress import Progress
from bagh.tables import catalogue
from bagh.tables.registry import find_tables


class BackgroundSolve:
    """A solve that starts at once. `progress` ends in the stage "done" or "failed".

    With $BAGH_NO_SOLVE set, it fails without building anything.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.progress = Progress("preparing")
        self._process = children.start(__name__, str(rules), stdout=subprocess.PIPE)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                with contextlib.suppress(ValueError, TypeError):
                    self.progress = Progress(*json.loads(line))
        if self.progress.stage not in ("done", "failed"):
            self.progress = Progress("failed", error="the solve was stopped")

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the end, and return whether it has come."""
        self._listener.join(timeout)
        return not self._listener.is_alive()

    def stop(self) -> None:
        """End the solve now. It leaves no tables unless it had finished."""
        self._process.terminate()
        self.wait()


class TableBuilds:
    """The builds of one program. A solve takes every core and much memory, so they queue."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopped = False
        self._waiting: dict[Path, Rules] = {}
        self._started: dict[Path, BackgroundSolve] = {}

    def want(self, rules: Rules, *, again: bool = False) -> None:
        """Build these tables if they are missing or damaged. After a failure, only `again`."""
        if find_tables(rules).reason not in ("missing", "damaged"):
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
