"""`bagh convert`."""

import sys
from typing import Annotated

import typer

from bagh.cli.lines import opened
from bagh.cli.options import with_rule_flags
from bagh.errors import InputError
from bagh.records import Record, RecordError, read, scan, write
from bagh.records.formats import format_named
from bagh.rules import TRADITIONAL, Rules

_NAMES = "pgn (our records), fen, baghchal-pgn, baghchal-fen or obx"


def _changed_result(record: Record, text: str, format: str) -> str | None:
    """The result that the other program will see, if it is not the record's own."""
    if format not in ("baghchal-pgn", "obx") or not record.plies:
        return None
    theirs, ours = next(read(text, format)).outcome, record.outcome
    if theirs is None or (ours and ours.winner == theirs.winner):
        return None
    return theirs.result


@with_rule_flags
def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The games; - for standard input.")],
    to: Annotated[
        str,
        typer.Option(
            "--to", metavar="FORMAT", help=f"{_NAMES}. A FEN is each game's final position."
        ),
    ] = "pgn",
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="FORMAT", help="The file's format, if it is not detected."),
    ] = None,
    rules: Rules = TRADITIONAL,
) -> None:
    """Check games and write them in another notation."""
    to = format_named(to)
    refused, gap = False, ""
    with opened(file) as stream:
        for number, item in enumerate(scan(stream, source, rules=rules), 1):
            try:
                if isinstance(item, RecordError):
                    raise item
                text = write(item, to)
            except InputError as error:
                place = "" if error is item else f"game {number}: "
                print(f"bagh: {place}{error}", file=sys.stderr)
                refused = True
                continue
            if result := _changed_result(item, text, to):
                note = f"under the rules of {to}, its result is {result}"
                print(f"bagh: game {number}: {note}", file=sys.stderr)
            print(gap + text, end="", flush=file == "-")
            gap = "\n" if to in ("pgn", "obx") else ""
    raise typer.Exit(2 if refused else 0)
