"""Each piece of advice, measured in plausible games. docs/facts.md gives the method."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any

import bagh
from bagh.coach.evidence import Comparison, Evidence
from bagh.coach.motifs import MOTIFS
from bagh.coach.patterns import Play
from bagh.coach.plausible import plausible_games
from bagh.rules import GOATS, TRADITIONAL, Game, Move, Position, keys
from bagh.tables import Tables


class Tally:
    """The shares of value-keeping moves in some positions, kept by game."""

    def __init__(self) -> None:
        self._games: dict[int, list[tuple[float, float]]] = defaultdict(list)

    def add(self, game: int, moves: set[Move], following: set[Move], safe: set[Move]) -> None:
        """Count a position if, among some moves, both the advice and the value set some apart."""
        followers, others = moves & following, moves - following
        if followers and others and moves & safe and moves - safe:
            shares = len(followers & safe) / len(followers), len(others & safe) / len(others)
            self._games[game].append(shares)

    def comparison(self) -> Comparison | None:
        """The mean shares. Positions of one game are alike, so the margin counts by game."""
        games = list(self._games.values())
        count = sum(map(len, games))
        if not count:
            return None
        following, others = (math.fsum(s[n] for g in games for s in g) / count for n in (0, 1))
        residuals = [math.fsum(a - b - following + others for a, b in game) for game in games]
        margin = 1.0
        if len(games) > 1:
            variance = math.fsum(r * r for r in residuals) * len(games) / (len(games) - 1)
            margin = 1.96 * math.sqrt(variance) / count
        return Comparison(count, len(games), *(round(x, 4) for x in (following, others, margin)))


def _choices(tables: Tables, played: Game, seen: set[Position]) -> Iterator[tuple[Game, set[Move]]]:
    """The game at each new position where the choice matters, and the moves that are safe."""
    game = Game(played.rules)
    for move in played.moves:
        if (canonical := game.position.canonical()) not in seen:
            seen.add(canonical)
            if tables.value(game.position).score(game.turn) >= 0:
                safe = set(tables.probe(game).safe_moves)
                if len(safe) < len(game.legal_moves):
                    yield game, safe
        game.play(move)


def _quiet(game: Game) -> set[Move]:
    """The moves with no capture at stake, so that advice gets no credit for the obvious."""
    key = game.position.key
    if game.turn is GOATS:
        return {move for move in game.legal_moves if not keys.threatened(keys.after(key, move))}
    return set() if keys.threatened(key) else set(game.legal_moves)


class _Measurement:
    """One motif's tallies, and its clearest position for and against."""

    def __init__(self) -> None:
        self.all_moves, self.quiet_moves = Tally(), Tally()
        self._examples: dict[str, tuple[tuple[bool, int], dict[str, str]]] = {}

    def illustrate(self, game: Game, following: Collection[Move], safe: set[Move]) -> None:
        for move in (move for move in game.legal_moves if move in following):
            if move in safe:
                kind, clarity = "example", (safe == {move}, len(game.legal_moves) - len(safe))
            else:
                kind, clarity = "counterexample", (safe.isdisjoint(following), len(safe))
            if kind not in self._examples or clarity > self._examples[kind][0]:
                self._examples[kind] = clarity, {"position": game.position.fen(), "move": str(move)}

    def as_dict(self) -> dict[str, Any]:
        evidence = Evidence(self.all_moves.comparison(), self.quiet_moves.comparison())
        examples = {kind: example for kind, (_, example) in self._examples.items()}
        return evidence.as_dict() | {"example": None, "counterexample": None} | examples


def _count(measurements: dict[str, _Measurement], number: int, game: Game, safe: set[Move]) -> None:
    plays = [Play.of(game, move) for move in game.legal_moves]
    quiet = _quiet(game)
    for motif in MOTIFS.values():
        # A move that ends the game neither follows other advice nor goes against it.
        fitting = [play for play in plays if motif.can_apply(play)]
        moves = {play.move for play in fitting}
        following = {play.move for play in fitting if motif.detect(play)}
        measurement = measurements[motif.id]
        measurement.all_moves.add(number, moves, following, safe)
        measurement.quiet_moves.add(number, moves & quiet, following, safe)
        measurement.illustrate(game, following, safe)


def measure_advice(
    games: int, seed: int, report: Callable[[int], None] = lambda _: None
) -> dict[str, Any]:
    """Measure every motif. `report` is told how many games are done."""
    measurements = {motif: _Measurement() for motif in MOTIFS}
    seen: set[Position] = set()
    positions = 0
    with bagh.open_tables(TRADITIONAL) as tables:
        for number, played in enumerate(itertools.islice(plausible_games(tables, seed), games)):
            for game, safe in _choices(tables, played, seen):
                positions += 1
                _count(measurements, number, game, safe)
            report(number + 1)
    return {
        "rules": str(TRADITIONAL),
        "games": games,
        "seed": seed,
        "positions": positions,
        "motifs": {motif: found.as_dict() for motif, found in measurements.items()},
    }
