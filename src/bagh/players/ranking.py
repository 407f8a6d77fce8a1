"""The one ranking of a game's moves, for analysis, hints, reviews and perfect play.

It is the tables' order of moves, with the lengths that search can add. Estimates order the moves
that tie on those. See docs/perfect-play.md.
"""

import random
from dataclasses import dataclass, replace

from bagh.players.perfect.tie_breaks import looks_up_sparingly, network_score, preferred
from bagh.players.short_wins import short_wins
from bagh.players.siege.status import SiegeStatus, can_be_proved, proved_lengths, siege_status
from bagh.players.thinking import SearchLimits
from bagh.rules import TIGERS, Game, Move, Side, Value, keys
from bagh.rules.game import require_unfinished
from bagh.tables import MoveValue, Probe, Tables
from bagh.tables.probe import move_order

#: With chance, preferred moves whose scores differ by less than this are all played now and then.
VARIETY = 0.1


@dataclass(frozen=True, slots=True)
class Ranking(Probe):
    """A probe whose `moves` are in order, best first, with the plies of short wins."""

    #: The moves that tie for first on all that is exact or proved.
    best: tuple[Move, ...] = ()
    #: Those of them that the estimates like. Perfect play picks from these.
    preferred: tuple[Move, ...] = ()
    siege: SiegeStatus | None = None


def rank_moves(
    tables: Tables,
    game: Game,
    limits: SearchLimits | None = None,
    *,
    tie_breaks: bool = True,
    searches: bool = True,
    compiled: bool = True,
) -> Ranking:
    """Rank every legal move. Without `tie_breaks`, the network alone orders equal moves.

    Without `compiled`, Numba is not loaded, and the longer of the short wins may be missed.
    """
    limits = limits or SearchLimits()
    probe = tables.probe(game, stop=limits.stop)
    probe = _with_short_wins(game, probe, limits, compiled) if searches else probe
    siege = siege_status(tables, game, limits.stop, probe) if searches else None
    proved = siege.moves if siege else {}
    ranking = _rank(tables, game, probe, proved, limits if tie_breaks else None, {})
    cut_short = siege and not siege.searched and can_be_proved(game)
    return replace(ranking, siege=siege, complete=probe.complete and not cut_short)


def best_move(
    tables: Tables,
    game: Game,
    limits: SearchLimits | None = None,
    chance: random.Random | None = None,
) -> Move:
    """The first move of `rank_moves`, for less work. With `chance`, any that is nearly as good."""
    require_unfinished(game)
    limits = limits or SearchLimits()
    noise = {move: VARIETY * chance.random() for move in game.legal_moves} if chance else {}
    if looks_up_sparingly(game) and game.turn is TIGERS and not can_be_proved(game):
        return _first_that_keeps(tables, game, limits, noise)
    probe = tables.probe(game, stop=limits.stop, every_move=False)
    probe = replace(probe, moves=tuple(e for e in probe.moves if e.value is probe.value))
    if len(probe.moves) == 1:
        return probe.moves[0].move
    probe = _with_short_wins(game, probe, limits, True)
    proved: dict[Move, int] = {}
    if probe.value is Value.SIEGE:
        proved, _ = proved_lengths(tables, game, probe, limits.stop, every_move=False)
    return _rank(tables, game, probe, proved, limits, noise).moves[0].move


def _rank(
    tables: Tables,
    game: Game,
    probe: Probe,
    proved: dict[Move, int],
    tie_breaks: SearchLimits | None,
    noise: dict[Move, float],
) -> Ranking:
    """Put a probe's moves in order. Only with limits for `tie_breaks` are ties searched."""
    with_proofs = [replace(entry, within=proved.get(entry.move)) for entry in probe.moves]
    standings = {
        entry.move: (move_order(entry, probe.position), -_plies_to_count(tables, game, entry))
        for entry in with_proofs
    }
    top = max(standings.values(), default=None)
    equals = [entry for entry in with_proofs if standings[entry.move] == top]
    liked = preferred(tables, game, equals, tie_breaks) if tie_breaks and equals else {}

    def order(entry: MoveValue) -> tuple[object, ...]:
        score = liked[entry.move] if entry.move in liked else network_score(game, entry.move)
        return standings[entry.move], entry.move in liked, score + noise.get(entry.move, 0)

    moves = tuple(sorted(probe.moves, key=order, reverse=True))
    best = tuple(entry.move for entry in moves[: len(equals)])
    return Ranking(
        probe.position,
        probe.value,
        moves[0].plies + 1 if moves and moves[0].plies is not None else probe.plies,
        moves,
        probe.forced_captures,
        probe.within,
        probe.complete,
        best,
        best[: len(liked) or None],
    )


def _plies_to_count(tables: Tables, game: Game, entry: MoveValue) -> int:
    """How long sliding tigers need after a move to collect their count. They must make progress."""
    after = keys.after(game.position.key, entry.move)
    if game.turn is not TIGERS or entry.forced_captures in (None, game.position.captured):
        return 0
    counted = tables.probe_key(after)[0] is entry.value and tables.count_key(after)
    return counted[1] or 0 if counted else 0


def _with_short_wins(game: Game, probe: Probe, limits: SearchLimits, compiled: bool) -> Probe:
    """The probe with the plies of each short win, which the tables lack during placement."""
    later = {entry: keys.after(game.position.key, entry.move) for entry in probe.moves}
    lengths: dict[int, int] = {}
    complete = probe.complete
    for winner in (game.turn, game.turn.opponent):
        value = Value(winner)
        if won := [later[e] for e in probe.moves if e.value is value and e.plies is None]:
            found, finished = short_wins(game.rules, winner, won, limits, compiled)
            lengths, complete = lengths | found, complete and finished
    moves = tuple(replace(e, plies=lengths.get(later[e], e.plies)) for e in probe.moves)
    return replace(probe, moves=moves, complete=complete)


def _first_that_keeps(
    tables: Tables, game: Game, limits: SearchLimits, noise: dict[Move, float]
) -> Move:
    """The tigers' first move in the ranking during placement, from few blocks.

    Each of their moves leads to other blocks. So the moves are put in order as if all kept the
    value and the count, and looked up only until one does.
    """
    key = game.position.key
    value, lengths = tables.probe_key(key)[0], dict[int, int]()
    later = {move: keys.after(key, move) for move in game.legal_moves}
    if value.score(TIGERS):
        lengths, _ = short_wins(game.rules, Side(value), list(later.values()), limits)

    def order(move: Move) -> tuple[object, ...]:
        hoped = MoveValue(move, value, lengths.get(later[move]))
        return move_order(hoped, game.position), network_score(game, move) + noise.get(move, 0)

    def worth(key: int) -> tuple[Value, int | None]:
        found = tables.probe_key(key)[0]
        counted = None if found.score(TIGERS) else tables.count_key(key)
        return found, counted and counted[0]

    moves, wanted = sorted(later, key=order, reverse=True), worth(key)
    return next(move for move in moves if value is Value.GOATS or worth(later[move]) == wanted)
