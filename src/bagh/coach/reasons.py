"""Why a move has its cost, in a sentence with the line that shows it: a review's second step.

A reason must tell the move from the better one, sound play must bear it out, and each piece that it
names must stand on its point in the position after the move.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.aims import AIMS, aims_of, merits
from bagh.coach.analyst import Analyst, keeping, sound_moves, trying
from bagh.coach.costs import Cost
from bagh.coach.drawing import Drawing, Marks, names
from bagh.coach.motifs import MOTIFS, having, moves_with, telling
from bagh.coach.patterns import Finding, Motif, Trait
from bagh.coach.text import Text
from bagh.rules import TIGERS, Game, Move, Reason, Value, keys
from bagh.rules.geometry import NAMES

#: What happens within so many plies is a better reason than a quiet motif.
_SOON = 4
#: What best play gets within so many plies is a better reason than what one move aims at.
_IN_SIGHT = 15
_PATTERNS = {**MOTIFS, **AIMS}


class Why(NamedTuple):
    """A reason, and the play that it speaks of: after the move, or in its place."""

    sentence: Text
    line: Sequence[Move] = ()
    motif: str | None = None
    drawing: Drawing | None = None
    better_line: Sequence[Move] = ()
    #: False where the sentence only says what comes next.
    explains: bool = True


def motif_of(finding: Finding) -> str | None:
    """The id of a finding's motif. An aim is none."""
    return finding.motif if finding.motif in MOTIFS else None


def _allowing(key: int, move: Move, finding: Finding, line: Sequence[Move]) -> Why:
    """The reason that a move allows a reply with a motif."""
    reply, match, drawing = finding.move, finding._match, finding.drawing
    if match.allowed:
        tiger = NAMES[reply.origin or 0]
        sentence = Text(match.allowed, move=move, reply=reply, tiger=tiger, **match.parts)
    else:
        sentence = Text("reason.allows", move=move, reply=reply, does=finding.does)
    if reply.jumped is not None:  # The goat is shown while it is still on the board.
        after, goat = keys.after(key, move), 1 << reply.jumped
        marks = Marks().trace([reply], "threat").ring(goat, "threat")
        drawing = marks.trace([move], "move").on(after)
        for other in names(keys.threatened(after) & ~goat)[:1]:
            sentence = Text.joined(sentence, Text("reason.capture-too", goat=other))
    return Why(sentence, line, motif_of(finding), drawing)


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
    """The kinds of reason for one cost. Each yields nothing where it does not apply."""

    def __init__(self, analyst: Analyst, game: Game, cost: Cost) -> None:
        self._analyst, self._game, self._cost = analyst, game, cost
        self._key, self._move, self._better = game.position.key, cost.move, cost.better[0]
        self._after_move, self._after_better = game.copy(), game.copy()
        self._after_move.play(cost.move)
        self._after_better.play(self._better)
        self._replies = sound_moves(analyst, self._after_move)
        sound = keeping(analyst.probe(game))
        self._sound = [move for move in cost.better if move in sound] or [self._better]

    def by_rule(self) -> Iterator[Why]:
        """The move, or a reply, ends the game by the reprieve or by repetition."""
        then, move = self._after_move, self._move
        outcome = then.outcome()
        if outcome and outcome.reason in (Reason.REPRIEVE, Reason.REPETITION):
            yield Why(Text(f"reason.{outcome.reason}", move=move), lines.forced_block(then))
        for reply in self._replies if self._cost.kind == "mistake" else ():
            with trying(then, reply):
                outcome = then.outcome()
            if outcome and outcome.reason is Reason.REPETITION:
                yield Why(Text("reason.allows-repetition", move=move, reply=reply), [reply])

    def allowed(self, motifs: Sequence[Motif]) -> Iterator[Why]:
        """A reply shows a motif that none would after the best move."""
        lost_anyway = keys.threatened(self._after_better.position.key)
        replies = [r for r in self._replies if r.jumped is None or not lost_anyway >> r.jumped & 1]
        then = self._after_move
        for finding in telling(then, replies, motifs):
            new = finding.move.jumped is not None
            new = new or not moves_with(self._after_better, MOTIFS[finding.motif])
            told = new and finding.fits(then.position.key)
            if told and (line := lines.showing(self._analyst, then, finding)):
                yield _allowing(self._key, self._move, finding, line)

    def met(self) -> Iterator[Why]:
        """A sound step or placement does something that it would not do after the best move."""
        then, otherwise = self._after_move, self._after_better
        for reply in (reply for reply in self._replies[:3] if reply.jumped is None):
            for finding in merits(then, reply, self._replies):
                pattern = _PATTERNS[finding.motif]
                new = reply not in otherwise.legal_moves or not pattern.find(otherwise, reply)
                told = new and finding.fits(then.position.key)
                if told and (line := lines.showing(self._analyst, then, finding)):
                    sentence = Text("reason.met", move=self._move, reply=reply, does=finding.does)
                    yield Why(sentence, line, None, finding.drawing)

    def threat(self) -> Iterator[Why]:
        """A reply makes a threat that cannot be met, as none would after the best move."""
        then = self._after_move
        if then.turn is TIGERS and not shapes.wins_goat(self._after_better.position.key):
            for reply in self._replies:
                unanswerable = shapes.unanswerable(keys.after(then.position.key, reply))
                if unanswerable and (line := lines.threat(self._analyst, then, reply)):
                    yield _threatening(self._key, self._move, line)

    def missed(self, motifs: Sequence[Motif]) -> Iterator[Why]:
        """A better move shows a motif that the move does not."""
        return self._missed(telling(self._game, self._sound, motifs))

    def missed_aim(self) -> Iterator[Why]:
        """The same for what a better move prevents or prepares."""
        for better in self._sound[:3]:
            yield from self._missed(aims_of(self._game, better, [self._move]))

    def _missed(self, findings: Iterable[Finding]) -> Iterator[Why]:
        game, move = self._game, self._move
        for finding in findings:
            shared = _PATTERNS[finding.motif].find(game, move)
            if shared or not finding.fits(self._after_move.position.key):
                continue
            if line := lines.showing(self._analyst, game, finding):
                sentence = Text("reason.missed", move=move, better=finding.move, does=finding.does)
                yield Why(sentence, self._replies[:1], motif_of(finding), finding.drawing, line)

    def follows(self, longest: int = lines.LONGEST) -> Iterator[Why]:
        """What the other side gets by best play, and would not get after the best move."""
        other, after = self._game.turn.opponent, self._cost.after
        assert after
        if other is TIGERS or after.value is Value.GOATS:
            firsts = self._move, self._better
            if told := lines.contrast(self._analyst, self._game, other, *firsts, longest):
                sentence = Text("reason.follows", move=self._move, event=told.event)
                yield Why(sentence, told.moves[1:])

    def instead(self, longest: int = lines.LONGEST) -> Iterator[Why]:
        """What the best move gets by best play, and the move does not."""
        game, move, better, before = self._game, self._move, self._better, self._cost.before
        assert before
        gains = game.turn is TIGERS or before.value is Value.GOATS
        if gains and (
            told := lines.contrast(self._analyst, game, game.turn, better, move, longest)
        ):
            sentence = Text("reason.instead", move=move, better=better, event=told.event)
            yield Why(sentence, self._replies[:1], better_line=told.moves)

    def room(self) -> Iterator[Why]:
        """In a siege, a reply leaves the goats fewer safe moves than the best move keeps."""
        then, after = self._after_move, self._cost.after
        if then.turn is not TIGERS or not after or after.value is not Value.SIEGE:
            return
        kept, left = self._analyst.room(self._after_better), {}
        for reply in self._replies:
            with trying(then, reply):
                left[reply] = self._analyst.room(then)
        if left[reply := min(left, key=left.__getitem__)] < kept:
            with trying(then, reply):
                safe = self._analyst.probe(then).safe_moves if left[reply] else ()
                drawing = Marks().trace([reply], "move").trace(safe, "safe").on(then.position.key)
            parts = {"reply": reply, "count": left[reply], "better": self._better, "kept": kept}
            sentence = Text("reason.room", move=self._move, **parts)
            yield Why(sentence, [reply], None, drawing, [self._better])

    def answer(self) -> Iterator[Why]:
        """With nothing to see yet: the reply that makes the cost good."""
        for reply in self._replies[:1]:
            yield Why(Text("reason.answer", move=self._move, reply=reply), [reply], explains=False)


