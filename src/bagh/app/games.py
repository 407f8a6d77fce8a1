"""Play a saved game, of any kind. Each change is saved before it is answered."""

import time
from dataclasses import field, replace
from typing import Annotated, Any

from bagh.app import duels
from bagh.app.game_views import (
    PERFECT,
    GameView,
    Names,
    Summary,
    accepts_draw,
    can_claim,
    game_view,
    steps_to_take_back,
    summary,
)
from bagh.app.operations import operation
from bagh.app.refusals import Refusal
from bagh.app.saved.clock import Clock, Control
from bagh.app.saved.game import SavedGame, Seat, name_tags, off_the_board
from bagh.app.saved.store import WAITING, stale
from bagh.app.schema import Body, Schema, View, invalid
from bagh.app.settled import settled
from bagh.app.views import Line
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players import LEVELS, Choice
from bagh.rules import GOATS, Game, Reason, Side
from bagh.tables.registry import consult


class NewGame(Line):
    """A game may begin from any position or line. `side` is yours; `both` is two people."""

    side: Seat = "goats"
    level: Annotated[int, Schema(minimum=1, maximum=len(LEVELS))] = 3
    duel: Annotated[bool, Schema("Whether a second game follows, with the sides swapped.")] = False
    by_message: Annotated[bool, Schema("Whether the other side moves by link.")] = False
    names: Names = field(default_factory=Names)
    clock: Annotated[Control | None, Schema("For two at one screen.", examples=[None])] = None


class Change(Body):
    """A change names the revision that it was made from. If that is old, the answer is 409."""

    revision: Annotated[int, Schema(examples=[1])]


class Play(Change):
    """Your move."""

    move: Annotated[str, Schema(examples=["c1"])]


class Resignation(Change):
    """Giving up. Where a game has `can_claim`, the computer's goats do when they are asked to."""

    side: Annotated[Side | None, Schema("Yours if null; of two people, the one to move.")] = None


class ClockChange(Change):
    """Whether the clock is to run."""

    running: bool


class Page(View):
    """Some of the games, and how many there are."""

    games: list[Summary]
    damaged: Annotated[list[str], Schema("The ids of those that can only be deleted.")]
    total: int


def computer_choice(visit: Visit, level: int, game: Game) -> Choice:
    """The move that a level plays."""
    seconds = visit.settings.engine_seconds
    choice = visit.app.player(level).choose(game, seconds=seconds, stop=visit.work)
    visit.work.require_wanted()
    return choice


def open_game(visit: Visit, game_id: str, change: Change) -> tuple[SavedGame, Game]:
    """A game that is about to be changed."""
    saved = visit.games.get(game_id)
    if saved.revision != change.revision:
        raise stale()
    return saved, saved.replay()


def save(visit: Visit, saved: SavedGame, game: Game, **changes: Any) -> GameView:
    """Save a game's next revision, with any changes to its details."""
    visit.check_length(game.ply)
    changed = saved.holding(game)
    if saved.kind == "message":
        changed.unsent = len(changed.steps) > saved.shared
    changed = replace(changed, **changes)
    if changed.clock and changed.outcome:
        changed.clock = changed.clock.stopped(changed.turn, time.time())
    return game_view(visit, visit.games.update(changed), game)


@operation("POST", "/games", status=201)
def create_game(visit: Visit, new: NewGame) -> GameView:
    """Start a game. Where solves are allowed, this also starts building its tables."""
    game = visit.replay(new)
    kind = "message" if new.by_message else "screen" if new.side == "both" else "computer"
    if new.by_message and new.side == "both":
        raise invalid("body.side", "in a game by message you have one side")
    if new.clock and kind != "screen":
        raise invalid("body.clock", "only two people at one screen have a clock")
    visit.admit()
    # The first page starts a game with the person's own first move.
    played = new.by_message or (game.ply == 1 and game.turn != new.side)
    saved = SavedGame.new(
        game,
        new.side,
        new.level if kind == "computer" else None,
        kind=kind,
        given=0 if played else game.ply,
        tags=name_tags(new.names.goats, new.names.tigers),
        duel=int(new.duel),
        clock=Clock.full(new.clock) if new.clock and not game.outcome() else None,
        unsent=new.by_message and game.turn != new.side,
    )
    with visit.games.changing() as shelf:
        saved = shelf.add(replace(saved, id=visit.app.new_game_id()))
    if visit.app.builds:
        visit.app.builds.want(game.rules)
    return game_view(visit, saved, game)


@operation("GET", "/games")
def list_games(
    visit: Visit,
    offset: Annotated[int, Schema(minimum=0, maximum=10**9)] = 0,
    limit: Annotated[int, Schema(minimum=1, maximum=100)] = 24,
    waiting: Annotated[bool, Schema("Only games and duels that you are in the middle of.")] = False,
) -> Page:
    """Your games, the last played first."""
    where = WAITING if waiting else "true"
    with visit.games.reading() as shelf:
        games, damaged = shelf.find(where, limit=limit, offset=offset)
        return Page(games=list(map(summary, games)), damaged=damaged, total=shelf.count(where))


