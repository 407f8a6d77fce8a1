"""Level 8 against another checkout's, from the start: how long do the sieges last?

python -m benchmarks.siege [--beside CHECKOUT] [--games 10] [--rules R]

It plays so many games on each side. With no checkout, level 8 plays itself.
"""

import contextlib
import shlex
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import bagh
from bagh.players.match.contestants import Contestant, LevelContestant, TimeControl
from bagh.players.match.referee import play_match
from bagh.ugi.client import EngineContestant
from benchmarks.common import Row, beside_parser, print_rows

#: The bound that `bagh facts --only ban` proves for the start.
START_BOUND = 112
_MAX_PLIES = 1000
#: So long that no search is cut short, which makes the games the same on every machine.
_LIMITS = TimeControl(seconds=50.0)


def _opponent(checkout: Path | None) -> Contestant:
    if checkout is None:
        return LevelContestant(8)
    source = str(checkout.resolve() / "src")
    code = f"import sys; sys.path.insert(0, {source!r}); import bagh.cli; bagh.cli.main()"
    return EngineContestant(shlex.join([sys.executable, "-c", code, "ugi"]), timeout=300)


def _summary(games: list[bagh.Game], bound: int) -> str:
    plies = [game.ply for game in games]
    won = [game.ply for game in games if (end := game.outcome()) and end.winner is bagh.TIGERS]
    return (
        f"the tigers won {len(won)} of {len(games)}, {sum(ply <= bound for ply in won)} within "
        f"{bound} plies; shortest {min(plies)}, median {statistics.median(plies):g}, "
        f"mean {statistics.mean(plies):.1f}, longest {max(plies)}; "
        f"{len({game.moves for game in games})} different games"
    )


def measure(
    checkout: Path | None = None,
    games: int = 10,
    rules: bagh.Rules = bagh.TRADITIONAL,
    bound: int = START_BOUND,
) -> Iterator[Row]:
    """A row for each side that this level 8 plays."""
    with contextlib.closing(_opponent(checkout)) as opponent:
        played = list(
            play_match(
                LevelContestant(8),
                opponent,
                rules,
                games=2 * games,
                seed=1,
                max_plies=_MAX_PLIES,
                limits=_LIMITS,
                openings=[bagh.Game(rules)],
            )
        )
    if forfeits := [each.note for each in played if each.note]:
        raise RuntimeError(forfeits[0])
    for side in (bagh.TIGERS, bagh.GOATS):
        own = [each.game for each in played if each.first_side is side]
        yield Row(f"level 8's {side} against {checkout or 'itself'}", _summary(own, bound))


if __name__ == "__main__":
    parser = beside_parser(__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--rules", type=bagh.Rules.parse, default=bagh.TRADITIONAL)
    parser.add_argument("--bound", type=int, default=START_BOUND)
    options = parser.parse_args()
    print_rows(measure(options.beside, options.games, options.rules, options.bound))
