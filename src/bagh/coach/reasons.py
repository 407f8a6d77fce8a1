"""Why a move has its cost, in a sentence with the line that shows it: a review's second step.

A motif is given as the reason only where it tells the bad move from the better one, and where
sound play bears it out. Otherwise the sentence says what best play does.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.analyst import Analyst, sound_moves, trying
from bagh.coach.costs import Cost
from bagh.coach.drawing import Drawing, Marks, names
from bagh.coach.motifs import MOTIFS, having, showing, telling
from bagh.coach.patterns import Finding, Motif, Trait
from bagh.coach.text import Text
from bagh.rules import GOATS, TIGERS, Game, Move, Reason, Value, keys
from bagh.rules.geometry import NAMES

#: What happens within so many plies is a better reason than a quiet motif.
_SOON = 3


class Why(NamedTuple):
    """A reason, and the play that it speaks of: after the move, or in its place."""

    sentence: Text
    line: Sequence[Move] = ()
    motif: str | None = None
    drawing: Drawing | None = None
    better_line: Sequence[Move] = ()


def _allowing(key: int, move: Move, finding: Finding, line: Sequence[Move]) -> Why:
    """The reason that a move allows a reply with a motif."""
    reply, match, drawing = finding.move, finding._match, finding.drawing
    parts = {"move": move, "reply": reply, "tiger": NAMES[reply.origin or 0], "does": finding.does}
    sentence = Text(match.allowed or "reason.allows", **parts, **match.parts)
    if reply.jumped is not None:  # The goat is shown while it is still on the board.
        after, goat = keys.after(key, move), 1 << reply.jumped
        marks = Marks().trace([reply], "threat").ring(goat, "threat")
        drawing = marks.trace([move], "move").on(after)
        for other in names(keys.threatened(after) & ~goat)[:1]:
            sentence = Text.joined(sentence, Text("reason.capture-too", goat=other))
    return Why(sentence, line, finding.motif, drawing)


def _threatening(key: int, move: Move, line: Sequence[Move]) -> Why:
    """The reason that a move allows a threat with no safe answer, where no motif names it."""
    then = keys.after(keys.after(key, move), line[0])
    goats = keys.threatened(then)
    marks = Marks().trace(line[:1], "move").trace(keys.jumps(then), "threat")
    sentence = Text("reason.threat", move=move, reply=line[0], goat=names(goats)[0])
    return Why(sentence, line, None, marks.ring(goats, "threat").on(then))


def _needless(analyst: Analyst | None, game: Game, cost: Cost) -> Why:
    key = game.position.key
    with trying(game, cost.move):
        for finding in telling(game, cost.line[:1], having(Trait.FORCING)):
            if line := lines.showing(analyst, game, finding):
                return _allowing(key, cost.move, finding, line)
    return _threatening(key, cost.move, cost.line)


class _Inquiry:
    """The kinds of reason for one cost. Each gives None where it does not apply."""

    def __init__(self, analyst: Analyst, game: Game, cost: Cost) -> None:
        self._analyst, self._game, self._cost = analyst, game, cost
        self._key, self._move = game.position.key, cost.move
        with trying(game, cost.move):
            self._replies = sound_moves(analyst, game)

    def by_rule(self) -> Why | None:
        """The move, or a reply, ends the game by the reprieve or by repetition."""
        game, move = self._game, self._move
        with trying(game, move):
            outcome = game.outcome()
            if outcome and outcome.reason in (Reason.REPRIEVE, Reason.REPETITION):
                block = lines.story(self._analyst, game, GOATS)
                return Why(
                    Text(f"reason.{outcome.reason}", move=move), block.moves if block else ()
                )
            for reply in self._replies if self._cost.kind == "mistake" else ():
                with trying(game, reply):
                    if (outcome := game.outcome()) and outcome.reason is Reason.REPETITION:
                        return Why(
                            Text("reason.allows-repetition", move=move, reply=reply), [reply]
                        )
        return None

    def allowed(self, motifs: Sequence[Motif]) -> Why | None:
        """A reply shows a motif that none would after the best move."""
        game, better = self._game, self._cost.better[0]
        lost_anyway = keys.threatened(keys.after(self._key, better))
        replies = [r for r in self._replies if r.jumped is None or not lost_anyway >> r.jumped & 1]
        with trying(game, self._move):
            candidates = list(telling(game, replies, motifs))
        for finding in candidates:
            with trying(game, better):
                if finding.move.jumped is None and showing(game, MOTIFS[finding.motif]):
                    continue
            with trying(game, self._move):
                if line := lines.showing(self._analyst, game, finding):
                    return _allowing(self._key, self._move, finding, line)
        return None

    def threat(self) -> Why | None:
        """A reply makes a threat that cannot be met, as none would after the best move."""
        game, key = self._game, self._key
        if game.turn is not GOATS or shapes.wins_goat(keys.after(key, self._cost.better[0])):
            return None
        with trying(game, self._move):
            for reply in self._replies:
                unanswerable = shapes.unanswerable(keys.after(game.position.key, reply))
                if unanswerable and (line := lines.threat(self._analyst, game, reply)):
                    return _threatening(key, self._move, line)
        return None

    def missed(self, motifs: Sequence[Motif]) -> Why | None:
        """A better move shows a motif that the move does not."""
        game, move = self._game, self._move
        for finding in telling(game, self._cost.sound, motifs):
            if not MOTIFS[finding.motif].find(game, move) and (
                line := lines.showing(self._analyst, game, finding)
            ):
                sentence = Text("reason.missed", move=move, better=finding.move, does=finding.does)
                return Why(sentence, self._replies[:1], finding.motif, finding.drawing, line)
        return None

    def follows(self, longest: int = lines.LONGEST) -> Why | None:
        """What the other side now gets, where it has a win or a goat more."""
        game, before, after = self._game, self._cost.before, self._cost.after
        other = game.turn.opponent
        assert before and after
        if after.value.score(other) > 0 or (other is TIGERS and after.value is before.value):
            with trying(game, self._move):
                if told := lines.story(self._analyst, game, other, longest=longest):
                    return Why(
                        Text("reason.follows", move=self._move, event=told.event), told.moves
                    )
        return None

    def instead(self) -> Why:
        """What the best move would have got."""
        game, move, better = self._game, self._move, self._cost.better[0]
        before = self._cost.before
        gains = game.turn is TIGERS or (before and before.value is Value.GOATS)
        if gains and (told := lines.story(self._analyst, game, game.turn, better)):
            sentence = Text("reason.instead", move=move, better=better, event=told.event)
            return Why(sentence, self._replies[:1], better_line=told.moves)
        sentence = Text("reason.better", move=move, better=better)
        return Why(sentence, self._replies[:1], better_line=[better])


def _banned(inquiry: _Inquiry, cost: Cost) -> Why:
    assert cost.before and cost.after
    if cost.before.value is cost.after.value:
        sentence = Text("reason.ban-count", move=cost.move)
    else:
        siege = cost.before.value is Value.SIEGE
        sentence = Text("reason.ban" if siege else "reason.ban-both", move=cost.move)
    if then := inquiry.follows():
        return Why(Text.joined(sentence, then.sentence), then.line)
    return Why(sentence)


def explain(analyst: Analyst | None, game: Game, cost: Cost) -> Why:
    """Why a move has its cost. The game is as it stood before the move."""
    if analyst is None or cost.kind == "needless-goat":
        return _needless(analyst, game, cost)
    inquiry = _Inquiry(analyst, game, cost)
    if cost.kind == "ban":
        return _banned(inquiry, cost)
    return (
        inquiry.by_rule()
        or inquiry.allowed(having(Trait.FORCING))
        or inquiry.threat()
        or inquiry.missed(having(Trait.FORCING))
        or inquiry.follows(_SOON)
        or inquiry.allowed(having(Trait.ALLOWABLE))
        or inquiry.missed(having())
        or inquiry.follows()
        or inquiry.instead()
    )
