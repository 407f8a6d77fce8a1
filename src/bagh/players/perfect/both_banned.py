"""Where neither side may repeat and neither has a forced win: see who runs out of safe moves."""

import contextlib

from bagh.players.thinking import SearchLimits
from bagh.rules import TIGERS, Game, Move, keys
from bagh.tables import Tables
from bagh.tables.budget import SpentError

_VISITS, _DEEPEST = 2000, 30


class _Lookahead:
    def __init__(self, tables: Tables, game: Game) -> None:
        self._tables, self._game, self._visits_left = tables, game.copy(), _VISITS

    def result(self, move: Move, depth: int, alpha: int = -1, beta: int = 1) -> int:
        """For the side that moves: 1 if it then wins, -1 if it loses, and 0 if neither is seen."""
        game = self._game
        self._visits_left -= 1
        if self._visits_left < 0:
            raise SpentError
        score = self._tables.probe_key(keys.after(game.position.key, move))[0].score(game.turn)
        if score or not depth:
            return score
        game.play(move)
        for reply in game.legal_moves:
            beta = min(beta, -self.result(reply, depth - 1, -beta, -alpha))
            if beta <= alpha:
                break
        game.undo()
        return beta


def shortlist_by_ban(
    tables: Tables, game: Game, moves: list[Move], limits: SearchLimits
) -> list[Move]:
    """The moves that win soonest or lose latest by the ban, and of those the best by the count.

    The ban may stop the tigers from collecting their count, so here it is only a guide.
    """
    lookahead = _Lookahead(tables, game)
    with contextlib.suppress(SpentError):
        for depth in range(0 if game.position.in_hand else _DEEPEST):
            if limits.interrupted() or len(moves) == 1:
                break
            results = {move: lookahead.result(move, depth + 1) for move in moves}
            best = max(results.values())
            moves = [move for move in moves if results[move] == best]
            if best:
                break

    def by_count(move: Move) -> tuple[int, int]:
        count, plies = tables.count_key(keys.after(game.position.key, move)) or (0, 0)
        return (count, -(plies or 0)) if game.turn is TIGERS else (-count, 0)

    most = max(map(by_count, moves))
    return [move for move in moves if by_count(move) == most]
