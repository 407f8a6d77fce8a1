"""Measure src/bagh/app/par.json: what perfect goats manage against each level's tigers.

    python scripts/make_par.py [GAMES]

Level 8 has the goats in GAMES seeded games against each level, under the traditional rules, whose
tables must be built. Run it again whenever a level changes.
"""

import json
import sys
from statistics import median_low

from bagh.app.credit import PAR_FILE, PAR_VERSION, Par
from bagh.players import LEVELS, Player
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, GoatResult
from bagh.tables.registry import require_tables

#: A game that lasts this long is stopped, and counts as a draw.
MAX_PLIES = 1000


def play(level: int, seed: int) -> GoatResult:
    """One game of perfect goats against a level."""
    game = Game(TRADITIONAL)
    players = {GOATS: Player(LEVELS[-1].number, seed), TIGERS: Player(level, seed)}
    while not game.outcome() and game.ply < MAX_PLIES:
        game.play(players[game.turn].choose(game).move)
    return GoatResult.of(game)


def measure(level: int, games: int) -> Par:
    """The figures of one level."""
    results = [play(level, seed) for seed in range(games)]
    won, drawn, lost = (
        [result.moves for result in results if result.winner is winner]
        for winner in (GOATS, None, TIGERS)
    )
    par = Par(
        games=games,
        wins=len(won),
        draws=len(drawn),
        moves_to_win=median_low(won) if won else None,
        moves_lasted=median_low(lost) if lost else None,
    )
    print(f"level {level}: {par}", file=sys.stderr)
    return par


def main() -> None:
    """Measure every level, and write the file."""
    require_tables(TRADITIONAL)
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    levels = {level.number: vars(measure(level.number, games)) for level in LEVELS}
    measured = {"version": PAR_VERSION, "rules": {str(TRADITIONAL): levels}}
    PAR_FILE.write_text(json.dumps(measured, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
