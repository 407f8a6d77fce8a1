"""How a siege stands: the goats' safe moves, and what search has proved."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from bagh.players.siege import lookahead
from bagh.rules import GOATS, Game, Move, Value, keys, legal
from bagh.rules.history import occurrences
from bagh.tables import Probe, Tables
from bagh.tables.bounds import Prover
from bagh.tables.bounds.lookup import NEVER, in_reach
from bagh.tables.budget import Budget, SpentError, Stop

#: What the search may spend after each move of the goats. Only the tigers have a word to keep, and
#: so only their search gets all that it needs.
_BRIEF_VISITS = 40


@dataclass(frozen=True, slots=True)
class SiegeStatus:
    """The goats' safe moves, and what search has proved with the game's history."""

    #: How many legal moves keep the siege for the goats. With the tigers to move: the fewest that
    #: one of their own safe moves leaves.
    safe_moves: int
    #: The tigers are proved to win within so many plies. None where nothing is proved.
    plies: int | None = None
    #: The tigers' move in that proof, or the goats' most stubborn one.
    move: Move | None = None
    #: For each move that keeps the siege and is proved to end in the tigers' win: the plies left.
    moves: dict[Move, int] = field(default_factory=dict)
    #: False before the last placements, and where the search for proofs was cut short.
    searched: bool = False

    def as_dict(self) -> dict[str, Any]:
        """The same, for JSON."""
        return {
            "safe_moves": self.safe_moves,
            "plies": self.plies,
            "move": self.move and str(self.move),
            "moves": {str(move): plies for move, plies in self.moves.items()},
            "searched": self.searched,
        }


def count_safe_replies(tables: Tables, game: Game) -> int:
    """In a siege: the goats' moves that keep it, or the fewest that the tigers can leave them."""
    key, seen = game.position.key, occurrences(game)

    def sieges_after(position: int) -> list[int]:
        later = legal.successors(position, game.rules)
        return [after for after in later if tables.probe_key(after)[0] is Value.SIEGE]

    turns = [key] if game.turn is GOATS else sieges_after(key)
    return min((sum(a not in seen for a in sieges_after(turn)) for turn in turns), default=0)


def can_be_proved(game: Game) -> bool:
    """Whether a siege is far enough on for a search to find its length."""
    return in_reach(game.position.key) or lookahead.reaches_the_bounds(game)


def proved_lengths(
    tables: Tables, game: Game, probe: Probe, stop: Stop | None, *, every_move: bool = True
) -> tuple[dict[Move, int], bool]:
    """In a siege: the plies left after each safe move with a proof, and whether all were sought.

    Tigers that always play a move with the fewest keep within it. Without `every_move`, a move that
    cannot be the best may keep its stored bound, or have none.
    """
    stored = {e.move: e.within or NEVER for e in probe.moves if e.value is Value.SIEGE}
    if lookahead.reaches_the_bounds(game):
        lengths, searched = _look_ahead(tables, game, stored, stop, every_move)
    elif in_reach(game.position.key):
        lengths, searched = _prove(tables, game, stored, stop, every_move)
    else:
        lengths, searched = stored, False
    return {move: plies for move, plies in lengths.items() if plies < NEVER}, searched


def _look_ahead(
    tables: Tables, game: Game, stored: dict[Move, int], stop: Stop | None, every_move: bool
) -> tuple[dict[Move, int], bool]:
    search, lengths = lookahead.Lookahead(tables, Budget(lookahead.VISITS, stop)), dict(stored)
    with contextlib.suppress(SpentError):
        for move in stored:
            enough = NEVER if every_move or game.turn is GOATS else min(lengths.values()) + 1
            after = keys.after(game.position.key, move)
            if (plies := search.plies(after, beta=min(enough, NEVER))) < enough:
                lengths[move] = plies
        return lengths, True
    return lengths, False


def _prove(
    tables: Tables, game: Game, stored: dict[Move, int], stop: Stop | None, every_move: bool
) -> tuple[dict[Move, int], bool]:
    lengths = dict(stored)
    if game.turn is not GOATS:
        prover = Prover(tables, stop=stop)
        if proof := prover.prove(game):
            lengths[proof.move] = proof.plies - 1
        return lengths, prover.complete
    prover, longest = Prover(tables, _BRIEF_VISITS, stop), 0
    for move in sorted(stored, key=stored.__getitem__, reverse=True):
        if stored[move] < longest and not every_move:
            break
        lengths[move] = min(stored[move], prover.after(game, move) or NEVER)
        longest = max(longest, lengths[move])
    return lengths, not (stop and stop.is_set())


def siege_status(
    tables: Tables, game: Game, stop: Stop | None = None, probe: Probe | None = None
) -> SiegeStatus | None:
    """None unless the game is a siege. `probe` is its probe, if the caller has that."""
    probe = probe or tables.probe(game, stop=stop)
    if probe.value is not Value.SIEGE:
        return None
    proofs, searched = proved_lengths(tables, game, probe, stop)
    if game.turn is GOATS:
        # A move that the tables call lost may still be the longest defence.
        losing = {e.move: e.plies or 0 for e in probe.moves if e.value is Value.TIGERS}
        lengths = proofs | losing if len(proofs) == len(probe.safe_moves) else {}
        move = max(lengths, key=lengths.__getitem__, default=None)
    else:
        lengths, move = proofs, min(proofs, key=proofs.__getitem__, default=None)
    plies = probe.within if move is None else min(lengths[move] + 1, probe.within or NEVER)
    return SiegeStatus(count_safe_replies(tables, game), plies, move, proofs, searched)
