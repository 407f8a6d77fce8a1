"""Matches from Python, between a researcher's agents, our levels and outside engines."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from bagh.envs.actions import Agent
from bagh.envs.episode import checked_count
from bagh.errors import InputError
from bagh.players.match import referee
from bagh.players.match.referee import Played
from bagh.players.match.scores import Scores, tally
from bagh.records import read_position
from bagh.rules import TRADITIONAL, Game, Position, Rules
from bagh.truth.agents import contestant


@dataclass(frozen=True)
class Match(Scores):
    """A finished match: the first player's `duels`, `total`, `as_goats` and `as_tigers`."""

    first: str
    second: str
    seed: int
    games: tuple[Played, ...]

    def __repr__(self) -> str:
        duels, players = self.duels, f"{self.first} against {self.second}"
        repeats = f"; {self.repeated} games repeat" if self.repeated else ""
        score = f"{duels.wins} won, {duels.ties} tied, {duels.losses} lost"
        return f"<Match, {players}, in duels: {score}{repeats}>"


def _starts(rules: Rules, openings: Iterable[Position | str]) -> list[Game]:
    starts = [Game(rules, read_position(p) if isinstance(p, str) else p) for p in openings]
    if not starts or any(start.outcome() for start in starts):
        raise InputError("openings must hold positions, none of them finished", "openings")
    return starts


def play_match(
    first: Agent | str | int,
    second: Agent | str | int,
    rules: Rules | str = TRADITIONAL,
    *,
    games: int = 100,
    seed: int | None = None,
    max_plies: int = 400,
    openings: Iterable[Position | str] | None = None,
    timeout: float = 120,
) -> Match:
    """Play duels, or pairs of games with the sides swapped, from the book or from `openings`.

    A player is an agent as for `grade`, a level, or a name that `bagh match` takes. An agent that
    raises, plays an illegal move or takes `timeout` seconds for one forfeits that game.

    >>> result = play_match(lambda game: "z9", 1, games=2, seed=1)
    >>> result.total.losses, result.games[0].game.outcome().reason.value
    (2, 'forfeit')
    """
    rules, seed = Rules.parse(rules), random.randrange(10**6) if seed is None else seed
    games = checked_count("games", games, 10**6)
    max_plies = checked_count("max_plies", max_plies, 100_000)
    if not 0 < timeout <= 86_400:
        raise InputError(f"timeout must be above 0 and at most a day, not {timeout}", "timeout")
    starts = None if openings is None else _starts(rules, openings)
    with contestant(first, [], timeout) as one, contestant(second, [], timeout) as other:
        played = tuple(
            referee.play_match(
                one, other, rules, games=games, seed=seed, max_plies=max_plies, openings=starts
            )
        )
    first, second = played[-1].names
    return Match(first=first, second=second, seed=seed, games=played, **vars(tally(played)))
