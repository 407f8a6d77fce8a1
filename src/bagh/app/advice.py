"""About the visitor's own game: its review, a warning before a move, and a hint."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from bagh.app.operations import operation
from bagh.app.progress import Mistake
from bagh.app.refusals import Refusal
from bagh.app.schema import Schema, View
from bagh.app.views import EndedLine, Lang, Line, Snapshot, blocked, snapshot
from bagh.app.visit import Visit
from bagh.coach import Review, hint, judge_retry, review
from bagh.coach.notes import check_move
from bagh.coach.retries import remedies
from bagh.rules import Game, Outcome, Side
from bagh.tables import Tables

_HINT_SECONDS = 0.5


class Reviewed(EndedLine):
    """A game to review."""

    game: Annotated[
        str | None,
        Schema("A saved game's id. If it is this game and the visitor's, their side is kept."),
    ] = None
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
    outcome: Outcome | None
    costliest: Annotated[dict[str, int | None], Schema("Its ply, for each side and for `both`.")]
    own: Annotated[bool, Schema("Whether the visitor played one side of it, by `game`.")]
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
    cost: Annotated[str | None, Schema("What the new move costs in its turn, if anything.")]
    state: Annotated[Snapshot, Schema("The position after the new move.")]


def _as_puzzles(
    visit: Visit, found: Review, sides: list[Side], tables: Tables
) -> Iterator[Mistake]:
    """Some sides' mistakes that are mistakes without the game's history too."""
    for mistake in found.mistakes:
        visit.work.check()
        if mistake.side in sides and mistake.note and mistake.exact:
            position, move = mistake.position, mistake.move
            if better := remedies(Game(found.rules, position), move, tables):
                rules, moves = str(found.rules), " ".join(map(str, better))
                yield Mistake(rules, position.fen(), move.notation(), moves, mistake.note.mark)


def _record_own_side(visit: Visit, game_id: str | None, game: Game, found: Review) -> Side | None:
    """If the visitor had one side of this saved game: record its accuracy, and give the side."""
    with contextlib.suppress(Refusal):  # A link may name somebody else's game.
        saved = visit.games.get(game_id or "")
        own = saved.replay()
        same = (own.rules, own.start, own.moves) == (game.rules, game.start, game.moves)
        if same and saved.side != "both":
            accuracy = found.accuracy(saved.side)
            visit.progress.record_accuracy(saved.identity, saved.created, *accuracy, saved.assisted)
            return Side(saved.side)
    return None


@operation("POST", "/coach/review", heavy=True)
def review_game(visit: Visit, body: Reviewed, lang: Lang = "en") -> GameReview:
    """What each move cost, with a note on each mistake. It needs the tables."""
    game = visit.replay(body)
    tables = visit.require_tables(game.rules)
    found = review(game, tables, progress=visit.work.check, stop=visit.work)
    visit.work.require_wanted()
    own = _record_own_side(visit, body.game, game, found)
    sides = [side for side in Side if side is own or body.keep in (side, "both")]
    kept = list(_as_puzzles(visit, found, sides, tables))
    ideas = {fen: idea for side in sides for fen, idea in found.missed_ideas(side).items()}
    if kept or ideas:
        visit.progress.add_mistakes(kept, ideas)
    costliest = {side.value: found.costliest(side) for side in Side} | {"both": found.costliest()}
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
        outcome=game.outcome(),
        costliest={name: move.ply if move else None for name, move in costliest.items()},
        own=own is not None,
        kept=len(kept),
    )


@operation("POST", "/coach/warning", heavy=True)
def warn(visit: Visit, body: Intention, lang: Lang = "en") -> Caution:
    """Whether a move costs the game, a goat or much time. Unless `exact`, only goats are seen."""
    game = visit.replay(body)
    note, exact = check_move(game, body.move, stop=visit.work)
    visit.work.require_wanted()
    return Caution(note=note.as_dict(lang) if note else None, exact=exact)


@operation("POST", "/coach/retry", heavy=True)
def retry(visit: Visit, body: SecondTry, lang: Lang = "en") -> JudgedTry:
    """Judge a second try at a move that a review found fault with. It needs the tables."""
    game = visit.replay(body)
    tables = visit.require_tables(game.rules)
    judged = judge_retry(game, body.played, body.move, tables, stop=visit.work)
    visit.work.require_wanted()
    game.play(body.move)
    return JudgedTry(**judged.as_dict(lang), state=snapshot(game))


@operation("POST", "/coach/hint", heavy=True)
def give_hint(visit: Visit, line: Line, lang: Lang = "en") -> dict[str, Any]:
    """A hint in three `steps`: the idea, the piece and the move.

    Without tables the move is the engine's choice, and `exact` is false.
    """
    game = visit.replay(line)
    seconds = min(_HINT_SECONDS, visit.settings.engine_seconds)
    return hint(game, seconds=seconds, stop=visit.work).as_dict(lang)
