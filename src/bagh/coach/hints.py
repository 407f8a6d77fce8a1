"""Hints in three steps: the idea, then the piece, then the move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bagh.coach.analyst import keeping
from bagh.coach.drawing import Drawing, Marks
from bagh.coach.motifs import MOTIFS, having, telling
from bagh.coach.patterns import Finding, legal_move
from bagh.coach.text import Sayable, Text
from bagh.players import analyse
from bagh.players.ranking import Ranking, rank_moves
from bagh.players.thinking import SearchLimits, Stop
from bagh.rules import GOATS, Game, Move, keys
from bagh.rules.game import require_unfinished
from bagh.rules.geometry import NAMES
from bagh.tables import Tables
from bagh.tables.registry import consult, require_tables


@dataclass(frozen=True, slots=True)
class HintStep(Sayable):
    """One step of a hint. Its drawing is on the position in which the hint was asked for."""

    kind: Literal["idea", "piece", "move"]
    text: Text
    drawing: Drawing


@dataclass(frozen=True, slots=True)
class Hint(Sayable):
    """A good move, given away a little at a time."""

    move: Move
    motif: str | None
    steps: tuple[HintStep, HintStep, HintStep]
    #: Whether the tables chose the move.
    exact: bool = False


def _steps(
    game: Game, move: Move, finding: Finding | None, plain_idea: str
) -> tuple[HintStep, HintStep, HintStep]:
    key, idea_marks, piece_marks = game.position.key, Marks(), Marks()
    if game.turn is GOATS and not keys.threatened(keys.after(key, move)):
        idea_marks.trace(keys.jumps(key), "threat")
    if move.origin is None:
        rank = move.target // 5
        piece = Text("hint.rank", rank=str(rank + 1))
        piece_marks.shade(31 << 5 * rank, "move")
    else:
        piece = Text("hint.goat" if game.turn is GOATS else "hint.tiger", point=NAMES[move.origin])
        piece_marks.ring(1 << move.origin, "move")
    idea = MOTIFS[finding.motif].advice if finding else Text(plain_idea)
    told = finding.sentence if finding else Text("hint.move", move=move)
    return (
        HintStep("idea", idea, idea_marks.on(key)),
        HintStep("piece", piece, piece_marks.on(key)),
        HintStep("move", told, Marks().trace([move], "move").on(key)),
    )


def _towards(game: Game, move: Move, good: Sequence[Move], idea: str, *, exact: bool) -> Hint:
    finding = next(telling(game, good, having(), among=[move]), None)
    return Hint(move, finding.motif if finding else None, _steps(game, move, finding, idea), exact)


def _plain_idea(ranking: Ranking) -> str:
    """What to look for, where no motif applies."""
    side = ranking.position.turn
    if score := ranking.value.score(side):
        return "hint.win" if score > 0 else "hint.lost"
    holding = [entry for entry in ranking.moves if entry.value is ranking.value]
    if len(keeping(ranking)) < len(holding) and ranking.moves[0].move in keeping(ranking):
        return f"hint.count-{side}"
    return "hint.hold"


def hint(
    game: Game,
    tables: Tables | bool | None = None,
    move: Move | str | None = None,
    *,
    seconds: float | None = None,
    stop: Stop | None = None,
) -> Hint:
    """A hint towards the ranking's first move, or towards `move`, for which no tables are needed.

    With `tables=False`, or with True or open tables that cannot be used, the move comes from
    `seconds` of search. With None, that is an error. Setting `stop` cuts any search short.

    >>> print(hint(Game(start="T4/4T/4G/5/T3T g 19 0"), move="e2").steps[0].text)
    Save the goat that is under threat.
    """

    def exact(tables: Tables) -> Hint:
        ranking = rank_moves(tables, game, SearchLimits(stop=stop))
        best = ranking.moves[0].move
        return _towards(game, best, ranking.best, _plain_idea(ranking), exact=True)

    def estimate(_: object) -> Hint:
        estimated = analyse(game, seconds=seconds, tables=False, stop=stop)
        return hint(game, move=estimated.moves[0].move)

    require_unfinished(game)
    if move is not None:
        move = legal_move(game, move)
        return _towards(game, move, [move], "hint.unknown", exact=False)
    if tables is None:
        return exact(require_tables(game.rules))
    return consult(game.rules, exact, estimate, tables)
