"""Grade an agent: the share of its moves that keep the value."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bagh.envs.actions import Agent, chosen_move
from bagh.errors import InputError
from bagh.players.match.scores import Z_95
from bagh.rules import TRADITIONAL, Game, Move, Rules, legal
from bagh.truth.suites import Question, data_file, suite

MIN_QUESTIONS = 8


@dataclass(frozen=True, slots=True)
class Share:
    """The share of some positions in which the value was kept, and its 95% interval."""

    share: float
    low: float
    high: float
    positions: int


@dataclass(frozen=True, slots=True)
class Grade:
    """An agent's result, in all and by part: `parts["goats"]`, `parts["tigers sliding"]`…"""

    total: Share
    parts: dict[str, Share]
    #: Answers that were no legal move. They count as giving up the value.
    illegal: int
    #: The questions that the agent got wrong.
    missed: tuple[Question, ...]

    def as_dict(self) -> dict[str, Any]:
        """What `bagh grade --json` prints for one agent."""
        shares = {"total": self.total, **self.parts}
        parts = {part.replace(" ", "_"): asdict(share) for part, share in shares.items()}
        return {**parts, "illegal": self.illegal}

    def __repr__(self) -> str:
        return f"<Grade: {self.total.share:.1%} of {self.total.positions} positions>"


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval, which keeps a sensible width even at a share of 0 or 1."""
    pull = Z_95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = Z_95 * ((share * (1 - share) + pull / 4) / count) ** 0.5 / (1 + pull)
    return centre - reach if share > 0 else 0.0, centre + reach if share < 1 else 1.0


def _share(marks: Sequence[float]) -> Share:
    share = sum(marks) / len(marks)
    return Share(share, *wilson(share, len(marks)), len(marks))


def _graded(questions: Sequence[Question], marks: Sequence[float], illegal: int = 0) -> Grade:
    parts: dict[str, list[float]] = defaultdict(list)
    for question, mark in zip(questions, marks, strict=True):
        side = question.position.turn.value
        phase = "placement" if question.position.in_hand else "sliding"
        for part in (side, phase, f"{side} {phase}"):
            parts[part].append(mark)
    missed = tuple(question for question, mark in zip(questions, marks, strict=True) if not mark)
    return Grade(
        _share(marks), {part: _share(parts[part]) for part in sorted(parts)}, illegal, missed
    )


def _questions(rules: Rules, version: int, limit: int | None) -> tuple[Question, ...]:
    if limit is not None and limit < MIN_QUESTIONS:
        raise InputError(f"a grade needs at least {MIN_QUESTIONS} positions", "grade-limit")
    return suite(rules, version)[:limit]


def _move(answer: object) -> Move | None:
    try:
        return chosen_move(answer)
    except InputError:
        return None


def grade(
    agent: Agent, rules: Rules | str = TRADITIONAL, *, version: int = 1, limit: int | None = None
) -> Grade:
    """Put a suite, or its first `limit` positions, to an agent. It needs no tables.

    The agent gets a `Game` of its own, and returns a move, its text or its action number.

    >>> grade(lambda game: game.legal_moves[0], limit=100).total.positions
    100
    """
    rules = Rules.parse(rules)
    questions = _questions(rules, version, limit)
    answers = [(q, _move(agent(Game(rules, q.position)))) for q in questions]
    illegal = sum(
        move not in legal.moves(question.position.key, rules) for question, move in answers
    )
    return _graded(questions, [move in question.safe_moves for question, move in answers], illegal)


def reference_grades(
    rules: Rules | str = TRADITIONAL, *, version: int = 1, limit: int | None = None
) -> dict[str, Grade]:
    """The grades of `random` (its expectation) and of `level 1` to `level 8`, as shipped."""
    rules = Rules.parse(rules)
    questions = _questions(rules, version, limit)
    chances = [len(q.safe_moves) / len(legal.moves(q.position.key, rules)) for q in questions]
    grades = {"random": _graded(questions, chances)}
    lines = data_file("levels", rules, version).read_text(encoding="utf-8").splitlines()
    for level, marks in enumerate(lines, 1):
        grades[f"level {level}"] = _graded(questions, [mark == "1" for mark in marks[:limit]])
    return grades
