"""The open tables that a process shares, and the one policy for those that cannot be used.

Whoever can do without tables asks through `consult`, and gets an estimate with the reason. Tables
that turn out damaged are not handed out again until their file changes, which is also what makes
`bagh.solver.background` build them anew.
"""

import threading
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from bagh.errors import InvalidRulesError, MissingTablesError, TablesError
from bagh.rules import Rules
from bagh.tables import catalogue
from bagh.tables.blocks import OutOfReachError
from bagh.tables.lookup import Tables, source_of

_T = TypeVar("_T")
#: What every `tables=` argument takes. None, the default, and True mean the built tables, if there
#: are any. False means none. Open tables are used as they are.
WhichTables = Tables | bool | None


class Found(NamedTuple):
    """The tables, or why there are none: as a code, as a sentence, and as an error to raise."""

    tables: Tables | None
    #: "level", "missing", "damaged", "not-covered" or "out-of-reach".
    reason: str | None = None
    note: str = "The tables play: no move is wrong."
    error: Exception | None = None


NOT_WANTED = Found(None, "level", "This level plays by search, without the tables.")


def _unusable(rules: Rules, error: Exception) -> Found:
    if isinstance(error, InvalidRulesError):
        note = f"No tables cover {rules} rules, so the search engine plays."
        return Found(None, "not-covered", note, error)
    if isinstance(error, MissingTablesError):
        note = f"The tables for {rules} rules are not built yet, so the search engine plays."
        return Found(None, "missing", note, error)
    reason = "out-of-reach" if isinstance(error, OutOfReachError) else "damaged"
    return Found(None, reason, f"The search engine plays, because {error}.", error)


class _LocalFiles:
    """Opens each file once, and again when another has taken its place."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[Rules, tuple[object, Tables]] = {}

    def __call__(self, rules: Rules) -> Tables:
        identity = catalogue.identity(catalogue.path(rules))
        with self._lock:
            if rules not in self._open or self._open[rules][0] != identity:
                self._open.pop(rules, None)  # It closes when its last user has done.
                self._open[rules] = identity, Tables(rules)
            return self._open[rules][1]


_provider: Callable[[Rules], Tables] = _LocalFiles()


def provide_with(provider: Callable[[Rules], Tables]) -> None:
    """Take tables from elsewhere than local files. The provider may raise a `TablesError`."""
    global _provider
    _provider = provider


def find_tables(rules: Rules, tables: WhichTables = None) -> Found:
    """The shared tables, if they can be used now. Do not close them."""
    if isinstance(tables, Tables):
        return Found(tables)
    if tables is not None and not tables:
        return NOT_WANTED
    try:
        catalogue.require_covered(rules)
        shared = _provider(rules)
    except (InvalidRulesError, TablesError) as error:
        return _unusable(rules, error)
    damage = source_of(shared).damage
    return _unusable(rules, damage) if damage else Found(shared)


def counts_problem(rules: Rules, tables: WhichTables = None) -> Found | None:
    """Why the tables give no counts now, if they do not. Their values may be usable."""
    found = find_tables(rules, tables)
    if not found.tables:
        return found
    if not (error := found.tables.counts_error()):
        return None
    return _unusable(rules, error)._replace(note=f"There are no counts, because {error}.")


def require_tables(rules: Rules, tables: WhichTables = None) -> Tables:
    """The same for work that cannot do without them: the error says what to do."""
    found = find_tables(rules, tables)
    if found.tables is None:
        raise found.error or MissingTablesError("this needs the tables", "tables-missing")
    return found.tables


def consult(
    rules: Rules,
    exact: Callable[[Tables], _T],
    estimate: Callable[[Found], _T],
    tables: WhichTables = None,
) -> _T:
    """Answer from the tables. If there are none, or a block fails on the way, estimate."""
    found = find_tables(rules, tables)
    if found.tables:
        try:
            return exact(found.tables)
        except TablesError as error:
            found = _unusable(rules, error)
    return estimate(found)
