"""`bagh verify`."""

import itertools
import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import bagh
from bagh.cli.options import Json, Seed, with_rule_flags
from bagh.cli.probe import describe
from bagh.cli.progress import bar
from bagh.rules import TRADITIONAL, Position, Rules
from bagh.solver.threads import ThreadPool, cores
from bagh.tables import Tables, catalogue

if TYPE_CHECKING:
    from bagh.solver.checks.stored import Stored
    from bagh.solver.verify import Entry

_MAX_FAULTS = 10
_NO_PROOF = "has no proof"


def _count(name: str, what: str) -> typer.models.OptionInfo:
    return typer.Option(name, min=0, max=20, metavar="N", help=f"Check all with N goats {what}.")  # type: ignore[no-any-return]


def _in_words(entry: "Entry") -> str:
    words = describe(entry.value, entry.plies)
    if entry.captures is not None:
        words = f"{entry.value} with {entry.captures} forced captures"
    return words + (f" in {entry.collecting} plies" if entry.collecting else "")


def _fault_line(tables: Tables, position: Position) -> str | None:
    """What the plain rules find wrong with a position, if anything."""
    from bagh.solver import verify

    if fault := verify.check(tables, position):
        stored, expected = _in_words(fault.stored), _in_words(fault.expected)
        return f"{position.fen()}: the tables say {stored}, but its moves give {expected}"
    if not verify.bound_holds(tables, position):
        bound = verify.stored_bound(tables, position)
        return f"{position.fen()}: its bound of {bound} plies {_NO_PROOF}"
    return None


def _check_some(
    tables: Tables, positions: Iterator[Position], total: int
) -> tuple[Counter[str], list[str]]:
    from bagh.solver.checks.stored import BOUNDS
    from bagh.solver.verify import stored_bound

    faults, checked = [], Counter[str]()
    with bar("Checking") as show:
        for done, position in enumerate(positions):
            show(done / total)
            phase = "placement" if position.in_hand else "sliding"
            checked[f"{phase} {tables.value(position)}"] += 1
            if stored_bound(tables, position):
                checked[BOUNDS] += 1
            if fault := _fault_line(tables, position):
                faults.append(fault)
            if len(faults) == _MAX_FAULTS:
                break
    return checked, faults


def _check_all(tables: Tables, stored: "Stored") -> tuple[Counter[str], list[str]]:
    from bagh.solver.checks.everything import check_everything

    def report(done: int, steps: int) -> None:
        print(f"Checking: step {done + 1} of {steps}", file=sys.stderr, flush=True)

    try:
        with ThreadPool(cores()) as pool:
            checked, wrong = check_everything(stored, pool, report)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from this step.", file=sys.stderr)
        raise
    positions = map(Position.from_key, wrong[:_MAX_FAULTS])
    # The plain rules miss a wrong count under a win, which only its neighbours' look-ups read.
    unexplained = "what is stored does not follow from its moves"
    return checked, [_fault_line(tables, p) or f"{p.fen()}: {unexplained}" for p in positions]


@with_rule_flags
def command(
    rules: Rules = TRADITIONAL,
    samples: Annotated[int, typer.Option(min=1, metavar="N", help="How many to check.")] = 10_000,
    seed: Seed = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Check all positions. It takes minutes, and resumes.")
    ] = False,
    in_hand: Annotated[int | None, _count("--in-hand", "in hand")] = None,
    captured: Annotated[int | None, _count("--captured", "captured")] = None,
    as_json: Json = False,
) -> None:
    """Check every checksum, then check values, distances, counts and bounds against the rules."""
    from bagh.solver import verify
    from bagh.solver.checks.stored import BOUNDS, open_stored

    counted = catalogue.is_built(rules, "counts")
    with open_stored(rules, counted, checksums=True) as stored, bagh.open_tables(rules) as tables:
        if in_hand is not None or captured is not None:
            total, positions = verify.every(
                range(21) if in_hand is None else [in_hand],
                range(rules.captures) if captured is None else [captured],
            )
            if not total:
                raise bagh.InputError("goats in hand and goats captured add up to at most 20")
            checked, faults = _check_some(tables, positions, total)
        elif everything:
            checked, faults = _check_all(tables, stored)
        else:
            positions = itertools.islice(verify.sample(rules, seed, counted), samples)
            checked, faults = _check_some(tables, positions, samples)
    solve, bounds = catalogue.solve_command(rules), checked.pop(BOUNDS, 0)
    if as_json:
        facts = {"rules": str(rules), "checked": checked, "bounds": bounds, "faults": faults}
        print(json.dumps({**facts, "forced_captures": counted}))
    else:
        print(f"Every checksum holds. Checked {checked.total():,} positions under {rules} rules:")
        print(*(f"  {kind:19} {count:>14,}" for kind, count in sorted(checked.items())), sep="\n")
        what = "value, distance and count" if counted else "value and distance"
        print(*faults or [f"Every {what} follows from the moves."], sep="\n")
        if bounds and not faults:
            print(f"{bounds:,} bounds on sieges are proved again from smaller ones.")
        if not counted:
            print(f"The forced captures are not counted yet. `{solve}` adds them.")
    if faults and all(fault.endswith(_NO_PROOF) for fault in faults):
        raise bagh.DamagedTablesError("the bounds that came with bagh are wrong. Install it again")
    if faults:
        raise bagh.DamagedTablesError(
            f"the tables in {catalogue.folder()} hold wrong values. "
            f"Run `{solve} --force` to build them again"
        )
