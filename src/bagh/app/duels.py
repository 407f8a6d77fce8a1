"""A duel as two saved games. The second holds the first, so it can be judged by itself."""

from typing import Annotated

from bagh.app.saved.clock import Clock
from bagh.app.saved.game import Played, SavedGame, Seat, identity_of, name_tags
from bagh.app.schema import Schema, View
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.rules import GOATS, TIGERS, Game, GoatResult

_OTHER_SEAT: dict[Seat, Seat] = {"goats": "tigers", "tigers": "goats", "both": "both"}


class DuelView(View):
    """A game's place in its duel."""

    game: Annotated[int, Schema("1 or 2.")]
    to_beat: Annotated[GoatResult | None, Schema("In the second game, the goats of the first.")]
    score: Annotated[
        float | None, Schema("At the end, of whoever had the goats in the second: 1, 0.5 or 0.")
    ]


def other_seat(seat: Seat) -> Seat:
    """The seat across the board, which is also one's own in a duel's other game."""
    return _OTHER_SEAT[seat]


def duel_view(saved: SavedGame) -> DuelView | None:
    """None for a single game."""
    if saved.first is None:
        return DuelView(game=1, to_beat=None, score=None) if saved.duel else None
    first = GoatResult.of(saved.first.on(Game(saved.rules, saved.start)))
    score = saved.goats.score_against(first) if saved.outcome else None
    return DuelView(game=2, to_beat=first, score=score)


def own_score(saved: SavedGame) -> float | None:
    """The person's score in the duel that this game has ended, if it has ended one."""
    duel = duel_view(saved)
    if duel is None or duel.score is None:
        return None
    return 1 - duel.score if saved.side == TIGERS else duel.score


def has_second_game(visit: Visit, saved: SavedGame) -> bool:
    """Whether this is a duel's first game, and the second has begun."""
    with visit.games.reading() as shelf:
        return saved.duel == 1 and bool(shelf.copies(identity_of(saved.key, 2)))


def second_game(visit: Visit, first_id: str) -> SavedGame:
    """The game that follows a duel's first: from the same start, with the sides swapped."""
    visit.admit()
    with visit.games.changing() as shelf:
        first = shelf.get(first_id)
        if first.duel != 1 or not first.outcome:
            raise InputError("this is not the finished first game of a duel", "no-second-game")
        if begun := shelf.copies(identity_of(first.key, 2)):
            return begun[0]
        game = Game(first.rules, first.start)
        for move in first.moves.split()[: first.given]:
            game.play(move)
        side = other_seat(first.side)
        second = SavedGame.new(
            game,
            side,
            first.level,
            kind=first.kind,
            key=first.key,
            given=game.ply,
            tags=name_tags(goats=first.name(TIGERS), tigers=first.name(GOATS)),
            duel=2,
            first=Played(moves=first.moves, outcome=first.outcome),
            first_assisted=first.assisted,
            clock=first.clock and Clock.full(first.clock),
            unsent=first.kind == "message" and game.turn != side,
        )
        return shelf.add(second)
