"""What each English clause about a move claims, and what a line must do to show it.

A check takes the game after the move, the move, and the words that fill the clause's blanks.
"""

import functools
import itertools
import re

from bagh import Move, Position
from tests.coach.checker import board
from tests.coach.checker.board import INNER, RAYS, jumps, nexts, points_with, victim_of, victims


def pattern(words):
    """`P` stands for a point, `L` for a list of them, `M` for a move, and `N` for a number."""
    blanks = {
        "P": "([a-e][1-5])",
        "L": "((?:[a-e][1-5](?:, | and )?)+)",
        "M": "([a-e][1-5](?:x?[a-e][1-5])?)",
        "N": r"([\d,]+)",
    }
    return re.compile(re.sub(r"\b[PLMN]\b", lambda found: blanks[found[0]], words))


def listed(text):
    return set(re.findall("[a-e][1-5]", text))


def answers(game):
    return [game.position.after(move) for move in game.legal_moves]


def to(move):
    return str(move)[-2:]


def always_a_jump(game):
    return all(map(jumps, answers(game)))


def defends(game, move, goat):
    return goat in victims(game.positions[-2]) and not jumps(game.position)


def pairs(game, move, goat, point):
    both = {to(move), goat}
    in_line = any(set(ray[:2]) == both for ray in RAYS[point])
    return in_line and both <= points_with(game.position, "G") - victims(game.position)


def on_edge(game, move):
    through = [ray for point in RAYS for ray in RAYS[point] if ray[0] == to(move) and ray[1:]]
    return to(move) not in INNER and len(through) <= 2  # One line, in its two directions.


def enters_centre(game, move):
    support = board.neighbours(to(move)) & points_with(game.position, "G")
    return to(move) in INNER and support and not board.wins_a_goat_in_two(game.position)


def triangle(game, move, second, third):
    def playable(position, steps):
        if jumps(position) or not steps:
            return not jumps(position) and points_with(position, "G") == goats
        return all(
            steps[0] in then.moves() and playable(then.after(steps[0]), steps[1:])
            for then in nexts(position)
        )

    goats = points_with(game.positions[-2], "G")
    return playable(game.position, [Move.parse(second), Move.parse(third)])


def waits(game, move):
    return to(move) in board.fold(game.positions[-2]) and not jumps(game.position)


def ground(position):
    return len(board.reach(position, points_with(position, "T")))


def zugzwang(game, move):
    return waits(game, move) and all(
        any(not jumps(step) and ground(step) < ground(then) for step in nexts(then))
        for then in answers(game)
    )


def blocks_within(position, steps):
    return board.is_blocked(position) or (
        steps > 0
        and all(any(blocks_within(s, steps - 1) for s in nexts(then)) for then in nexts(position))
    )


def one_falls(game, move, goats):
    named = listed(goats)
    return named == victims(game.position) and all(victims(a) & named for a in answers(game))


def twice(game, move, goat):
    return len(jumps(game.position)) > 1 and one_falls(game, move, goat)


def exposes(game, move, goats, defence):
    then = game.position.after(defence)
    saved = listed(goats) == victims(game.position) and not victims(then) & listed(goats)
    return saved and Move.parse(defence) in game.legal_moves and always_a_jump(game)


def only_defence(game, move, goat, point):
    saving = [str(m) for m in game.legal_moves if goat not in victims(game.position.after(m))]
    return saving == [point] and exposes(game, move, goat, point)


def trap(game, move, tigers):
    at = board.pieces(game.position)
    return all(
        at[a] == at[b] == "T"
        and any(ray[2:3] == [b] and at[ray[0]] == at[ray[1]] == "." for ray in RAYS[a])
        for a, b in itertools.combinations(listed(tigers), 2)
    )


def trap_on(game, move, points):
    gap, at = listed(points), board.pieces(game.position)
    rays = (ray for tiger in points_with(game.position, "T") for ray in RAYS[tiger] if ray[2:])
    return any({*ray[:2]} == gap and "".join(map(at.get, ray[:3])) == "..T" for ray in rays)


def guards_against(harm):
    """The check that a reply would have done some harm, and now does not."""

    def check(game, move, reply):
        was, now, reply = board.passed(game.positions[-2]), game.position, Move.parse(reply)
        would = reply in was.moves() and harm(was, was.after(reply))
        return would and not (reply in now.moves() and harm(now, now.after(reply)))

    return check


