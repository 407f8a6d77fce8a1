"""Build whichever files of one rule set are missing or damaged."""

import contextlib
from collections.abc import Callable

from bagh.errors import DamagedTablesError, MissingTablesError, TablesError
from bagh.rules import Rules
from bagh.solver import resources
from bagh.solver.progress import Meter, Progress
from bagh.solver.threads import ThreadPool, cores
from bagh.tables import catalogue
from bagh.tables.catalogue import Kind
from bagh.tables.file import TableFile


def _is_whole(rules: Rules, kind: Kind) -> bool:
    try:
        with contextlib.closing(TableFile(rules, kind)) as file:
            file.check()
    except (MissingTablesError, DamagedTablesError):
        return False
    return True


def solve(
    rules: Rules,
    report: Callable[[Progress], None] = lambda _: None,
    *,
    force: bool = False,
    threads: int | None = None,
) -> bool:
    """Build the values and then the counts, unless they are there and whole.

    Returns whether it built any. From the first report of "counting" on, the values can be used.
    """
    built = False
    for kind in catalogue.KINDS:
        if force or not _is_whole(rules, kind):
            built |= _build(rules, kind, report, force, threads or cores())
    return built


def _build(
    rules: Rules, kind: Kind, report: Callable[[Progress], None], force: bool, threads: int
) -> bool:
    meter = Meter(report, counting=kind == "counts")
    unchanged = "No tables were changed" if kind == "values" else "The values can still be used"
    try:
        with resources.locked(
            lambda: report(Progress("counting" if meter.counting else "waiting"))
        ):
            if not force and _is_whole(rules, kind):
                return False
            resources.check_memory()
            compress_scratch = resources.disk_is_tight(rules)
            meter.report()
            # Imported here, so that finding the tables already built does not load Numba.
            from bagh.solver import stages

            build = stages.build_values if kind == "values" else stages.build_counts
            with ThreadPool(threads, meter.report) as pool:
                build(stages.Job(rules, pool, meter, compress_scratch))
    except TablesError as error:
        if kind == "counts" and error.code in ("no-memory", "no-disk"):
            raise TablesError(
                f"the counts are not built: {error}. {unchanged}", error.code
            ) from None
        raise
    except OSError as error:
        cause = f"cannot write {catalogue.path(rules, kind)}: {error.strerror or error}"
        raise TablesError(f"{cause}. {unchanged}", "tables-io") from None
    except MemoryError:
        raise TablesError(f"the memory ran out. {unchanged}", "no-memory") from None
    return True
