"""What a player has achieved against the computer: in one game, and at each level.

`par.json` holds what perfect goats manage against each level; scripts/make_par.py measures it.
"""

import functools
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from bagh.app.duels import own_score
from bagh.app.operations import operation
from bagh.app.saved.game import SavedGame, off_the_board
from bagh.app.schema import Schema, View
from bagh.app.visit import Visit
from bagh.players import LEVELS
from bagh.rules import GOATS, TIGERS, GoatResult, Position, Rules

PAR_FILE, PAR_VERSION = Path(__file__).with_name("par.json"), 1
Step = Literal["second-game", "next-level", "duel", "unaided", "review", "again"]
#: A shorter game has nothing to review.
_FEWEST_MOVES = 3


class Par(View):
    """What perfect goats managed against a level. Lengths are medians, in the goats' moves."""

    games: int
    wins: int
    draws: int
    moves_to_win: int | None
    moves_lasted: Annotated[int | None, Schema("In the games that they lost.")]


class Credit(View):
    """What a finished game has earned, and what to do next."""

    goats_kept: int
    best: Annotated[GoatResult | None, Schema("Your earlier best: same level, side and rules.")]
    new_best: bool
    par: Annotated[Par | None, Schema("For the goats, where it has been measured.")]
    step: Step


class Tally(View):
    """Your finished games on one side."""

    won: int
    drawn: int
    lost: int
    assisted: Annotated[int, Schema("How many of these set no record.")]
    best: Annotated[GoatResult | None, Schema("With the tigers, the quickest win on the board.")]


class Duels(View):
    """Your finished duels."""

    won: int
    tied: int
    lost: int


class LevelResults(View):
    """Your results against one level."""

    level: int
    goats: Tally
    tigers: Tally
    duels: Duels


class Results(View):
    """Your results against each level that you have played."""

    levels: list[LevelResults]
    suggested_level: Annotated[int | None, Schema("Above the best that you beat in a duel.")]


@functools.cache
def _measured() -> dict[str, dict[str, dict[str, Any]]]:
    return dict(json.loads(PAR_FILE.read_bytes())["rules"])


def _par(saved: SavedGame) -> Par | None:
    comparable = saved.side == GOATS and not saved.estimated and saved.start == Position().fen()
    found = _measured().get(saved.rules, {}).get(str(saved.level))
    return Par(**found) if found and comparable else None


def _sets_record(saved: SavedGame) -> bool:
    if not saved.outcome or saved.assisted or saved.estimated or not saved.goat_moves:
        return False
    won_on_the_board = saved.outcome.winner is TIGERS and not off_the_board(saved.outcome)
    return saved.side == GOATS or won_on_the_board


def _best(games: Iterable[SavedGame], side: str) -> GoatResult | None:
    """The best for the tigers is the worst for the computer's goats."""
    results = [saved.goats for saved in games if saved.side == side and _sets_record(saved)]
    return (max if side == GOATS else min)(results) if results else None


def _won_duel_unaided(saved: SavedGame) -> bool:
    return own_score(saved) == 1 and not (saved.assisted or saved.first_assisted)


def _next_step(saved: SavedGame, par: Par | None) -> Step:
    if saved.duel == 1:
        return "second-game"
    if saved.level is None:
        return "review" if saved.kind == "imported" and saved.moves else "again"
    if _won_duel_unaided(saved):
        return "next-level" if saved.level < len(LEVELS) else "again"
    if saved.duel:
        did_well = own_score(saved) == 1
    elif saved.goats.winner in (saved.side, None):
        did_well = True
    else:
        usual = par.moves_lasted if par and 2 * (par.wins + par.draws) < par.games else None
        did_well = usual is not None and saved.goat_moves >= usual
    if not did_well:
        return "review" if saved.goat_moves >= _FEWEST_MOVES else "again"
    helped = saved.hints or saved.take_backs or saved.first_assisted
    return "unaided" if helped else "again" if saved.duel else "duel"


def credit(visit: Visit, saved: SavedGame) -> Credit | None:
    """None while the game goes on."""
    if not saved.outcome:
        return None
    with visit.games.reading() as shelf:
        alike = "level = ? AND side = ? AND rules = ? AND reason NOT NULL AND updated < ?"
        earlier = shelf.find(alike, saved.level, saved.side, saved.rules, saved.updated).games
    best, par = _best(earlier, saved.side), _par(saved)
    counts = saved.level is not None and _sets_record(saved)
    return Credit(
        goats_kept=Position().in_hand - saved.goats.goats_lost,
        best=best,
        new_best=counts and _best([*earlier, saved], saved.side) != best,
        par=par,
        step=_next_step(saved, par),
    )


def _tally(games: list[SavedGame], side: str, rules: str) -> Tally:
    own = [saved for saved in games if saved.side == side]
    winners = Counter(saved.goats.winner for saved in own)
    won = winners[GOATS if side == GOATS else TIGERS]
    return Tally(
        won=won,
        drawn=winners[None],
        lost=len(own) - won - winners[None],
        assisted=sum(saved.assisted for saved in own),
        best=_best((saved for saved in own if saved.rules == rules), side),
    )


@operation("GET", "/results")
def results(
    visit: Visit, rules: Annotated[str, Schema("The rules of the bests.")] = "traditional"
) -> Results:
    """Your results against the computer, by level and side."""
    rules = str(Rules.parse(rules))
    with visit.games.reading() as shelf:
        finished = shelf.find("level NOT NULL AND reason NOT NULL").games
    found = Results(levels=[], suggested_level=None)
    for level in sorted({saved.level or 0 for saved in finished}):
        games = [saved for saved in finished if saved.level == level]
        scores = Counter(map(own_score, games))
        duels = Duels(won=scores[1], tied=scores[0.5], lost=scores[0])
        goats, tigers = (_tally(games, side, rules) for side in (GOATS, TIGERS))
        found.levels.append(LevelResults(level=level, goats=goats, tigers=tigers, duels=duels))
        if any(map(_won_duel_unaided, games)):
            found.suggested_level = min(level + 1, len(LEVELS))
    return found
