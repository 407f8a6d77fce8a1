"""Read and write games in every notation that `bagh.records` knows."""

import hashlib
from dataclasses import field, replace
from datetime import date
from itertools import islice
from typing import Annotated, Literal, get_args

from bagh import records
from bagh.app.game_views import GameView, game_view
from bagh.app.operations import operation
from bagh.app.refusals import Cause
from bagh.app.saved.game import KEY_BYTES, MAX_TAG_LENGTH, MAX_TAGS, SavedGame
from bagh.app.schema import Body, Schema, View
from bagh.app.study import Study, from_record, to_record
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players import LEVELS
from bagh.rules import Outcome, Side

MAX_GAMES = 2000
_Way = Literal["allowed", "without-loops", "before"]
_FORMAT = f"One of {', '.join(records.FORMATS)}."


class Entry(View):
    """One game of a file, or why it cannot be read."""

    tags: Annotated[dict[str, str], Schema(default={})] = field(default_factory=dict)
    plies: int = 0
    outcome: Outcome | None = None
    error: Cause | None = None
    repeats: Annotated[bool, Schema("Whether a repeated position is all that is wrong.")] = False


class Way(View):
    """One way to have a game that repeats a position."""

    way: _Way
    study: Study


class Repetition(View):
    """The first move that a game's rules refuse as a repetition, and what can be had instead."""

    number: int
    move: str
    ways: list[Way]


class Contents(View):
    """Every game of a file in brief, and the one that was asked for in full."""

    games: list[Entry]
    study: Annotated[Study | None, Schema("Null if that game cannot be read.")]
    repetition: Repetition | None = None


class Writing(Body):
    """A game, and the notation to write it in."""

    study: Study
    format: Annotated[str, Schema(_FORMAT)] = "pgn"


class Text(View):
    """A written game."""

    text: str


def _repetition(visit: Visit, item: records.Record | records.RecordError) -> Repetition | None:
    if not (found := records.repetition(item)):
        return None
    offers = found.allowed, found.without_loops, found.before
    ways = []
    for way, record in zip(get_args(_Way), offers, strict=True):
        if record is not None:
            visit.check_length(len(record.plies))
            ways.append(Way(way=way, study=from_record(record)))
    return Repetition(number=found.number, move=found.move.notation(), ways=ways)


def _entry(item: records.Record | records.RecordError) -> Entry:
    if isinstance(item, records.Record):
        return Entry(tags=item.tags, plies=len(item.plies), outcome=item.outcome)
    entry = _entry(item.record) if item.record else Entry()
    return replace(entry, error=Cause.of(item), repeats=item.record is not None)


@operation("POST", "/records/read", heavy=True)
def read_records(
    visit: Visit,
    file: bytes,
    game: Annotated[int, Schema("The game to give in full.", minimum=1)] = 1,
    rules: Annotated[str, Schema("For games that name none.")] = "traditional",
) -> Contents:
    """Read a file or a pasted text, in any notation and encoding. The body is the file itself."""
    visit.admit()
    found = []
    for item in islice(records.scan(file, rules=rules), MAX_GAMES + 1):
        visit.work.check()
        found.append(item)
    if len(found) > MAX_GAMES:
        message = f"a file may hold at most {MAX_GAMES} games: split it"
        raise InputError(message, "too-many-records", limit=MAX_GAMES)
    contents = Contents(games=list(map(_entry, found)), study=None)
    for item in found[game - 1 : game]:
        contents.repetition = _repetition(visit, item)
        if isinstance(item, records.Record) and not contents.repetition:
            visit.check_length(len(item.plies))
            contents.study = from_record(item)
    return contents


@operation("POST", "/records/save", heavy=True)
def save_record(visit: Visit, study: Study) -> GameView:
    """Keep a game's main line, tags and result among your games. Saving it again adds nothing."""
    record = to_record(study)
    visit.check_length(len(record.plies))
    texts = (*record.tags, *record.tags.values())
    if len(record.tags) > MAX_TAGS or any(len(text) > MAX_TAG_LENGTH for text in texts):
        message = f"a saved game may have {MAX_TAGS} tags, of {MAX_TAG_LENGTH} characters each"
        raise InputError(message, "too-many-tags", limit=MAX_TAGS, length=MAX_TAG_LENGTH)
    visit.admit()
    game = record.game()
    content = game.rules, game.start, game.moves, game.outcome(), sorted(record.tags.items())
    key = hashlib.sha256(ascii(content).encode()).digest()[:KEY_BYTES].hex()
    saved = SavedGame.new(game, "both", kind="imported", key=key, tags=record.tags)
    with visit.games.changing() as shelf:
        same = [copy for copy in shelf.copies(key) if copy.steps == saved.steps]
        saved = same[0] if same else shelf.add(saved)
    return game_view(visit, saved, game)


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
    tags = dict(saved.tags)
    if saved.kind != "imported":
        tags["Date"] = date.fromtimestamp(saved.created).strftime("%Y.%m.%d")
    if saved.duel:
        tags |= {"Event": "Duel", "Round": str(saved.duel)}
    if saved.level is not None:
        computer = f"bagh level {saved.level} ({LEVELS[saved.level - 1].name})"
        tags[Side(saved.side).opponent.title()] = computer
    game = saved.replay()
    while ply is not None and game.ply > ply:
        game.undo()
    return Text(text=records.write(records.Record.from_game(game, tags), format))
