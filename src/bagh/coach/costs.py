"""What a move cost: the game, a goat or much time. This is a review's first step.

Look-ups say whether a move may have cost something, and the ranking then decides. Nothing finds
fault with a move that level 8 might play.
"""

import functools
import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.analyst import Analyst, keeping, lengths, sound_moves, stored_length, trying
from bagh.coach.goat_motifs import forces_block
from bagh.coach.patterns import Play
from bagh.players import plain
from bagh.players.levels import FALLBACK
from bagh.players.ranking import Ranking
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, TIGERS, Game, Move, Value, keys, legal
from bagh.tables import MoveValue, Probe

Kind = Literal["mistake", "count", "needless-goat", "proved-win", "time", "quick-win", "ban"]
Grade = Literal["inaccuracy", "mistake", "blunder"]
#: From the least to the greatest. A remark that blames nobody has no grade.
MARKS: dict[Grade | None, str] = {None: "*", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}

#: A bound is only an upper one. So two lengths differ clearly only by so many plies and this
#: factor, and greatly by the second pair.
_CLEAR, _GREAT = (12, 1.5), (30, 2.0)
#: A siege that has no bound is taken to last so many plies, since most shorter ones have one.
_UNBOUNDED = 100
#: A win is quick if at most so many plies follow its first move.
_QUICK = 4
#: During placement the goats' quick wins are looked for where the tigers have so few moves.
_CRAMPED = 5


class Worth(NamedTuple):
    """A value, and the tigers' forced captures where those are known."""

    value: Value
    captures: int | None

    @classmethod
    def of(cls, found: Probe | MoveValue) -> "Worth":
        """The worth of a position, or of the one that a move leads to."""
        return cls(found.value, found.forced_captures)


class Cost(NamedTuple):
    """What a move gave up. `before` and `after` are None where there are no tables."""

    kind: Kind
    grade: Grade | None
    move: Move
    before: Worth | None
    after: Worth | None
    #: The moves that would have avoided the cost, the best first.
    better: Sequence[Move] = ()
    #: The play after the move, where finding the cost has found it.
    line: Sequence[Move] = ()
    #: Where the cost is time: the plies left after the move, and after the first of `better`.
    lengths: tuple[int | None, int | None] = (None, None)


def size(grade: Grade | None) -> int:
    """A grade as a number that is greater for a worse move."""
    return list(MARKS).index(grade)


def _longer(long: int | None, short: int | None, by: tuple[int, float] = _CLEAR) -> bool:
    """Whether one length is well beyond another, which must be known."""
    long = _UNBOUNDED if long is None else long
    return short is not None and long >= short + by[0] and long >= short * by[1]


