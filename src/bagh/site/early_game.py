"""A game that began before Python had loaded, from the answers in `bagh.site.first_replies`.

The page's requests are made again, with the computer told what it replied. So the saved game is the
one that Python would have made by itself.
"""

import json
from typing import Any, TypedDict

from bagh.app.api import PREFIX, dispatch
from bagh.app.visit import App
from bagh.players import LEVELS, Choice, Player
from bagh.rules import Game, Move
from bagh.tables.registry import NOT_WANTED

#: A game as the API gives it, or a refusal.
View = dict[str, Any]


class EarlyGame(TypedDict):
    """What static/site/early-games.js keeps."""

    id: str
    #: The body of `POST /games`, with no moves.
    new: dict[str, Any]
    moves: list[str]


class _Told(Player):
    """Plays the move that its level chose when the site was built."""

    def __init__(self, level: int, move: Move) -> None:
        super().__init__(level)
        self._move = move

    def choose(self, game: Game, **_: Any) -> Choice:
        if self.level == len(LEVELS):
            return Choice(self._move, "tables", None, "", None)
        return Choice(self._move, "search", NOT_WANTED.reason, NOT_WANTED.note, None)


def ask(app: App, method: str, address: str, body: object = None) -> View:
    """The API's answer, as the page would get it."""
    path, _, query = address.partition("?")
    answer = dispatch(app, method, PREFIX + path, query, json.dumps(body).encode())
    return dict(json.loads(answer.body))


def create(app: App, game_id: str, new: dict[str, Any]) -> View:
    """Start a game under a given name."""
    usual, app.new_game_id = app.new_game_id, lambda: game_id
    try:
        return ask(app, "POST", "/games", new)
    finally:
        app.new_game_id = usual


def advance(app: App, game: View, move: str) -> View:
    """Make the next move, whether it is the person's or the computer's."""
    path = f"/games/{game['id']}"
    if game["your_move"]:
        return ask(app, "POST", f"{path}/moves", {"move": move, "revision": game["revision"]})
    usual, app.player = app.player, lambda level: _Told(level, Move.parse(move))
    try:
        return ask(app, "POST", f"{path}/reply")
    finally:
        app.player = usual


def catch_up(app: App, early: EarlyGame) -> None:
    """Save as much of the game as is not saved yet. It is safe to ask twice."""
    game = ask(app, "GET", f"/games/{early['id']}")
    if "error" in game:
        game = create(app, early["id"], early["new"])
    for ply, move in enumerate(early["moves"]):
        if game.get("moves") == early["moves"][:ply]:
            game = advance(app, game, move)
