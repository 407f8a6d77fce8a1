"""What several operations take and give: a line of moves, and a position as the board draws it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from bagh.app.schema import Body, Schema, View
from bagh.locales import LANGUAGES
from bagh.rules import Game, Outcome, Position, Side, keys
from bagh.rules.geometry import NAMES, points_of


class Line(Body):
    """A game so far: its rules, where it began and its moves."""

    rules: Annotated[str, Schema(examples=["traditional", "standard,captures=3"])] = "traditional"
    start: Annotated[str | None, Schema("A FEN; the usual start if null.", examples=[None])] = None
    moves: Annotated[Sequence[str], Schema(examples=[["c1", "a1b2"]])] = ()


Lang = Annotated[str, Schema("The language of the sentences.", enum=[*LANGUAGES])]


class EndedLine(Line):
    """A line with its result, which its moves do not show after a resignation, say."""

    outcome: Annotated[Outcome | None, Schema(examples=[None])] = None


class Snapshot(View):
    """A position with all that a board needs, so that the board holds no rules."""

    fen: str
    turn: Side
    in_hand: int
    captured: int
    captures_to_win: int
    legal: list[str]
    jumps: Annotated[dict[str, str], Schema("For each legal jump, the point of its goat.")]
    banned: Annotated[list[str], Schema("The steps that only the ban forbids.")]
    blocked: Annotated[list[str], Schema("The points of the tigers that cannot move.")]
    last_move: str | None
    outcome: Outcome | None

    def as_dict(self) -> dict[str, object]:
        """The same in JSON's types."""
        return asdict(self)


def blocked(position: Position) -> list[str]:
    """The points of the tigers that cannot move."""
    free = {move.origin for move in keys.moves(keys.with_tigers_to_move(position.key))}
    return [NAMES[point] for point in points_of(position.tigers) if point not in free]


def snapshot(game: Game) -> Snapshot:
    """A game as it stands."""
    position, legal = game.position, game.legal_moves
    return Snapshot(
        fen=position.fen(),
        turn=position.turn,
        in_hand=position.in_hand,
        captured=position.captured,
        captures_to_win=game.rules.captures,
        legal=list(map(str, legal)),
        jumps={str(move): NAMES[move.jumped] for move in legal if move.jumped is not None},
        banned=list(map(str, game.banned_moves)),
        blocked=blocked(position),
        last_move=str(game.moves[-1]) if game.ply else None,
        outcome=game.outcome(),
    )


def notation(game: Game) -> list[str]:
    """The moves as a move list shows them, a jump as `a1xc1`."""
    return [move.notation() for move in game.moves]
