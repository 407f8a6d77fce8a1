"""The coach's one way to ask what a game is worth, and which moves are best.

Nothing here loads compiled code, so that a review starts at once.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from bagh.coach import shapes
from bagh.players import Analysis
from bagh.players.ranking import rank_moves
from bagh.players.siege import lookahead
from bagh.players.siege.status import count_safe_replies, proved_lengths
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, Game, Move, Value, keys, legal
from bagh.rules.history import recent_keys
from bagh.tables import MoveValue, Probe, Tables
from bagh.tables.bounds import Prover
from bagh.tables.bounds.lookup import NEVER
from bagh.tables.budget import Budget, SpentError, Stop
from bagh.tables.probe import move_order

#: What the search for a proof may spend after one move.
_PROOF_VISITS = 40
_KEPT_ANSWERS = 500
#: During placement the goats' quick wins are looked for where the tigers have so few moves.
_CRAMPED = 5
_Answer = TypeVar("_Answer")


@contextlib.contextmanager
def trying(game: Game, *moves: Move) -> Iterator[None]:
    """Play some moves, and afterwards take back those and any that followed."""
    ply = game.ply
    try:
        for move in moves:
            game.play(move)
        yield
    finally:
        while game.ply > ply:
            game.undo()


def tactical_score(game: Game, move: Move) -> int:
    """How good a move looks from its short tactics alone: from 0 to 4."""
    after = keys.after(game.position.key, move)
    if (outcome := legal.ending(after, game.rules)) and outcome.winner is game.turn:
        return 4
    if game.turn is GOATS:
        return 0 if keys.threatened(after) else 1 if shapes.wins_goat(after) else 2
    if move.jumped is not None:
        return 3
    return 2 if shapes.unanswerable(after) else 1 if keys.threatened(after) else 0


def keeping(found: Probe | Analysis) -> list[Move]:
    """The moves that give up neither the value nor a goat of the count, in the order given."""
    worth = found.value, found.forced_captures
    return [e.move for e in found.moves if (e.value, e.forced_captures) == worth]


def length_of(entry: MoveValue) -> int | None:
    """The plies within which a move's position is known to be won: its distance, or its bound."""
    return entry.within if entry.plies is None else entry.plies


def may_end_soon(game: Game, value: Value) -> bool:
    """Whether a short win is worth looking for. After placement, a look-up tells of it."""
    if not game.position.in_hand:
        return bool(value.score(GOATS))
    if value is Value.GOATS:
        return len(shapes.tiger_moves(game.position.key)) <= _CRAMPED
    return value is Value.TIGERS and game.position.captured + 2 >= game.rules.captures


class Analyst:
    """Asks the tables and the players' ranking. `checkpoint` is called before each question."""

    def __init__(
        self, tables: Tables, stop: Stop | None = None, checkpoint: Callable[[], None] | None = None
    ) -> None:
        self.tables, self._stop, self._checkpoint = tables, stop, checkpoint or (lambda: None)
        self._prover = Prover(tables, _PROOF_VISITS, stop)
        self._answers: dict[tuple[object, ...], Any] = {}

    def probe(self, game: Game, *, every_move: bool = True) -> Probe:
        """What each move is worth, with the history honoured."""
        ask = functools.partial(self.tables.probe, game, stop=self._stop, every_move=every_move)
        return self._once(("probe", every_move), game, ask)

    def ranked(self, game: Game) -> list[MoveValue]:
        """The moves, best first, after those of level 8's searches that could change the first."""
        probe, limits = self.probe(game), SearchLimits(stop=self._stop)
        near = may_end_soon(game, probe.value)
        ranking = rank_moves(
            self.tables, game, limits, tie_breaks=False, searches=near, compiled=False
        )
        if probe.value is not Value.SIEGE:
            return list(ranking.moves)
        proved, _ = proved_lengths(self.tables, game, probe, self._stop, every_move=False)
        entries = (replace(entry, within=proved.get(entry.move)) for entry in ranking.moves)
        return sorted(entries, key=lambda entry: move_order(entry, probe.position), reverse=True)

    def preferred(self, game: Game) -> Sequence[Move]:
        """The moves that level 8's estimates like, among those that are equal by look-ups."""
        limits = SearchLimits(stop=self._stop)
        return rank_moves(self.tables, game, limits, searches=False).preferred

    def length(self, game: Game, entry: MoveValue) -> int | None:
        """`length_of` a move, or less where a search proves that the tigers win sooner."""
        self._checkpoint()
        proved = None
        if entry.value is not Value.GOATS and lookahead.reaches_the_bounds(game):
            search = lookahead.Lookahead(self.tables, Budget(lookahead.VISITS, self._stop))
            with contextlib.suppress(SpentError):
                proved = search.plies(keys.after(game.position.key, entry.move))
        elif entry.value is Value.SIEGE:
            proved = self._prover.after(game, entry.move)
        known = (n for n in (length_of(entry), proved) if n is not None and n < NEVER)
        return min(known, default=None)

    def room(self, game: Game) -> int:
        """The goats' safe moves in a siege; at the tigers' turn, the fewest that they can leave."""
        return self._once("room", game, lambda: count_safe_replies(self.tables, game))

    def _once(self, question: object, game: Game, ask: Callable[[], _Answer]) -> _Answer:
        """The search for a reason goes over the same lines again and again."""
        self._checkpoint()
        if len(self._answers) > _KEPT_ANSWERS:
            self._answers.clear()
        if (asked := (question, *recent_keys(game))) not in self._answers:
            self._answers[asked] = ask()
        return cast(_Answer, self._answers[asked])


def sound_moves(analyst: Analyst | None, game: Game) -> list[Move]:
    """The moves that give nothing up, those first that make their point soonest.

    With no tables that is all moves, by their short tactics.
    """
    probe = analyst and analyst.probe(game, every_move=False)
    best = probe.best_moves if probe else ()

    def directness(move: Move) -> tuple[int, ...]:
        after, progress = keys.after(game.position.key, move), 0
        if analyst and probe and game.turn is GOATS and probe.value is Value.GOATS:
            progress = -len(shapes.tiger_moves(after))
        elif analyst and probe and game.turn is not GOATS and probe.forced_captures is not None:
            # The tigers go the shortest way to the goats that they are sure of.
            unspoilt = analyst.tables.probe_key(after)[0] is probe.value
            counted = analyst.tables.count_key(after) if unspoilt else None
            progress = -(counted[1] or 0) if counted else 0
        return move in best, tactical_score(game, move), progress

    return sorted(keeping(probe) if probe else game.legal_moves, key=directness, reverse=True)
