"""Write the package's generated data again. Needs the tables of both rule sets.

openings   the opening book of `bagh match`
suite      the positions of `bagh grade`; a released version must come out unchanged
levels     our levels' answers to the suite; run it whenever a level changes
"""

import argparse
import random

import numpy as np

import bagh
from bagh import files
from bagh.players import LEVELS
from bagh.players.match.contestants import LevelContestant, TimeControl
from bagh.players.match.referee import BOOK
from bagh.rules.keys import in_hand, turn_number
from bagh.tables import Tables
from bagh.tables.arrays import Ints
from bagh.truth import Question, canonical, move_values, suite
from bagh.truth.sampling import new_positions, shuffled, spread
from bagh.truth.suites import VERSIONS, data_file

#: Questions for each side and phase, half of them won and half won for neither.
PER_PART = 400


def openings() -> list[str]:
    """1,000 four-ply lines with no capture and no forced win, no two ending in mirror images."""
    lines: dict[bagh.Position, list[str]] = {bagh.Position(): []}
    with bagh.open_tables("traditional") as ban, bagh.open_tables("standard") as draw:
        for _ in range(4):
            distinct = {
                after.canonical(): (after, [*line, str(move)])
                for position, line in lines.items()
                for move in position.moves()
                if not (after := position.after(move)).captured
                and (ban.value(after), draw.value(after)) == ("siege", "draw")
            }
            lines = dict(distinct.values())
    return sorted(random.Random(1).sample(sorted(map(" ".join, lines.values())), 1000))


def candidates(tables: Tables) -> Ints:
    """Positions from games, equally many of each phase, side to move and value."""
    rng, chosen = random.Random(VERSIONS[-1]), np.empty(0, np.int64)
    wanted = np.full(12, 5 * PER_PART)
    while wanted.any():
        tries, barred = 200 * int(wanted.max()), np.unique(canonical(chosen))
        keys = new_positions(tables.rules, rng, tries, barred)
        kinds = 6 * (in_hand(keys) == 0) + 3 * turn_number(keys) + 1 + tables.probe_many(keys)[0]
        found = [spread(keys[kinds == kind], want) for kind, want in enumerate(wanted.tolist())]
        chosen = np.concatenate([chosen, *found])
        wanted -= [len(part) for part in found]
    return shuffled(chosen, rng)


def questions(rules: bagh.Rules) -> list[str]:
    """Positions in which some move gives up the value, the eight kinds taking turns."""
    with bagh.open_tables(rules) as tables:
        keys = candidates(tables)
        moves = move_values(tables, keys)
        kinds: dict[tuple[int, bool, bagh.Side], list[str]] = {}
        matters = keys[(moves.legal != moves.safe).any(axis=1)]
        for key, value in zip(matters.tolist(), tables.probe_many(matters)[0], strict=True):
            position = bagh.Position.from_key(key)
            lines = kinds.setdefault((abs(value), not position.in_hand, position.turn), [])
            if len(lines) < PER_PART // 2:
                probe = tables.probe(position)
                safe = " ".join(map(str, probe.safe_moves))
                lines.append(f"{position.fen()};{probe.value};{safe}")
    assert [len(lines) for lines in kinds.values()] == [PER_PART // 2] * 8
    return [
        line for turn in zip(*map(kinds.__getitem__, sorted(kinds)), strict=True) for line in turn
    ]


def marks(level: int, rules: bagh.Rules, asked: tuple[Question, ...]) -> str:
    """1 for each question that a level answers well, seeded as `bagh grade LEVEL` seeds it."""
    player, found = LevelContestant(level), ""
    # With tables, time only decides among the moves that keep the value.
    limits = TimeControl(seconds=0.001 if level == len(LEVELS) else None)
    for seed, question in enumerate(asked, 1):
        player.prepare(rules, seed)
        move = player.move(bagh.Game(rules, question.position), limits)
        found += "1" if move in question.safe_moves else "0"
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["openings", "suite", "levels"])
    parser.add_argument("--rules", choices=["traditional", "standard"], help="both by default")
    arguments = parser.parse_args()
    if arguments.what == "openings":
        files.write(BOOK, ("\n".join(openings()) + "\n").encode())
        return
    for name in [arguments.rules] if arguments.rules else ["traditional", "standard"]:
        rules, version = bagh.Rules.parse(name), VERSIONS[-1]
        bagh.open_tables(rules).close()  # Or the top level would search, and say nothing of it.
        if arguments.what == "suite":
            lines = questions(rules)
        else:
            lines = [marks(level.number, rules, suite(rules, version)) for level in LEVELS]
        path = data_file(arguments.what, rules, version)
        files.write(path, ("\n".join(lines) + "\n").encode())


if __name__ == "__main__":
    main()
