"""What a game by message needs beyond other games: opening a link, sending one, and a seat."""

from typing import Annotated

from bagh.app.by_message import link
from bagh.app.by_message.receiving import News, receive
from bagh.app.game_views import GameView, Name, game_view
from bagh.app.games import Change, open_game, save
from bagh.app.operations import operation
from bagh.app.saved.game import SavedGame, name_tags
from bagh.app.schema import Body, Schema, View
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.rules import GOATS, TIGERS, Game, Side


class Message(Body):
    """A link, or a whole message with one in it."""

    text: Annotated[str, Schema(maxLength=50_000)]
    keep_both: Annotated[bool, Schema("Save it even if it contradicts the saved game.")] = False


class Received(View):
    """The saved game, and what the link meant for it."""

    game: GameView
    news: News


class Seating(Change):
    """Your side, and your name if it is to change."""

    side: Side
    name: Name | None = None


@operation("POST", "/messages", heavy=True)
def open_message(visit: Visit, message: Message) -> Received:
    """Open a link of a game by message. An old one never takes the saved game back."""
    letter = link.read(message.text, visit.check_length)
    with visit.games.changing() as shelf:
        saved, news = receive(shelf, letter, message.keep_both)
        if news == "new":
            visit.admit()
    return Received(game=game_view(visit, saved, saved.replay()), news=news)


def _open(visit: Visit, game_id: str, change: Change) -> tuple[SavedGame, Game]:
    saved, game = open_game(visit, game_id, change)
    if saved.kind != "message":
        raise InputError("this is not a game by message", "not-by-message")
    return saved, game


@operation("POST", "/games/{game_id}/sent")
def note_sent(visit: Visit, game_id: str, change: Change) -> GameView:
    """Say that the link has gone out, after which what it holds cannot be taken back."""
    saved, game = _open(visit, game_id, change)
    return save(visit, saved, game, shared=len(saved.steps), unsent=False)


@operation("POST", "/games/{game_id}/seat")
def take_seat(visit: Visit, game_id: str, seating: Seating) -> GameView:
    """Give your name; or change sides, as after opening your own link in another browser."""
    saved, game = _open(visit, game_id, seating)
    if seating.side != saved.side and len(saved.steps) > saved.shared:
        raise InputError("take back or send your move before you change sides", "seat-unsent")
    names = {side: saved.name(side) for side in (GOATS, TIGERS)}
    if seating.name is not None:
        names[seating.side] = seating.name
    tags = name_tags(*names.values())
    return save(visit, saved, game, side=seating.side.value, tags=tags, unsent=saved.unsent)
