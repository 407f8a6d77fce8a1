"""The choice of a move: first keep the value, then hurry, resist, press or set traps."""

import random
import time

from bagh.players.evaluation import GOAT, evaluator
from bagh.players.perfect.race import shortlist_by_length
from bagh.players.perfect.traps import danger
from bagh.players.siege.loading import search_if_ready
from bagh.rules import GOATS, Game, Move, Value, keys
from bagh.rules.game import require_unfinished
from bagh.rules.history import occurrences, recent_keys
from bagh.tables.history import best_entries
from bagh.tables.lookup import Tables

#: Moves whose danger to the opponent differs by less than this are all played now and then.
_VARIETY = 0.1
#: Danger sees only the next move. The network's judgement stands for the danger to come, and a
#: goat of its margin counts for this much.
_DANGER_PER_GOAT = 0.5
#: After so many drawn plies with no capture, the player stops avoiding a draw by repetition.
_LONG_DRAW = 100


class PerfectPlayer:
    """Never gives up a value. The same seed gives the same moves, once `warm_up` has returned."""

    def __init__(self, tables: Tables, seed: int | None = None) -> None:
        self._tables = tables
        self._seed = random.getrandbits(64) if seed is None else seed

    def choose(self, game: Game, seconds: float | None = None) -> Move:
        """A move for the side to move. `seconds` caps the choice among equal moves only."""
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
        require_unfinished(game)
        entries = best_entries(self._tables, game)
        moves, value = [entry.move for entry in entries], entries[0].value
        if len(moves) == 1:
            return moves[0]
        key = game.position.key
        # Seeded by the position, so that a move depends on no earlier call.
        chance = random.Random(f"{self._seed} {game.ply} {key}")
        chance.shuffle(moves)
        if value is Value.DRAW:
            moves = _by_repetition(game, moves)
        elif value is Value.SIEGE:
            if search := search_if_ready(self._tables, game, deadline):
                moves = search.shortlist(moves)
        elif game.position.in_hand:
            moves = shortlist_by_length(self._tables, key, moves, value, deadline)
        if len(moves) == 1 or value.score(game.turn) > 0:
            return moves[0]
        banned = occurrences(game) if game.rules.repetition == "ban" else {}
        outlook, sign = evaluator("network", game.rules), 1 if game.turn is GOATS else -1
        scores = {}
        for move in moves:
            after = keys.after(key, move)
            scores[move] = danger(self._tables, after, value, banned)
            if value in (Value.DRAW, Value.SIEGE):
                scores[move] += sign * _DANGER_PER_GOAT * outlook(after) / GOAT
            scores[move] += _VARIETY * chance.random()
            if time.monotonic() > deadline:
                break
        return max(scores, key=scores.__getitem__)


def _by_repetition(game: Game, moves: list[Move]) -> list[Move]:
    """In a drawn game: the moves that play on, or in the end those that repeat the most."""
    key = game.position.key
    counts = {move: occurrences(game).get(keys.after(key, move), 0) for move in moves}
    if len(recent_keys(game)) > _LONG_DRAW:
        return [move for move in moves if counts[move] == max(counts.values())]
    return [move for move in moves if counts[move] < 2] or moves
