"""Read the sentences of a note as a person would, and check each against the board and the tables.

A sentence that the checker does not know is an error, so that no new wording goes unchecked.
"""

import functools
import re

from bagh import GOATS, Move, Position, Reason, Value
from bagh.players.siege.status import siege_status
from bagh.tables.history import exact_probe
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
    """Register a method that gives, for a sentence, whether it is true and whether it is shown."""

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
    """What is said of one move. `line` follows the move, and `instead` starts in its place."""

    def __init__(self, tables, game, move, line=(), instead=(), better=()):
        self.tables, self.game, self.move = tables, game, move
        self.line, self.instead, self.better = list(line), list(instead), better
        self.then = after(game, move)

    def check(self, text):
        """Each sentence of a text, whether it is true, and whether its line shows it."""
        for sentence in re.split(r"(?<=\.) ", str(text)):
            for words, method in _READERS:
                if found := words.fullmatch(sentence.removesuffix(".")):
                    result = method(self, *found.groups())
                    true, shown = result if isinstance(result, tuple) else (result, True)
                    yield sentence, bool(true), bool(shown)
                    break
            else:
                raise AssertionError(f"the checker does not know: {sentence}")

    def worth(self, move=None, game=None):
        probe = exact_probe(self.tables, game or self.game)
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
            if changed and not (value is Value.SIEGE and siege_status(self.tables, game).moves):
                return False
            game.play(move)
        return True

    def room(self, game):
        probe = exact_probe(self.tables, game)
        if game.turn is GOATS:
            return sum(entry.value is not Value.TIGERS for entry in probe.moves)
        return min(self.room(after(game, move)) for move in probe.safe_moves)

    def proof(self, move):
        return siege_status(self.tables, after(self.game, move)).plies

    def event(self, game, line, clause):
        """Whether a line ends with what a clause says, after as many moves as it says."""
        end = functools.reduce(Position.after, line, game.position)
        count = int(found[1]) if (found := re.search(r"in (\d+) moves", clause)) else 1
        points = re.findall(r"on ([a-e][1-5])", clause)
        if "take" in clause:
            first = all(board.victim_of(move) is None for move in line[:-1])
            true = first and [board.victim_of(line[-1])] == points
        elif "block" in clause:
            true = board.is_blocked(end)
        elif "shut" in clause:
            true = board.is_stuck(end, points[0]) and self.tables.value(end) is Value.GOATS
        elif "no safe step" in clause:
            true = end.turn is GOATS and self.room(after(game, *line)) == 0
        else:
            true = "no legal" in clause and not after(game, *line).legal_moves
        named = line[-1].notation() in re.findall(r"\w+", clause)
        return true, named and count == (len(line) + 1) // 2

    @reads("M turns (.*) into (.*)")
    def turns(self, move, before, then):
        return (self.worth()[0], self.worth(move)[0]) == (VALUES[before], VALUES[then])

    @reads("M (costs|lets) (a|\\d) goats?(?: off)?: the captures .* (rise|fall) from N to N")
    def counts(self, move, verb, how_many, way, was, now):
        change = (1 if how_many == "a" else int(how_many)) * (1 if verb == "costs" else -1)
        agrees = int(now) - int(was) == change and (way == "rise") == (change > 0)
        return agrees and (self.worth()[1], self.worth(move)[1]) == (int(was), int(now))

    @reads("M keeps the count (?:to|at) N")
    def keeps_count(self, move, count):
        return self.worth(move) == self.worth() == (self.worth()[0], int(count))

    @reads("M gives a goat away, where (?:a better|another) move gives none in the next two turns")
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

    @reads("Whatever the goats play here, the tigers can force a win with the help of the ban")
    def all_proved(self):
        return all(self.worth(m)[0] is Value.TIGERS or self.proof(m) for m in self.game.legal_moves)

    @reads("This is how the tigers win a siege")
    def how_sieges_end(self):
        return self.game.rules.repetition == "ban"

    @reads("The ban has barred every step that keeps the count to N: it rises to N")
    def ban_costs(self, was, now):
        free = self.tables.probe(self.game.position).forced_captures
        return (free, self.worth()[1]) == (int(was), int(now))

    @reads("No step that the ban allowed kept the count lower than M does")
    def least_count(self, move):
        return self.worth(move) == self.worth()

    @reads("M lets the tiger on P capture the goat on P")
    def captures(self, move, tiger, goat):
        true = any(jump[:2] == (tiger, goat) for jump in board.jumps(self.then.position))
        return true, [(str(m)[:2], board.victim_of(m)) for m in self.line] == [(tiger, goat)]

    @reads("It leaves the goat on P to be taken as well")
    def leaves(self, goat):
        return goat in board.victims(self.then.position)

    @reads("M lets the tiger on P threaten two goats at once: M attacks L, and every answer .*")
    def forks(self, move, tiger, reply, goats):
        then = after(self.then, reply)
        attacked = {goat for origin, goat, _ in board.jumps(then.position) if origin == reply[-2:]}
        true = reply[:2] == tiger and attacked == listed(goats) and always_a_jump(then)
        return true, self.line[0].notation() == reply and board.victim_of(self.line[-1])

    @reads("M allows M, which (.*)")
    def allows(self, move, reply, clause):
        return check_clause(self.then, reply, clause, self.line)

    @reads("M misses M, which (.*)")
    def misses(self, move, better, clause):
        true, shown = check_clause(self.game, better, clause, self.instead)
        return true and Move.parse(better) in self.better, shown

    @reads("After M, with best play (.*)")
    def follows(self, move, clause):
        return self.event(self.then, self.line, clause)

    @reads("With best play (.*)")
    def follows_a_retry(self, clause):
        return self.event(self.game, [self.move, *self.line], clause)

    @reads("M lets the chance go")
    def lets_go(self, move):
        return self.worth(move) != self.worth()

    @reads("In the line that starts with M, (.*)")
    def instead_of_it(self, better, clause):
        true, shown = self.event(self.game, self.instead, clause)
        return true, shown and self.instead[0] is Move.parse(better)

    @reads("M would have given up nothing, and M does")
    def only_better(self, better, move):
        return self.worth(better) == self.worth() != self.worth(move)

    @reads("M brings about the same position for the third time, which is a draw")
    def repeats(self, move):
        return self.then.outcome().reason is Reason.REPETITION

    @reads("M takes a fifth goat, but the others can still force a block: .* by the reprieve")
    def reprieved(self, move):
        end = functools.reduce(Position.after, self.line, self.then.position)
        return self.then.outcome().reason is Reason.REPRIEVE, board.is_blocked(end)

    @reads("M (?:holds the siege, but gives up room|lets the tigers force a win by the ban)")
    def holds_the_siege(self, move):
        return self.worth(move)[0] is Value.SIEGE

    @reads("After M, M brings the goats' safe moves down to N")
    def room_shrinks(self, move, reply, count):
        return self.room(after(self.then, reply)) == int(count), self.line == [Move.parse(reply)]

    @reads("After M they keep at least N, whatever the tigers do")
    @reads("After M the goats' safe moves stay at N or more, whatever the tigers do")
    def room_stays(self, move, count):
        return self.room(after(self.game, move)) == int(count)

    @reads("After M the tigers can win within N plies, against every defence")
    def proved(self, move, plies):
        return self.proof(move) == int(plies), 0 < len(self.line) <= int(plies)

    @reads("After M the search finds no win for the tigers")
    def unproved(self, move):
        return self.proof(move) is None

    @reads("After M the game is still (.*)")
    def keeps_value(self, move, value):
        return self.worth(move)[0] == self.worth()[0] == VALUES[value]

    @reads("After M the tigers win no goat in their next two turns")
    def keeps_goats(self, move):
        return not board.wins_a_goat_in_two(self.then.position)

    @reads("It takes away the reply M")
    def stops(self, reply):
        return Move.parse(reply) not in self.then.legal_moves

    @reads("Now M is met by M")
    def meets(self, reply, answer):
        true = self.is_sound(after(self.then, reply), [Move.parse(answer)])
        return true, self.line == [Move.parse(reply), Move.parse(answer)]

    @reads("M (.*)")
    def does(self, move, clause):
        return check_clause(self.game, move, clause, [self.move, *self.line])
