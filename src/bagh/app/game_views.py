"""A saved game as the API gives it."""

import time
from datetime import UTC, datetime
from typing import Annotated, Literal

from bagh.app.by_message import link
from bagh.app.credit import Credit, credit
from bagh.app.duels import DuelView, duel_view, has_second_game
from bagh.app.saved.clock import Clock
from bagh.app.saved.game import Kind, SavedGame, Seat, off_the_board
from bagh.app.schema import Body, Schema, View
from bagh.app.settled import Settled, held, settled
from bagh.app.views import Snapshot, notation, snapshot
from bagh.app.visit import Visit
from bagh.players import LEVELS, Player
from bagh.rules import Game, GoatResult, Outcome, Side
from bagh.tables.registry import find_tables

PERFECT = LEVELS[-1].number
Name = Annotated[str, Schema(maxLength=link.MAX_NAME)]


class Names(Body):
    """The players' names; empty where none is known."""

    goats: Name = ""
    tigers: Name = ""


class MessageView(View):
    """A game by message."""

    code: Annotated[str, Schema("The link to send is `/m/` and this.")]
    offer: Annotated[Side | None, Schema("Who offers a draw.")]


class Summary(View):
    """A game as the list shows it."""

    id: str
    kind: Kind
    side: Seat
    level: int | None
    names: Names
    rules: str
    start: str
    moves: list[str]
    position: str
    outcome: Outcome | None
    goats: GoatResult
    duel: DuelView | None
    hints: int
    take_backs: int
    assisted: Annotated[bool, Schema("With hints, take-backs or a set-up start: it is no record.")]
    revision: int
    created: datetime
    updated: datetime
    your_move: Annotated[bool, Schema("Whether the game waits for a move on this device.")]
    unsent: Annotated[bool, Schema("By message: whether a link is due.")]


class GameView(Summary):
    """A game with all that its page shows."""

    state: Snapshot
    notation: list[str]
    positions: Annotated[list[str], Schema("The start, and the FEN after each move.")]
    given: Annotated[int, Schema("How many of the moves were set up, and not played.")]
    can_take_back: bool
    held: Annotated[int | None, Schema("Under the ban, the goats' moves since the last placement.")]
    settled: Annotated[Settled | None, Schema("Set when the game has stopped going anywhere.")]
    draw_accepted: Annotated[bool, Schema("Whether a settled game may be ended as a draw.")]
    can_claim: Annotated[bool, Schema("Whether the computer's goats would give up the siege.")]
    source: Annotated[Literal["tables", "search"] | None, Schema("What plays for the computer.")]
    reason: Annotated[
        str | None,
        Schema("Why the search stands in: level, missing, damaged, not-covered or out-of-reach."),
    ]
    credit: Annotated[Credit | None, Schema("Once the game is over.")]
    clock: Annotated[Clock | None, Schema("As it stands now. It runs if `since` is set.")]
    message: MessageView | None


def summary(saved: SavedGame) -> Summary:
    """A game in brief."""
    return Summary(
        id=saved.id,
        kind=saved.kind,
        side=saved.side,
        level=saved.level,
        names=Names(goats=saved.name(Side.GOATS), tigers=saved.name(Side.TIGERS)),
        rules=saved.rules,
        start=saved.start,
        moves=saved.moves.split(),
        position=saved.position,
        outcome=saved.outcome,
        goats=saved.goats,
        duel=duel_view(saved),
        hints=saved.hints,
        take_backs=saved.take_backs,
        assisted=saved.assisted,
        revision=saved.revision,
        created=datetime.fromtimestamp(saved.created, UTC),
        updated=datetime.fromtimestamp(saved.updated, UTC),
        your_move=not saved.outcome and saved.side in ("both", saved.turn),
        unsent=saved.unsent,
    )


def steps_to_take_back(visit: Visit, saved: SavedGame) -> int:
    """An ending off the board, or else the person's last move and what followed it; or none."""
    if saved.outcome and (saved.kind == "imported" or has_second_game(visit, saved)):
        return 0
    steps = 1 if off_the_board(saved.outcome) or saved.turn != saved.side else 2
    return steps if steps <= len(saved.steps) - saved.shared else 0


def accepts_draw(saved: SavedGame, game: Game, state: Settled | None) -> bool:
    """The computer gives one answer in one position, and never plays on in a dead draw."""
    if saved.level is None or state == "draw":
        return True
    return Player(saved.level, seed=0).accepts_draw(game, Side(saved.side).opponent)


def can_claim(saved: SavedGame, state: Settled | None) -> bool:
    """In a duel the computer's goats play on, since every move that they last counts."""
    return state == "siege" and (saved.kind, saved.side, saved.duel) == ("computer", "tigers", 0)


def _clock_now(saved: SavedGame) -> Clock | None:
    if not saved.clock or saved.clock.since is None:
        return saved.clock
    now = time.time()
    return saved.clock.stopped(saved.turn, now).started(now)


def game_view(visit: Visit, saved: SavedGame, game: Game) -> GameView:
    """A game in full. One by message is told nothing that comes from the tables."""
    found, by_message = find_tables(game.rules), saved.kind == "message"
    state = None if by_message else settled(game, found.tables)
    reason = "level"
    if saved.level == PERFECT:
        reason = found.reason or ("out-of-reach" if saved.out_of_reach else "")
    message = None
    if by_message:
        code = link.write(link.Letter.of(saved))
        message = MessageView(code=code, offer=saved.offer)
    return GameView(
        **vars(summary(saved)),
        state=snapshot(game),
        notation=notation(game),
        positions=[position.fen() for position in game.positions],
        given=saved.given,
        can_take_back=steps_to_take_back(visit, saved) > 0,
        held=held(game),
        settled=state,
        draw_accepted=bool(state) and accepts_draw(saved, game, state),
        can_claim=can_claim(saved, state),
        source=None if saved.level is None else "search" if reason else "tables",
        reason=reason if reason and saved.level else None,
        credit=credit(visit, saved),
        clock=_clock_now(saved),
        message=message,
    )
