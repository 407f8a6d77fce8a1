"""Train the network against the tables, and write src/bagh/players/network.bin.

Each round plays fresh games with the network so far, looks their positions up, and learns from
the last few rounds. With --checkpoint, a run that is stopped goes on from its last round.
"""

import argparse
import pickle
from pathlib import Path

import numpy as np

import bagh
from bagh import files
from bagh.players import network
from bagh.players.engine.network import packed
from bagh.rules.keys import in_hand, turn_number
from scripts.training.games import play
from scripts.training.grades import grades
from scripts.training.learner import Learner

_POSITIONS, _KEPT_ROUNDS = 2_000_000, 5
_STEPS, _BATCH = 9_000, 256
_RATE = 0.004


def main() -> None:
    """Train, and print the share of positions whose value the network misjudges."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--checkpoint", type=Path)
    parser.add_argument("--out", type=Path, default=network.FILE)
    options = parser.parse_args()
    chance = np.random.default_rng(1)
    done, learner, keys, graded = 0, Learner(chance), np.empty(0, np.int64), np.empty(0, np.int8)
    if options.checkpoint and options.checkpoint.exists():
        done, learner.state[:], keys, graded = pickle.loads(options.checkpoint.read_bytes())
    for number in range(done, options.rounds):
        # The first rounds are short, because an untrained network's games teach little.
        size = min(1.0, 0.1 * 2**number)
        chance = np.random.default_rng([2, number])
        fresh = np.empty(int(size * _POSITIONS), np.int64)
        play(bagh.Position().key, packed(learner.weights()), chance, fresh)
        kept = _KEPT_ROUNDS * _POSITIONS
        keys = np.concatenate([keys, fresh])[-kept:]
        graded = np.concatenate([graded, grades(fresh)])[-kept:]
        heads = 2 * turn_number(keys) + (in_hand(keys) > 0)
        members = [np.flatnonzero(heads == head) for head in range(network.HEADS)]
        steps, wrong = int(size * _STEPS), []
        for step in range(steps):
            batch = np.concatenate([m[chance.integers(0, len(m), _BATCH)] for m in members])
            rate = _RATE * (1 - (number + step / steps) / options.rounds)
            wrong.append(learner.step(keys[batch], graded[batch], rate))
        print(f"round {number + 1}: {np.mean(wrong[-500:]):.2%} misjudged", flush=True)
        files.write(options.out, network.encode(learner.weights()))
        if options.checkpoint:
            files.write(options.checkpoint, pickle.dumps((number + 1, learner.state, keys, graded)))


if __name__ == "__main__":
    main()