class Turn:
    """One turn of a game, and what each of its moves would cost. The game must stand at it."""

    def __init__(self, analyst: Analyst, game: Game) -> None:
        self._analyst, self._game = analyst, game
        self.probe = analyst.probe(game)
        self.entries = {entry.move: entry for entry in self.probe.moves}
        self.within = functools.cache(lambda move: analyst.within(game, self.entries[move]))
        value, side = self.probe.value, game.turn
        #: Whether the side to move wants the game over soon.
        self._hurries = value.score(side) > 0 or (value is Value.SIEGE and side is TIGERS)

    @functools.cached_property
    def ranking(self) -> Ranking:
        """The moves, best first. It is dearer than the probe."""
        return self._analyst.ranking(self._game)

    @property
    def matters(self) -> bool:
        """Whether a look-up shows that some moves cost something, and others do not."""
        probe, key = self.probe, self.probe.position.key
        if any(Worth.of(entry) != Worth.of(probe) or self._slow(entry) for entry in probe.moves):
            return True
        no_count = probe.forced_captures is None and not keys.tigers_to_move(key)
        return no_count and 0 < len({*shapes.quiet_moves(key)} & {*self.entries}) < len(probe.moves)

    def cost(self, move: Move, previous: Worth | None = None) -> Cost | None:
        """What a legal move costs. `previous` is the game's worth after the move before it."""
        before, after = Worth.of(self.probe), Worth.of(self.entries[move])
        with trying(self._game, move):
            outcome = self._game.outcome()
        if not self.probe.complete or (outcome and outcome.winner is self._game.turn):
            return None
        found = (each(move) for each in (self._game_lost, self._quick_win, self._goats, self._time))
        if costs := [cost for cost in found if cost]:
            return max(costs, key=lambda cost: size(cost.grade))
        # Only the ban changes the worth between two moves, by barring all the moves that keep it.
        if previous and previous.value is not before.value:
            return Cost("ban", None, move, previous, after)
        if previous and before == after and (before.captures or 0) > (previous.captures or 20):
            return Cost("ban", None, move, previous, after)
        return None

    def _cost(self, kind: Kind, grade: Grade | None, move: Move, better: list[Move]) -> Cost | None:
        if not better:
            return None
        left, before, after = lengths(self.ranking), self.probe, self.entries[move]
        timing = left[move], left[better[0]]
        return Cost(kind, grade, move, Worth.of(before), Worth.of(after), better, lengths=timing)

    def _rivals(self, move: Move, ranking: Ranking | None = None) -> list[Move]:
        """The moves that are ranked above one, and do not lose sooner or win later than it."""
        ranking = ranking or self.ranking
        order, left = [entry.move for entry in ranking.moves], lengths(ranking)
        above = [] if move in ranking.preferred else order[: order.index(move)]
        if (mine := left[move]) is None:
            return above
        if self._hurries:
            return [
                other for other in above if (theirs := left[other]) is not None and theirs <= mine
            ]
        return [other for other in above if (theirs := left[other]) is None or theirs >= mine]

    def _game_lost(self, move: Move) -> Cost | None:
        """The value changes. From a siege to the tigers' win, or back, only time may change."""
        before, after = self.probe.value, self.entries[move].value
        if after is before:
            return None
        left = lengths(self.ranking)
        better = [entry.move for entry in self.ranking.moves if entry.value is before]
        if {before, after} == {Value.SIEGE, Value.TIGERS}:
            if move in self.ranking.best:
                return None
            if self._hurries:
                better = better if left[move] is None else []
            elif None not in map(left.get, better):
                return None
            elif left[move] is not None:
                better = [m for m in better if left[m] is None or _longer(left[m], left[move])]
        return self._cost("mistake", "blunder", move, better)

    def _goats(self, move: Move) -> Cost | None:
        """The count changes, or where there is none, a goat is given away."""
        before, after = Worth.of(self.probe), Worth.of(self.entries[move])
        if before.captures is not None and after.captures is not None:
            if not (lost := abs(after.captures - before.captures)):
                return None
            better = [other for other in self._rivals(move) if other in keeping(self.probe)]
            return self._cost("count", "blunder" if lost > 1 else "mistake", move, better)
        keepers = [m for m in _keepers(self._game, move) if m in self.probe.safe_moves]
        if keepers and move in self.ranking.best and {*keepers} & {*self.ranking.best}:
            rivals = self._rivals(move, self._analyst.ranking(self._game, tie_breaks=True))
        else:
            rivals = self._rivals(move) if keepers else []
        cost = self._cost("needless-goat", "mistake", move, [m for m in rivals if m in keepers])
        return cost and _with_its_line(self._analyst, self._game, cost)

    def _slow(self, entry: MoveValue, length: int | None = None) -> bool:
        """Whether by look-ups a move wins clearly later, or loses clearly sooner, than the best."""
        length = stored_length(entry) if length is None else length
        others = [stored_length(e) for e in self.probe.moves if e.value is self.probe.value]
        if self._hurries:
            return any(_longer(length, other) for other in others)
        return any(_longer(other, length) for other in others)

    def _time(self, move: Move) -> Cost | None:
        """The winner takes clearly longer, or the loser lasts clearly less, than need be."""
        entry, value = self.entries[move], self.probe.value
        same_winner = entry.value is value or {entry.value, value} == {Value.SIEGE, Value.TIGERS}
        early = keys.in_hand(keys.after(self.probe.position.key, move)) > 0
        if early or not same_winner or not self._slow(entry, self.within(move)):
            return None
        left = lengths(self.ranking)

        def gains(other: Move, by: tuple[int, float] = _CLEAR) -> bool:
            long, short = (move, other) if self._hurries else (other, move)
            return self.entries[other].value is value and _longer(left[long], left[short], by)

        better = list(filter(gains, self._rivals(move)))
        grade: Grade = "mistake" if better and gains(better[0], _GREAT) else "inaccuracy"
        first_proof = better and left[better[0]] is None
        return self._cost("proved-win" if first_proof else "time", grade, move, better)

    def _quick_win(self, move: Move) -> Cost | None:
        """The move keeps the win, but passes over one that takes three moves at most."""
        probe, position = self.probe, self.probe.position
        if probe.value.score(position.turn) <= 0 or self.entries[move].value is not probe.value:
            return None
        if not position.in_hand:
            near = (probe.plies or 0) <= _QUICK + 1
        elif position.turn is GOATS:
            near = len(shapes.tiger_moves(position.key)) <= _CRAMPED
        else:
            near = position.captured + 2 >= self._game.rules.captures
        if not near or (
            (left := lengths(self.ranking))[move] is None and not self.ranking.complete
        ):
            return None

        def much_quicker(other: Move) -> bool:
            mine, theirs = left[move], left[other]
            if theirs is None or theirs > _QUICK or self.entries[other].value is not probe.value:
                return False
            return mine is None or mine >= theirs + (4 if theirs else 1)

        better = list(filter(much_quicker, self._rivals(move)))
        much_time = better and left[move] is not None and _longer(left[move], left[better[0]])
        if much_time and _longer(left[move], left[better[0]], _GREAT):
            return self._cost("quick-win", "mistake", move, better)
        return self._cost("quick-win", "inaccuracy" if much_time else None, move, better)


