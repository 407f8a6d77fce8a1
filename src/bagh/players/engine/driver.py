"""Run the compiled search one depth after another, and keep its limits."""

import functools
import math
from dataclasses import replace

import numpy as np

from bagh.compiled.board import Ints
from bagh.compiled.legal import packed as packed_rules
from bagh.compiled.reprieve import reprieve_set
from bagh.players import network
from bagh.players.engine import memory as m
from bagh.players.engine.network import Shorts, aligned_zeros, packed
from bagh.players.engine.search import run
from bagh.players.thinking import SearchLimits, SearchResult, plies_to_end
from bagh.rules import GOATS, TIGERS, Game, Move, Rules, legal
from bagh.rules.geometry import INVERSE
from bagh.rules.history import recent_keys
from bagh.rules.ruleset import banned_sides

#: The search returns to Python after this many nodes at most, and sooner as its time runs out.
_SLICE = 1 << 15
#: A pace that any machine keeps, in nodes a second.
_SLOW_PACE = 500_000
#: The transposition table has up to 2 ** 20 buckets, which is 32 MiB.
_TABLE_BITS = 20
MAIN_KERNEL = run


@functools.cache
def _weights() -> Shorts:
    return packed(network.shipped())


def _work(rules: Rules, past: list[int], key: int) -> Ints:
    """A search's memory, with the rules and the positions that could still recur."""
    work = np.zeros(m.ENTRIES + 2 * (len(past) + m.MAX_PLY + 2), np.int64)
    work[m.RULES] = packed_rules(rules)
    banned = banned_sides(rules)
    work[m.BAN], work[m.ROOT_BEST] = (GOATS in banned) | (TIGERS in banned) << 1, m.NO_MOVE
    work[m.COSTS : m.COSTS + 21] = network.capture_costs(rules)
    work[m.ENTRIES + 2 :: 2][: len(past)] = past
    work[m.ROOT_ENTRY] = len(past) + 1
    work[m.FRAMES + m.KEY] = key
    return work


def _table(limits: SearchLimits) -> Ints:
    """An empty transposition table, no larger than the search can fill: memory takes time too."""
    # At most 10 million nodes a second, and four times as many for each ply of depth.
    nodes = min(1e7 * max(limits.seconds_left(), 0), 4.0 ** len(limits.depths()) * 50)
    nodes = min(nodes, math.inf if limits.nodes is None else limits.nodes)
    return aligned_zeros(4 << min(int(nodes / 16 + 256).bit_length(), _TABLE_BITS), np.int64)


def _moves(rules: Rules, key: int, line: list[int], symmetry: int) -> tuple[Move, ...]:
    """The moves that lead through a line of keys, as they are on the real board."""
    moves = []
    for later in line:
        move = legal.moves(key, rules)[legal.successors(key, rules).index(later)]
        moves.append(move.transformed(INVERSE[symmetry]))
        key = later
    return tuple(moves)


def _deepen(work: Ints, table: Ints, depth: int, limits: SearchLimits) -> bool:
    """Search to one depth, and return whether that was finished. The first always is."""
    root = work[m.FRAMES :]
    root[m.DEPTH], root[m.PV_LENGTH] = depth, 0
    root[m.ALPHA], root[m.BETA] = -m.INFINITE, m.INFINITE
    while True:
        nodes = int(work[m.NODES])
        until = nodes + min(_SLICE, max(limits.seconds_left() * _SLOW_PACE, 256))
        if depth > 1:
            until = until if limits.nodes is None else min(until, limits.nodes)
            if until <= nodes or limits.interrupted():
                return False
        if run(work, table, _weights(), reprieve_set(), int(until)):
            return True


def think(
    game: Game, limits: SearchLimits, symmetry: int = 0, every_move: bool = False
) -> SearchResult:
    """Search an unfinished game, seen under a symmetry. Each search starts with no memory."""
    past = recent_keys(game)[:-1]
    symmetry = 0 if past else symmetry  # Turning a long history would take time off the clock.
    key = game.position.transformed(symmetry).key
    work, table = _work(game.rules, past, key), _table(limits)
    work[m.EVERY_MOVE], work[m.TABLE_MASK] = every_move, len(table) // 4 - 1
    root = work[m.FRAMES :]
    scores: dict[Move, int] = {}
    for depth in limits.depths():
        finished = _deepen(work, table, depth, limits)
        # The best move so far is searched first, so even part of a depth can improve on it.
        if root[m.PV_LENGTH] and (finished or not every_move):
            line = _moves(game.rules, key, root[m.PV : m.PV + root[m.PV_LENGTH]].tolist(), symmetry)
            info = limits.report(depth, int(work[m.NODES]), int(root[m.BEST]), line)
        if not finished:
            break
        if every_move:
            children = root[m.CHILDREN :][: len(legal.moves(key, game.rules))]
            for n, child in enumerate(children.tolist()):
                (move,) = _moves(game.rules, key, [child], symmetry)
                if move in game.legal_moves:
                    scores[move] = int(work[m.ROOT_SCORES + n])
        ends = map(plies_to_end, scores.values() or [info.score])
        if all(end and abs(end) <= depth for end in ends):
            break
        if len(game.legal_moves) == 1 and depth >= 4 and limits.depth is None and not every_move:
            break
    seconds = limits.seconds_used()
    return SearchResult(replace(info, nodes=int(work[m.NODES]), seconds=seconds), scores)


def prepare() -> None:
    """Compile the kernels or load them from the cache, and read the data that they need."""
    think(Game(), SearchLimits(depth=1))
