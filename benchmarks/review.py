"""How long `bagh review` takes over a game of 100 plies, as a whole process.

python -m benchmarks.review [--beside CHECKOUT]
"""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import bagh
from bagh import records
from bagh.coach import plausible_games, review
from benchmarks.common import HERE, Row, beside_parser, print_rows, seconds, source_of_checkout

_PLIES = 100


def _blunders(rng: random.Random) -> bagh.Game:
    """A random game in which the tigers decline captures, so that the value keeps swinging."""
    while True:
        game = bagh.Game()
        while game.legal_moves and game.ply < _PLIES:
            steps = [move for move in game.legal_moves if move.jumped is None]
            game.play(rng.choice(steps or game.legal_moves))
        if game.ply == _PLIES:
            return game


def _process(checkout: Path, *arguments: str, text: str = "") -> float:
    command = [sys.executable, "-m", "bagh", *arguments]
    env = {**os.environ, **source_of_checkout(checkout)}

    def run() -> None:
        subprocess.run(command, input=text.encode(), capture_output=True, check=True, env=env)

    return seconds(run, 5)


def measure(beside: Path | None = None) -> Iterator[Row]:
    """A plausible game with mistakes, and of ten random games the one with the most."""
    rng = random.Random(0)
    with bagh.open_tables() as tables:
        long = (game for game in plausible_games(tables) if game.ply >= _PLIES)
        plausible = next(game for game in long if len(review(game, tables).mistakes) > 1)
        while plausible.ply > _PLIES:
            plausible.undo()
        wild = max(
            (_blunders(rng) for _ in range(10)), key=lambda g: len(review(g, tables).mistakes)
        )
        counts = [len(review(game, tables).mistakes) for game in (plausible, wild)]
    baseline = f"{_process(HERE, 'probe', '--json'):.2f} s for `bagh probe` of one position"
    for kind, game, count in zip(("plausible", "random"), (plausible, wild), counts, strict=True):
        took = _process(HERE, "review", "-", "--json", text=records.write(game))
        if beside:
            theirs = _process(beside, "review", "-", "--json", text=records.write(game))
            baseline = f"{took / theirs:.2f} of the other checkout's {theirs:.2f} s"
        what = f"`bagh review`, whole process: a {kind} game of {_PLIES} plies (mistakes: {count})"
        yield Row(what, f"{took:.2f} s", "under 2 s", baseline)


if __name__ == "__main__":
    print_rows(measure(beside_parser(__doc__).parse_args().beside))
