"""Games against the computer or at one screen. Each change is saved before it is answered."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Annotated, Literal

from bagh.app.operations import operation
from bagh.app.refusals import Refusal
from bagh.app.saved_games import SavedGame, Seat, stale
from bagh.app.schema import Body, Schema, View
from bagh.app.settled import Settled, settled
from bagh.app.views import Line, NoTables, OutcomeView, Snapshot, notation, snapshot
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.players import LEVELS, Choice, Player
from bagh.rules import GOATS, Game, Position, Reason, Side
from bagh.tables.registry import find_tables

PERFECT = LEVELS[-1].number


class NewGame(Line):
    """A game may begin from any position or line. `side` is yours; `both` is two people."""

    side: Seat = "goats"
    level: Annotated[int, Schema(minimum=1, maximum=len(LEVELS))] = 3


class Change(Body):
    """A change names the revision that it was made from. If that is old, the answer is 409."""

    revision: Annotated[int, Schema(examples=[1])]


class Play(Change):
    """Your move."""

    move: Annotated[str, Schema(examples=["c1"])]


class Resignation(Change):
    """Giving up. In a settled siege, the computer's goats give up when they are asked to."""

    side: Annotated[Side | None, Schema("Yours if null; of two people, the one to move.")] = None


class Summary(View):
    """A game as the list shows it."""

    id: str
    side: Seat
    level: int | None
    rules: str
    start: str
    moves: list[str]
    position: str
    outcome: OutcomeView | None
    revision: int
    updated: datetime
    your_move: Annotated[bool, Schema("Whether the game waits for a person's move.")]


class GameView(Summary):
    """A game with all that its page shows."""

    state: Snapshot
    notation: list[str]
    positions: Annotated[list[str], Schema("The start, and the FEN after each move.")]
    can_take_back: bool
    settled: Annotated[Settled | None, Schema("Set when the game has stopped going anywhere.")]
    draw_accepted: Annotated[bool, Schema("Whether a settled game may be ended as a draw.")]
    source: Annotated[Literal["tables", "search"] | None, Schema("What plays for the computer.")]
    reason: NoTables


class Page(View):
    """Some of the games, and how many there are."""

    games: list[Summary]
    total: int


def computer_choice(visit: Visit, level: int, game: Game) -> Choice:
    """The move that a level plays."""
    choice = Player(level).choose(game, seconds=visit.settings.engine_seconds, stop=visit.work)
    visit.work.require_wanted()
    return choice


def _summary(saved: SavedGame) -> Summary:
    return Summary(
        id=saved.id,
        side=saved.side,
        level=saved.level,
        rules=saved.rules,
        start=saved.start,
        moves=saved.moves.split(),
        position=saved.position,
        outcome=OutcomeView.of(saved.outcome),
        revision=saved.revision,
        updated=datetime.fromtimestamp(saved.updated, UTC),
        your_move=not saved.outcome and saved.side in ("both", Position(saved.position).turn),
    )


def _plies_to_take_back(saved: SavedGame, game: Game) -> int:
    """Back to before the person's last move; 0 if they have made none."""
    plies = 2 if game.turn == saved.side else 1
    return plies if plies <= game.ply else 0


def _ended_off_the_board(saved: SavedGame) -> bool:
    return saved.reason in (Reason.RESIGNATION, Reason.AGREEMENT)


def _accepts_draw(saved: SavedGame, game: Game, state: Settled | None) -> bool:
    """The computer gives one answer in one position, and never plays on in a dead draw."""
    if saved.level is None or state == "draw":
        return True
    return Player(saved.level, seed=0).accepts_draw(game, Side(saved.side).opponent)


def _view(visit: Visit, saved: SavedGame, game: Game) -> GameView:
    found = find_tables(game.rules)
    state = settled(game, found.tables)
    reason = found.reason if saved.level == PERFECT else "level"
    return GameView(
        **vars(_summary(saved)),
        state=snapshot(game),
        notation=notation(game),
        positions=[position.fen() for position in game.positions],
        can_take_back=_ended_off_the_board(saved) or _plies_to_take_back(saved, game) > 0,
        settled=state,
        draw_accepted=bool(state) and _accepts_draw(saved, game, state),
        source=None if saved.level is None else "search" if reason else "tables",
        reason=None if saved.level is None else reason,
    )


