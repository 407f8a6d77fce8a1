"""One file that carries a person's games and progress to another device, where it is merged.

It is the JSON of a `Transfer`. Version 2 added `deleted`, `damaged`, and each game's `Details`; a
file of version 1 reads as if nothing in it had been taken back. `saved.merging` says which copy of
a game stands. Merging the same file again changes nothing.
"""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Annotated, Any, TypeVar

from bagh.app import schema
from bagh.app.operations import operation
from bagh.app.progress_transfer import Gains, KeptMistake, Learning, learning, merge
from bagh.app.saved import merging
from bagh.app.saved.game import CarriedGame, Journal, Played, SavedGame
from bagh.app.schema import Schema, View
from bagh.app.views import EndedLine
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.rules import Game, Move, Position

FORMAT, VERSION = "bagh-transfer", 2
_T = TypeVar("_T")


class Deletion(View):
    """A game that was deleted, and how far it had come."""

    identity: Annotated[str, Schema(maxLength=20)]
    journal: Journal


class Transfer(View):
    """The file."""

    format: str
    version: int
    games: Sequence[CarriedGame]
    deleted: Sequence[Deletion] = ()
    damaged: Annotated[int, Schema("Games that could not be read, and so are not here.")] = 0
    progress: Learning


class Merged(Gains):
    """What a file brought."""

    games_added: int
    games_continued: Annotated[int, Schema("Games that were here, and had changed there since.")]
    games_known: Annotated[int, Schema("Games that are here as they were there, or changed since.")]
    games_deleted: Annotated[int, Schema("Games that were here, and had been deleted there.")]


@operation("GET", "/transfer", heavy=True)
def export_file(visit: Visit) -> Transfer:
    """Your games and progress. Save the answer as it is, and send it to `POST /transfer`."""
    with visit.games.reading() as shelf:
        games, damaged = shelf.find()
        deleted = [Deletion(identity=name, journal=told) for name, told in shelf.deleted()]
        progress = learning(shelf.db, visit.visitor)
    visit.work.check()
    return Transfer(
        format=FORMAT,
        version=VERSION,
        games=list(map(_carried, games)),
        deleted=deleted,
        damaged=len(damaged),
        progress=progress,
    )


def _carried(saved: SavedGame) -> CarriedGame:
    """A clock travels stopped."""
    clock = saved.clock and saved.clock.stopped(saved.turn, time.time())
    same = {each.name: getattr(saved, each.name) for each in fields(CarriedGame)}
    return replace(CarriedGame(**same), clock=clock)


@operation("POST", "/transfer", heavy=True)
def import_file(visit: Visit, file: bytes) -> Merged:
    """Merge a file from `GET /transfer`. If any part of it is unsound, nothing is changed."""
    visit.admit()
    transfer: Transfer = _at("", partial(schema.read, Transfer, _parse(file), "file"))
    games = []
    for number, carried in enumerate(transfer.games):
        visit.work.check()
        games.append(_at(f"file.games.{number}", partial(_saved, visit, carried)))
    for number, mistake in enumerate(transfer.progress.mistakes):
        _at(f"file.progress.mistakes.{number}", partial(_tidy, mistake))
    for number, missed in enumerate(transfer.progress.missed):
        place = f"file.progress.missed.{number}"
        missed.position = _at(place, partial(Position, missed.position)).fen()
    visit.work.check()
    deleted = [(each.identity, each.journal) for each in transfer.deleted]
    with visit.games.changing() as shelf:
        fates = merging.merge(shelf, games, deleted)
        gains = merge(shelf.db, visit.progress, transfer.progress)
    return Merged(
        games_added=fates["added"],
        games_continued=fates["continued"],
        games_known=fates["known"],
        games_deleted=fates["deleted"],
        **vars(gains),
    )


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
    def replay(played: Played) -> Game:
        terms = EndedLine(rules=carried.rules, start=carried.start, outcome=played.outcome)
        return visit.replay(replace(terms, moves=played.moves.split()))

    game = replay(carried)
    carried = replace(carried, rules=str(game.rules), start=game.start.fen()).upgraded()
    if (carried.level is None) == (carried.kind == "computer"):
        raise InputError("a game has a level exactly when the computer plays in it")
    if (carried.side == "both") != (carried.kind in ("screen", "imported")):
        raise InputError(f"a game of the kind {carried.kind} cannot have the side {carried.side}")
    if (carried.duel == 2) != bool(carried.first and replay(carried.first).outcome()):
        raise InputError("a game holds a finished first game exactly when it is a duel's second")
    if carried.clock and (carried.kind != "screen" or carried.clock.since is not None):
        raise InputError("only two people at one screen have a clock, and it travels stopped")
    return SavedGame.arriving(carried, game)


def _tidy(mistake: KeptMistake) -> None:
    """Check a mistake, and write it as this app would have."""
    game = Game(mistake.rules, mistake.position)
    played, *better = map(Move.parse, (mistake.played, *mistake.better.split()))
    if not better or not {played, *better} <= {*game.legal_moves}:
        raise InputError("its moves are not legal in its position")
    mistake.rules, mistake.position = str(game.rules), game.position.fen()
    mistake.played, mistake.better = played.notation(), " ".join(map(str, dict.fromkeys(better)))
