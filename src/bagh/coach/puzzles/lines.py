"""From a position to a solution: a line of only moves that stops where its point shows."""

import functools
from typing import NamedTuple

from bagh.coach.motifs import having
from bagh.coach.patterns import Trait
from bagh.coach.puzzles.foresight import Foresight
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


def solve(foresight: Foresight, key: int) -> Solution | None:
    """The solution of an unfinished position, or None if it makes no puzzle."""
    tigers, value = keys.tigers_to_move(key), foresight.value(key)
    if len(foresight.moves(key)) < 3 or value is (Value.GOATS if tigers else Value.TIGERS):
        return None
    move = foresight.only_move(key)
    if move is None:
        return None
    goal: Goal = "win" if value in (Value.GOATS, Value.TIGERS) else "hold"
    if move.jumped is not None and len(keys.jumps(key)) == 1:
        return None  # Taking the one goat on offer puzzles nobody.
    if foresight.counting:
        return _for_a_goat(foresight, key)
    if (distance := foresight.distance(key)) and (found := _attack(foresight, key, distance)):
        moves, ending = found
        return Solution(moves, "block" if ending == "game-over" and not tigers else goal, ending)
    if value is Value.GOATS:
        return Solution((move,), goal, "bind") if _binds(key, move) else None
    if goal == "hold" and (line := _defence(foresight, key, _LONGEST_DEFENCE)):
        return Solution(line, goal, "escape" if tigers else "safe")
    return None


def _for_a_goat(foresight: Foresight, key: int) -> Solution | None:
    """One move alone keeps the count, while others keep the value: it wins or saves a goat."""
    value, best = foresight.value(key), foresight.worth(key)
    rivals = [
        then for then in legal.successors(key, foresight.rules) if foresight.worth(then) != best
    ]
    if not any(foresight.value(then) is value for then in rivals):
        return None
    if not keys.tigers_to_move(key):
        line = _defence(foresight, key, _LONGEST_DEFENCE)
        if line and not wins_goat(functools.reduce(keys.after, line, key)):
            return Solution(line, "save-goat", "goat-saved")
        return None
    # A wrong move that plainly wins a goat too would make the task unfair.
    if keys.jumps(key) or any(map(unanswerable, rivals)):
        return None
    if (distance := foresight.distance(key)) and (found := _attack(foresight, key, distance)):
        return Solution(found[0], "win-goat", found[1])
    return None


def _attack(
    foresight: Foresight, key: int, distance: int
) -> tuple[tuple[Move, ...], Ending] | None:
    """Only moves against the most stubborn replies, up to the aim or one move short of it."""
    move = foresight.only_move(key)
    if move is None:
        return None
    after = keys.after(key, move)
    if not foresight.moves(after):
        return (move,), "game-over"
    if move.jumped is not None:
        return (move,), "capture"
    for reply in _most_plausible(foresight, after):
        then = keys.after(after, reply)
        if not foresight.moves(then) or foresight.worth(then) != foresight.worth(key):
            continue
        if foresight.distance(then) == distance - 1 and (
            rest := _attack(foresight, then, distance - 1)
        ):
            return (move, reply, *rest[0]), rest[1]
    if distance == 2:
        return (move,), "goat-falls" if keys.tigers_to_move(key) else "block-next"
    return None


def _most_plausible(foresight: Foresight, key: int) -> list[Move]:
    """The moves, first those that take a goat or leave the fewest to be taken."""

    def exposed(move: Move) -> int:
        if keys.tigers_to_move(key):
            return move.jumped is None
        return keys.threatened(keys.after(key, move)).bit_count()

    return sorted(foresight.moves(key), key=exposed)


def _binds(key: int, move: Move) -> bool:
    """Whether a goat's move visibly tightens the grip."""
    after = keys.after(key, move)
    if free_tigers(after).bit_count() < free_tigers(key).bit_count() and not keys.threatened(after):
        return True
    return any(motif.find(unchecked_position(key), move) for motif in having(Trait.BINDS))


def _defence(foresight: Foresight, key: int, moves: int) -> tuple[Move, ...] | None:
    """Only moves, each of whose rivals is soon punished, for as long as the threats go on."""
    move = foresight.only_move(key)
    if move is None:
        return None
    worth, after = foresight.worth(key), keys.after(key, move)
    if not keys.tigers_to_move(key) and keys.threatened(after):
        return None
    for other in foresight.moves(key):
        then = keys.after(key, other)
        if foresight.worth(then) != worth and not (
            not foresight.moves(then) or foresight.distance(then)
        ):
            return None
    best: tuple[Move, ...] = (move,)
    for reply in foresight.moves(after) if moves > 1 else ():
        then = keys.after(after, reply)
        if foresight.worth(then) == worth and len(foresight.moves(then)) > 1:
            rest = _defence(foresight, then, moves - 1)
            if rest and len(rest) + 2 > len(best):
                best = (move, reply, *rest)
    return best
