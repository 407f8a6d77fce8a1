"""Play sieges from the start, and report who wins and how long it takes. See docs/siege.md.

python -m benchmarks.siege [--games 200] [--cap 3000] [--only pressing-lasting] [--log FILE]
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bagh
from bagh.players.perfect import warm_up
from bagh.players.perfect.tie_breaks import preferred
from bagh.players.ranking import VARIETY, best_move, rank_moves
from bagh.players.siege import driver
from bagh.players.thinking import SearchLimits
from bagh.tables.lookup import Tables
from benchmarks.common import Row

Chooser = Callable[[bagh.Game], bagh.Move]
Result = dict[str, Any]
#: The tigers, then the goats. "random" picks among the moves that keep the value, and "room"
#: is perfect play with room put before the count.
PAIRINGS: tuple[str, ...] = (
    "pressing-lasting",
    "pressing-random",
    "random-random",
    "random-lasting",
)
PAIRINGS += ("room-lasting", "pressing-room")


def read_log(log: Path | None) -> list[Result]:
    """The games that earlier runs kept."""
    return list(map(json.loads, log.read_text().splitlines())) if log and log.exists() else []


def append_log(log: Path | None, result: Result) -> None:
    """Keep a game, so that a run can be stopped and taken up again."""
    if log:
        with log.open("a") as file:
            print(json.dumps(result), file=file)


def run_options(parser: argparse.ArgumentParser, games: int) -> argparse.Namespace:
    """Read the command line, with the options that the long runs share."""
    parser.add_argument("--games", type=int, default=games)
    parser.add_argument("--log", type=Path, help="keep the games here, and skip those it holds")
    parser.add_argument("--seconds", type=float, default=1e9, help="start no game after so long")
    parser.add_argument("--memory", type=int, default=1500, help="MiB for unpacked blocks")
    options = parser.parse_args()
    driver.POOL_BYTES = options.memory << 20  # It changes the speed, and no move.
    return options


def _by_room(tables: Tables, game: bagh.Game, chance: random.Random) -> bagh.Move:
    """A move of the ranking as it would be if room came before the count."""
    ranking = rank_moves(tables, game, tie_breaks=False)
    proofs = ranking.siege.moves if ranking.siege else {}
    if not ranking.siege or ranking.best[0] in proofs:
        return best_move(tables, game, chance=chance)
    equals = [e for e in ranking.moves if e.value is ranking.value and e.move not in proofs]
    scores = preferred(tables, game, equals, SearchLimits())
    return max(scores, key=lambda move: scores[move] + VARIETY * chance.random())


def _chooser(tables: Tables, kind: str, seed: int) -> Chooser:
    chance = random.Random(seed)
    if kind == "random":
        return lambda game: chance.choice(tables.probe(game).best_moves)
    if kind == "room":
        return lambda game: _by_room(tables, game, chance)
    return lambda game: best_move(tables, game, chance=chance)


def play(tables: Tables, pairing: str, seed: int, cap: int) -> Result:
    """One game, stopped unfinished after `cap` plies."""
    tigers, goats = pairing.split("-")
    sides = _chooser(tables, goats, 2 * seed), _chooser(tables, tigers, 2 * seed + 1)
    game = bagh.Game()
    while not game.outcome() and game.ply < cap:
        game.play(sides[game.ply % 2](game))
    outcome = game.outcome()
    return {
        "pairing": pairing,
        "seed": seed,
        "plies": game.ply,
        "end": f"{outcome.winner}: {outcome.reason}" if outcome else "unfinished",
        "placed": game.positions[min(game.ply, 39)].canonical().fen(),
        "moves": " ".join(map(str, game.moves)),
    }


def summary(results: list[Result]) -> str:
    """The figures of one pairing. An unfinished game counts with its length so far."""
    plies = [result["plies"] for result in results]
    ends = Counter(result["end"] for result in results)
    won = sum(count for end, count in ends.items() if end.startswith("tigers"))
    return (
        f"tigers won {won} of {len(results)}; median {statistics.median(plies):g} plies, "
        f"longest {max(plies)}; {len({result['placed'] for result in results})} different "
        f"positions after placement; {dict(ends)}"
    )


def measure() -> Iterator[Row]:
    """A small sample of the full run."""
    with bagh.open_tables() as tables:
        warm_up(tables)
        for goats in ("lasting", "random"):
            found = [
                summary([play(tables, f"{tigers}-{goats}", seed, 1000) for seed in range(10)])
                for tigers in ("pressing", "random")
            ]
            yield Row(
                f"siege against {goats} goats",
                found[0].split(",")[0],
                "every game, median under 300 plies",
                f"tigers that only keep the value: {found[1].split(',')[0]}",
            )


def main() -> None:
    """The full run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cap", type=int, default=3000, help="plies")
    parser.add_argument("--only", choices=PAIRINGS, action="append")
    options = run_options(parser, games=200)
    deadline = time.monotonic() + options.seconds
    with bagh.open_tables() as tables:
        warm_up(tables)
        for pairing in options.only or PAIRINGS:
            results = [result for result in read_log(options.log) if result["pairing"] == pairing]
            while len(results) < options.games and time.monotonic() < deadline:
                results.append(play(tables, pairing, len(results), options.cap))
                append_log(options.log, results[-1])
            if results:
                print(f"{pairing}: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
