"""Each level against the one below, in duels: the table of docs/levels.md.

`python -m benchmarks.levels [LEVEL...]` takes about six minutes for all. The levels below 8 count
positions and not seconds, so their rows are the same on any machine.
"""

import argparse

import bagh
from bagh import truth

#: The duels that each level plays. The slower levels play fewer.
DUELS = {2: 200, 3: 200, 4: 120, 5: 50, 6: 50, 7: 50, 8: 30}


def row(level: int) -> str:
    """What `bagh match LEVEL LEVEL-1 --games N --seed 1` reports."""
    match = truth.play_match(level, level - 1, games=2 * DUELS[level], seed=1)
    duels, (low, high) = match.duels, match.duels.interval
    cells = [
        f"{level}, {level - 1}",
        DUELS[level],
        f"{duels.wins}–{duels.ties}–{duels.losses}",
        f"{duels.score:.0%} ({100 * low:.0f}–{100 * high:.0f})",
        match.as_tigers.wins,
        match.as_goats.wins,
        match.total.unfinished,
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    """Print the table in Markdown."""
    parser = argparse.ArgumentParser("python -m benchmarks.levels", description=__doc__)
    parser.add_argument(
        "levels", nargs="*", type=int, metavar="LEVEL", help="2 to 8; all by default"
    )
    levels = parser.parse_args().levels or DUELS
    if 8 in levels:
        bagh.open_tables().close()  # Or it would search.
    print(
        "| levels | duels | won–tied–lost | score (95% interval) "
        "| games won as tigers | as goats | unfinished |\n" + "|---" * 7 + "|"
    )
    for level in levels:
        print(row(level), flush=True)


if __name__ == "__main__":
    main()