def _banned(analyst: Analyst, game: Game, cost: Cost) -> Why:
    assert cost.before and cost.after
    if cost.before.value is cost.after.value:
        sentence = Text("reason.ban-count", move=cost.move)
    else:
        siege = cost.before.value is Value.SIEGE
        sentence = Text("reason.ban" if siege else "reason.ban-both", move=cost.move)
    if told := next(lines.stories(analyst, game, game.turn.opponent, cost.move), None):
        follows = Text("reason.follows", move=cost.move, event=told.event)
        return Why(Text.joined(sentence, follows), told.moves[1:])
    return Why(sentence)


def reasons(analyst: Analyst | None, game: Game, cost: Cost) -> Iterator[Why]:
    """The reasons for a move's cost, the plainest first. The game stands before the move."""
    if analyst is None or cost.kind == "needless-goat":
        yield _needless(analyst, game, cost)
        return
    if cost.kind == "ban":
        yield _banned(analyst, game, cost)
        return
    inquiry, forcing = _Inquiry(analyst, game, cost), having(Trait.FORCING)
    if cost.kind == "quick-win":
        yield from itertools.chain(inquiry.missed(forcing), inquiry.instead())
    yield from inquiry.by_rule()
    yield from inquiry.allowed(forcing)
    yield from inquiry.threat()
    yield from inquiry.missed(forcing)
    yield from inquiry.follows(_SOON)
    yield from inquiry.allowed(having(Trait.ALLOWABLE))
    yield from inquiry.missed([motif for motif in having() if motif not in forcing])
    timed = cost.kind in ("time", "proved-win")
    yield from inquiry.room() if timed else inquiry.follows(_IN_SIGHT)
    yield from inquiry.instead(_IN_SIGHT)
    yield from inquiry.met()
    yield from inquiry.missed_aim()
    yield from () if timed else itertools.chain(inquiry.follows(), inquiry.instead())
    yield from inquiry.answer()
    yield Why(Text("reason.ends", move=cost.move), explains=False)
