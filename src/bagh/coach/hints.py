"""Hints in three steps: the idea, then the piece, then the move with its reason."""

from dataclasses import dataclass
from typing import Literal

from bagh.coach.aims import merits
from bagh.coach.analyst import Analyst, keeping, tactical_score
from bagh.coach.costs import Turn, estimated_cost
from bagh.coach.drawing import Drawing, Marks
from bagh.coach.notes import moves_in, note_on
from bagh.coach.patterns import Finding, legal_move
from bagh.coach.reasons import motif_of
from bagh.coach.text import Sayable, Text
from bagh.players import analyse
from bagh.players.ranking import Ranking, rank_moves
from bagh.players.thinking import SearchLimits
from bagh.rules import GOATS, TIGERS, Game, Move, Value, keys
from bagh.rules.game import require_unfinished
from bagh.rules.geometry import NAMES
from bagh.tables import Tables
from bagh.tables.budget import Stop
from bagh.tables.registry import WhichTables, consult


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
    exact: bool
    #: Whether the last step says why.
    explained: bool


def _hint(
    game: Game, move: Move, finding: Finding | None, idea: str, more: Text | None, exact: bool
) -> Hint:
    """`idea` stands in for a finding's advice, and `more` follows its sentence."""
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
    if not game.legal_moves[1:]:
        more = Text("hint.only")
    told = Text.joined(finding.sentence if finding else Text("hint.move", move=move), more)
    steps = (
        HintStep("idea", Text(f"{finding.motif}.advice" if finding else idea), idea_marks.on(key)),
        HintStep("piece", piece, piece_marks.on(key)),
        HintStep("move", told, Marks().trace([move], "move").on(key)),
    )
    return Hint(move, motif_of(finding) if finding else None, steps, exact, bool(finding or more))


def _plain_idea(ranking: Ranking) -> str:
    """What to look for, where no pattern applies."""
    side = ranking.position.turn
    if score := ranking.value.score(side):
        return "hint.win" if score > 0 else "hint.lost"
    holding = [entry for entry in ranking.moves if entry.value is ranking.value]
    if len(keeping(ranking)) < len(holding) and ranking.moves[0].move in keeping(ranking):
        return f"hint.count-{side}"
    return "hint.look"


def _pitfall(analyst: Analyst, game: Game, ranking: Ranking) -> Text | None:
    """What is wrong with the poor move that looks best at a glance, and not with the hint's."""
    turn = Turn(analyst, game)
    worse = [entry.move for entry in ranking.moves if entry.move not in ranking.best]
    for move in sorted(worse, key=lambda move: tactical_score(game, move), reverse=True):
        if (cost := turn.cost(move)) and ranking.best[0] in cost.better:
            note = note_on(analyst, game, cost._replace(better=ranking.best[:1]))
            return Text.joined(Text("hint.avoid", move=move), note.caution)
    return None


def _exact(tables: Tables, game: Game, stop: Stop | None) -> Hint:
    ranking = rank_moves(tables, game, SearchLimits(stop=stop))
    best = ranking.moves[0]
    finding, more = next(merits(game, best.move, ranking.best), None), None
    left = ranking.siege.moves.get(best.move) if ranking.siege else best.plies
    wins = best.value.score(game.turn) > 0 or (best.value is Value.SIEGE and game.turn is TIGERS)
    if wins and left:
        more = Text("hint.wins", count=moves_in(left + 1))
    elif not finding:
        more = _pitfall(Analyst(tables, stop), game.copy(), ranking)
    return _hint(game, best.move, finding, _plain_idea(ranking), more, exact=True)


def hint(
    game: Game,
    tables: WhichTables = None,
    move: Move | str | None = None,
    *,
    seconds: float | None = None,
    stop: Stop | None = None,
) -> Hint:
    """A hint towards the ranking's first move, or towards `move`, for which no tables are needed.

    Where no tables can be used, the move comes from `seconds` of search, and is never one that
    `warning` would then condemn. Setting `stop` cuts any search short.

    >>> print(hint(Game(start="T4/4T/4G/5/T3T g 19 0"), move="e2").steps[0].text)
    Save the goat that is under threat.
    """

    def estimate(_: object) -> Hint:
        order = (e.move for e in analyse(game, seconds=seconds, tables=False, stop=stop).moves)
        return hint(game, move=next(m for m in order if not estimated_cost(game.copy(), m)))

    require_unfinished(game)
    if move is not None:
        move = legal_move(game, move)
        finding = next(merits(game, move, [move]), None)
        return _hint(game, move, finding, "hint.look", None, exact=False)
    return consult(game.rules, lambda opened: _exact(opened, game, stop), estimate, tables)
