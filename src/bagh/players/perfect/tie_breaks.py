"""The estimates that order moves which are equal in value, proved distance and count."""

from bagh.players import loading
from bagh.players.evaluation import GOAT, evaluator
from bagh.players.perfect.both_banned import shortlist_by_ban
from bagh.players.perfect.race import shortlist_by_length
from bagh.players.perfect.traps import danger
from bagh.players.siege.lines import shortlist_by_lines
from bagh.players.siege.placing import shortlist_by_shape
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, TRADITIONAL, Game, Move, Value, keys
from bagh.rules.history import occurrences, recent_keys
from bagh.tables import MoveValue, Tables

#: Danger sees only the next move. The network's judgement stands for the danger to come, and a
#: goat of its margin counts for this much.
_DANGER_PER_GOAT = 0.5
#: After so many drawn plies with no capture, a draw by repetition is sought and not avoided.
_LONG_DRAW = 300


def looks_up_sparingly(game: Game) -> bool:
    """Whether to look up no more than is needed: the browser fetches placement's blocks."""
    return not loading.HAS_NUMBA and game.position.in_hand > 0


def network_score(game: Game, move: Move) -> float:
    """The network's judgement of a move for the side that makes it, on the scale of `danger`."""
    for_goats = evaluator("network", game.rules)(keys.after(game.position.key, move))
    return _DANGER_PER_GOAT * (for_goats if game.turn is GOATS else -for_goats) / GOAT


def preferred(
    tables: Tables, game: Game, equals: list[MoveValue], limits: SearchLimits
) -> dict[Move, float]:
    """Those of some equal moves that a search likes, with the opponent's chances to go wrong."""
    moves, value = [entry.move for entry in equals], equals[0].value
    placing_a_siege = value is Value.SIEGE and game.turn is GOATS and game.position.in_hand
    if placing_a_siege:
        moves = shortlist_by_shape(game, moves)
    if len(moves) == 1 or placing_a_siege or looks_up_sparingly(game):
        return {move: network_score(game, move) for move in moves}
    if value is Value.DRAW:
        moves = _by_repetition(game, moves)
    elif value is Value.SIEGE:
        if game.rules != TRADITIONAL and equals[0].within is None and not game.position.in_hand:
            moves = shortlist_by_lines(tables, game, moves, limits)
    elif value is Value.UNDECIDED:
        moves = shortlist_by_ban(tables, game, moves, limits)
    elif equals[0].plies is None:
        moves = shortlist_by_length(tables, game.position.key, moves, value, limits)
    if len(moves) == 1 or value.score(game.turn) > 0 or limits.interrupted():
        return {move: network_score(game, move) for move in moves}
    lost = value.score(game.turn) < 0
    return {
        move: danger(tables, game, move) + (0 if lost else network_score(game, move))
        for move in moves
    }


def _by_repetition(game: Game, moves: list[Move]) -> list[Move]:
    """In a drawn game: the moves that play on, or in the end those that repeat the most."""
    key = game.position.key
    counts = {move: occurrences(game).get(keys.after(key, move), 0) for move in moves}
    if len(recent_keys(game)) > _LONG_DRAW:
        return [move for move in moves if counts[move] == max(counts.values())]
    return [move for move in moves if counts[move] < 2] or moves