def threatens(harm):
    """The check that one more move of the same side would do some harm."""

    def check(game, move, again):
        now, again = board.passed(game.position), Move.parse(again)
        return again in now.moves() and harm(now.after(again))

    return check


def counts(measure):
    """The check that a measure of the position went from one number to another."""
    return lambda game, _, *said: (
        tuple(map(int, said))
        == (
            measure(board.passed(game.positions[-2])),
            measure(game.position),
        )
    )


def quiet_moves(position):
    return sum(not jumps(then) for then in nexts(position))


def shuts_in(before, then):
    return len(board.stuck_tigers(then)) > len(board.stuck_tigers(before)) and not jumps(then)


def closes(before, then):
    return len(board.fold(then)) > len(board.fold(before)) and not jumps(then)


def now_stuck(game, move, tiger):
    return tiger in board.stuck_tigers(game.position) - board.stuck_tigers(game.positions[-2])


def now_free(game, move, tiger):
    return tiger in board.stuck_tigers(game.positions[-2]) - board.stuck_tigers(game.position)


def saves_one(game, move, goat):
    return goat in victims(game.positions[-2]) - victims(game.position) and jumps(game.position)


def spare(game, move, tigers):
    holders = listed(tigers)
    paired = all(any(trap(game, move, a + b) for b in holders - {a}) for a in holders)
    return paired and to(move) not in holders


def full_border(game, move):
    at = board.pieces(game.position)
    return all(at[point] != ("G" if point in INNER else ".") for point in at)


def guards(game, move):
    tigers = points_with(game.position, "T")
    return all(board.neighbours(point) & tigers for point in points_with(game.position, "."))


def stops_wedge(game, move, point):
    def can_wedge(position):
        tigers = points_with(position, "T")
        between = any(ray[0] == point and {*ray[1:2]} & tigers for t in tigers for ray in RAYS[t])
        steps = [step for step in position.moves() if to(step) == point]
        return between and any(not jumps(position.after(step)) for step in steps)

    return can_wedge(board.passed(game.positions[-2])) and not can_wedge(game.position)


def together(game, move):
    safe = [then for then in answers(game) if not jumps(then)]
    return all(board.groups(position) == 1 for position in (game.position, *safe))


def squeezes(game, move):
    return all(jumps(then) or game.occurrences(then) for then in nexts(game.position))


def ends_in_a_jump(game, line, *_):
    return len(line) == 3 and victim_of(line[2])


def defends_and_falls(game, line, _, defence):
    return ends_in_a_jump(game, line) and line[1] is Move.parse(defence)


def one_of_them_falls(game, line, goats):
    return ends_in_a_jump(game, line) and victim_of(line[2]) in listed(goats)


def ends_blocked(game, line, *_):
    return board.is_blocked(functools.reduce(Position.after, line[1:], game.position))


def on_the_board(*_):
    """The position after the move shows it all."""
    return True


def squeezed(game, line):
    return not game.legal_moves or ends_in_a_jump(game, line)


