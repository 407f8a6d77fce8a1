"""The time of a ranked analysis, warm: over the positions of games between levels of all kinds.

python -m benchmarks.ranking [--games 8] [--cpu]
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator

import bagh
from bagh.players import Player, analyse
from bagh.players.perfect import warm_up
from bagh.tables import Tables
from benchmarks.common import Row

#: The levels of the goats and the tigers, game by game.
PAIRINGS = ((8, 8), (3, 3), (7, 4), (5, 8), (8, 5), (2, 6), (6, 2), (6, 6))
_PLIES = 80


def moments(tables: Tables, games: int) -> Iterator[bagh.Game]:
    """Every moment of some seeded games."""
    for seed in range(games):
        players = [Player(level, seed, tables=tables) for level in PAIRINGS[seed % len(PAIRINGS)]]
        game = bagh.Game(tables.rules)
        while not game.outcome() and game.ply < _PLIES:
            yield game.copy()
            game.play(players[game.ply % 2].choose(game).move)


def measure(games: int = 8, clock: Callable[[], float] = time.perf_counter) -> Iterator[Row]:
    """Warm means that the code is loaded. The tables are opened afresh, with no block unpacked."""
    for rules in ("traditional", "standard"):
        with bagh.open_tables(rules) as tables:
            warm_up()
            positions = list(moments(tables, games))
        times = []
        with bagh.open_tables(rules) as tables:
            for game in positions:
                began = clock()
                analyse(game, tables=tables)
                times.append((1000 * (clock() - began), game.position.fen()))
        slowest, where = max(times)
        yield Row(
            f"a ranked analysis, {rules}, {len(times)} positions",
            f"median {statistics.median(t for t, _ in times):.0f} ms, slowest {slowest:.0f} ms",
            "median 20 ms, slowest 150 ms",
            f"the slowest is {where}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    for row in measure(options.games, time.thread_time if options.cpu else time.perf_counter):
        print(*row, sep=" | ")
