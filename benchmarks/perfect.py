"""Check that perfect play loses no value, and time its replies. See docs/perfect-play.md.

python -m benchmarks.perfect [--games 1000] [--rules traditional]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import bagh
from bagh.players import Player
from bagh.players.perfect import warm_up
from bagh.tables.lookup import Tables
from benchmarks.common import Row

RULES = ("traditional", "standard")
#: How often the opponent plays any legal move, where otherwise it keeps the value.
SLIPS = (1.0, 0.5, 0.2, 0.1, 0.02)
#: A game stops at this many plies, or at ten times as many if perfect play has a forced win.
CAP = 300


class Result(NamedTuple):
    """How a game ended, how often perfect play lost value in it, and in how many moves."""

    end: str
    lost: int
    moves: int


def play(tables: Tables, seed: int, times: list[float] | None = None) -> Result:
    """One game against a fallible opponent. Every fourth pair of games is taken over part way."""
    chance, game = random.Random(seed), bagh.Game(tables.rules)
    player = Player(seed=seed, tables=tables)
    side, slips = (bagh.GOATS, bagh.TIGERS)[seed % 2], SLIPS[seed % len(SLIPS)]
    for _ in range(chance.randrange(80) if seed // 2 % 4 == 3 else 0):
        game.play(chance.choice(tables.probe(game).safe_moves))
        if game.outcome():
            game.undo()
    score, lost, moves = -1, 0, 0
    while not game.outcome() and game.ply < CAP * (10 if score == 1 else 1):
        if game.turn is side:
            before = tables.probe(game)
            began = time.perf_counter()
            move = player.choose(game).move
            if times is not None:
                times.append(time.perf_counter() - began)
            # A win must also still be there a turn later. A siege need not: the ban wears it out.
            lost += move not in before.safe_moves or before.value.score(side) < score == 1
            score, moves = before.value.score(side), moves + 1
            game.play(move)
        elif chance.random() < slips:
            game.play(chance.choice(game.legal_moves))
        else:
            game.play(chance.choice(tables.probe(game).best_moves))
    outcome = game.outcome()
    end = (
        "unfinished"
        if outcome is None
        else {side: "won", None: "drawn"}.get(outcome.winner, "lost")
    )
    lost += score == 1 and end != "won"
    return Result(end, lost, moves)


def summary(results: list[Result]) -> str:
    """The figures of one rule set."""
    return (
        f"value lost {sum(result.lost for result in results)} times in {len(results)} games "
        f"and {sum(result.moves for result in results)} moves; "
        f"{dict(Counter(result.end for result in results))}"
    )


def measure() -> Iterator[Row]:
    """The time of a reply beside that of a bare look-up, over a small sample of games."""
    for rules in RULES:
        with bagh.open_tables(rules) as tables:
            warm_up()
            times: list[float] = []
            results = [play(tables, seed, times) for seed in range(20)]
            began = time.perf_counter()
            tables.probe(bagh.Game(rules))
            look_up = time.perf_counter() - began
            yield Row(
                f"perfect reply, {rules}",
                f"median {1000 * statistics.median(times):.1f} ms, "
                f"99th percentile {1000 * statistics.quantiles(times, n=100)[-1]:.0f} ms",
                "under 100 ms",
                f"a look-up of all moves: {1000 * look_up:.1f} ms",
            )
            yield Row(f"perfect play, {rules}", summary(results).split(";")[0], "no value lost")


def main() -> None:
    """The full run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append")
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    for rules in options.rules or RULES:
        with bagh.open_tables(rules) as tables:
            results = [play(tables, seed) for seed in range(options.games)]
        print(f"{rules}: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
