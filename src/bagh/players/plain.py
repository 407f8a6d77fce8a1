"""A small search in plain Python: levels 1 to 7, and the fallback while the engine compiles.

It counts positions, not seconds, so a level plays the same on every machine.
"""

import math
import random

from bagh.players.evaluation import evaluator
from bagh.players.levels import Style
from bagh.players.thinking import PROVED, WON, SearchLimits, SearchResult
from bagh.rules import GOATS, Game, Move
from bagh.rules.geometry import JUMPS
from bagh.tables.budget import SpentError

_ALL_JUMPS = tuple(Move(point, landing) for point in range(25) for _, landing in JUMPS[point])
_Line = tuple[Move, ...]


def _is_diagonal(move: Move) -> bool:
    return abs(move.target - (move.origin or 0)) in (8, 12)


def _overlooked(style: Style, chance: random.Random) -> frozenset[Move]:
    """The jumps that do not exist for this player on this turn, whoever would make them."""
    straight, diagonal = style.misses_straight, style.misses_diagonal
    return frozenset(
        jump
        for jump in _ALL_JUMPS
        if chance.random() < (diagonal if _is_diagonal(jump) else straight)
    )


class _Search:
    def __init__(
        self, game: Game, style: Style, limits: SearchLimits, chance: random.Random
    ) -> None:
        self.game = game.copy()
        self.limits = limits
        self.evaluate = evaluator(style.evaluation, game.rules)
        self.unseen = _overlooked(style, chance)
        self.nodes = 0
        self.interruptible = False
        self.most_nodes = math.inf if limits.nodes is None else limits.nodes
        #: The history heuristic: moves that have caused cutoffs are tried first, after jumps.
        self.history = dict.fromkeys(_ALL_JUMPS, 1 << 20)

    def visible(self) -> list[Move]:
        moves = self.game.legal_moves
        return [move for move in moves if move not in self.unseen] or list(moves)

    def after(self, move: Move, depth: int, ply: int, alpha: int, beta: int) -> tuple[int, _Line]:
        """The score of a move for the side that makes it, and the line that it starts."""
        self.nodes += 1
        if self.interruptible and (self.nodes > self.most_nodes or self.limits.interrupted()):
            raise SpentError
        self.game.play(move)
        score, line = self._score(depth - 1, ply + 1, -beta, -alpha)
        self.game.undo()
        return -score, (move, *line)

    def _score(self, depth: int, ply: int, alpha: int, beta: int) -> tuple[int, _Line]:
        game = self.game
        if outcome := game.outcome():
            if outcome.winner is None:
                return 0, ()
            return (WON - ply if outcome.winner is game.turn else ply - WON), ()
        best: tuple[int, _Line] = -WON, ()
        if depth > 0:
            moves = sorted(self.visible(), key=lambda move: -self.history.get(move, 0))
        elif game.turn is GOATS:
            return self.evaluate(game.position.key), ()
        else:
            best = -self.evaluate(game.position.key), ()
            moves = [m for m in game.legal_moves if m.jumped is not None and m not in self.unseen]
        for move in moves:
            if best[0] >= beta:
                break
            found = self.after(move, depth, ply, max(alpha, best[0]), beta)
            if found[0] > best[0]:
                best = found
        if best[0] >= beta and best[1]:
            self.history[best[1][0]] = self.history.get(best[1][0], 0) + depth * depth
        return best


def think(
    game: Game, style: Style, limits: SearchLimits, chance: random.Random, every_move: bool = False
) -> SearchResult:
    """Search an unfinished game. The first depth is always finished, whatever the limits."""
    search = _Search(game, style, limits, chance)
    # Among moves that look alike, a capture tempts most.
    noise = {
        move: (chance.random() + (move.jumped is not None)) * style.noise
        for move in search.visible()
    }
    order = sorted(noise, key=noise.__getitem__, reverse=True)
    for depth in limits.depths(style.depth):
        scores: dict[Move, int] = {}
        best = -math.inf
        line: _Line = (order[0],)
        try:
            for move in order:
                alpha = -WON if every_move or not scores else math.floor(best - noise[move])
                scores[move], found = search.after(move, depth, 0, alpha, WON)
                # A win or a loss that is seen to the end gets no noise.
                noisy = scores[move] + (noise[move] if abs(scores[move]) < PROVED else 0)
                if noisy > best and scores[move] > alpha:
                    best, line = noisy, found
        except SpentError:
            break
        info = limits.report(depth, search.nodes, scores[line[0]], line)
        result = SearchResult(info, scores if every_move else {})
        if search.nodes > style.enough_nodes or (info.mate and not every_move):
            break
        order.sort(key=lambda move: (move is not line[0], -scores[move]))
        search.interruptible = True
    return result
