"""Lines of play that show what a sentence says, and stop once they have.

No move of a line gives up the value or a goat of the count. Among moves that the ranking cannot
tell apart on anything exact, a line takes the one that makes its point soonest.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bagh.coach import shapes
from bagh.coach.analyst import Analyst, sound_moves, tactical_score, trying
from bagh.coach.motifs import Finding
from bagh.coach.text import Text
from bagh.players.ranking import Ranking
from bagh.rules import GOATS, TIGERS, Game, Move, Reason, Side, Value, keys, reprieve
from bagh.rules.geometry import NAMES, points_of

#: A block that is at most so many plies away is shown to its end.
_WHOLE_WIN = 31
#: No line is longer, which also bounds the work for one note.
LONGEST = 80

#: Whether a move from a key is one that a line asks for.
_Wanted = Callable[[int, Move], bool]


class Story(NamedTuple):
    """A line, and a clause that says what happens at its end."""

    moves: Sequence[Move]
    event: Text


def _any(_key: int, _move: Move) -> bool:
    return True


def _jump(_key: int, move: Move) -> bool:
    return move.jumped is not None


def _just(wanted: object) -> _Wanted:
    return lambda _, move: move is wanted


def _gains_ground(key: int, move: Move) -> bool:
    return move in shapes.confining_moves(key)


def _follow(
    analyst: Analyst | None, game: Game, first: Move, script: Sequence[_Wanted]
) -> list[Move] | None:
    """A move, then the best sound move that fits each part of a script; None if none fits."""
    line = [first]
    with trying(game, first):
        for wanted in script:
            key = game.position.key
            move = next((m for m in sound_moves(analyst, game) if wanted(key, m)), None)
            if move is None:
                return None
            game.play(move)
            line.append(move)
    return line


def threat(analyst: Analyst | None, game: Game, move: Move) -> list[Move] | None:
    """A threat that cannot be met, a try at meeting it, and the capture."""

    def parries(key: int, answer: Move) -> bool:
        return not set(keys.jumps(key)) <= set(keys.jumps(keys.after(key, answer)))

    def takes_one(_: int, jump: Move) -> bool:
        return jump.jumped is not None and bool(targets >> jump.jumped & 1)

    key = keys.after(game.position.key, move)
    # Where every answer leaves one of the threatened goats, the line takes one of those.
    targets = keys.threatened(key)
    certain = all(keys.threatened(then) & targets for then in keys.successors(key))
    scripts = ([answer, takes_one if certain else _jump] for answer in (parries, _any))
    return next(filter(None, (_follow(analyst, game, move, script) for script in scripts)), None)


def showing(analyst: Analyst | None, game: Game, finding: Finding) -> Sequence[Move] | None:
    """The finding's move and the play that its sentence speaks of; None if that play is poor."""
    move, parts = finding.move, finding._does._parts
    script: list[_Wanted] = []
    match finding.motif:
        case "sacrifice" if analyst:
            told = story(analyst, game, GOATS, move)
            return told.moves if told and len(told.moves) <= 7 else None
        case "fork" | "sliding-fork" if "defence" not in parts:
            return threat(analyst, game, move)
        case "fork" | "sliding-fork":
            script = [_just(parts["defence"]), _jump]
        case "exposing-threat":
            script = [_just(Move.parse(str(parts["point"]))), _jump]
        case "squeeze":
            with trying(game, move):
                script = [_any, _jump] if game.legal_moves else []
        case "zugzwang":
            script = [_any, _gains_ground]
        case "tempo":
            script = [_any, _just(parts["second"]), _any, _just(parts["third"])]
        case "full-border":
            script = [_any]
    return _follow(analyst, game, move, script)


def _plainest(ranking: Ranking) -> Move:
    key = ranking.position.key

    def plainness(move: Move) -> tuple[int, int]:
        closing_in = ranking.value is Value.GOATS and not keys.tigers_to_move(key)
        return tactical_score(key, move), -closing_in * len(keys.moves(keys.after(key, move)))

    return max(ranking.best, key=plainness) if ranking.best[1:] else ranking.best[0]


def _forced_block(key: int) -> list[Move]:
    """How the goats block the tigers after a reprieve."""
    line = []
    while move := reprieve.best_move(key):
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
            move = first if first and not line else _plainest(ranking)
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
        if outcome and outcome.reason is Reason.REPRIEVE:
            line += _forced_block(game.position.key)
    if not line or not outcome or outcome.winner is not side:
        return None
    if side is TIGERS:
        return None if outcome.reason is Reason.CAPTURES else told("no-step")
    return told("no-move" if outcome.reason is Reason.BAN else "blocked")
