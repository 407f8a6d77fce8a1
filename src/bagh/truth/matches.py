"""Matches from Python, between a researcher's agents, our levels and outside engines."""

import contextlib
import random
from collections.abc import Iterable
from dataclasses import dataclass

from bagh.envs.actions import Agent
from bagh.envs.episode import checked_count
from bagh.errors import InputError
from bagh.players.match import referee
from bagh.players.match.referee import Played
from bagh.players.match.scores import Score, tally
from bagh.records import read_position
from bagh.rules import GOATS, TIGERS, TRADITIONAL, Game, Position, Rules
from bagh.truth.agents import contestant


@dataclass(frozen=True, slots=True)
class Match:
    """A finished match. The scores are those of the first player."""

    first: str
    second: str
    seed: int
    games: tuple[Played, ...]
    total: Score
    as_goats: Score
    as_tigers: Score

    def __repr__(self) -> str:
        score = self.total
        return (
            f"<Match, {self.first} against {self.second}: {score.wins} won, {score.draws} drawn, "
            f"{score.losses} lost, {score.unfinished} unfinished>"
        )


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
    """Play pairs of games with the sides swapped, from the opening book or from `openings`.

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
    starts = (
        None
        if openings is None
        else [
            Game(rules, read_position(start) if isinstance(start, str) else start)
            for start in openings
        ]
    )
    if starts is not None and (not starts or any(start.outcome() for start in starts)):
        raise InputError("openings must hold positions, none of them finished", "openings")
    with contextlib.ExitStack() as stack:
        one, other = (
            stack.enter_context(contextlib.closing(contestant(player, [], timeout)))
            for player in (first, second)
        )
        played = tuple(
            referee.play_match(
                one, other, rules, games=games, seed=seed, max_plies=max_plies, openings=starts
            )
        )
    scores = (tally(played, side) for side in (None, GOATS, TIGERS))
    return Match(one.name, other.name, seed, played, *scores)
