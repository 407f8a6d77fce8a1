"""One file that carries a person's games and progress to another device, where it is merged.

Nothing is replaced or deleted, and merging the same file again changes nothing.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, TypeVar

from bagh.app import schema
from bagh.app.operations import operation
from bagh.app.progress import Mistake
from bagh.app.progress_transfer import Gains, Learning, learning, merge
from bagh.app.saved_games import SavedGame, Seat
from bagh.app.schema import Schema, Time, View
from bagh.app.views import Line, OutcomeView
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players import LEVELS
from bagh.rules import Game, Move, Outcome, Position

FORMAT, VERSION = "bagh-transfer", 1
_T = TypeVar("_T")


class CarriedGame(View):
    """A saved game. `created` tells it from the person's other games on any device."""

    side: Seat
    level: Annotated[int | None, Schema(minimum=1, maximum=len(LEVELS))]
    rules: str
    start: str
    moves: Annotated[str, Schema("With spaces between them.")]
    outcome: OutcomeView | None
    created: Time
    updated: Time


class Transfer(View):
    """The file."""

    format: str
    version: int
    games: Sequence[CarriedGame]
    progress: Learning


class Merged(Gains):
    """What a file brought."""

    games_added: int
    games_continued: Annotated[int, Schema("Games that were here, and had gone further there.")]
    games_known: Annotated[int, Schema("Games that were here already, as far or further on.")]


@operation("GET", "/transfer", heavy=True)
def export_file(visit: Visit) -> Transfer:
    """Your games and progress. Save the answer as it is, and send it to `POST /transfer`."""
    games = []
    for saved in visit.games.everything():
        visit.work.check()
        same = ("side", "level", "rules", "start", "moves", "created", "updated")
        columns = {name: getattr(saved, name) for name in same}
        games.append(CarriedGame(**columns, outcome=OutcomeView.of(saved.outcome)))
    with visit.app.database.read() as db:
        progress = learning(db, visit.visitor)
    return Transfer(format=FORMAT, version=VERSION, games=games, progress=progress)


@operation("POST", "/transfer", heavy=True)
def import_file(visit: Visit, file: bytes) -> Merged:
    """Merge a file from `GET /transfer`. If any part of it is unsound, nothing is changed."""
    visit.admit("import")
    transfer: Transfer = _at("", partial(schema.read, Transfer, _parse(file), "file"))
    games = []
    for number, carried in enumerate(transfer.games):
        visit.work.check()
        games.append(_at(f"file.games.{number}", partial(_saved, visit, carried)))
    for number, kept in enumerate(transfer.progress.mistakes):
        mistake = Mistake(kept.rules, kept.position, kept.played, kept.better)
        place = f"file.progress.mistakes.{number}"
        vars(kept).update(_at(place, partial(_checked, mistake))._asdict())
    for number, missed in enumerate(transfer.progress.missed):
        place = f"file.progress.missed.{number}"
        missed.position = _at(place, partial(Position, missed.position)).fen()
    visit.work.check()
    with visit.app.database.write() as db:
        added, continued = visit.games.merge(db, games, visit.settings.games_per_visitor)
        gains = merge(db, visit.progress, transfer.progress)
    known = len(games) - added - continued
    return Merged(games_added=added, games_continued=continued, games_known=known, **vars(gains))


def _parse(file: bytes) -> Any:
    try:
        given = json.loads(file)
    except (ValueError, RecursionError):
        given = None
        if FORMAT.encode() in file[:100]:
            raise InputError("the file is cut short or damaged", "transfer-cut") from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise InputError("this is not a file of bagh's games and progress", "transfer-format")
    if isinstance(given.get("version"), int) and given["version"] > VERSION:
        raise InputError("the file is from a newer bagh: upgrade to open it", "transfer-newer")
    return given


def _at(place: str, read: Callable[[], _T]) -> _T:
    """Read a part of the file, and name its place if it is unsound."""
    try:
        return read()
    except InputError as error:
        message = f"nothing was imported: {place}{': ' * bool(place)}{error}"
        where = place or error.details["place"]
        raise InputError(message, "transfer-unsound", place=where) from None


def _saved(visit: Visit, carried: CarriedGame) -> SavedGame:
    if (carried.level is None) != (carried.side == "both"):
        raise InputError("a game has a level exactly when the computer plays in it")
    game = visit.replay(Line(rules=carried.rules, start=carried.start, moves=carried.moves.split()))
    if carried.outcome and not game.outcome():
        game.end(Outcome(carried.outcome.winner, carried.outcome.reason))
    return visit.games.new(carried.side, carried.level, game, carried.created, carried.updated)


def _checked(mistake: Mistake) -> Mistake:
    """The mistake as this app would have written it."""
    game = Game(mistake.rules, mistake.position)
    played, *better = map(Move.parse, (mistake.played, *mistake.better.split()))
    if not better or not {played, *better} <= {*game.legal_moves}:
        raise InputError("its moves are not legal in its position")
    moves = " ".join(map(str, dict.fromkeys(better)))
    return Mistake(str(game.rules), game.position.fen(), played.notation(), moves)
