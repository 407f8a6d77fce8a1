"""About the visitor's own game: its review, a warning before a move, and a hint."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from bagh.app.progress import Mistake
from bagh.app.schema import Schema, View
from bagh.app.views import Lang, Line, blocked
from bagh.app.visit import Visit
from bagh.coach import Review, hint, review, warning
from bagh.rules import Game
from bagh.tables import Tables

_HINT_SECONDS = 0.5


class Reviewed(Line):
    """A game to review."""

    keep: Annotated[
        Literal["goats", "tigers", "both"] | None,
        Schema("Whose mistakes come back as the visitor's puzzles."),
    ] = None


class GameReview(View):
    """A review, with what a page needs to walk through the game."""

    review: Annotated[dict[str, Any], Schema("What `bagh review --json` prints for one game.")]
    written: Annotated[dict[str, str], Schema("The notation of the review's jumps: `a1xc1`.")]
    blocked: Annotated[dict[str, list[str]], Schema("By FEN, the tigers that cannot move.")]
    captures_to_win: int
    positions: Annotated[list[str], Schema("The start, and the FEN after each move.")]
    kept: Annotated[int, Schema("How many of the mistakes are among the visitor's puzzles.")]


class Intention(Line):
    """A move that is about to be played at the end of a line."""

    move: Annotated[str, Schema(examples=["c3"])]


class Caution(View):
    """What is wrong with a move, as a note of a review; null if nothing is."""

    note: dict[str, Any] | None


def _as_puzzles(review: Review, game: Game, keep: str, tables: Tables) -> Iterator[Mistake]:
    """The mistakes that are mistakes without the game's history too."""
    positions, moves = game.positions, game.moves
    for mistake in review.mistakes:
        position, move = positions[mistake.ply - 1], moves[mistake.ply - 1]
        if keep in (position.turn, "both"):
            probe = tables.probe(position)
            if move not in probe.safe_moves:
                better = " ".join(map(str, dict.fromkeys(probe.best_moves + probe.safe_moves)))
                yield Mistake(str(game.rules), position.fen(), move.notation(), better)


def review_game(visit: Visit, body: Reviewed, lang: Lang = "en") -> GameReview:
    """Each move's effect on the value, with a note on each mistake. It needs the tables."""
    game = visit.replay(body)
    tables = visit.require_tables(game.rules)
    found = review(game, tables)
    kept = list(_as_puzzles(found, game, body.keep, tables)) if body.keep else []
    said = found.as_dict(lang)
    if kept:
        visit.progress.add_mistakes(kept)
    notes = [move.note for move in found.moves if move.note]
    named = {*game.moves, *(move for note in notes for move in note.better + note.refutation)}
    shown = {*game.positions, *(position for note in notes for position in note.positions)}
    shown.update(note.drawing.position for note in notes if note.drawing)
    return GameReview(
        blocked={position.fen(): blocked(position) for position in shown},
        review=said,
        written={str(move): move.notation() for move in named if move.jumped is not None},
        captures_to_win=game.rules.captures,
        positions=[position.fen() for position in game.positions],
        kept=len(kept),
    )


def warn(visit: Visit, body: Intention, lang: Lang = "en") -> Caution:
    """Whether a move loses value or a goat. Without tables, only goats left to be taken."""
    game = visit.replay(body)
    note = warning(game, body.move, True)
    return Caution(note=note.as_dict(lang) if note else None)


def give_hint(visit: Visit, line: Line, lang: Lang = "en") -> dict[str, Any]:
    """A hint in three `steps`: the idea, the piece and the move.

    Without tables the move is the engine's choice, and `exact` is false.
    """
    game = visit.replay(line)
    found = hint(game, True, seconds=min(_HINT_SECONDS, visit.settings.engine_seconds))
    return found.as_dict(lang) | {"exact": found.exact}
