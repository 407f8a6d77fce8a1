"""Read the sentences of a note as a person would, and check each against the board and the tables.

A sentence that the checker does not know is an error, so that no new wording goes unchecked.
"""

import functools
import re

from bagh import GOATS, Move, Position, Reason, Value
from bagh.players.siege.lookahead import VISITS, Lookahead, reaches_the_bounds
from bagh.tables.bounds import Prover
from bagh.tables.bounds.lookup import NEVER
from bagh.tables.budget import Budget
from tests.coach import foresight
from tests.coach.checker import board
from tests.coach.checker.clauses import always_a_jump, check_clause, listed, pattern

VALUES = {
    "a win for the goats": "goats",
    "a win for the tigers": "tigers",
    "a draw": "draw",
    "a siege": "siege",
    "an undecided game": "undecided",
}
_READERS = []


def reads(words):
    """Register a method that gives, for a sentence, whether it is true.

    It may add whether the line shows it, and whether it tells the move from the better one.
    """

    def register(method):
        _READERS.append((pattern(words), method))
        return method

    return register


def after(game, *moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


class Reader:
    """What is said of one move. `line` follows the move, and `instead` starts in its place.

    With no line, as in a hint, nothing has to be shown.
    """

    def __init__(self, tables, game, move, line=(), instead=(), better=()):
        self.tables, self.game, self.move = tables, game, move
        self.line, self.instead, self.better = list(line or ()), list(instead), better
        self.then, self.has_line = after(game, move), line is not None
        self.otherwise = after(game, better[0]) if better else None

    def check(self, text):
        """Each sentence of a text, and whether it is true, shown by its line, and telling."""
        for sentence in re.split(r"(?<=\.) ", str(text)):
            for words, method in _READERS:
                if found := words.fullmatch(sentence.removesuffix(".")):
                    result = method(self, *found.groups())
                    given = result if isinstance(result, tuple) else (result,)
                    true, shown, telling = map(bool, (*given, True, True)[:3])
                    yield sentence, true, shown or not self.has_line, telling
                    break
            else:
                raise AssertionError(f"the checker does not know: {sentence}")

    def worth(self, move=None, game=None):
        probe = self.tables.probe(game or self.game)
        found = next(e for e in probe.moves if e.move is Move.parse(move)) if move else probe
        return found.value, found.forced_captures

    def is_sound(self, game, line):
        """Whether a line is legal, and no move of it gives up the value, or the count unproved."""
        game = game.copy()
        for move in line:
            if (outcome := game.outcome()) and outcome.reason is Reason.REPRIEVE:
                return True  # The rest shows the block, which `event` checks.
            if move not in game.legal_moves:
                return False
            (value, count), (kept, counted) = self.worth(None, game), self.worth(move, game)
            if kept is not value:
                return False
            changed = None not in (count, counted) and counted != count
            if changed and self.length(move, game) is None:
                return False
            game.play(move)
        return True

    def room(self, game):
        probe = self.tables.probe(game)
        if game.turn is GOATS:
            return sum(entry.value is not Value.TIGERS for entry in probe.moves)
        return min(self.room(after(game, move)) for move in probe.safe_moves)

    def length(self, move, game=None):
        """The plies within which the game is won after a move: stored, or proved in this game."""
        game, move = game or self.game, Move.parse(move)
        entry = next(e for e in self.tables.probe(game).moves if e.move is move)
        proved = Prover(self.tables).after(game, move)
        if entry.value is not Value.GOATS and reaches_the_bounds(game):
            proved = Lookahead(self.tables, Budget(VISITS)).plies(game.position.after(move).key)
        known = {entry.plies, entry.within, proved} - {None, NEVER}
        return min(known, default=None)

    def wins_within(self, move, side, moves):
        """Whether a side wins within so many moves of its own, any first move included."""
        value, plies = self.worth(move)[0], self.length(move)
        mine = self.game.turn == side
        if plies is None:  # During placement.
            then = after(self.game, move)
            return value == side and foresight.wins(then.rules, then.position, side, moves - mine)
        return (value == "goats") == (side == "goats") and (plies + 1 + mine) // 2 <= moves

    def event(self, game, line, clause, otherwise=None):
        """Whether a line ends with what a clause says, after as many moves as it says.

        Third, whether that cannot be forced as soon in the game as it would `otherwise` stand.
        """
        if not line:  # The line of a move that a hint warns against is checked in that move's note.
            return not self.has_line, False
        end = functools.reduce(Position.after, line, game.position)
        count = int(found[1]) if (found := re.search(r"in (\d+) moves", clause)) else 1
        telling = True
        if "take" in clause:
            goats = int(found[1]) if (found := re.search(r"(\d) goats", clause)) else 1
            true = board.victim_of(line[-1]) and end.captured == game.position.captured + goats
            if otherwise and count <= 3:
                left = count - (otherwise.turn is GOATS)
                telling = not board.forces_captures(otherwise.position, end.captured, left)
        elif "block" in clause:
            true = board.is_blocked(end)
        elif "shut" in clause:
            stuck = len(board.stuck_tigers(end)) > len(board.stuck_tigers(self.game.position))
            true = stuck and self.tables.value(end) is Value.GOATS
        else:
            true = "no legal" in clause and not after(game, *line).legal_moves
        named = line[-1].notation() in re.findall(r"\w+", clause)
        return true, named and count == (len(line) + 1) // 2, telling

    def allowed_anyway(self, reply, clause):
        """Whether a reply does the same after the better move."""
        legal = self.otherwise and Move.parse(reply) in self.otherwise.legal_moves
        return legal and check_clause(self.otherwise, reply, clause)[0]

    @reads("M turns (.*) into (.*)")
    def turns(self, move, before, then):
        return (self.worth()[0], self.worth(move)[0]) == (VALUES[before], VALUES[then])

    @reads("M (costs|lets) (a|\\d) goats?(?: off)?: the captures .* (rise|fall) from N to N")
    def counts(self, move, verb, how_many, way, was, now):
        change = (1 if how_many == "a" else int(how_many)) * (1 if verb == "costs" else -1)
        agrees = int(now) - int(was) == change and (way == "rise") == (change > 0)
        return agrees and (self.worth()[1], self.worth(move)[1]) == (int(was), int(now))

    @reads("M (?:holds the tigers to|makes sure of) N goats? in all")
    def keeps_count(self, move, count):
        return self.worth(move) == self.worth() == (self.worth()[0], int(count))

    @reads("M gives a goat away, where another move gives none in the next two turns")
    def gives_a_goat(self, move):
        kept = not any(board.wins_a_goat_in_two(self.game.position.after(m)) for m in self.better)
        falls = not self.line or board.victim_of(self.line[-1])
        return kept and board.wins_a_goat_in_two(self.then.position), falls

    @reads("The game is already lost, and M (gives up a|hands over the last) goat sooner than .*")
    def too_soon(self, move, which):
        last = self.game.position.captured + 1 == self.game.rules.captures
        true, shown = self.gives_a_goat(move)
        return true and self.worth()[0] is Value.TIGERS and last == ("last" in which), shown

    @reads("The ban has left the (goats|tigers) no (?:step|move) that holds")
    def banned(self, side):
        return side == self.game.turn and self.every_move_loses(None)

    @reads("M (?:gives up the siege|loses), but so did every (?:step|move) that the ban allowed")
    def every_move_loses(self, _):
        return self.game.banned_moves and self.worth()[0] == self.game.turn.opponent

    @reads("This is how the tigers win a siege")
    def how_sieges_end(self):
        return self.game.rules.repetition == "ban"

    @reads("The ban has barred every step that holds the tigers to N in all: now they can take N")
    def ban_costs(self, was, now):
        free = self.tables.probe(self.game.position).forced_captures
        return (free, self.worth()[1]) == (int(was), int(now))

    @reads("No step that the ban allowed gave the tigers fewer goats than M does")
    def least_count(self, move):
        return self.worth(move) == self.worth()

    @reads("M lets the tiger on P capture the goat on P")
    def captures(self, move, tiger, goat):
        true = any(jump[:2] == (tiger, goat) for jump in board.jumps(self.then.position))
        shown = [(str(m)[:2], board.victim_of(m)) for m in self.line] == [(tiger, goat)]
        return true, shown, not (self.otherwise and goat in board.victims(self.otherwise.position))

    @reads("It leaves the goat on P to be taken(?: as well)?")
    def leaves(self, goat):
        return goat in board.victims(self.then.position)

    @reads("M lets the tiger on P threaten two goats at once: M attacks L, and every answer .*")
    def forks(self, move, tiger, reply, goats):
        then = after(self.then, reply)
        attacked = {goat for origin, goat, _ in board.jumps(then.position) if origin == reply[-2:]}
        true = reply[:2] == tiger and attacked == listed(goats) and always_a_jump(then)
        shown = self.line and self.line[0].notation() == reply and board.victim_of(self.line[-1])
        threat = f"threatens the goat on {goats[:2]}, and every answer leaves a jump"
        return true, shown, not self.allowed_anyway(reply, threat)

    @reads("M (?:allows|is met by) M, which (.*)")
    def allows(self, move, reply, clause):
        true, shown = check_clause(self.then, reply, clause, self.line or None)
        return true, shown and self.line, not self.allowed_anyway(reply, clause)

    @reads("M misses M, which (.*)")
    def misses(self, move, better, clause):
        true, shown = check_clause(self.game, better, clause, self.instead)
        alike = check_clause(self.game, move, clause)[0]
        return true and Move.parse(better) in self.better, shown, not alike

    @reads("After M, with best play (.*)")
    def follows(self, move, clause):
        return self.event(self.then, self.line, clause, self.otherwise)

    @reads("With best play (.*)")
    def follows_a_retry(self, clause):
        return self.event(self.game, [self.move, *self.line], clause)

    @reads("M lets the chance go")
    def lets_go(self, move):
        moves = (len(self.instead) + 1) // 2
        return self.worth(move) != self.worth() or not self.wins_within(move, self.game.turn, moves)

    @reads("In the line that starts with M, (.*)")
    def instead_of_it(self, better, clause):
        true, shown, telling = self.event(self.game, self.instead, clause, self.then)
        return true, shown and self.instead[0] is Move.parse(better), telling

    @reads("The answer to M is M")
    def answers(self, move, reply):
        return self.is_sound(self.then, [Move.parse(reply)])

    @reads("M ends the game")
    def ends(self, move):
        return self.then.outcome()

    @reads("M brings about the same position for the third time, which is a draw")
    def repeats(self, move):
        return self.then.outcome().reason is Reason.REPETITION

    @reads("M takes a fifth goat, but the others can still force a block: .* by the reprieve")
    def reprieved(self, move):
        end = functools.reduce(Position.after, self.line, self.then.position)
        return self.then.outcome().reason is Reason.REPRIEVE, board.is_blocked(end)

    @reads("After M, M brings the goats' safe moves down to N")
    def room_shrinks(self, move, reply, count):
        return self.room(after(self.then, reply)) == int(count), self.line == [Move.parse(reply)]

    @reads("After M they keep at least N, whatever the tigers do")
    def room_stays(self, move, count):
        return self.room(after(self.game, move)) == int(count)

    @reads("M passes over a win (?:in one move|within N moves)")
    def slower(self, move, moves):
        side, moves = self.game.turn, int(moves or 1)
        could = any(self.wins_within(m, side, moves) for m in self.better or self.game.legal_moves)
        return could, True, not self.wins_within(move, side, moves)

    @reads("M brings the end near: the (goats|tigers) can now win (?:at once|within N moves)")
    def sooner(self, move, side, moves):
        moves = int(moves or 1)
        anyway = self.better and self.wins_within(self.better[0], side, moves)
        return self.wins_within(move, side, moves), True, not anyway

    @reads("(?:M|It) wins (?:at once|within N moves, against any defence)")
    def wins(self, move, moves):
        return self.wins_within(move or self.move, self.game.turn, int(moves or 1))

    @reads("After M, no quick win is known for the tigers")
    def unproved(self, move):
        return self.length(move) is None

    @reads("After M, the quickest win that is known takes N moves")
    def lasts(self, move, moves):
        """The coach's search is brief, so it may know less than the longest, but never more."""
        entry = next(e for e in self.tables.probe(self.game).moves if e.move is Move.parse(move))
        return (self.length(move) + 1) // 2 <= int(moves) <= ((entry.within or 999) + 1) // 2

    @reads("Play M")
    def play(self, move):
        return Move.parse(move) is self.move

    @reads("It is the only legal move")
    def only_move(self):
        return self.game.legal_moves == (self.move,)

    @reads("Beware of M")
    def beware(self, move):
        """The sentences that follow are about that move."""
        self.better, self.otherwise = (self.move,), self.then
        self.move, self.then = Move.parse(move), after(self.game, move)
        return True

    @reads("M costs nothing that the coach can show")
    def fine(self, move):
        return self.worth(move)[0] is self.worth()[0] or self.length(move) is not None

    @reads("After M the game is still (.*)")
    def keeps_value(self, move, value):
        return self.worth(move)[0] == self.worth()[0] == VALUES[value]

    @reads("After M the tigers win no goat in their next two turns")
    def keeps_goats(self, move):
        return not board.wins_a_goat_in_two(self.then.position)

    @reads("M (.*)")
    def does(self, move, clause):
        line = [self.move, *self.line] if self.has_line else None
        return check_clause(self.game, move, clause, line)
