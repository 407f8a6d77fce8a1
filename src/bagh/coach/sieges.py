"""Why a siege was lost, which no value shows: where the room went, and when the win was proved."""

from collections.abc import Sequence
from typing import NamedTuple

from bagh.coach import lines
from bagh.coach.analyst import Analyst, keeping, trying
from bagh.coach.costs import Cost, Worth, ranked_above
from bagh.coach.reasons import Why
from bagh.coach.sighting import Sighting
from bagh.coach.text import Text
from bagh.rules import GOATS, Game, Move, Value

#: The search for a proof has a budget, so it may miss one between two that it finds. Going back,
#: so many turns in a row without a proof end the run.
_TURNS_WITHOUT_PROOF = 3
#: So many of the sharpest falls in the goats' room are looked into.
_FALLS = 8
#: Room counts from when so many goats are left to place. Before that, it comes and goes.
LAST_GOATS = 5


class Fault(NamedTuple):
    """A cost with its reason."""

    cost: Cost
    why: Why


def go_to(game: Game, moves: Sequence[Move], ply: int) -> None:
    """Take a game back, or on along its moves, to a ply."""
    while game.ply > ply:
        game.undo()
    while game.ply < ply:
        game.play(moves[game.ply])


def first_proof(analyst: Analyst, game: Game, first: int) -> tuple[int, int] | None:
    """The ply of the goats' move that began the tigers' last run of proved wins, and its length.

    The game stands at the end of a siege that began at ply `first`, and is taken back.
    """
    found, misses = None, 0
    while game.ply > first and not game.position.in_hand and misses < _TURNS_WITHOUT_PROOF:
        if game.turn is not GOATS:
            plies = analyst.proved_win(game)
            found, misses = (found, misses + 1) if plies is None else ((game.ply, plies), 0)
        game.undo()
    return found


def proved_win(analyst: Analyst, game: Game, move: Move) -> Fault | None:
    """The goats' move lets search prove a win for the tigers, where another move does not."""

    def proof_after(other: Move) -> int | None:
        with trying(game, other):
            return analyst.proved_win(game)

    if (plies := proof_after(move)) is None:
        return None
    ranking = analyst.ranking(game, tie_breaks=True)
    if move in ranking.preferred:
        return None
    rivals = {*ranked_above(ranking, move), *keeping(ranking)}
    holding = (e.move for e in ranking.moves if e.value is Value.SIEGE and e.move in rivals)
    if not (better := [other for other in holding if proof_after(other) is None]):
        return None
    sentence = Text("reason.proved-win", move=move, count=plies, better=better[0])
    with trying(game, move):
        told = lines.story(analyst, game, game.turn, by_ban=True)
    if told:
        sentence = Text.joined(sentence, Text("reason.follows", move=move, event=told.event))
    worth = Worth(Value.SIEGE, None)
    cost = Cost("proved-win", move, worth, worth, better, better)
    return Fault(cost, Why(sentence, told.moves if told else (), better_line=better[:1]))


def _rooms(analyst: Analyst, game: Game, moves: Sequence[Move]) -> dict[Move, int]:
    found = {}
    for move in moves:
        with trying(game, move):
            found[move] = analyst.room(game)
    return found


def _roomier(analyst: Analyst, game: Game, move: Move) -> dict[Move, int]:
    """The room after a move, and after each that keeps the count and leaves more."""
    probe = analyst.probe(game)
    rivals = [entry.move for entry in probe.moves if Worth.of(entry) == Worth.of(probe)]
    rooms = _rooms(analyst, game, [move, *(rival for rival in rivals if rival is not move)])
    return {other: room for other, room in rooms.items() if room > rooms[move] or other is move}


def lost_room(analyst: Analyst, game: Game, move: Move) -> Fault | None:
    """The goats' move leaves less room than one that is ranked above it."""
    rooms = _roomier(analyst, game, move)
    above = ranked_above(analyst.ranking(game, tie_breaks=True), move) if len(rooms) > 1 else []
    if not (better := [other for other in above if other in rooms]):
        return None
    with trying(game, move):
        left = _rooms(analyst, game, analyst.probe(game).safe_moves)
        reply = min(left, key=left.__getitem__)
        game.play(reply)
        marks = Sighting().trace([reply], "move").trace(analyst.probe(game).safe_moves, "safe")
        drawing = marks.drawing(game.position.key)
    count, kept = left[reply], rooms[better[0]]
    sentence = Text("reason.room", move=move, reply=reply, count=count, better=better[0], kept=kept)
    worth = Worth(Value.SIEGE, None)
    cost = Cost("room", move, worth, worth, better, better)
    return Fault(cost, Why(sentence, [reply], None, drawing, better[:1]))


def where_the_room_went(
    analyst: Analyst, game: Game, moves: Sequence[Move], rooms: dict[int, tuple[int, int]]
) -> Fault | None:
    """The goats' move that gave up the most room. The game is left standing before it.

    `rooms` has, by the ply of each move that may be blamed, the room before and after it.
    """
    falls = sorted(rooms, key=lambda ply: ((rooms[ply][0] + 1) / (rooms[ply][1] + 1), ply))
    losses = {}
    for ply in sorted(falls[-_FALLS:], reverse=True):
        go_to(game, moves, ply - 1)
        most = max(_roomier(analyst, game, moves[ply - 1]).values())
        losses[ply] = (most + 1) / (rooms[ply][1] + 1)
    for ply in sorted(losses, key=losses.__getitem__, reverse=True):
        go_to(game, moves, ply - 1)
        if losses[ply] > 1 and (fault := lost_room(analyst, game, moves[ply - 1])):
            return fault
    return None
