"""Why a siege was lost, which no value shows: where the room went, and when the win was proved."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from bagh.coach import lines
from bagh.coach.analyst import Analyst, keeping, sound_moves, trying
from bagh.coach.costs import Cost, Worth, ranked_above
from bagh.coach.drawing import Marks
from bagh.coach.reasons import Why
from bagh.coach.text import Text
from bagh.rules import Game, Move, Value

#: A search for a proof is dear, so the way back to the first one goes so many turns at a time.
_STRIDE = 4
#: So many of the sharpest falls in the goats' room are looked into, and the worst of them ranked.
_FALLS, _RANKED = 24, 5
#: A smaller factor than this between two moves' room, each plus one, is no fault.
_LEAST_LOSS = 1.25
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


def first_proof(
    analyst: Analyst, game: Game, moves: Sequence[Move], plies: Sequence[int]
) -> tuple[int, int] | None:
    """Of the plies of the goats' moves in a siege: that from which the tigers' win was proved.

    It comes with the length of that win. A proof that the tigers let slip is passed over.
    """

    @functools.cache
    def proof_at(turn: int) -> int | None:
        go_to(game, moves, plies[turn])
        return analyst.proved_win(game)

    turn = len(plies) - 1
    while turn >= 0 and proof_at(turn) is not None:
        turn -= _STRIDE
    for later in range(max(turn + 1, 0), len(plies)):
        if (length := proof_at(later)) is not None:
            return plies[later], length
    return None


def proved_win(analyst: Analyst, game: Game, move: Move) -> Fault | None:
    """The goats' move lets search prove a win for the tigers, where another move does not.

    If every move does, the ban is to blame and not the goats.
    """

    def proof_after(other: Move) -> int | None:
        with trying(game, other):
            return analyst.proved_win(game)

    if (plies := proof_after(move)) is None:
        return None
    ranking = analyst.ranking(game)
    holding = [entry.move for entry in ranking.moves if entry.value is Value.SIEGE]
    unproved = [other for other in holding if other is not move and proof_after(other) is None]
    rivals = {*ranked_above(ranking, move), *keeping(ranking)}
    better = [other for other in unproved if other in rivals and move not in ranking.preferred]
    if unproved and not better:
        return None
    sentence = Text("reason.proved-win", move=move, count=plies)
    if better:
        sentence = Text.joined(sentence, Text("retry.proved-win", move=better[0]))
    with trying(game, move):
        told = lines.story(analyst, game, game.turn, by_ban=True)
    if told:
        sentence = Text.joined(sentence, Text("reason.follows", move=move, event=told.event))
    worth = Worth(Value.SIEGE, None)
    cost = Cost("proved-win" if better else "ban", move, worth, worth, better, better)
    return Fault(cost, Why(sentence, told.moves if told else (), better_line=better[:1]))


def _rooms(analyst: Analyst, game: Game, moves: Sequence[Move]) -> dict[Move, int]:
    found = {}
    for move in moves:
        with trying(game, move):
            found[move] = analyst.room(game)
    return found


def _roomier(analyst: Analyst, game: Game, move: Move) -> dict[Move, int]:
    """The room after a move, and after each that keeps the count and leaves clearly more."""
    probe = analyst.probe(game)
    rivals = [entry.move for entry in probe.moves if Worth.of(entry) == Worth.of(probe)]
    rooms = _rooms(analyst, game, [move, *(rival for rival in rivals if rival is not move)])
    enough = _LEAST_LOSS * (rooms[move] + 1) - 1
    return {other: room for other, room in rooms.items() if room >= enough or other is move}


def lost_room(analyst: Analyst, game: Game, move: Move) -> Fault | None:
    """The goats' move leaves less room than one that is ranked above it."""
    rooms = _roomier(analyst, game, move)
    above = ranked_above(analyst.ranking(game), move) if len(rooms) > 1 else []
    if not (better := [other for other in above if other in rooms]):
        return None
    with trying(game, move):
        # A sound reply if one will do, but the tigers may also let a goat off to take the room.
        left = _rooms(analyst, game, [*sound_moves(analyst, game), *analyst.probe(game).safe_moves])
        reply = min(left, key=left.__getitem__)
        game.play(reply)
        marks = Marks().trace([reply], "move").trace(analyst.probe(game).safe_moves, "safe")
        drawing = marks.on(game.position.key)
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
    for ply in sorted(losses, key=losses.__getitem__, reverse=True)[:_RANKED]:
        go_to(game, moves, ply - 1)
        if losses[ply] > 1 and (fault := lost_room(analyst, game, moves[ply - 1])):
            return fault
    return None
