"""Lines of play that show what a sentence says, and stop once they have.

No move of a line gives up the value or a goat of the count. Among moves that the ranking cannot
tell apart on anything exact, a line takes the one that makes its point soonest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bagh.coach import shapes
from bagh.coach.analyst import Analyst, sound_moves, tactical_score, trying
from bagh.coach.patterns import Finding, Wanted
from bagh.coach.text import Text
from bagh.coach.tiger_motifs import collecting
from bagh.players.ranking import Ranking
from bagh.rules import GOATS, TIGERS, Game, Move, Reason, Side, Value, keys, reprieve
from bagh.rules.geometry import NAMES, points_of

#: A block that is at most so many plies away is shown to its end.
_WHOLE_WIN = 31
#: No line is longer, which also bounds the work for one note.
LONGEST = 80


class Story(NamedTuple):
    """A line, and a clause that says what happens at its end."""

    moves: Sequence[Move]
    event: Text


def follow(
    analyst: Analyst | None, game: Game, first: Move, script: Sequence[Wanted]
) -> list[Move] | None:
    """A move, then the best sound move that fits each part of a script; None if none fits.

    The line may stop early, with a win for the side that began it.
    """
    line, side = [first], game.turn
    with trying(game, first):
        for wanted in script:
            key = game.position.key
            if outcome := game.outcome():
                return line + _forced_block(game) if outcome.winner is side else None
            move = next((m for m in sound_moves(analyst, game) if wanted(key, m)), None)
            if move is None:
                return None
            game.play(move)
            line.append(move)
    return line


def showing(analyst: Analyst | None, game: Game, finding: Finding) -> Sequence[Move] | None:
    """The finding's move and the play that its sentence speaks of; None if that play is poor."""
    return follow(analyst, game, finding.move, finding._match.script)


def threat(analyst: Analyst | None, game: Game, move: Move) -> list[Move] | None:
    """A threat that cannot be met, a try at meeting it, and the capture."""
    return follow(analyst, game, move, collecting(keys.after(game.position.key, move)))


def _plainest(game: Game, ranking: Ranking) -> Move:
    key = ranking.position.key

    def plainness(move: Move) -> tuple[int, int]:
        closing_in = ranking.value is Value.GOATS and not keys.tigers_to_move(key)
        return tactical_score(game, move), -closing_in * len(
            shapes.tiger_moves(keys.after(key, move))
        )

    return max(ranking.best, key=plainness) if ranking.best[1:] else ranking.best[0]


def _forced_block(game: Game) -> list[Move]:
    """If the game has ended in a reprieve: how the goats block the tigers."""
    line, key, outcome = [], game.position.key, game.outcome()
    while outcome and outcome.reason is Reason.REPRIEVE and (move := reprieve.best_move(key)):
        line.append(move)
        key = keys.after(key, move)
    return line


def story(
    analyst: Analyst,
    game: Game,
    side: Side,
    first: Move | None = None,
    *,
    by_ban: bool = False,
    longest: int = LONGEST,
) -> Story | None:
    """Best play, from `first` if that is given, until a side has something to show for it.

    For the tigers that is a goat, or with `by_ban` the goats' last safe step. For the goats it is
    the block, or if that is far off, one more tiger shut in.
    """
    line: list[Move] = []
    opens, free, far = game.turn is side, shapes.free_tigers(game.position.key), False

    def told(event: str, **parts: object) -> Story:
        count = (len(line) + opens) // 2
        return Story(line, Text(f"line.{event}", count=count, last=line[-1], **parts))

    with trying(game):
        while game.legal_moves and len(line) < longest:
            ranking = analyst.quick_ranking(game, proofs=by_ban)
            if by_ban and line and ranking.value is Value.TIGERS:
                return told("no-safe-step") if game.turn is GOATS else None
            move = first if first and not line else _plainest(game, ranking)
            if not line:
                plies = next(entry.plies for entry in ranking.moves if entry.move is move)
                far = side is GOATS and (plies is None or plies >= _WHOLE_WIN)
            game.play(move)
            line.append(move)
            if side is TIGERS and move.jumped is not None and not by_ban:
                return told("falls", goat=NAMES[move.jumped])
            was_free, now_free = ranking.position.key, shapes.free_tigers(game.position.key)
            if far and game.turn is TIGERS and 0 < now_free.bit_count() < free.bit_count():
                for point in points_of(shapes.free_tigers(was_free) & ~now_free):
                    return told("shut-in", point=NAMES[point])
        outcome = game.outcome()
        line += _forced_block(game)
    if not line or not outcome or outcome.winner is not side:
        return None
    if side is TIGERS:
        return None if outcome.reason is Reason.CAPTURES else told("no-step")
    return told("no-move" if outcome.reason is Reason.BAN else "blocked")
