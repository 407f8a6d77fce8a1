"""From a position to a solution: a line of only moves that stops where its point shows."""

from typing import NamedTuple

from bagh.coach.motifs import find_motifs
from bagh.coach.puzzles.lookahead import Lookahead, free_tigers
from bagh.coach.puzzles.puzzle import Ending, Goal
from bagh.rules import Move, Value, keys
from bagh.rules.position import unchecked_position

_LONGEST_DEFENCE = 4
#: Motifs that leave something to see on the board.
_BINDS = {"sheepfold", "zugzwang", "sacrifice"}


class Solution(NamedTuple):
    """A line that begins and ends with the solver's move."""

    moves: tuple[Move, ...]
    goal: Goal
    ending: Ending


def solve(lookahead: Lookahead, key: int) -> Solution | None:
    """The solution of an unfinished position, or None if it makes no puzzle."""
    tigers, value = keys.tigers_to_move(key), lookahead.value(key)
    if len(keys.moves(key)) < 3 or value is (Value.GOATS if tigers else Value.TIGERS):
        return None
    move = lookahead.only_move(key)
    if move is None:
        return None
    goal: Goal = "win" if value in (Value.GOATS, Value.TIGERS) else "hold"
    if move.jumped is not None and len(keys.jumps(key)) == 1:
        return None  # Taking the one goat on offer puzzles nobody.
    if (distance := lookahead.distance(key)) and (found := _attack(lookahead, key, distance)):
        moves, ending = found
        return Solution(moves, "block" if ending == "game-over" and not tigers else goal, ending)
    if value is Value.GOATS:
        return Solution((move,), goal, "bind") if _binds(key, move) else None
    if goal == "hold" and (line := _defence(lookahead, key, _LONGEST_DEFENCE)):
        return Solution(line, goal, "escape" if tigers else "safe")
    return None


def _attack(
    lookahead: Lookahead, key: int, distance: int
) -> tuple[tuple[Move, ...], Ending] | None:
    """Only moves against the most stubborn replies, up to the aim or one move short of it."""
    move = lookahead.only_move(key)
    if move is None:
        return None
    after = keys.after(key, move)
    if lookahead.is_over(after):
        return (move,), "game-over"
    if move.jumped is not None:
        return (move,), "capture"
    for reply in _most_plausible(after):
        then = keys.after(after, reply)
        if lookahead.is_over(then) or lookahead.value(then) is not lookahead.value(key):
            continue
        if lookahead.distance(then) == distance - 1 and (
            rest := _attack(lookahead, then, distance - 1)
        ):
            return (move, reply, *rest[0]), rest[1]
    if distance == 2:
        return (move,), "goat-falls" if keys.tigers_to_move(key) else "block-next"
    return None


def _most_plausible(key: int) -> list[Move]:
    """The moves, first those that take a goat or leave the fewest to be taken."""

    def exposed(move: Move) -> int:
        if keys.tigers_to_move(key):
            return move.jumped is None
        return keys.threatened(keys.after(key, move)).bit_count()

    return sorted(keys.moves(key), key=exposed)


def _binds(key: int, move: Move) -> bool:
    """Whether a goat's move visibly tightens the grip."""
    after = keys.after(key, move)
    if free_tigers(after) < free_tigers(key) and not keys.threatened(after):
        return True
    return any(found.motif in _BINDS for found in find_motifs(unchecked_position(key), move))


def _defence(lookahead: Lookahead, key: int, moves: int) -> tuple[Move, ...] | None:
    """Only moves, each of whose rivals is soon punished, for as long as the threats go on."""
    move = lookahead.only_move(key)
    if move is None:
        return None
    value, after = lookahead.value(key), keys.after(key, move)
    if not keys.tigers_to_move(key) and keys.threatened(after):
        return None
    for other in keys.moves(key):
        then = keys.after(key, other)
        if lookahead.value(then) is not value and not (
            lookahead.is_over(then) or lookahead.distance(then)
        ):
            return None
    best: tuple[Move, ...] = (move,)
    for reply in keys.moves(after) if moves > 1 else ():
        then = keys.after(after, reply)
        if lookahead.value(then) is value and len(keys.moves(then)) > 1:
            rest = _defence(lookahead, then, moves - 1)
            if rest and len(rest) + 2 > len(best):
                best = (move, reply, *rest)
    return best