@operation("GET", "/games/{game_id}")
def get_game(visit: Visit, game_id: str) -> GameView:
    """One game."""
    saved = visit.games.get(game_id)
    game = saved.replay()
    if saved.level == PERFECT and not saved.outcome:
        # Only a look-up can tell whether tables that are fetched in parts are in reach.
        saved.out_of_reach |= consult(
            game.rules,
            lambda tables: tables.value(game.position) is None,
            lambda found: found.reason == "out-of-reach",
        )
    return game_view(visit, saved, game)


@operation("DELETE", "/games/{game_id}", status=204)
def delete_game(visit: Visit, game_id: str) -> None:
    """Remove a game. A transfer file carries the deletion to your other devices."""
    visit.games.delete(game_id)


@operation("POST", "/games/{game_id}/moves")
def play_move(visit: Visit, game_id: str, play: Play) -> GameView:
    """Make your move, which declines any offer of a draw. Then ask for the computer's `reply`."""
    saved, game = open_game(visit, game_id, play)
    mover = game.turn
    if not game.outcome() and saved.side not in ("both", mover):
        raise InputError("it is not your turn", "not-your-turn")
    game.play(play.move)
    clock = saved.clock and saved.clock.pressed(mover, time.time())
    visit.progress.played_today()
    return save(visit, saved, game, clock=clock, offer=mover if saved.offer is mover else None)


@operation("POST", "/games/{game_id}/reply", heavy=True)
def reply(visit: Visit, game_id: str) -> GameView:
    """Let the computer move, if it is its turn. It is safe to ask twice."""
    saved = visit.games.get(game_id)
    game = saved.replay()
    if saved.level is None or game.outcome() or game.turn == saved.side:
        return get_game(visit, game_id)
    visit.check_length(game.ply + 1)
    choice = computer_choice(visit, saved.level, game)
    game.play(choice.move)
    saved.out_of_reach = choice.reason == "out-of-reach"
    saved.estimated |= saved.level == PERFECT and choice.source == "search"
    try:
        return replace(save(visit, saved, game), source=choice.source, reason=choice.reason)
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
    return get_game(visit, game_id)


@operation("POST", "/games/{game_id}/helped", status=204)
def note_help(visit: Visit, game_id: str) -> None:
    """Mark a game as one in which the coach has helped. Its revision stays as it is."""
    with visit.games.changing() as shelf:
        saved = shelf.get(game_id)
        if not saved.outcome:
            shelf.put(replace(saved, hints=saved.hints + 1))


@operation("POST", "/games/{game_id}/take-back")
def take_back(visit: Visit, game_id: str, change: Change) -> GameView:
    """Undo an ending off the board; or else your last move and whatever followed it.

    A game that was lost on time goes on without its clock. What a link has held stays.
    """
    saved, _ = open_game(visit, game_id, change)
    steps = steps_to_take_back(visit, saved)
    if not steps:
        raise InputError("there is no move to take back", "nothing-to-undo")
    game = replace(saved, outcome=None).replay()
    for _ in range(0 if off_the_board(saved.outcome) else steps):
        game.undo()
    timed_out = saved.outcome and saved.outcome.reason is Reason.TIME
    clock = saved.clock.stopped(saved.turn, time.time()) if saved.clock and not timed_out else None
    return save(visit, saved, game, clock=clock, take_backs=saved.take_backs + 1)


@operation("POST", "/games/{game_id}/resign")
def resign(visit: Visit, game_id: str, change: Resignation) -> GameView:
    """Give up."""
    saved, game = open_game(visit, game_id, change)
    side = change.side or (game.turn if saved.side == "both" else saved.side)
    claimed = side == GOATS and can_claim(saved, settled(game, visit.tables(game.rules)))
    if saved.side not in ("both", side) and not claimed:
        raise InputError("the game has not settled into that result", "not-settled")
    game.resign(side)
    return save(visit, saved, game)


@operation("POST", "/games/{game_id}/draw", heavy=True)
def offer_draw(visit: Visit, game_id: str, change: Change) -> GameView:
    """Offer a draw, or accept one. If the computer declines, the game comes back unchanged.

    By message, an offer goes out with your move, and stands until the other side has moved.
    """
    saved, game = open_game(visit, game_id, change)
    if saved.kind == "message" and not game.outcome() and saved.offer in (None, saved.side):
        return save(visit, saved, game, offer=Side(saved.side), unsent=game.turn != saved.side)
    state = settled(game, visit.tables(game.rules))
    if not game.outcome() and not accepts_draw(saved, game, state):
        return game_view(visit, saved, game)
    game.agree_draw()
    return save(visit, saved, game)


@operation("POST", "/games/{game_id}/clock")
def set_clock(visit: Visit, game_id: str, change: ClockChange) -> GameView:
    """Pause the clock, or let it run again, as a move also does."""
    saved, game = open_game(visit, game_id, change)
    if not saved.clock or saved.outcome:
        return game_view(visit, saved, game)
    now = time.time()
    clock = saved.clock.stopped(game.turn, now)
    return save(visit, saved, game, clock=clock.started(now) if change.running else clock)


@operation("POST", "/games/{game_id}/second-game")
def second_game(visit: Visit, game_id: str) -> GameView:
    """Begin the second game of a duel whose first is over, or give it if it has begun."""
    saved = duels.second_game(visit, game_id)
    return game_view(visit, saved, saved.replay())
