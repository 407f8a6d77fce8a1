"""What a move cost: the game, a goat or much time. This is a review's first step.

Look-ups say whether a move may have cost something, and only then do searches decide. Nothing finds
fault with a move that level 8 might play.
"""

import functools
import math
import random
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bagh.coach import lines, shapes
from bagh.coach.analyst import Analyst, keeping, length_of, may_end_soon, sound_moves, trying
from bagh.coach.goat_motifs import forces_block
from bagh.coach.patterns import Play
from bagh.players import plain
from bagh.players.levels import FALLBACK
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Move, Value, keys
from bagh.tables import MoveValue, Probe
from bagh.tables.bounds.lookup import in_reach
from bagh.tables.probe import move_order

Kind = Literal["mistake", "count", "needless-goat", "proved-win", "time", "quick-win", "ban"]
Grade = Literal["inaccuracy", "mistake", "blunder"]
#: From the least to the greatest. A remark that blames nobody has no grade.
MARKS: dict[Grade | None, str] = {None: "*", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}

#: A bound is only an upper one. So two lengths differ clearly only by so many plies and this
#: factor, and greatly by the second pair.
_CLEAR, _GREAT = (10, 4 / 3), (30, 2.0)
#: A siege that has no bound is taken to last so many plies, since most shorter ones have one.
_UNBOUNDED = 100
#: A win is quick if at most so many plies follow its first move.
_QUICK = 4
#: With so few safe steps left, the ban may end a siege long before its stored bound.
_CORNERED = 1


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
    #: Whether the side that moved is the one that wins in the end, and so wants the game short.
    hurries: bool = False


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
        #: The plies left after a move, with a search. It is dearer than `at_a_glance`.
        self.length = functools.cache(lambda move: analyst.length(game, self.ranked[move]))
        self.at_a_glance = functools.cache(self._at_a_glance)
        value, side = self.probe.value, game.turn
        self._hurries = value.score(side) > 0 or (value is Value.SIEGE and side is TIGERS)

    @functools.cached_property
    def ranked(self) -> dict[Move, MoveValue]:
        """The same entries, best first, with what level 8's searches add."""
        return {entry.move: entry for entry in self._analyst.ranked(self._game)}

    @property
    def matters(self) -> bool:
        """Whether a look-up shows that some moves cost something, and others do not."""
        probe, key = self.probe, self.probe.position.key
        if any(Worth.of(e) != Worth.of(probe) or self._slow(length_of(e)) for e in probe.moves):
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
        if lost := self._game_lost(move):
            return lost
        costs = [self._quick_win(move), self._goats(move), self._time(move)]
        # Only the ban changes the worth between two moves, by barring all the moves that keep it.
        if previous and (
            previous.value is not before.value
            or (before == after and (before.captures or 0) > (previous.captures or 20))
        ):
            costs.insert(0, Cost("ban", None, move, previous, after))
        return max(filter(None, costs), key=lambda cost: size(cost.grade), default=None)

    def left_after(self, better: Move) -> int | None:
        """The plies to promise after a good move. The side that wants to last needs the least."""
        return self._known(better) if self._hurries else self.length(better)

    def _at_a_glance(self, move: Move) -> int | None:
        """The plies left after a move by a look-up, or by a search where that may be far out."""
        entry, game = self.entries[move], self._game
        if entry.value is not Value.SIEGE or not in_reach(keys.after(game.position.key, move)):
            return entry.plies
        with trying(game, move):
            cornered = self._analyst.room(game) <= _CORNERED
        far_out = cornered or game.rules != TRADITIONAL  # Only those rules have stored bounds.
        return self._analyst.length(game, entry) if far_out else entry.within

    def _known(self, move: Move) -> int | None:
        """The plies left after a move, from as little search as gives any."""
        glance = None if self._hurries else self.at_a_glance(move)
        found = [n for n in (length_of(self.ranked[move]), glance) if n is not None]
        return min(found) if found else self.length(move)

    def _cost(self, kind: Kind, grade: Grade | None, move: Move, better: list[Move]) -> Cost | None:
        if not better:
            return None
        before, after = Worth.of(self.probe), Worth.of(self.entries[move])
        lengths: tuple[int | None, int | None] = None, None
        if kind in ("time", "proved-win", "quick-win"):
            lengths = self._known(move), self.left_after(better[0])
        return Cost(kind, grade, move, before, after, better, (), lengths, self._hurries)

    def _is_first(self, move: Move) -> bool:
        """Whether a move ties for first on all that is exact or proved."""
        first, position = next(iter(self.ranked.values())), self.probe.position
        return move_order(self.ranked[move], position) == move_order(first, position)

    def _rivals(self, move: Move) -> list[Move]:
        """The moves that are ranked above one, and do not lose sooner or win later than it."""
        order = [] if self._is_first(move) else list(self.ranked)
        above = order[: order.index(move)] if order else []
        if (mine := length_of(self.ranked[move])) is None:
            return above
        sign = 1 if self._hurries else -1
        left = {other: length_of(self.ranked[other]) for other in above}
        return [m for m, n in left.items() if sign * (mine - (math.inf if n is None else n)) >= 0]

    def _gaining(self, move: Move, by: tuple[int, float] = _CLEAR) -> list[Move]:
        """The rivals that keep the value, and win well before a move or last well beyond it."""

        rivals = [other for other in self._rivals(move) if other in self.probe.safe_moves]
        # A search can only shorten a length, so only the longer of two needs one to confirm it.
        if self._hurries:
            hopeful = [m for m in rivals if _longer(self._known(move), self._known(m), by)]
            return [m for m in hopeful if _longer(self.length(move), self._known(m), by)]
        hopeful = [m for m in rivals if _longer(self._known(m), self._known(move), by)]
        return [m for m in hopeful if _longer(self.length(m), self._known(move), by)]

    def _game_lost(self, move: Move) -> Cost | None:
        """The value changes. From a siege to the tigers' win, or back, only time may change."""
        before, after = self.probe.value, self.entries[move].value
        if after is before:
            return None
        better = [other for other in self.ranked if other in self.probe.safe_moves]
        if {before, after} == {Value.SIEGE, Value.TIGERS} and self._known(move) is not None:
            unproved = not self._hurries and length_of(self.ranked[better[0]]) is None
            better = self._gaining(move) if unproved else []
        return self._cost("mistake", "blunder", move, better)

    def _goats(self, move: Move) -> Cost | None:
        """The count changes, or where there is none, a goat is given away."""
        before, after = Worth.of(self.probe), Worth.of(self.entries[move])
        if before.captures is not None and after.captures is not None:
            if not (lost := abs(after.captures - before.captures)):
                return None
            better = [other for other in self._rivals(move) if other in keeping(self.probe)]
            return self._cost("count", "blunder" if lost > 1 else "mistake", move, better)
        if not (keepers := {*_keepers(self._game, move)} & {*self.probe.safe_moves}):
            return None
        rivals = self._rivals(move)
        if self._is_first(move) and length_of(self.ranked[move]) is None:
            liked = self._analyst.preferred(self._game)
            rivals = [] if move in liked else [*liked, *(m for m in self.ranked if m not in liked)]
        # Where the goats must fall anyway, losing one early costs only time, which `_time` grades.
        doomed = after.value is Value.TIGERS and not self.probe.position.in_hand
        better = [other for other in rivals if other in keepers]
        cost = self._cost("needless-goat", None if doomed else "mistake", move, better)
        return cost and _with_its_line(self._analyst, self._game, cost)

    def _slow(self, length: int | None) -> bool:
        """Whether by look-ups a length is a clearly later win, or sooner loss, than the best."""
        others = [length_of(e) for e in self.probe.moves if e.value is self.probe.value]
        if self._hurries:
            return any(_longer(length, other) for other in others)
        return any(_longer(other, length) for other in others)

    def _time(self, move: Move) -> Cost | None:
        """The winner takes clearly longer, or the loser lasts clearly less, than need be."""
        values = {self.entries[move].value, self.probe.value}
        if len(values) > 1 and values != {Value.SIEGE, Value.TIGERS}:
            return None
        if not (len(values) > 1 or self._slow(self.at_a_glance(move)) or self._can_corner(move)):
            return None
        if not (better := self._gaining(move)):
            return None
        grade: Grade = "mistake" if self._gaining(move, _GREAT) else "inaccuracy"
        kind: Kind = "proved-win" if self.left_after(better[0]) is None else "time"
        return self._cost(kind, grade, move, better)

    def _can_corner(self, move: Move) -> bool:
        """Whether sliding tigers have another move that leaves the goats short of safe steps."""
        game = self._game
        if game.turn is GOATS or game.position.in_hand or self.probe.value is not Value.SIEGE:
            return False
        with trying(game, move):
            left = self._analyst.room(game)
        return self._analyst.room(game) <= _CORNERED < left

    def _quick_win(self, move: Move) -> Cost | None:
        """The move keeps the win, but passes over one that takes three moves at most."""
        probe = self.probe
        if probe.value.score(probe.position.turn) <= 0 or move not in probe.safe_moves:
            return None
        if (probe.plies or 0) > _QUICK + 1 or not may_end_soon(self._game, probe.value):
            return None
        mine = length_of(self.ranked[move])

        def much_quicker(other: Move) -> bool:
            theirs = self.ranked[other].plies
            if theirs is None or theirs > _QUICK or other not in probe.safe_moves:
                return False
            return mine is None or mine >= theirs + (4 if theirs else 1)

        better = list(filter(much_quicker, self._rivals(move)))
        grade: Grade | None = None
        if better and mine is not None and self._gaining(move):
            grade = "mistake" if self._gaining(move, _GREAT) else "inaccuracy"
        return self._cost("quick-win", grade, move, better)


def _keepers(game: Game, move: Move) -> list[Move]:
    """If a move lets the tigers win a goat within two moves: the moves that do not."""
    key = game.position.key
    if game.turn is not GOATS or not shapes.wins_goat(keys.after(key, move)):
        return []
    keepers = [m for m in game.legal_moves if shapes.keeps_every_goat(keys.after(key, m))]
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
