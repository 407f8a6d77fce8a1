"""About the visitor's own game: its review, a warning before a move, and a hint."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from bagh.app.operations import operation
from bagh.app.progress import Mistake
from bagh.app.schema import Schema, View
from bagh.app.views import Lang, Line, Snapshot, blocked, snapshot
from bagh.app.visit import Visit
from bagh.coach import Review, hint, judge_retry, review, warning
from bagh.coach.notes import exact_warning
from bagh.rules import Game
from bagh.tables import Tables
from bagh.tables.registry import consult

_HINT_SECONDS = 0.5


class Reviewed(Line):
    """A game to review."""

    keep: Annotated[
        Literal["goats", "tigers", "both"] | None,
        Schema("Whose mistakes come back as the visitor's puzzles, and count as ideas missed."),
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
    exact: Annotated[bool, Schema("False without the tables, when less is seen.")]


class SecondTry(Intention):
    """Another `move` in the place of the one that was `played` at the end of a line."""

    played: Annotated[str, Schema(examples=["b1"])]


class JudgedTry(View):
    """Whether the second try is better, and why or why not."""

    right: bool
    sentence: str
    motif: str | None
    drawing: dict[str, Any] | None
    line: Annotated[list[str], Schema("The new move, and the play that the sentence speaks of.")]
    state: Annotated[Snapshot, Schema("The position after the new move.")]


def _as_puzzles(review: Review, game: Game, keep: str, tables: Tables) -> Iterator[Mistake]:
    """The mistakes that are mistakes without the game's history too."""
    positions, moves = game.positions, game.moves
    for mistake in review.mistakes:
        position, move = positions[mistake.ply - 1], moves[mistake.ply - 1]
        if keep in (position.turn, "both"):
            probe = tables.probe(position)
            if mistake.note and move not in probe.safe_moves:
                ranked = dict.fromkeys(mistake.note.better + probe.safe_moves)
                better = " ".join(str(each) for each in ranked if each in probe.safe_moves)
                yield Mistake(str(game.rules), position.fen(), move.notation(), better)


def _missed_ideas(review: Review, keep: str | None) -> dict[str, str]:
    """By FEN, the idea behind each poor move that could have been avoided."""
    return {
        move.position.fen(): move.note.idea
        for move in review.moves
        if keep in (move.side, "both") and move.note and move.note.better and move.note.idea
    }


@operation("POST", "/coach/review", heavy=True)
def review_game(visit: Visit, body: Reviewed, lang: Lang = "en") -> GameReview:
    """Each move's effect on the value, with a note on each mistake. It needs the tables."""
    game = visit.replay(body)
    tables = visit.require_tables(game.rules)
    found = review(game, tables, progress=visit.work.check)
    kept = list(_as_puzzles(found, game, body.keep, tables)) if body.keep else []
    ideas = _missed_ideas(found, body.keep)
    if kept or ideas:
        visit.progress.add_mistakes(kept, ideas)
    named, shown = {*game.moves}, {*game.positions}
    for note in (move.note for move in found.moves if move.note):
        named.update(note.better, note.refutation, note.better_line)
        shown.update(note.positions, note.better_positions)
        if note.drawing:
            shown.add(note.drawing.position)
    return GameReview(
        blocked={position.fen(): blocked(position) for position in shown},
        review=found.as_dict(lang),
        written={str(move): move.notation() for move in named if move.jumped is not None},
        captures_to_win=game.rules.captures,
        positions=[position.fen() for position in game.positions],
        kept=len(kept),
    )


@operation("POST", "/coach/warning", heavy=True)
def warn(visit: Visit, body: Intention, lang: Lang = "en") -> Caution:
    """Whether a move loses value or a goat. Without tables, only goats left to be taken."""
    game = visit.replay(body)
    note, exact = consult(
        game.rules,
        lambda tables: (exact_warning(game, body.move, tables), True),
        lambda _: (warning(game, body.move), False),
    )
    return Caution(note=note.as_dict(lang) if note else None, exact=exact)


@operation("POST", "/coach/retry", heavy=True)
def retry(visit: Visit, body: SecondTry, lang: Lang = "en") -> JudgedTry:
    """Judge a second try at a move that a review found fault with. It needs the tables."""
    game = visit.replay(body)
    judged = judge_retry(game, body.played, body.move, visit.require_tables(game.rules))
    game.play(body.move)
    return JudgedTry(**judged.as_dict(lang), state=snapshot(game))


@operation("POST", "/coach/hint", heavy=True)
def give_hint(visit: Visit, line: Line, lang: Lang = "en") -> dict[str, Any]:
    """A hint in three `steps`: the idea, the piece and the move.

    Without tables the move is the engine's choice, and `exact` is false.
    """
    game = visit.replay(line)
    found = hint(
        game, True, seconds=min(_HINT_SECONDS, visit.settings.engine_seconds), stop=visit.work
    )
    return found.as_dict(lang)
