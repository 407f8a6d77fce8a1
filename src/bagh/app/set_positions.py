"""A teacher's own position as a puzzle. Its name holds all of it, the right moves included.

So a link needs no server to remember it, and the pupil needs no tables. A name is `pos-` and then,
in URL-safe base 64 without padding: `rules|FEN|goal|moves with spaces between them|`. The last
bar shows that no move was cut off.
"""

import base64
from typing import Literal, NamedTuple

from bagh.coach.puzzles.exercise import Exercise
from bagh.errors import InputError, quoted
from bagh.players.ranking import Ranking
from bagh.rules import Game, Move, Position, Rules

PREFIX = "pos-"
_LONGEST_NAME = 600


def damaged(name: str) -> InputError:
    """The error for an id in a set's link that names no puzzle."""
    message = f"{quoted(name)} is no puzzle: the set's link is cut short or altered"
    return InputError(message, "set-damaged")


class SetPosition(NamedTuple):
    """A position with no history, and the moves that solve it, the best first."""

    rules: Rules
    position: Position
    goal: Literal["any-win", "best"]
    answers: tuple[Move, ...]

    @classmethod
    def ranked(cls, rules: Rules, ranking: Ranking) -> "SetPosition":
        """Any move that gives nothing away solves it. If all are such, only the very best do."""
        first = ranking.moves[0]
        answers = tuple(
            each.move
            for each in ranking.moves
            if (each.value, each.forced_captures) == (first.value, first.forced_captures)
        )
        if len(ranking.best) == len(ranking.moves):
            message = "every move is as good as any other here, so there is nothing to find"
            raise InputError(message, "nothing-to-find")
        if len(answers) == len(ranking.moves):
            return cls(rules, ranking.position, "best", ranking.best)
        wins = first.value.score(ranking.position.turn) > 0
        return cls(rules, ranking.position, "any-win" if wins else "best", answers)

    @classmethod
    def named(cls, name: str) -> "SetPosition":
        """The puzzle in a name, which comes from a link and may be cut short or altered."""
        try:
            text = base64.urlsafe_b64decode(name[len(PREFIX) : _LONGEST_NAME] + "==").decode()
            rules, fen, goal, moves, _ = text.split("|")
            game = Game(rules, fen)
            answers = tuple(map(Move.parse, moves.split()))
        except ValueError:
            raise damaged(name) from None
        found = cls(game.rules, game.start, "any-win" if goal == "any-win" else "best", answers)
        if not answers or not {*answers} <= {*game.legal_moves} or found.name != name:
            raise damaged(name)
        return found

    @property
    def name(self) -> str:
        """What a set's link holds."""
        moves = " ".join(map(str, self.answers))
        text = f"{self.rules}|{self.position.fen()}|{self.goal}|{moves}|"
        return PREFIX + base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")

    @property
    def exercise(self) -> Exercise:
        """What judges the pupil's move."""
        answers = self.answers
        return Exercise(self.rules, self.position, answers[:1], finishes=frozenset(answers))
