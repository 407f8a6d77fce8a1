"""Check every stored position in steps, and remember them, so that a stopped check can go on."""

import contextlib
import functools
import json
from collections import Counter
from collections.abc import Callable

from bagh import files
from bagh.paths import cache_folder
from bagh.rules import TRADITIONAL, Rules
from bagh.solver.checks.bounds import check_bounds
from bagh.solver.checks.placement import check_placement, neighbourhoods
from bagh.solver.checks.sliding import check_sliding
from bagh.solver.checks.stored import Findings, Stored
from bagh.solver.threads import ThreadPool
from bagh.tables import catalogue
from bagh.tables.bounds import file as bounds_file

_VERSION = 2
#: The classes of one step, which take 8 MB each.
_CLASSES_AT_ONCE = 98

Step = Callable[[ThreadPool], Findings]


def steps(stored: Stored) -> list[Step]:
    """Steps that together cover every position with the tigers to move."""
    sliding = range(stored.values.rules.captures)
    bounded = sliding if stored.values.rules == TRADITIONAL else ()
    return [
        *(functools.partial(check_sliding, stored, captured) for captured in sliding),
        *(functools.partial(check_bounds, stored, captured) for captured in bounded),
        *(
            functools.partial(check_placement, stored, group)
            for group in neighbourhoods(_CLASSES_AT_ONCE)
        ),
    ]


class _Bookmark:
    """How far a check has come. It holds only for the very files that were being checked."""

    def __init__(self, rules: Rules) -> None:
        self._path = cache_folder() / f"verify-{catalogue.path(rules).stem}.json"
        paths = [bounds_file.FILE, *(catalogue.path(rules, kind) for kind in catalogue.KINDS)]
        identities = str(list(map(catalogue.identity, paths)))
        self._about = {"version": _VERSION, "rules": str(rules), "files": identities}

    def read(self) -> tuple[int, Counter[str]]:
        with contextlib.suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            saved = json.loads(self._path.read_bytes())
            if saved["about"] == self._about and saved["steps"] in range(1000):
                return int(saved["steps"]), Counter(
                    {k: int(n) for k, n in saved["checked"].items()}
                )
        return 0, Counter()

    def write(self, done: int, checked: Counter[str]) -> None:
        with contextlib.suppress(OSError):  # The check is as good without.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps({"about": self._about, "steps": done, "checked": checked})
            files.write(self._path, text.encode())

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self._path.unlink()


def check_everything(
    stored: Stored, pool: ThreadPool, report: Callable[[int, int], None]
) -> Findings:
    """Go on from where the last check stopped, to the end or to the first step with a fault.

    Before each step, `report` is told how many are done, and how many there are.
    """
    bookmark, waiting = _Bookmark(stored.values.rules), steps(stored)
    first, checked = bookmark.read()
    for done in range(first, len(waiting)):
        report(done, len(waiting))
        found = waiting[done](pool)
        checked.update(found.checked)
        if found.wrong:
            return Findings(checked, found.wrong)
        bookmark.write(done + 1, checked)
    bookmark.remove()
    return Findings(checked, [])