# fmt: off
CLAUSES = [(pattern(words), true, shown) for words, true, shown in [
    ("stops the threat to the goat on P", defends, on_the_board),
    ("blocks all four tigers", lambda game, _: board.is_blocked(game.position), on_the_board),
    ("places a goat on the edge, where it can be jumped along one line at most",
     on_edge, on_the_board),
    ("pairs up with the goat on P, so that no tiger can jump along their line from P",
     pairs, on_the_board),
    ("pairs up with the goat on P against the tiger on P", pairs, on_the_board),
    ("enters the centre with support, and the tigers cannot force a capture in their next two "
     "moves", enters_centre, on_the_board),
    ("makes a sheepfold of L, where no tiger can enter",
     lambda game, _, points: listed(points) == board.fold(game.position), on_the_board),
    ("splits the tigers into N groups",
     lambda game, _, count: board.groups(game.position) == int(count), on_the_board),
    ("starts a safe triangle: after M and M the goats are back, with the tigers to move",
     triangle, lambda _, line, *steps: tuple(map(str, line[2::2])) == steps),
    ("waits safely in the sheepfold", waits, on_the_board),
    ("waits in the sheepfold and leaves the tigers only moves that give up ground",
     zugzwang, lambda _, line: len(line) == 3),
    ("offers the goat on P and forces a block within three more steps",
     lambda game, _, goat: goat in victims(game.position) and blocks_within(game.position, 3),
     ends_blocked),
    ("captures the goat on P", lambda _, move, goat: victim_of(move) == goat, on_the_board),
    ("threatens the goats on L at once, so that one can be taken whatever the reply",
     one_falls, one_of_them_falls),
    ("threatens the goat on P from more than one side, so that no reply saves it",
     twice, one_of_them_falls),
    ("threatens the goats on L at once, and M saves them only by exposing another",
     exposes, defends_and_falls),
    ("threatens to jump L, and M stops that only by allowing another jump",
     exposes, defends_and_falls),
    ("threatens the goat on P, whose only defence, P, exposes another goat",
     only_defence, defends_and_falls),
    ("threatens the goat on P, and every answer leaves a jump",
     lambda game, _, goat: goat in victims(game.position) and always_a_jump(game), ends_in_a_jump),
    ("leaves the edge full, so that the next goat must enter the centre alone",
     full_border, lambda _, line: to(line[1]) in INNER),
    ("sets a trap on L, where a goat can be jumped from either side", trap_on, on_the_board),
    ("forms the big triangle on L, with a trap zone on each side", trap, on_the_board),
    ("waits with a spare tiger while those on L keep their trap", spare, on_the_board),
    ("leaves a tiger next to every empty point", guards, on_the_board),
    ("stops a goat from wedging safely between two tigers on P", stops_wedge, on_the_board),
    ("leaves the four tigers in one group that no safe step can split", together, on_the_board),
    ("moves to P, where N lines meet",
     lambda _, move, point, count: (to(move), len(RAYS[point])) == (point, int(count)),
     on_the_board),
    ("leaves the goats only steps that allow a jump",
     lambda game, _: always_a_jump(game), squeezed),
    ("leaves the goats only steps that allow a jump or repeat a position", squeezes, squeezed),
    ("leaves the goats without a step", lambda game, _: not game.position.moves(), on_the_board),
    ("offers the goat that moves, and forces a block within three more steps",
     lambda game, move: to(move) in victims(game.position) and blocks_within(game.position, 3),
     ends_blocked),
    ("forces a block within three more moves",
     lambda game, _: blocks_within(game.position, 3), on_the_board),
    ("guards against M, a threat that could not have been met",
     guards_against(lambda _, then: board.must_allow_a_jump(then)), on_the_board),
    ("guards against M, which would have attacked a goat",
     guards_against(lambda _, then: jumps(then)), on_the_board),
    ("guards against M, which would have shut in a tiger", guards_against(shuts_in), on_the_board),
    ("guards against M, which would have closed more points to the tigers",
     guards_against(closes), on_the_board),
    ("shuts in the tiger on P", now_stuck, on_the_board),
    ("frees the tiger on P", now_free, on_the_board),
    ("threatens to block the tigers with M", threatens(board.is_blocked), on_the_board),
    ("prepares M, a threat that could not be met",
     threatens(board.must_allow_a_jump), on_the_board),
    ("cuts the tigers' moves from N to N, and leaves no jump",
     lambda game, *said: counts(board.tiger_moves)(game, *said) and not jumps(game.position),
     on_the_board),
    ("raises the tigers' moves from N to N", counts(board.tiger_moves), on_the_board),
    ("cuts the goats' moves that leave no jump from N to N", counts(quiet_moves), on_the_board),
    ("leaves the tigers no way to win a goat in their next two moves",
     lambda game, _: not board.wins_a_goat_in_two(game.position), on_the_board),
    ("leaves no goat to be jumped", lambda game, _: not jumps(game.position), on_the_board),
    ("saves the goat on P, and gives up another in its place", saves_one, on_the_board),
    ("wins a goat within two more moves, whatever the reply",
     lambda game, _: all(map(board.wins_a_goat_in_two, nexts(game.position))), on_the_board),
    ("attacks the goat on P", lambda game, _, goat: goat in victims(game.position), on_the_board),
    ("brings about the same position for the third time",
     lambda game, _: game.occurrences(game.position) == 3, on_the_board),
]]
# fmt: on


def check_clause(game, move, clause, line=None):
    """Whether a clause is true of a move, and whether a line that starts with it shows that."""
    game, move = game.copy(), Move.parse(move)
    game.play(move)
    for words, true, shown in CLAUSES:
        if found := words.fullmatch(clause):
            shows = line is None or (line[0] is move and shown(game, line, *found.groups()))
            return bool(true(game, move, *found.groups())), bool(shows)
    raise AssertionError(f"the checker does not know: {clause}")
