"""The coach's one way to ask what a game is worth, and which moves are best.

Nothing here loads compiled code, so that a review starts at once.
"""

import contextlib
from collections.abc import Callable, Iterator

from bagh.coach import shapes
from bagh.players import Analysis
from bagh.players.ranking import Ranking, rank_moves
from bagh.players.siege.status import count_safe_replies
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, Game, Move, Value, keys, legal
from bagh.tables import MoveValue, Probe, Tables
from bagh.tables.bounds import Prover
from bagh.tables.budget import Stop

#: The visits for a proof at each move of a game. Before a move is blamed, the ranking looks deeper.
_PROOF_VISITS = 60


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


def keeping(found: Probe | Ranking | Analysis) -> list[Move]:
    """The moves that give up neither the value nor a goat of the count, in the order given."""
    worth = found.value, found.forced_captures
    return [e.move for e in found.moves if (e.value, e.forced_captures) == worth]


def stored_length(entry: MoveValue) -> int | None:
    """The plies within which a move's position is won, as far as a look-up tells."""
    return entry.within if entry.plies is None else entry.plies


def lengths(ranking: Ranking) -> dict[Move, int | None]:
    """The same for each move, or less where the ranking's search has proved it."""
    proved = ranking.siege.moves if ranking.siege else {}
    return {entry.move: proved.get(entry.move, stored_length(entry)) for entry in ranking.moves}


class Analyst:
    """Asks the tables and the players' ranking. `checkpoint` is called before each question."""

    def __init__(
        self, tables: Tables, stop: Stop | None = None, checkpoint: Callable[[], None] | None = None
    ) -> None:
        self.tables, self._stop, self._checkpoint = tables, stop, checkpoint or (lambda: None)
        self._prover = Prover(tables, _PROOF_VISITS, stop)

    def probe(self, game: Game, *, every_move: bool = True) -> Probe:
        """What each move is worth, with the history honoured."""
        self._checkpoint()
        return self.tables.probe(game, stop=self._stop, every_move=every_move)

    def ranking(self, game: Game, *, tie_breaks: bool = False) -> Ranking:
        """The moves, best first, with the lengths that search can prove."""
        self._checkpoint()
        limits = SearchLimits(stop=self._stop)
        return rank_moves(self.tables, game, limits, tie_breaks=tie_breaks, compiled=False)

    def within(self, game: Game, entry: MoveValue) -> int | None:
        """If a move leads to a siege: the plies within which the tigers are proved to win it."""
        if entry.value is not Value.SIEGE:
            return None
        self._checkpoint()
        proved = self._prover.after(game, entry.move)
        return entry.within if proved is None else proved

    def room(self, game: Game) -> int:
        """The goats' safe moves in a siege; at the tigers' turn, the fewest that they can leave."""
        self._checkpoint()
        return count_safe_replies(self.tables, game)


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
