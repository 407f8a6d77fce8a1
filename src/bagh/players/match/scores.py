"""A match's scores, as duels and as games, with their error bars."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from statistics import NormalDist
from typing import Any, NamedTuple

from bagh.players.match.referee import Played
from bagh.rules import GOATS, TIGERS, GoatResult, Side

Z_95 = NormalDist().inv_cdf(0.975)
#: In place of an interval, where there is only one independent result, or none.
NO_INTERVAL = (0.0, 1.0)


def interval(results: Iterable[tuple[Hashable, float]]) -> tuple[float, float]:
    """The 95% interval of a mean score. Results with one label count as a single trial.

    It is Agresti and Coull's, which adds about two wins and two losses, with the variance of the
    trials themselves. Trials of unequal weight count for Kish's effective number.
    """
    trials: dict[Hashable, list[float]] = {}
    for label, points in results:
        trials.setdefault(label, []).append(points)
    if len(trials) < 2:
        return NO_INTERVAL
    weight = sum(map(len, trials.values()))
    count = weight**2 / sum(len(trial) ** 2 for trial in trials.values())
    mean = sum(map(sum, trials.values())) / weight
    mean_square = sum(sum(trial) ** 2 / len(trial) for trial in trials.values()) / weight
    added = Z_95**2
    centre, square = ((count * x + added / 2) / (count + added) for x in (mean, mean_square))
    reach = Z_95 * ((square - centre**2) / (count + added)) ** 0.5
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def _share(wins: int, halves: int, losses: int) -> float | None:
    return (wins + halves / 2) / (wins + halves + losses) if wins or halves or losses else None


def _as_dict(counts: "Score | Duels") -> dict[str, Any]:
    fields = asdict(counts)
    low, high = fields.pop("interval")
    return {**fields, "score": counts.score, "low": low, "high": high}


@dataclass(frozen=True, slots=True)
class Duels:
    """One contestant's pairs of games, each won by whoever did better with the goats."""

    wins: int = 0
    ties: int = 0
    losses: int = 0
    #: The 95% interval of the score.
    interval: tuple[float, float] = field(default=NO_INTERVAL, repr=False, compare=False)

    @property
    def score(self) -> float | None:
        """The share of the points, a tie being half; None if no pair was played."""
        return _share(self.wins, self.ties, self.losses)

    as_dict = _as_dict


@dataclass(frozen=True, slots=True)
class Score:
    """One contestant's games. Unfinished ones are counted, but are no part of the score."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    unfinished: int = 0
    #: The 95% interval of the score.
    interval: tuple[float, float] = field(default=NO_INTERVAL, repr=False, compare=False)

    @property
    def finished(self) -> int:
        """The number of games with a result."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        """The share of the points, a draw being half; None if no game finished."""
        return _share(self.wins, self.draws, self.losses)

    as_dict = _as_dict


@dataclass(frozen=True)
class Scores:
    """The first contestant's results."""

    duels: Duels
    total: Score
    as_goats: Score
    as_tigers: Score
    #: The games that repeat an earlier one move for move. They do not narrow an interval.
    repeated: int

    @property
    def wins_by_side(self) -> dict[Side, int]:
        """The games that each side won, whoever had it."""
        goats, tigers = self.as_goats, self.as_tigers
        return {GOATS: goats.wins + tigers.losses, TIGERS: tigers.wins + goats.losses}


class _Result(NamedTuple):
    """What scoring needs of a game, so that a long match need not keep its games."""

    fingerprint: int
    goats: GoatResult
    #: The first contestant's; None if the game is unfinished.
    points: float | None


def _result(played: Played) -> _Result:
    game, side, outcome = played.game, played.first_side, played.game.outcome()
    points = {side: 1.0, None: 0.5}.get(outcome.winner, 0.0) if outcome else None
    return _Result(hash((side, game.start, game.moves, outcome)), GoatResult.of(game), points)


def _score(trials: Iterable[Sequence[_Result]]) -> Score:
    games = [(tuple(trial), game.points) for trial in trials for game in trial]
    counts = Counter(points for _, points in games)
    finished = [(trial, points) for trial, points in games if points is not None]
    return Score(counts[1], counts[0.5], counts[0], counts[None], interval(finished))


def tally(played: Iterable[Played]) -> Scores:
    """The scores of a match's games, in their order. A last one with no partner is in no duel."""
    games = list(map(_result, played))
    pairs = [tuple(games[at : at + 2]) for at in range(0, len(games), 2)]
    duels = [(pair, pair[0].goats.score_against(pair[1].goats)) for pair in pairs if len(pair) == 2]
    counts = Counter(points for _, points in duels)
    return Scores(
        duels=Duels(counts[1], counts[0.5], counts[0], interval(duels)),
        total=_score(pairs),
        as_goats=_score(zip(games[::2])),
        as_tigers=_score(zip(games[1::2])),
        repeated=len(games) - len(set(games)),
    )
