"""Check the coach's sentences, and print the shares: python -m tests.coach.checker [GAMES]"""

import itertools
import sys

import bagh
from tests.coach.checker.survey import Survey, exercises, games_between, low_level_games

SHARES = {
    "sentences": ("true", "shown", "telling"),
    "translations": ("alike",),
    "notes": ("sound lines", "pieces in place", "reasons", "motifs"),
    "hints": ("explained",),
}
#: Hard games: the goats' level, then the tigers'.
HARD = [(7, 7), (8, 7), (6, 8), (8, 8)]


def report(title, survey):
    print(*survey.faults, f"{title}:", sep="\n")
    for whole, parts in SHARES.items():
        if total := survey.counts[whole]:
            shares = (f"{part} {survey.counts[part] / total:.2%}" for part in parts)
            print(f"  {total} {whole}: {', '.join(shares)}", flush=True)


count, games, hard, set_pieces = int((sys.argv[1:] or [40])[0]), Survey(), Survey(), Survey()
for rules in ("traditional", "standard"):
    with bagh.open_tables(rules) as tables:
        for game in itertools.islice(low_level_games(rules), count // 2):
            games.game(tables, game)
report(f"{count} games between levels 1 to 4", games)
with bagh.open_tables() as tables:
    for game in itertools.islice(games_between("traditional", HARD), count // 5):
        hard.game(tables, game)
        hard.hints(tables, game)
    report(f"{count // 5} games between levels 6 to 8, with a hint at every turn", hard)
    for number, exercise in enumerate(exercises()):
        set_pieces.exercise(tables, exercise, wrong_moves=number < 2 * count)
report("Puzzles and lessons", set_pieces)
sys.exit(bool(games.faults or hard.faults or set_pieces.faults))
