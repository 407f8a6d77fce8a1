"""The coach's one way to ask what a game is worth, and which moves are best."""

import contextlib
from collections.abc import Callable, Iterator

from bagh.coach import shapes
from bagh.players.ranking import Ranking, rank_moves
from bagh.players.siege.status import safe_moves, siege_status
from bagh.rules import GOATS, Game, Move, keys, legal
from bagh.tables import Probe, Tables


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


def keeping(ranking: Ranking) -> list[Move]:
    """The moves that give up neither the value nor a goat of the count, the best first."""
    worth = ranking.value, ranking.forced_captures
    return [e.move for e in ranking.moves if (e.value, e.forced_captures) == worth]


class Analyst:
    """Asks the tables and the players' ranking. `checkpoint` is called before each question."""

    def __init__(self, tables: Tables, checkpoint: Callable[[], None] = lambda: None) -> None:
        self._tables, self._checkpoint = tables, checkpoint

    def probe(self, game: Game) -> Probe:
        """The value and the count of each move, with the history honoured."""
        self._checkpoint()
        return self._tables.probe(game)

    def ranking(self, game: Game) -> Ranking:
        """The moves, best first, as the analysis and level 8 have them."""
        self._checkpoint()
        return rank_moves(self._tables, game)

    def quick_ranking(self, game: Game, *, proofs: bool = False) -> Ranking:
        """The same with ties unbroken, and where nobody wins, with no search but for `proofs`."""
        self._checkpoint()
        ranking = rank_moves(self._tables, game, tie_breaks=False, searches=proofs)
        if not proofs and game.position.in_hand and ranking.value.score(game.turn):
            return rank_moves(self._tables, game, tie_breaks=False)  # It finds the short wins.
        return ranking

    def room(self, game: Game) -> int:
        """The goats' safe moves in a siege; at the tigers' turn, the fewest that they can leave."""
        self._checkpoint()
        return safe_moves(self._tables, game)

    def proved_win(self, game: Game) -> int | None:
        """In a siege: the plies within which search proves that the tigers win, if it does."""
        self._checkpoint()
        siege = siege_status(self._tables, game)
        return siege.plies if siege else None


def sound_moves(analyst: Analyst | None, game: Game) -> list[Move]:
    """The moves that give nothing up, the best first; with no tables, all."""
    if analyst:
        ranking = analyst.quick_ranking(game)
        # Of moves that are exactly as good, the first on the board is the one to name.
        sound, best = keeping(ranking), [m for m in game.legal_moves if m in ranking.best]
        return list(dict.fromkeys(move for move in best + sound if move in sound))
    return sorted(game.legal_moves, key=lambda move: tactical_score(game, move), reverse=True)
