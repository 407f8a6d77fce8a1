"""`bagh review`."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

import bagh
from bagh import records
from bagh.cli.lines import opened, playable
from bagh.cli.options import Json, with_rule_flags
from bagh.coach import Review, ReviewedMove, Text, review
from bagh.coach.reviews import move_number
from bagh.locales import LANGUAGES, language
from bagh.rules import GOATS, TRADITIONAL, Rules, Side
from bagh.tables.registry import require_tables

Lang = Annotated[
    str, typer.Option("--lang", metavar="|".join(LANGUAGES), help="The sentences' language.")
]
_VALUE_MARKS = {"goats": "G", "tigers": "T", "draw": "=", "siege": "~", "undecided": "?"}
_GRAPH_WIDTH = 70


def _digit(number: int | None) -> str:
    return " " if number is None else str(number) if number < 10 else "+"


def _graph(moves: tuple[ReviewedMove, ...]) -> Iterator[str]:
    for first in range(0, len(moves), _GRAPH_WIDTH):
        row = moves[first : first + _GRAPH_WIDTH]
        yield f"{first + 1:>6}  " + "".join(_VALUE_MARKS[move.after or "undecided"] for move in row)
        yield (" " * 8 + "".join(_digit(move.forced_captures) for move in row)).rstrip()
        yield (" " * 8 + "".join(_digit(move.room) for move in row)).rstrip()
        yield " " * 8 + "".join("▁▂▃▄▅▆▇█"[7 * (move.safe or 0) // move.choices] for move in row)


def _title(number: int, record: records.Record, lang: str) -> str:
    """The game's number and rules, and its players and result where the record has them."""
    title = f"{Text('review.title', number=number).say(lang)} ({record.rules})"
    names = " - ".join(record.tags.get(side.title(), "?") for side in Side)
    known = [names] * (names != "? - ?") + ([record.outcome.result] if record.outcome else [])
    return "".join(filter(str.isprintable, ", ".join([title, *known])))


def _text(review: Review, lang: str) -> Iterator[str]:
    yield Text("review.start", value=Text(f"value.{review.value}")).say(lang)
    for move in review.moves:
        if not (note := move.note):
            continue
        number = f"{move_number(review.start, move.ply)}{'.' if move.side is GOATS else '...'}"
        yield f"\n{number} {move.move.notation()}{note.mark}  {note.summary.say(lang)}"
        yield f"    {note.sentence.say(lang)}"
        instead = note.better_line if len(note.better_line) > 1 else ()
        listings = {"better": note.better, "line": note.refutation, "instead": instead}
        for name, moves in listings.items():
            if moves:
                listed = " ".join(other.notation() for other in moves)
                yield f"    {Text(f'review.{name}', moves=listed).say(lang)}"
    if review.moves:
        yield f"\n{Text('review.graph').say(lang)}"
        yield from _graph(review.moves)
    yield f"\n{review.summary.say(lang)}"
    figures = {}
    for side in Side:
        figures[f"{side}_had"], figures[side.value] = review.accuracy(side)
    yield Text("review.accuracy", **figures).say(lang)
    if review.verdict:
        yield review.verdict.say(lang)


@with_rule_flags
def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Games in any notation; - for standard input.")
    ],
    only: Annotated[
        int | None, typer.Option("--game", metavar="N", min=1, help="Only the file's Nth game.")
    ] = None,
    rules: Rules = TRADITIONAL,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Find and explain the mistakes in games. The rule options are for records that name none."""
    lang = language(lang)
    number, refused = 0, False
    with opened(file) as source:
        for number, record in enumerate(records.scan(source, rules=rules), 1):
            if only and number != only:
                continue
            try:
                if isinstance(record, records.RecordError):
                    raise record
                tables = require_tables(record.rules)
            except bagh.InputError as error:
                place = "" if error is record else f"game {number}: "
                print(f"bagh: {place}{error}", file=sys.stderr)
                refused = True
            else:
                done = review(playable(record, number), tables)
                if as_json:
                    print(json.dumps({"game": number, **done.as_dict(lang)}), flush=True)
                else:
                    title = _title(number, record, lang)
                    print(title, *_text(done, lang), "", sep="\n", flush=True)
            if only:
                break
    if only and number < only:
        raise bagh.InputError(f"there is no game {only}: the file holds {number}", "no-such-game")
    raise typer.Exit(2 if refused else 0)
