"""Check the coach's sentences, and print the shares: python -m tests.coach.checker [GAMES]"""

import itertools
import sys

import bagh
from tests.coach.checker.survey import Survey, exercises, low_level_games

SHARES = {"sentences": ("true", "shown"), "notes": ("sound lines", "reasons", "motifs")}


def report(title, survey):
    print(*survey.faults, f"{title}: {dict(survey.counts)}", sep="\n")
    for whole, parts in SHARES.items():
        shares = (f"{part} {survey.counts[part] / survey.counts[whole]:.2%}" for part in parts)
        print(f"  {survey.counts[whole]} {whole}: {', '.join(shares)}", flush=True)


count, games, set_pieces = int((sys.argv[1:] or [300])[0]), Survey(), Survey()
for rules in ("traditional", "standard"):
    with bagh.open_tables(rules) as tables:
        for game in itertools.islice(low_level_games(rules), count // 2):
            games.game(tables, game)
report(f"{count} games between levels 1 to 4", games)
with bagh.open_tables() as tables:
    for exercise in exercises():
        set_pieces.exercise(tables, exercise)
report("Puzzles and lessons", set_pieces)
sys.exit(bool(games.faults or set_pieces.faults))
