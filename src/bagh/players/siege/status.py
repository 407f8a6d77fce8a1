"""How a siege stands: the goats' room, and what search has proved."""

from dataclasses import dataclass, field
from typing import Any

from bagh.players.siege.search import Search
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, Game, Move, Value, keys
from bagh.rules.history import occurrences
from bagh.tables import Probe, Tables


@dataclass(frozen=True, slots=True)
class SiegeStatus:
    """The goats' room, and what search has proved."""

    #: The goats' legal moves that keep the siege and are not proved to lose by the ban. With the
    #: tigers to move: the fewest that one of their own safe moves leaves, or 0 given a proof.
    safe_moves: int
    #: The tigers are proved to win within so many plies. None where nothing is proved.
    plies: int | None = None
    #: The tigers' move in that proof, or the goats' most stubborn one.
    move: Move | None = None
    #: For each move that keeps the siege and is proved to end in the tigers' win: the plies left.
    moves: dict[Move, int] = field(default_factory=dict)
    #: False during placement, and where the search for proofs was cut short.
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
    """In a siege: `SiegeStatus.safe_moves` from the tables alone, with no search for proofs."""
    key, seen = game.position.key, occurrences(game)

    def safe_replies(position: int) -> int:
        legal = (after for after in keys.successors(position) if after not in seen)
        return sum(tables.probe_key(after)[0] is not Value.TIGERS for after in legal)

    if game.turn is GOATS:
        return safe_replies(key)
    later = [after for after in keys.successors(key) if tables.probe_key(after)[0] is Value.SIEGE]
    return min(map(safe_replies, later), default=0)


safe_moves = count_safe_replies


def siege_status(
    tables: Tables, game: Game, limits: SearchLimits | None = None, probe: Probe | None = None
) -> SiegeStatus | None:
    """None unless the game is a siege. `probe` is its probe, if the caller has that."""
    probe = probe or tables.probe(game)
    if probe.value is not Value.SIEGE:
        return None
    if game.position.in_hand:
        return SiegeStatus(count_safe_replies(tables, game))
    search, safe = Search(tables, game, limits or SearchLimits()), probe.safe_moves
    proofs = search.proofs(safe)
    if game.turn is GOATS:
        room = len(safe) - len(proofs)
        # A move that the tables call lost may still be the longest defence.
        losing = {e.move: e.plies or 0 for e in probe.moves if e.value is Value.TIGERS}
        lengths = {} if room else proofs | losing
        move = max(lengths, key=lengths.__getitem__, default=None)
    else:
        room = 0 if proofs else count_safe_replies(tables, game)
        lengths, move = proofs, min(proofs, key=proofs.__getitem__, default=None)
    plies = None if move is None else lengths[move] + 1
    return SiegeStatus(room, plies, move, proofs, search.complete)
