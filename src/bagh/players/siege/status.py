"""How a siege stands, for the analysis board."""

from dataclasses import dataclass, field
from typing import Any

from bagh.players.siege.loading import search_if_ready, warm_up
from bagh.rules import GOATS, Game, Move, Value
from bagh.tables.history import exact_probe
from bagh.tables.lookup import Tables

#: How many positions the search for proofs may visit.
_VISITS = 300_000


@dataclass(frozen=True, slots=True)
class SiegeStatus:
    """The goats' room, and what search has proved."""

    #: The goats' legal moves that keep the siege; with the tigers to move, the fewest that one
    #: of their own safe moves leaves.
    safe_moves: int
    #: The tigers are proved to win within so many plies. None where nothing is proved.
    plies: int | None = None
    #: The tigers' move in that proof, or the goats' most stubborn one.
    move: Move | None = None
    #: For each move that keeps the siege and is proved to end in the tigers' win: the plies left.
    moves: dict[Move, int] = field(default_factory=dict)
    #: False during placement, and while the search is still being compiled.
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


def _safe_moves_after(tables: Tables, game: Game, move: Move) -> int:
    game.play(move)
    room = sum(entry.value is not Value.TIGERS for entry in tables.probe(game).moves)
    game.undo()
    return room


def siege_status(tables: Tables, game: Game, *, wait: bool = False) -> SiegeStatus | None:
    """None unless the game is a siege. Without `wait`, it never waits for the compiler."""
    probe = exact_probe(tables, game)
    if probe.value is not Value.SIEGE:
        return None
    safe = probe.safe_moves
    if game.turn is GOATS:
        room = len(safe)
    else:
        scratch = game.copy()
        room = min(_safe_moves_after(tables, scratch, move) for move in safe)
    if game.position.in_hand:
        return SiegeStatus(room)
    if wait:
        warm_up(tables)
    search = search_if_ready(tables, game)
    if search is None:
        return SiegeStatus(room)
    proofs = search.proofs(safe, _VISITS)
    if game.turn is GOATS:
        # A move that the tables call lost may still be the longest defence.
        losing = {e.move: e.plies or 0 for e in probe.moves if e.value is Value.TIGERS}
        lengths = proofs | losing if len(proofs) == len(safe) else {}
        move = max(lengths, key=lengths.__getitem__, default=None)
    else:
        lengths, move = proofs, min(proofs, key=proofs.__getitem__, default=None)
    return SiegeStatus(room, None if move is None else lengths[move] + 1, move, proofs, True)
