"""The one ranking of a game's moves, for analysis, hints, reviews and perfect play.

First comes what is exact: the value, a proved distance, the count, and the tigers' progress
toward it. Estimates order the moves that tie on those. See docs/perfect-play.md.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bagh.players.perfect.tie_breaks import looks_up_sparingly, network_score, preferred
from bagh.players.short_wins import LONGEST, short_wins
from bagh.players.siege.status import SiegeStatus, siege_status
from bagh.players.thinking import SearchLimits
from bagh.rules import TIGERS, Game, Move, Position, Side, Value, keys
from bagh.rules.game import require_unfinished
from bagh.tables import MoveValue, Tables

#: In place of a distance that is not known: beyond all that are.
_FAR = 1000
#: With chance, preferred moves whose scores differ by less than this are all played now and then.
VARIETY = 0.1


@dataclass(frozen=True, slots=True)
class Ranking:
    """What a game's position is worth, with its history, and its legal moves, best first."""

    position: Position
    value: Value
    plies: int | None
    forced_captures: int | None
    moves: tuple[MoveValue, ...]
    #: The moves that tie for first on all that is exact. None of them deserves criticism.
    best: tuple[Move, ...]
    #: Those of them that the estimates like. Perfect play picks from these.
    preferred: tuple[Move, ...]
    siege: SiegeStatus | None
    #: False if a search for distances was cut short. Values and counts are exact even so.
    complete: bool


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

    Without `searches` as well, only what the tables hold counts: no proofs, and no short wins.
    """
    limits = limits or SearchLimits()
    return _rank(
        tables,
        game,
        limits,
        tie_breaks=tie_breaks,
        searches=searches,
        compiled=compiled,
        every_move=True,
    )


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
    if looks_up_sparingly(game) and game.turn is TIGERS:
        return _first_that_keeps(tables, game, limits, noise)
    return _rank(tables, game, limits, noise=noise).moves[0].move


def _rank(
    tables: Tables,
    game: Game,
    limits: SearchLimits,
    *,
    tie_breaks: bool = True,
    searches: bool = True,
    compiled: bool = True,
    every_move: bool = False,
    noise: dict[Move, float] | None = None,
) -> Ranking:
    probe, noise = tables.probe(game, stop=limits.stop, every_move=every_move), noise or {}
    entries = [entry for entry in probe.moves if every_move or entry.value is probe.value]
    found = Ranking(
        probe.position,
        probe.value,
        probe.plies,
        probe.forced_captures,
        (),
        (),
        (),
        None,
        probe.complete,
    )
    if len(entries) < (1 if every_move else 2):  # The game is over, or there is no choice.
        return replace(found, moves=tuple(entries))
    siege = siege_status(tables, game, limits, probe) if searches else None
    if not searches:
        complete = False
    elif game.position.in_hand:
        entries, complete = _with_short_wins(game, entries, limits, compiled)
    else:
        complete = siege is None or siege.searched
    proofs = siege.moves if siege else {}
    standings = {entry.move: _standing(tables, game, entry, proofs) for entry in entries}
    top = max(standings.values())
    equals = [entry for entry in entries if standings[entry.move] == top]
    liked = preferred(tables, game, equals, limits) if tie_breaks else {}

    def order(entry: MoveValue) -> tuple[object, ...]:
        move = entry.move
        score = liked[move] if move in liked else network_score(game, move) if searches else 0
        return standings[move], move in liked, score + noise.get(move, 0)

    entries.sort(key=order, reverse=True)
    best = tuple(entry.move for entry in entries[: len(equals)])
    plies = _distance(game, entries[0])
    return replace(
        found,
        plies=None if plies is None else plies + 1,
        moves=tuple(entries),
        best=best,
        preferred=best[: len(liked) or None],
        siege=siege,
        complete=complete and probe.complete,
    )


def _distance(game: Game, entry: MoveValue) -> int | None:
    """A move's plies, if no move whose plies are unknown can be shorter."""
    sliding = not keys.in_hand(keys.after(game.position.key, entry.move))
    return entry.plies if sliding or (entry.plies or 0) <= LONGEST else None


def _standing(
    tables: Tables, game: Game, entry: MoveValue, proofs: dict[Move, int]
) -> tuple[int, ...]:
    """All that is exact about a move, as a key that is greater for a better one."""
    if score := entry.value.score(game.turn):
        plies = _distance(game, entry)
        return score, -score * (_FAR if plies is None else plies)
    sign = 1 if game.turn is TIGERS else -1
    proved = -sign * proofs.get(entry.move, _FAR)
    if entry.forced_captures is None:
        return score, proved
    progress = 0
    if game.turn is TIGERS and entry.forced_captures > game.position.captured:
        after = keys.after(game.position.key, entry.move)
        counted = tables.probe_key(after)[0] is entry.value and tables.count_key(after)
        progress = -(counted[1] or 0) if counted else 0
    return score, proved, sign * entry.forced_captures, progress


def _with_short_wins(
    game: Game, entries: Sequence[MoveValue], limits: SearchLimits, compiled: bool
) -> tuple[list[MoveValue], bool]:
    """The entries with the plies of each short win, and whether none is left out."""
    later = [keys.after(game.position.key, entry.move) for entry in entries]
    lengths: dict[int, int] = {}
    complete = True
    for winner in (game.turn, game.turn.opponent):
        pairs = zip(later, entries, strict=True)
        if won := [key for key, e in pairs if e.value.score(winner) > 0 and e.plies is None]:
            found, finished = short_wins(game.rules, winner, won, limits, compiled)
            lengths, complete = lengths | found, complete and finished
    pairs = zip(later, entries, strict=True)
    return [replace(e, plies=lengths[key]) if key in lengths else e for key, e in pairs], complete


def _first_that_keeps(
    tables: Tables, game: Game, limits: SearchLimits, noise: dict[Move, float]
) -> Move:
    """The tigers' first move in the ranking during placement, from few blocks.

    Each of their moves leads to other blocks. So the moves are put in order without the tables,
    and looked up only until one keeps the value and the count.
    """

    def worth(key: int) -> tuple[Value, int | None]:
        value = tables.probe_key(key)[0]
        counted = None if value.score(TIGERS) else tables.count_key(key)
        return value, counted and counted[0]

    key = game.position.key
    later = {move: keys.after(key, move) for move in game.legal_moves}
    order = sorted(later, key=lambda move: -network_score(game, move) - noise.get(move, 0))
    wanted = worth(key)
    if score := wanted[0].score(TIGERS):
        lengths, _ = short_wins(game.rules, Side(wanted[0]), list(later.values()), limits)
        order.sort(key=lambda move: score * lengths.get(later[move], _FAR))
    return next(move for move in order if score < 0 or worth(later[move]) == wanted)
