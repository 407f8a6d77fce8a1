"""Plausible games: played by models of people, who see short tactics and make mistakes."""

import random
from collections.abc import Iterator

from bagh.rules import GOATS, Game, Move, Position, keys
from bagh.rules.geometry import EDGE
from bagh.tables import Tables

#: The share of its turns on which a player finds a move that keeps the value.
_SKILLS = (0.6, 0.8, 0.9, 0.95, 0.98)
#: How often a player overlooks a capture, its own or the other side's.
_OVERSIGHT = 0.03
#: Players give up a game after so many plies with no placement and no capture.
_PATIENCE = 40


def _instinct(game: Game, rng: random.Random) -> list[Move]:
    """The legal moves in the order in which a player thinks of them.

    Goats avoid jumps and lean to the edge; tigers like captures, then threats. No other motif
    plays a part, so that the games can be used to measure them.
    """
    key, careful = game.position.key, rng.random() >= _OVERSIGHT

    def appeal(move: Move) -> float:
        threat = bool(keys.threatened(keys.after(key, move)))
        if game.turn is GOATS:
            edge = move.origin is None and EDGE >> move.target & 1
            return rng.random() + 0.4 * edge - 2 * careful * threat
        return rng.random() + 0.2 * threat + 2 * careful * (move.jumped is not None)

    return sorted(game.legal_moves, key=appeal, reverse=True)


def _choose(tables: Tables, game: Game, skill: float, rng: random.Random) -> Move:
    moves, key = _instinct(game, rng), game.position.key
    if rng.random() >= skill:
        return moves[0]
    value, plies = tables.probe_key(key)
    # A winner who only kept the value would wander for ever.
    hurry = plies if value.score(game.turn) > 0 else None
    for move in moves:
        then, left = tables.probe_key(keys.after(key, move))
        if then is value and (not hurry or (left or 0) < hurry):
            return move
    return moves[0]


def plausible_games(tables: Tables, seed: int | None = 0) -> Iterator[Game]:
    """An endless run of games, the same for the same seed. One that drags on is left unfinished."""
    rng = random.Random(seed)
    while True:
        game, idle = Game(tables.rules), 0
        skills = rng.choice(_SKILLS), rng.choice(_SKILLS)
        while game.legal_moves and idle < _PATIENCE:
            move = _choose(tables, game, skills[game.ply % 2], rng)
            idle = 0 if move.origin is None or move.jumped is not None else idle + 1
            game.play(move)
        yield game


def plausible_positions(tables: Tables, seed: int | None = 0) -> Iterator[Position]:
    """The unfinished positions of `plausible_games`, in order, none twice up to symmetry."""
    seen: set[Position] = set()
    for game in plausible_games(tables, seed):
        for position in game.positions[:-1]:
            if (canonical := position.canonical()) not in seen:
                seen.add(canonical)
                yield position
