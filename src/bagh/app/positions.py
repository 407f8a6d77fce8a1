"""Questions about a position. Nothing is stored."""

from dataclasses import replace
from typing import Annotated, Literal

from bagh import players
from bagh.app.operations import operation
from bagh.app.refusals import Cause
from bagh.app.schema import Body, Schema, View, read
from bagh.app.views import Line, Snapshot, notation, snapshot
from bagh.app.visit import Visit
from bagh.errors import InputError
from bagh.records import read_position
from bagh.rules import TRADITIONAL, Game, Reason, Side, Value, reprieve
from bagh.rules.legal import up_to_the_block

#: The board is analysed anew at every step through a game, so its estimates are brief.
_ESTIMATE_SECONDS = 0.4


class Attempt(Line):
    """A move to try at the end of a line."""

    move: Annotated[str, Schema(examples=["b2"])]


class Checked(View):
    """Why something would be refused, if it would."""

    error: Cause | None = None


class Setup(Checked):
    """A position, unless it would be refused."""

    state: Snapshot | None = None


class LineView(View):
    """A line, checked and written in the usual way."""

    rules: str
    start: str
    notation: Annotated[list[str], Schema("The moves as records write them: a jump is `a1xc1`.")]
    positions: Annotated[list[str], Schema("The start, and the FEN after each move.")]


class Worth(View):
    """What a position is worth."""

    value: Annotated[Value | None, Schema("Null where the engine can only estimate.")]
    plies: Annotated[int | None, Schema("The length of a forced win, where it is known.")]
    within: Annotated[
        int | None, Schema("In a siege: the tigers are proved to win within so many plies.")
    ]
    forced_captures: Annotated[
        int | None, Schema("In a draw or a siege: the most goats that the tigers can force in all.")
    ]
    score: Annotated[int | None, Schema("An estimate: about 100 a goat, positive for the goats.")]


class MoveWorth(Worth):
    """A move, with the worth of the position that it leads to."""

    move: str


class Siege(View):
    """How hard the goats are pressed."""

    safe_moves: Annotated[
        int, Schema("The goats' moves that keep the siege: now, or after the best reply.")
    ]
    plies: Annotated[int | None, Schema("The ban is proved to win within so many plies.")]
    move: Annotated[str | None, Schema("The next move of that proof.")]
    moves: Annotated[dict[str, int], Schema("The same bound after each move that has one.")]
    searched: Annotated[bool, Schema("False while the search for a proof is not loaded yet.")]


class Analysis(Worth):
    """The worth of a position and of each legal move, best first."""

    source: Literal["tables", "search"]
    reason: Annotated[
        str | None,
        Schema(
            "Why the search stands in: missing, damaged, not-covered or out-of-reach."
            " With the tables, what they lack: counts-missing or counts-damaged."
        ),
    ]
    complete: Annotated[bool, Schema("False if distances or counts may be missing.")]
    moves: list[MoveWorth]
    siege: Siege | None


class Defence(Body):
    """A position after a reprieve, and the tigers' move in it if it is their turn."""

    position: str
    move: str | None = None


class ForcedBlock(View):
    """The positions from the tigers' move, or from the given one, to their next turn."""

    rules: Annotated[str, Schema("The rules of this play, in which no capture ends the game.")]
    steps: list[Snapshot]
    plies: Annotated[int, Schema("How long the tigers can still delay the block.")]


@operation("POST", "/position")
def position(visit: Visit, line: Line) -> Snapshot:
    """The position at the end of a line, with its legal moves."""
    return snapshot(visit.replay(line))


@operation("POST", "/setup")
def check_setup(visit: Visit, line: Line) -> Setup:
    """Like `/position`, for an editor, where an unsound position is an ordinary answer."""
    try:
        return Setup(state=snapshot(visit.replay(line)))
    except InputError as error:
        return Setup(error=Cause.of(error))


@operation("POST", "/line")
def check_line(visit: Visit, line: Line) -> LineView:
    """Every position of a line."""
    game = visit.replay(line)
    return LineView(
        rules=str(game.rules),
        start=game.start.fen(),
        notation=notation(game),
        positions=[each.fen() for each in game.positions],
    )


@operation("POST", "/refusal")
def refusal(visit: Visit, attempt: Attempt) -> Checked:
    """Why a move is not allowed."""
    game = visit.replay(attempt)
    try:
        game.play(attempt.move)
    except InputError as error:
        return Checked(error=Cause.of(error))
    return Checked()


@operation("POST", "/analysis", heavy=True)
def analysis(visit: Visit, line: Line) -> Analysis:
    """The value of each legal move: exact with the tables, and an estimate without."""
    game = visit.replay(line)
    seconds = min(_ESTIMATE_SECONDS, visit.settings.engine_seconds)
    found = players.analyse(game, seconds=seconds, stop=visit.work)
    answer: Analysis = read(Analysis, found.as_dict(), "analysis")
    return answer


@operation("POST", "/reprieve")
def forced_block(visit: Visit, defence: Defence) -> ForcedBlock:
    """Play on after a reprieve: the tigers try any move, and the goats answer."""
    now = read_position(defence.position)
    outcome = Game(start=now).outcome()
    if not outcome or outcome.reason is not Reason.REPRIEVE:
        raise InputError("this position is not a reprieve", "no-reprieve")
    game = Game(up_to_the_block(TRADITIONAL), now)
    if defence.move is not None:
        if now.turn is Side.GOATS:
            raise InputError("it is the goats' turn, so send no move", "not-your-turn")
        game.play(defence.move)
    steps = [snapshot(game)]
    if game.turn is Side.GOATS and (answer := reprieve.best_move(game.position.key)):
        game.play(answer)
        steps.append(snapshot(game))
    return ForcedBlock(
        rules=str(game.rules),
        steps=[replace(step, captures_to_win=TRADITIONAL.captures) for step in steps],
        plies=reprieve.plies_to_block(game.position.key) or 0,
    )
