"""From a position to a solution: a line of only moves that stops where its point shows."""

import functools
from typing import NamedTuple

from bagh.coach.motifs import having
from bagh.coach.patterns import Trait
from bagh.coach.puzzles.lookahead import Lookahead
from bagh.coach.puzzles.puzzle import Ending, Goal
from bagh.coach.shapes import free_tigers, unanswerable, wins_goat
from bagh.rules import Move, Value, keys, legal
from bagh.rules.position import unchecked_position

_LONGEST_DEFENCE = 4


class Solution(NamedTuple):
    """A line that begins and ends with the solver's move."""

    moves: tuple[Move, ...]
    goal: Goal
    ending: Ending


def solve(lookahead: Lookahead, key: int) -> Solution | None:
    """The solution of an unfinished position, or None if it makes no puzzle."""
    tigers, value = keys.tigers_to_move(key), lookahead.value(key)
    if len(lookahead.moves(key)) < 3 or value is (Value.GOATS if tigers else Value.TIGERS):
        return None
    move = lookahead.only_move(key)
    if move is None:
        return None
    goal: Goal = "win" if value in (Value.GOATS, Value.TIGERS) else "hold"
    if move.jumped is not None and len(keys.jumps(key)) == 1:
        return None  # Taking the one goat on offer puzzles nobody.
    if lookahead.counting:
        return _for_a_goat(lookahead, key)
    if (distance := lookahead.distance(key)) and (found := _attack(lookahead, key, distance)):
        moves, ending = found
        return Solution(moves, "block" if ending == "game-over" and not tigers else goal, ending)
    if value is Value.GOATS:
        return Solution((move,), goal, "bind") if _binds(key, move) else None
    if goal == "hold" and (line := _defence(lookahead, key, _LONGEST_DEFENCE)):
        return Solution(line, goal, "escape" if tigers else "safe")
    return None


def _for_a_goat(lookahead: Lookahead, key: int) -> Solution | None:
    """One move alone keeps the count, while others keep the value: it wins or saves a goat."""
    value, best = lookahead.value(key), lookahead.worth(key)
    rivals = [
        then for then in legal.successors(key, lookahead.rules) if lookahead.worth(then) != best
    ]
    if not any(lookahead.value(then) is value for then in rivals):
        return None
    if not keys.tigers_to_move(key):
        line = _defence(lookahead, key, _LONGEST_DEFENCE)
        if line and not wins_goat(functools.reduce(keys.after, line, key)):
            return Solution(line, "save-goat", "goat-saved")
        return None
    # A wrong move that plainly wins a goat too would make the task unfair.
    if keys.jumps(key) or any(map(unanswerable, rivals)):
        return None
    if (distance := lookahead.distance(key)) and (found := _attack(lookahead, key, distance)):
        return Solution(found[0], "win-goat", found[1])
    return None


def _attack(
    lookahead: Lookahead, key: int, distance: int
) -> tuple[tuple[Move, ...], Ending] | None:
    """Only moves against the most stubborn replies, up to the aim or one move short of it."""
    move = lookahead.only_move(key)
    if move is None:
        return None
    after = keys.after(key, move)
    if not lookahead.moves(after):
        return (move,), "game-over"
    if move.jumped is not None:
        return (move,), "capture"
    for reply in _most_plausible(lookahead, after):
        then = keys.after(after, reply)
        if not lookahead.moves(then) or lookahead.worth(then) != lookahead.worth(key):
            continue
        if lookahead.distance(then) == distance - 1 and (
            rest := _attack(lookahead, then, distance - 1)
        ):
            return (move, reply, *rest[0]), rest[1]
    if distance == 2:
        return (move,), "goat-falls" if keys.tigers_to_move(key) else "block-next"
    return None


def _most_plausible(lookahead: Lookahead, key: int) -> list[Move]:
    """The moves, first those that take a goat or leave the fewest to be taken."""

    def exposed(move: Move) -> int:
        if keys.tigers_to_move(key):
            return move.jumped is None
        return keys.threatened(keys.after(key, move)).bit_count()

    return sorted(lookahead.moves(key), key=exposed)


def _binds(key: int, move: Move) -> bool:
    """Whether a goat's move visibly tightens the grip."""
    after = keys.after(key, move)
    if free_tigers(after).bit_count() < free_tigers(key).bit_count() and not keys.threatened(after):
        return True
    return any(motif.find(unchecked_position(key), move) for motif in having(Trait.BINDS))


def _defence(lookahead: Lookahead, key: int, moves: int) -> tuple[Move, ...] | None:
    """Only moves, each of whose rivals is soon punished, for as long as the threats go on."""
    move = lookahead.only_move(key)
    if move is None:
        return None
    worth, after = lookahead.worth(key), keys.after(key, move)
    if not keys.tigers_to_move(key) and keys.threatened(after):
        return None
    for other in lookahead.moves(key):
        then = keys.after(key, other)
        if lookahead.worth(then) != worth and not (
            not lookahead.moves(then) or lookahead.distance(then)
        ):
            return None
    best: tuple[Move, ...] = (move,)
    for reply in lookahead.moves(after) if moves > 1 else ():
        then = keys.after(after, reply)
        if lookahead.worth(then) == worth and len(lookahead.moves(then)) > 1:
            rest = _defence(lookahead, then, moves - 1)
            if rest and len(rest) + 2 > len(best):
                best = (move, reply, *rest)
    return best
