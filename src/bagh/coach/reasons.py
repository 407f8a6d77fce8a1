"""Why a move has its cost, in a sentence that is true of its position: a review's second step.

A motif is given as the reason only where it tells the bad move from the better one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bagh.coach import shapes
from bagh.coach.costs import Cost
from bagh.coach.drawing import Drawing
from bagh.coach.lines import trying
from bagh.coach.motifs import BY_WEIGHT, FORCING, Finding, findings, shows, telling
from bagh.coach.sighting import Play, Sighting, names
from bagh.coach.text import Text
from bagh.rules import GOATS, Game, Move, Reason, keys
from bagh.rules.geometry import NAMES

#: Quiet motifs that one move can be said to allow.
_ALLOWED = ("sheepfold", "split", "tempo", "centre-entry", "full-border", "big-triangle")
_WINNING_A_GOAT = ("capture", "fork", "sliding-fork", "exposing-threat")


class Why(NamedTuple):
    """A reason, and the reply that it speaks of."""

    sentence: Text
    motif: str | None = None
    drawing: Drawing | None = None
    reply: Move | None = None


def _allowing(key: int, move: Move, finding: Finding) -> Why:
    """The reason that a move allows a reply with a motif."""
    reply = finding.move
    tiger, then = NAMES[reply.origin or 0], finding.drawing.position.key
    sentence = Text("reason.allows", move=move, reply=reply, does=finding._does)
    drawing = finding.drawing
    if finding.motif == "capture":
        goat = reply.jumped or 0
        sentence = Text("reason.capture", move=move, tiger=tiger, goat=NAMES[goat])
        marks = Sighting().trace([reply], "threat").ring(1 << goat, "threat")
        drawing = marks.trace([move], "move").drawing(keys.after(key, move))
    elif finding.motif in ("fork", "sliding-fork"):
        threats = keys.jumps(then)
        if [jump.origin for jump in threats] == [reply.target] * 2:
            goats = names(keys.threatened(then))
            sentence = Text("reason.fork", move=move, tiger=tiger, reply=reply, goats=goats)
    return Why(sentence, finding.motif, drawing, reply)


def _threatening(key: int, move: Move, reply: Move) -> Why:
    """The reason that a move allows a threat with no safe answer, where no motif names it."""
    then = keys.after(keys.after(key, move), reply)
    goats = keys.threatened(then)
    marks = Sighting().trace([reply], "move").trace(keys.jumps(then), "threat")
    sentence = Text("reason.threat", move=move, reply=reply, goat=names(goats)[0])
    return Why(sentence, None, marks.ring(goats, "threat").drawing(then), reply)


def _threat(game: Game, move: Move, better: Move, replies: Sequence[Move]) -> Why | None:
    key = game.position.key
    if game.turn is GOATS and not shapes.wins_goat(keys.after(key, better)):
        for reply in replies:
            if shapes.unanswerable(keys.after(keys.after(key, move), reply)):
                return _threatening(key, move, reply)
    return None


def _allowed(
    game: Game, move: Move, better: Move, replies: Sequence[Move], ids: Sequence[str]
) -> Why | None:
    key = game.position.key
    lost_anyway = keys.threatened(keys.after(key, better))
    replies = [r for r in replies if r.jumped is None or not lost_anyway >> r.jumped & 1]
    with trying(game, move):
        candidates = list(telling(game, replies, ids))
    with trying(game, better):
        for finding in candidates:
            motif = finding.motif
            if motif == "capture" or not any(shows(game, m, motif) for m in game.legal_moves):
                return _allowing(key, move, finding)
    return None


def _missed(game: Game, move: Move, better: Sequence[Move], ids: Sequence[str]) -> Why | None:
    for finding in telling(game, better, ids):
        if not shows(game, move, finding.motif):
            sentence = Text("reason.missed", move=move, better=finding.move, does=finding._does)
            return Why(sentence, finding.motif, finding.drawing)
    return None


def _by_repetition(game: Game, move: Move) -> bool:
    with trying(game, move):
        outcome = game.outcome()
        return outcome is not None and outcome.reason is Reason.REPETITION


def _by_rule(game: Game, move: Move, replies: Sequence[Move]) -> Why | None:
    with trying(game, move):
        outcome = game.outcome()
        repeating = next((reply for reply in replies if _by_repetition(game, reply)), None)
    if outcome and outcome.reason in (Reason.REPRIEVE, Reason.REPETITION):
        return Why(Text(f"reason.{outcome.reason}", move=move))
    if repeating:
        return Why(Text("reason.allows-repetition", move=move, reply=repeating), reply=repeating)
    return None


def explain(game: Game, cost: Cost) -> Why:
    """Why a move has its cost. The game is as it stood before the move."""
    key, move, better, replies = game.position.key, cost.move, cost.better, cost.replies
    if cost.kind == "ban":
        return Why(Text("reason.ban", move=move))
    if cost.kind == "needless-goat":
        with trying(game, move):
            finding = next(findings(Play.of(game, replies[0]), _WINNING_A_GOAT), None)
        return _allowing(key, move, finding) if finding else _threatening(key, move, replies[0])
    why = (
        _by_rule(game, move, replies)
        or _allowed(game, move, better[0], replies, FORCING)
        or _threat(game, move, better[0], replies)
        or _missed(game, move, better, FORCING)
        or _allowed(game, move, better[0], replies, _ALLOWED)
        or _missed(game, move, better, BY_WEIGHT[len(FORCING) :])
    )
    if why:
        return why
    if not replies:
        return Why(Text("reason.better", move=move, better=better[0]))
    return Why(Text("reason.line", move=move, reply=replies[0], better=better[0]))