def _open(visit: Visit, game_id: str, change: Change) -> tuple[SavedGame, Game]:
    saved = visit.games.get(game_id)
    if saved.revision != change.revision:
        raise stale()
    return saved, saved.replay()


def _save(visit: Visit, saved: SavedGame, game: Game) -> GameView:
    visit.check_length(game.ply)
    return _view(visit, visit.games.update(saved, game), game)


@operation("POST", "/games", status=201)
def create_game(visit: Visit, new: NewGame) -> GameView:
    """Start a game. Where solves are allowed, this also starts building its tables."""
    game = visit.replay(new)
    visit.admit("new-game")
    level = None if new.side == "both" else new.level
    limit = visit.settings.games_per_visitor
    saved = visit.games.add(new.side, level, game, limit)
    if visit.app.builds:
        visit.app.builds.want(game.rules)
    return _view(visit, saved, game)


@operation("GET", "/games")
def list_games(
    visit: Visit,
    offset: Annotated[int, Schema(minimum=0, maximum=10**9)] = 0,
    limit: Annotated[int, Schema(minimum=1, maximum=100)] = 24,
    waiting: Annotated[bool, Schema("Only unfinished games in which you have moved.")] = False,
) -> Page:
    """Your games, the last played first."""
    games, total = visit.games.page(offset, limit, waiting)
    return Page(games=list(map(_summary, games)), total=total)


@operation("GET", "/games/{game_id}")
def get_game(visit: Visit, game_id: str) -> GameView:
    """One game."""
    saved = visit.games.get(game_id)
    return _view(visit, saved, saved.replay())


@operation("DELETE", "/games/{game_id}", status=204)
def delete_game(visit: Visit, game_id: str) -> None:
    """Remove a game for good."""
    visit.games.delete(game_id)


@operation("POST", "/games/{game_id}/moves")
def play_move(visit: Visit, game_id: str, play: Play) -> GameView:
    """Make your move. Then ask for the `reply`."""
    saved, game = _open(visit, game_id, play)
    if not game.outcome() and saved.side not in ("both", game.turn):
        raise InputError("it is the computer's turn", "not-your-turn")
    game.play(play.move)
    return _save(visit, saved, game)


@operation("POST", "/games/{game_id}/reply", heavy=True)
def reply(visit: Visit, game_id: str) -> GameView:
    """Let the computer move, if it is its turn. It is safe to ask twice."""
    saved = visit.games.get(game_id)
    game = saved.replay()
    if saved.level is None or game.outcome() or game.turn == saved.side:
        return _view(visit, saved, game)
    visit.check_length(game.ply + 1)
    choice = computer_choice(visit, saved.level, game)
    game.play(choice.move)
    try:
        return replace(_save(visit, saved, game), source=choice.source, reason=choice.reason)
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
    return get_game(visit, game_id)


@operation("POST", "/games/{game_id}/take-back")
def take_back(visit: Visit, game_id: str, change: Change) -> GameView:
    """Undo a resignation or an agreed draw; or else your last move and whatever followed it."""
    saved, game = _open(visit, game_id, change)
    if _ended_off_the_board(saved):
        return _save(visit, saved, saved.replay(ending=False))
    plies = _plies_to_take_back(saved, game)
    if not plies:
        raise InputError("there is no move to take back", "nothing-to-undo")
    for _ in range(plies):
        game.undo()
    return _save(visit, saved, game)


@operation("POST", "/games/{game_id}/resign")
def resign(visit: Visit, game_id: str, change: Resignation) -> GameView:
    """Give up."""
    saved, game = _open(visit, game_id, change)
    side = change.side or (game.turn if saved.side == "both" else saved.side)
    besieged = side == GOATS and settled(game, visit.tables(game.rules)) == "siege"
    if saved.side not in ("both", side) and not besieged:
        raise InputError("the game has not settled into that result", "not-settled")
    game.resign(side)
    return _save(visit, saved, game)


@operation("POST", "/games/{game_id}/draw", heavy=True)
def offer_draw(visit: Visit, game_id: str, change: Change) -> GameView:
    """Offer a draw. If the computer declines, the game comes back unchanged."""
    saved, game = _open(visit, game_id, change)
    state = settled(game, visit.tables(game.rules))
    if not game.outcome() and not _accepts_draw(saved, game, state):
        return _view(visit, saved, game)
    game.agree_draw()
    return _save(visit, saved, game)
