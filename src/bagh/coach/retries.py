"""A second try at a move that a review has marked, and why the new move works or does not."""

from dataclasses import dataclass

from bagh.coach import lines
from bagh.coach.aims import aims_of
from bagh.coach.analyst import Analyst
from bagh.coach.costs import Cost, Turn, size
from bagh.coach.drawing import Drawing, names
from bagh.coach.motifs import having, telling
from bagh.coach.notes import keeps, note_on, summary_of
from bagh.coach.patterns import legal_move
from bagh.coach.reasons import Why, motif_of
from bagh.coach.text import Sayable, Text
from bagh.errors import InputError
from bagh.rules import GOATS, Game, Move, Value, keys
from bagh.tables.budget import Stop
from bagh.tables.registry import WhichTables, require_tables


@dataclass(frozen=True, slots=True)
class Retry(Sayable):
    """Whether a second try is better, and why. The sentence is about the new move."""

    right: bool
    sentence: Text
    motif: str | None = None
    drawing: Drawing | None = None
    #: The new move, and the play that the sentence speaks of.
    line: tuple[Move, ...] = ()
    #: What the new move costs in its turn, if anything. One that is right costs less than the old.
    cost: Text | None = None


def _how(analyst: Analyst, game: Game, old: Cost, move: Move) -> Why | None:
    """How the new move does better: by a motif, by what follows, or by what it prevents."""
    motifs = telling(game, old.better, having(), among=[move])
    for finding in (*motifs, *aims_of(game, move, [old.move])):
        if line := lines.showing(analyst, game, finding):
            return Why(finding.sentence, line, motif_of(finding), finding.drawing)
    gains = game.turn is not GOATS or (old.before and old.before.value is Value.GOATS)
    if gains and (told := lines.contrast(analyst, game, game.turn, move, old.move)):
        return Why(Text("retry.follows", event=told.event), told.moves)
    return None


def _praise(analyst: Analyst, game: Game, old: Cost, move: Move, sentence: Text) -> Retry:
    how = _how(analyst, game, old, move)
    offered = keys.threatened(keys.after(game.position.key, move)) if game.turn is GOATS else 0
    offers = Text("retry.offers", goat=names(offered)[0]) if offered else None
    sentence = Text.joined(sentence, how and how.sentence, offers)
    how = how or Why(sentence, [move])
    return Retry(True, sentence, how.motif, how.drawing, tuple(how.line))


def judge_retry(
    game: Game,
    played: Move | str,
    tried: Move | str,
    tables: WhichTables = None,
    *,
    stop: Stop | None = None,
) -> Retry:
    """Judge `tried` in the place of `played`, in the game as it stood before either.

    >>> game = Game("standard", "2T2/5/T1G2/5/TGG1T g 16 1")
    >>> judge_retry(game, "d3", "e3").right
    True
    """
    game, played, tried = game.copy(), legal_move(game, played), legal_move(game, tried)
    analyst = Analyst(require_tables(game.rules, tables), stop)
    turn = Turn(analyst, game)
    if not (old := turn.cost(played)):
        raise InputError(f"there is no better move than {played} to find", "nothing-to-retry")
    new, better = turn.cost(tried), tried in old.better
    kept = keeps(game, old, tried, turn.left_after(tried))
    if not new:
        return _praise(
            analyst, game, old, tried, kept if better else Text("retry.fine", move=tried)
        )
    note, right = note_on(analyst, game, new), better and size(new.grade) <= size(old.grade)
    sentence = Text.joined(kept, note.caution) if right else note.caution
    if note.better_line:  # The rest of the reason would give the answer away.
        return Retry(right, sentence, line=(tried,), cost=summary_of(game, new))
    return Retry(right, sentence, note.motif, note.drawing, (tried, *note.refutation), note.summary)


def remedies(game: Game, played: Move, tables: WhichTables = None) -> list[Move]:
    """If a move is a mistake: the moves that cost nothing in its place, the best first."""
    turn = Turn(Analyst(require_tables(game.rules, tables)), game.copy())

    def is_mistake(move: Move) -> bool:
        cost = turn.cost(move)
        return bool(cost and cost.grade)

    ranked = turn.ranked if is_mistake(played) else []
    return [move for move in ranked if not is_mistake(move)]