def _keepers(game: Game, move: Move) -> list[Move]:
    """If a move lets the tigers win a goat within two moves: the moves that do not."""
    key, rules = game.position.key, game.rules
    if game.turn is not GOATS or not shapes.wins_goat(keys.after(key, move)):
        return []

    def keeps_every_goat(other: Move) -> bool:
        after = keys.after(key, other)
        unsqueezed = all(map(shapes.quiet_moves, legal.successors(after, rules)))
        return unsqueezed and not shapes.wins_goat(after)

    keepers = list(filter(keeps_every_goat, game.legal_moves))
    return [] if keepers and forces_block(Play.of(game, move)) else keepers


def _with_its_line(analyst: Analyst | None, game: Game, cost: Cost) -> Cost | None:
    """The cost, with how the tigers win the goat; None if they would spoil their game by it."""
    with trying(game, cost.move):
        key, replies = game.position.key, sound_moves(analyst, game)
        jumps = ([reply] for reply in replies if reply.jumped is not None)
        threats = (reply for reply in replies if shapes.unanswerable(keys.after(key, reply)))
        collected = filter(None, (lines.threat(analyst, game, reply) for reply in threats))
        line = next(jumps, None) or next(collected, None)
    return cost._replace(line=line) if line else None


def estimated_cost(game: Game, move: Move) -> Cost | None:
    """With no tables: a move gives a goat away, and a short search likes another better.

    The search counts positions and not time, so the answer is always the same.
    """
    if not (keepers := _keepers(game, move)):
        return None
    scores = plain.think(game, FALLBACK, SearchLimits(), random.Random(0), every_move=True).scores
    keepers.sort(key=scores.__getitem__, reverse=True)
    if scores[keepers[0]] <= scores[move]:
        return None
    return _with_its_line(None, game, Cost("needless-goat", "mistake", move, None, None, keepers))
