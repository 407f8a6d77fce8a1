"""How a siege stands: the goats' room, and what search has proved."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from bagh.players.siege import lookahead
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, Game, Move, Value, keys, legal
from bagh.rules.history import occurrences
from bagh.tables import Probe, Tables
from bagh.tables.bounds import Prover
from bagh.tables.bounds.lookup import NEVER, in_reach
from bagh.tables.budget import Budget, SpentError

#: What the search for a proof may spend on one of the goats' replies. Only the tigers' own search
#: has a word to keep, and so only that one gets all that it needs.
_BRIEF_VISITS = int(__import__("os").environ.get("BV", 40))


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
    """In a siege: `SiegeStatus.safe_moves` from the tables alone, with no search for proofs."""
    key, seen = game.position.key, occurrences(game)

    def safe_replies(position: int) -> int:
        allowed = (after for after in legal.successors(position, game.rules) if after not in seen)
        return sum(tables.probe_key(after)[0] is not Value.TIGERS for after in allowed)

    if game.turn is GOATS:
        return safe_replies(key)
    later = [after for after in legal.successors(key, game.rules) if tables.probe_key(after)[0] is Value.SIEGE]
    return min(map(safe_replies, later), default=0)


safe_moves = count_safe_replies


def proved_lengths(
    tables: Tables, game: Game, probe: Probe, limits: SearchLimits, *, every_move: bool = True
) -> tuple[dict[Move, int], bool]:
    """In a siege: the plies left after each safe move that has a proof, and whether all were sought.

    Tigers that always play a move with the fewest keep within it. Without `every_move`, their
    slower moves may be left out.
    """
    key, safe = game.position.key, [e for e in probe.moves if e.value is Value.SIEGE]
    found = {entry.move: entry.within for entry in safe if entry.within is not None}
    if lookahead.reaches_the_bounds(game):
        search = lookahead.Lookahead(tables, Budget(lookahead.VISITS, limits.stop))
        with contextlib.suppress(SpentError):
            for entry in safe:
                enough = NEVER if every_move or game.turn is GOATS else min(found.values(), default=NEVER - 1) + 1
                if (plies := search.plies(keys.after(key, entry.move), beta=enough)) < enough:
                    found[entry.move] = plies
            return found, True
    if not in_reach(key):
        return found, False
    fewest, whole = 0, Prover(tables, stop=limits.stop)
    if game.turn is not GOATS:
        if not (proof := whole.prove(game)):
            return found, whole.complete
        fewest = found[proof.move] = proof.plies - 1
    brief = Prover(tables, _BRIEF_VISITS, limits.stop)
    for entry in safe if every_move or game.turn is GOATS else ():
        if found.get(entry.move) != fewest and (after := brief.after(game, entry.move)) is not None:
            found[entry.move] = max(fewest, min(after, found.get(entry.move, after)))
    return found, whole.complete and not (limits.stop and limits.stop.is_set())


def siege_status(
    tables: Tables, game: Game, limits: SearchLimits | None = None, probe: Probe | None = None
) -> SiegeStatus | None:
    """None unless the game is a siege. `probe` is its probe, if the caller has that."""
    limits = limits or SearchLimits()
    probe = probe or tables.probe(game, stop=limits.stop)
    if probe.value is not Value.SIEGE:
        return None
    proofs, searched = proved_lengths(tables, game, probe, limits)
    if game.turn is GOATS:
        room = len(probe.safe_moves) - len(proofs)
        # A move that the tables call lost may still be the longest defence.
        losing = {e.move: e.plies or 0 for e in probe.moves if e.value is Value.TIGERS}
        lengths = {} if room else proofs | losing
        move = max(lengths, key=lengths.__getitem__, default=None)
    else:
        room = 0 if proofs else count_safe_replies(tables, game)
        lengths, move = proofs, min(proofs, key=proofs.__getitem__, default=None)
    plies = probe.within if move is None else min(lengths[move] + 1, probe.within or NEVER)
    return SiegeStatus(room, plies, move, proofs, searched)
