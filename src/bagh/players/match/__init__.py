"""Matches: contestants, pairs of games with the sides swapped, and scores with error bars."""

from bagh.players.match.contestants import (
    Contestant,
    ForfeitError,
    LevelContestant,
    RandomContestant,
    TimeControl,
    built_in,
)
from bagh.players.match.referee import Played, play_match
from bagh.players.match.scores import Score, tally, wilson

__all__ = [
    "Contestant",
    "ForfeitError",
    "LevelContestant",
    "Played",
    "RandomContestant",
    "Score",
    "TimeControl",
    "built_in",
    "play_match",
    "tally",
    "wilson",
]
