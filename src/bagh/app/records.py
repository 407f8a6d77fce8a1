"""Read and write games in every notation that `bagh.records` knows."""

from dataclasses import field
from datetime import date
from itertools import islice
from typing import Annotated

from bagh import records
from bagh.app.operations import operation
from bagh.app.refusals import Cause
from bagh.app.schema import Body, Schema, View
from bagh.app.study import Study, from_record, to_record
from bagh.app.views import OutcomeView
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players import LEVELS
from bagh.rules import Side

MAX_GAMES = 2000
_FORMAT = f"One of {', '.join(records.FORMATS)}."


class Entry(View):
    """One game of a file, or why it cannot be read."""

    tags: Annotated[dict[str, str], Schema(default={})] = field(default_factory=dict)
    plies: int = 0
    outcome: OutcomeView | None = None
    error: Cause | None = None


class Contents(View):
    """Every game of a file in brief, and the one that was asked for in full."""

    games: list[Entry]
    study: Annotated[Study | None, Schema("Null if that game cannot be read.")]


class Writing(Body):
    """A game, and the notation to write it in."""

    study: Study
    format: Annotated[str, Schema(_FORMAT)] = "pgn"


class Text(View):
    """A written game."""

    text: str


@operation("POST", "/records/read", heavy=True)
def read_records(
    visit: Visit,
    file: bytes,
    game: Annotated[int, Schema("The game to give in full.", minimum=1)] = 1,
    rules: Annotated[str, Schema("For games that name none.")] = "traditional",
) -> Contents:
    """Read a file or a pasted text, in any notation and encoding. The body is the file itself."""
    visit.admit("import")
    found = []
    for item in islice(records.scan(file, rules=rules), MAX_GAMES + 1):
        visit.work.check()
        found.append(item)
    if len(found) > MAX_GAMES:
        message = f"a file may hold at most {MAX_GAMES} games: split it"
        raise InputError(message, "too-many-records", limit=MAX_GAMES)
    contents = Contents(games=[], study=None)
    for number, item in enumerate(found, 1):
        if isinstance(item, records.RecordError):
            contents.games.append(Entry(error=Cause.of(item)))
            continue
        outcome = OutcomeView.of(item.outcome)
        contents.games.append(Entry(tags=item.tags, plies=len(item.plies), outcome=outcome))
        if number == game:
            visit.check_length(len(item.plies))
            contents.study = from_record(item)
    return contents


@operation("POST", "/records/write", heavy=True)
def write_record(visit: Visit, writing: Writing) -> Text:
    """Write a game. The two FEN formats give the end of its main line."""
    record = to_record(writing.study)
    visit.work.check()
    return Text(text=records.write(record, writing.format))


@operation("GET", "/games/{game_id}/record")
def game_record(
    visit: Visit,
    game_id: str,
    format: Annotated[str, Schema(_FORMAT)] = "pgn",
    ply: Annotated[int | None, Schema("Write only so many plies.", minimum=0)] = None,
) -> Text:
    """Write one of your saved games."""
    saved = visit.games.get(game_id)
    tags = {"Date": date.fromtimestamp(saved.created).strftime("%Y.%m.%d")}
    if saved.level is not None:
        computer = f"bagh level {saved.level} ({LEVELS[saved.level - 1].name})"
        tags[Side(saved.side).opponent.title()] = computer
    game = saved.replay()
    while ply is not None and game.ply > ply:
        game.undo()
    return Text(text=records.write(records.Record.from_game(game, tags), format))
