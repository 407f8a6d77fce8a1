"""A second try at a move that a review has marked, and why the new move works or does not."""

from dataclasses import dataclass

from bagh.coach import lines, sieges
from bagh.coach.analyst import Analyst, sound_moves, trying
from bagh.coach.costs import Cost, cost_of, entry_of
from bagh.coach.drawing import Drawing
from bagh.coach.motifs import having, telling
from bagh.coach.notes import note_on
from bagh.coach.patterns import legal_move
from bagh.coach.reasons import Why, explain
from bagh.coach.text import Sayable, Text
from bagh.errors import InputError
from bagh.rules import GOATS, TIGERS, Game, Move, Value
from bagh.tables import Tables
from bagh.tables.registry import require_tables


@dataclass(frozen=True, slots=True)
class Retry(Sayable):
    """Whether a second try is better, and why. The sentence is about the new move."""

    right: bool
    sentence: Text
    motif: str | None = None
    drawing: Drawing | None = None
    #: The new move, and the play that the sentence speaks of.
    line: tuple[Move, ...] = ()


def _fault(analyst: Analyst, game: Game, move: Move) -> sieges.Fault | None:
    """All that a review could hold against a move."""
    probe = analyst.probe(game)
    if cost := cost_of(analyst, game, probe, move):
        return sieges.Fault(cost, explain(analyst, game, cost))
    if probe.value is not Value.SIEGE or game.turn is not GOATS:
        return None
    return sieges.proved_win(analyst, game, move) or sieges.lost_room(analyst, game, move)


def _keeps(analyst: Analyst, game: Game, cost: Cost, move: Move) -> Text:
    """What the new move keeps."""
    entry = entry_of(analyst.probe(game), move)
    if cost.kind in ("room", "proved-win"):
        with trying(game, move):
            return Text(f"retry.{cost.kind}", move=move, count=analyst.room(game))
    if cost.kind == "needless-goat":
        return Text("retry.goat", move=move)
    if cost.kind == "count":
        return Text(f"reason.keeps-{game.turn}", better=move, was=entry.forced_captures)
    return Text("retry.value", move=move, value=Text(f"value.{entry.value}"))


def _how(analyst: Analyst, game: Game, fault: sieges.Fault, move: Move) -> Why | None:
    """How the new move does it: by a motif, by what follows, or by what no longer does."""
    for finding in telling(game, fault.cost.better, having(), among=[move]):
        if line := lines.showing(analyst, game, finding):
            return Why(finding.sentence, line, finding.motif, finding.drawing)
    side, entry = game.turn, entry_of(analyst.probe(game), move)
    gains = entry.value.score(side) > 0 or (side is TIGERS and fault.cost.kind == "count")
    if gains and (told := lines.story(analyst, game, side, move)):
        return Why(Text("retry.follows", event=told.event), told.moves)
    if not fault.why.line:
        return None
    reply = fault.why.line[0]
    with trying(game, move):
        if reply not in game.legal_moves:
            return Why(Text("retry.stops", reply=reply), [move])
        game.play(reply)
        for answer in sound_moves(analyst, game)[:1]:
            return Why(Text("retry.meets", reply=reply, answer=answer), [move, reply, answer])
    return None


def judge_retry(
    game: Game, played: Move | str, tried: Move | str, tables: Tables | bool | None = None
) -> Retry:
    """Judge `tried` in the place of `played`, in the game as it stood before either.

    >>> game = Game("standard", "2T2/5/T1G2/5/TGG1T g 16 1")
    >>> judge_retry(game, "d3", "e3").right
    True
    """
    game, played, tried = game.copy(), legal_move(game, played), legal_move(game, tried)
    analyst = Analyst(require_tables(game.rules, tables))
    if not (fault := _fault(analyst, game, played)) or not fault.cost.better:
        raise InputError(f"there is no better move than {played} to find", "nothing-to-retry")
    if tried in fault.cost.better:
        keeps = _keeps(analyst, game, fault.cost, tried)
        if how := _how(analyst, game, fault, tried):
            sentence = Text.joined(keeps, how.sentence)
            return Retry(True, sentence, how.motif, how.drawing, tuple(how.line))
        return Retry(True, keeps, line=(tried,))
    if not (again := fault if tried is played else _fault(analyst, game, tried)):
        return Retry(False, Text("retry.not-best", move=tried), line=(tried,))
    note = note_on(game, *again)
    if note.better_line:  # The reason would give the answer away.
        return Retry(False, note.summary, line=(tried,))
    line = (tried, *note.refutation)
    return Retry(False, note.caution, note.motif, note.drawing, line)
