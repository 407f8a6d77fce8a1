"""What this server offers, and how far its tables are."""

from typing import TYPE_CHECKING, Annotated, Literal

import bagh
from bagh.app.operations import operation
from bagh.app.refusals import Refusal
from bagh.app.rule_sets import RuleSet, rule_sets
from bagh.app.schema import Body, Schema, View
from bagh.app.views import Snapshot, snapshot
from bagh.app.visit import Visit
from bagh.players import LEVELS, engine
from bagh.records import FORMATS
from bagh.rules import Game, Rules
from bagh.tables.registry import counts_problem, find_tables

if TYPE_CHECKING:
    from bagh.solver.progress import Progress

State = Literal["ready", "building", "waiting", "missing", "damaged", "failed", "not-covered"]
_LACKS: dict[str, State] = {"damaged": "damaged", "not-covered": "not-covered"}


class About(View):
    """What a page needs to know before it draws anything."""

    version: str
    hosted: bool
    rules: Annotated[str, Schema("The rules that a new game starts with.")]
    rule_sets: list[RuleSet]
    levels: Annotated[list[str], Schema("The names of the levels, from level 1 up.")]
    formats: Annotated[list[str], Schema("The notations that records can be written in.")]
    body_bytes: Annotated[int, Schema("The largest body that a request may have.")]
    start: Annotated[Snapshot, Schema("The first position of a new game.")]
    public_url: Annotated[str | None, Schema("Where other people reach this server.")]
    play_server: Annotated[str | None, Schema("On a static site: where to play by link.")] = None
    rescued: Annotated[
        str | None, Schema("If the saved games were found damaged: the name of the copy kept.")
    ]


class BuildStatus(View):
    """Whether a part of the solved game is there, or how far its build has come."""

    state: State
    fraction: Annotated[float, Schema("The share of the solve that is done, from 0 to 1.")] = 0.0
    seconds_left: float | None = None
    error: Annotated[str | None, Schema("Why the solve failed.")] = None


class TablesStatus(BuildStatus):
    """The values for a rule set. They are usable while their counts are built."""

    may_solve: bool
    counts: BuildStatus
    engine_error: Annotated[str | None, Schema("Why a simpler search plays, if one must.")]


class Solve(Body):
    """The rule set to solve."""

    rules: str = "traditional"


@operation("GET", "/app")
def about(visit: Visit) -> About:
    """The version, the levels and the parts of the app that are on."""
    settings, rescued = visit.settings, visit.app.database.rescued
    return About(
        version=bagh.__version__,
        hosted=settings.hosted,
        rules=str(settings.rules),
        rule_sets=rule_sets(),
        public_url=settings.public_url,
        levels=[level.name for level in LEVELS],
        formats=list(FORMATS),
        body_bytes=settings.body_bytes,
        start=snapshot(Game(settings.rules)),
        rescued=rescued.name if rescued and not settings.hosted else None,
    )


@operation("GET", "/tables")
def tables_status(visit: Visit, rules: str = "traditional") -> TablesStatus:
    """Whether the tables for a rule set are built, and how far a solve has come."""
    parsed, builds = Rules.parse(rules), visit.app.builds
    # Read before the tables, so that a solve that ends meanwhile is not reported missing.
    progress = builds.progress(parsed) if builds else None
    values, counts = find_tables(parsed), counts_problem(parsed)
    of_values = _status(values.reason, progress)
    # Until the values are there, the counts wait for them.
    after_values = BuildStatus(
        state="waiting" if of_values.state == "building" else of_values.state
    )
    return TablesStatus(
        **vars(of_values),
        may_solve=builds is not None,
        counts=_status(counts and counts.reason, progress) if values.tables else after_values,
        engine_error=None if visit.settings.hosted else engine.loader.failure,
    )


def _status(lack: str | None, progress: "Progress | None") -> BuildStatus:
    if lack is None:
        return BuildStatus(state="ready")
    if progress is None or progress.stage == "done":
        return BuildStatus(state=_LACKS.get(lack, "missing"))
    stage, fraction, seconds_left, error = progress
    state: State = stage if stage in ("waiting", "failed") else "building"
    return BuildStatus(state=state, fraction=fraction, seconds_left=seconds_left, error=error)


@operation("POST", "/tables")
def build_tables(visit: Visit, solve: Solve) -> TablesStatus:
    """Build the tables in the background, unless they are there."""
    if not visit.app.builds:
        raise Refusal(403, "only this server's host can start a solve", "solve-forbidden")
    visit.app.builds.want(Rules.parse(solve.rules), again=True)
    return tables_status(visit, solve.rules)
