"""Time the proof search with real histories, and check that it keeps every bound that it gives.

python -m benchmarks.bounds [--games 300] [--rules R]
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator

import bagh
from bagh.tables import Tables
from bagh.tables.bounds import Prover
from bagh.tables.bounds.arrays import siege_keys
from bagh.tables.bounds.lookup import entries
from bagh.tables.index import CLASSES
from bagh.tables.lookup import source_of
from benchmarks.common import Row

#: Games begin with up to so many random safe steps, which fill the history.
_WANDERING = 60


def _start(tables: Tables, rng: random.Random) -> bagh.Game:
    while True:
        sieges = siege_keys(source_of(tables), rng.randrange(len(CLASSES)), rng.randrange(1, 5))
        if len(sieges):
            position = bagh.Position.from_key(int(rng.choice(sieges.tolist())))
            return bagh.Game(tables.rules, position.transformed(rng.randrange(8)))


def _stubborn(tables: Tables, game: bagh.Game) -> bagh.Move:
    """The goats' move with the longest stored bound, or with none."""
    plies = {after: plies for plies, _, after in entries(tables, game.position.key)}
    return max(game.legal_moves, key=lambda move: plies[game.position.after(move).key])


def _play(tables: Tables, rng: random.Random) -> Iterator[float]:
    """The processor time of each search for the tigers, against stubborn goats."""
    game, promised = _start(tables, rng), None
    for _ in range(rng.randrange(_WANDERING)):
        if steps := [move for move in tables.probe(game).safe_moves if move.jumped is None]:
            game.play(rng.choice(steps))
    while not game.outcome():
        if game.turn is bagh.Side.GOATS:
            game.play(_stubborn(tables, game))
            continue
        prover, began = Prover(tables), time.process_time()
        proof = prover.prove(game)
        yield time.process_time() - began
        if not prover.complete or (promised and not (proof and proof.plies < promised)):
            raise AssertionError(f"no proof after {game.start.fen()} {[*map(str, game.moves)]}")
        if not proof:
            return
        promised = proof.plies - 1
        game.play(proof.move)


def measure(games: int = 300, rules: str = "traditional") -> Iterator[Row]:
    """Play from random sieges."""
    rng = random.Random(0)
    with bagh.open_tables(rules) as tables:
        times = [1000 * seconds for _ in range(games) for seconds in _play(tables, rng)]
    cuts = statistics.quantiles(times, n=1000)
    what = f"{len(times):,} proofs in {games:,} games: median, 99%, 99.9%, slowest"
    yield Row(what, f"{cuts[499]:.1f}, {cuts[989]:.0f}, {cuts[998]:.0f}, {max(times):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--rules", default="traditional")
    for row in measure(**vars(parser.parse_args())):
        print(f"{row.what}: {row.measured}")
