"""Where a search keeps its state: one array of int64, so that it can stop and go on at any node.

The array holds a header, then a frame for each ply, then the index of positions that have occurred.
The names here are offsets into it.
"""

from bagh.compiled.board import MAX_MOVES

MAX_PLY = 120
#: Above every score.
INFINITE = 32_000

# The header. The caller sets the rules, whether every move at the root needs an exact score, the
# transposition table's size less one, and the root's number in the index of positions.
# BAN has a bit for each side that may not repeat, by its turn number.
RULES, BAN, EVERY_MOVE, TABLE_MASK, ROOT_ENTRY = range(5)
# The search keeps the ply at which it has paused, its count of nodes, how many of the game's
# positions it has indexed, and the number of the root's best move.
PLY, NODES, INDEXED, ROOT_BEST = range(5, 9)
#: See `network.capture_costs`.
COSTS = 10
#: The score of each of the root's moves.
ROOT_SCORES = COSTS + 22
#: The output of the network's first layer.
SCRATCH = ROOT_SCORES + MAX_MOVES
#: The history heuristic: how often each move has caused a cutoff lately, by a hash of the move.
MOVE_HISTORY, MOVE_HISTORY_BITS = SCRATCH + 64, 11
#: The evaluation cache: the network's latest scores, by a hash of the key.
EVALUATIONS, EVALUATION_BITS = MOVE_HISTORY + (1 << MOVE_HISTORY_BITS), 16
FRAMES = EVALUATIONS + (1 << EVALUATION_BITS)

# A frame. The parent sets the first four.
KEY, DEPTH, ALPHA, BETA = range(4)
#: Alpha as the parent set it; the best score and move so far; the moves tried and still to try.
FIRST_ALPHA, BEST, BEST_MOVE, TRIED, LEFT = range(4, 9)
#: The number of the move being searched, and whether it is searched with a null window.
CURRENT, NULL_WINDOW = 9, 10
#: The earliest entry of the search's path that has banned a move here or further down.
EARLIEST_BAN = 11
#: The position after each move; for each move to try, its priority << MOVE_BITS | its number.
CHILDREN, QUEUE, MOVE_BITS = 13, 13 + MAX_MOVES, 6
NO_MOVE = (1 << MOVE_BITS) - 1
#: The principal variation from here, as keys.
PV_LENGTH, PV = 12, QUEUE + MAX_MOVES
FRAME = PV + MAX_PLY + 3

#: The index is a hash table whose chains run through a stack of (key, next entry) pairs. The
#: entries count from 1: first the game's positions, then the root, then the search's path.
CHAINS, CHAIN_BITS = FRAMES + (MAX_PLY + 1) * FRAME, 11
ENTRIES = CHAINS + (1 << CHAIN_BITS)
