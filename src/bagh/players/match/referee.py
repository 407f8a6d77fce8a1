"""Play pairs of games, checking every move and keeping the clocks."""

import itertools
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bagh.errors import InputError, quoted
from bagh.players.match.contestants import Contestant, ForfeitError, TimeControl
from bagh.records import read_openings
from bagh.rules import GOATS, TIGERS, Game, Outcome, Reason, Rules, Side

#: Four-ply openings with no capture and no forced win, written by scripts/make_suite.py.
BOOK = Path(__file__).with_name("openings.txt")
_NO_LIMITS = TimeControl()


@dataclass(frozen=True, slots=True)
class Played:
    """One game of a match. A game that reached the cap has no outcome."""

    number: int
    game: Game
    first_side: Side
    opening_plies: int
    #: The contestants' `names`, the first's first.
    names: tuple[str, str]
    #: What the loser did, in a game lost by forfeit or on time.
    note: str = ""


def names(first: Contestant, second: Contestant) -> tuple[str, str]:
    """What two contestants are called now. If they have one name, each gets a suffix."""
    if first.name == second.name:
        return f"{first.name} #1", f"{second.name} #2"
    return first.name, second.name


def _play_move(game: Game, contestant: Contestant, limits: TimeControl) -> TimeControl:
    """Get and make one move, and return the limits for the next."""
    side, began = game.turn, time.perf_counter()
    move = contestant.move(game, limits)
    spent, deadline = time.perf_counter() - began, limits.deadline(side)
    if deadline is not None and spent > deadline:
        raise ForfeitError(f"took {spent:.3f} s, with {deadline:.3f} s allowed", Reason.TIME)
    try:
        game.play(move)
    except InputError as error:
        raise ForfeitError(f"played {quoted(str(move))}: {error}") from None
    if not limits.clocks:
        return limits
    clocks = list(limits.clocks)
    clocks[side is TIGERS] += limits.increments[side is TIGERS] - spent
    return replace(limits, clocks=(clocks[0], clocks[1]))


def _play_game(
    game: Game,
    players: dict[Side, Contestant],
    rng: random.Random,
    max_plies: int,
    limits: TimeControl,
) -> dict[Side, str]:
    """Play to the end or the cap. After a forfeit, return the loser and what it did."""
    seeds = {side: rng.getrandbits(31) for side in (GOATS, TIGERS)}
    side = game.turn
    try:
        for side, seed in seeds.items():
            players[side].prepare(game.rules, seed)
        while not game.outcome() and game.ply < max_plies:
            side = game.turn
            limits = _play_move(game, players[side], limits)
    except ForfeitError as error:
        game.end(Outcome(side.opponent, error.reason))
        return {side: str(error)}
    return {}


def play_match(
    first: Contestant,
    second: Contestant,
    rules: Rules,
    *,
    games: int,
    seed: int,
    max_plies: int = 400,
    limits: TimeControl = _NO_LIMITS,
    openings: Sequence[Game] | None = None,
) -> Iterator[Played]:
    """Yield each game as it ends. `first` has the goats, then the tigers from the same opening."""
    rng = random.Random(seed)
    shuffled = read_openings(BOOK, rules) if openings is None else list(openings)
    rng.shuffle(shuffled)
    pairings = ((start, side) for start in itertools.cycle(shuffled) for side in (GOATS, TIGERS))
    for number, (start, side) in enumerate(itertools.islice(pairings, games), 1):
        game = start.copy()
        faults = _play_game(game, {side: first, side.opponent: second}, rng, max_plies, limits)
        called = names(first, second)
        note = "".join(f"{called[loser is not side]} {fault}" for loser, fault in faults.items())
        yield Played(number, game, side, start.ply, called, note)
