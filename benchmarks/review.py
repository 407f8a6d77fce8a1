"""How long `bagh review` takes over a game of 100 plies, as a whole process."""

import random
import subprocess
import sys
from collections.abc import Iterator

import bagh
from bagh import records
from bagh.coach import plausible_games, review
from benchmarks.common import Row, seconds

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


def _process(*arguments: str, text: str = "") -> float:
    command = [sys.executable, "-m", "bagh", *arguments]
    return seconds(
        lambda: subprocess.run(command, input=text.encode(), capture_output=True, check=True), 5
    )


def measure() -> Iterator[Row]:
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
    baseline = f"{_process('probe', '--json'):.2f} s for `bagh probe` of one position"
    for kind, game, count in zip(("plausible", "random"), (plausible, wild), counts, strict=True):
        took = _process("review", "-", "--json", text=records.write(game))
        what = f"`bagh review`, whole process: a {kind} game of {_PLIES} plies (mistakes: {count})"
        yield Row(what, f"{took:.2f} s", "under 2 s", baseline)
