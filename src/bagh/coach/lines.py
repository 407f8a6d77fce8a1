"""Lines of play that show what a sentence says, and stop once they have.

No move of a line gives up the value or a goat of the count. Among moves that are as good, a line
takes the one that makes its point soonest.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bagh.coach import shapes
from bagh.coach.analyst import Analyst, sound_moves, trying
from bagh.coach.patterns import Finding, Wanted
from bagh.coach.text import Text
from bagh.coach.tiger_motifs import collecting
from bagh.players.forcing import ForcingSearch
from bagh.rules import GOATS, TIGERS, Game, Move, Reason, Side, keys, reprieve
from bagh.tables.budget import Budget

#: A block that is at most so many plies away is shown to its end.
_WHOLE_WIN = 31
#: No line is longer, which also bounds the work for one note.
LONGEST = 80
#: A line of so many plies is also compared with every other, which takes fewer visits than this.
_SEARCHED, _VISITS = 6, 1_000_000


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
                return line + forced_block(game) if outcome.winner is side else None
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


def forced_block(game: Game) -> list[Move]:
    """If the game has ended in a reprieve: how the goats block the tigers."""
    line, key, outcome = [], game.position.key, game.outcome()
    while outcome and outcome.reason is Reason.REPRIEVE and (move := reprieve.best_move(key)):
        line.append(move)
        key = keys.after(key, move)
    return line


def stories(
    analyst: Analyst, game: Game, side: Side, first: Move, longest: int = LONGEST
) -> Iterator[Story]:
    """Best play from a first move, up to each point where a side has something to show for it.

    For the tigers that is each goat, or the goats' last step. For the goats it is the block, or if
    that is far off, one more tiger shut in.
    """
    game, line = game.copy(), list[Move]()
    opens, start = game.turn is side, game.position
    free = shapes.free_tigers(start.key).bit_count()

    def told(event: str, **parts: object) -> Story:
        text = Text(f"line.{event}", count=(len(line) + opens) // 2, last=line[-1], **parts)
        return Story(tuple(line), text)

    while game.legal_moves and len(line) < longest:
        line.append(move := sound_moves(analyst, game)[0] if line else first)
        game.play(move)
        if side is TIGERS and move.jumped is not None:
            taken = game.position.captured - start.captured
            yield told("several", taken=taken) if taken > 1 else told("falls")
        if side is GOATS and game.turn is TIGERS:
            shut_in = 0 < shapes.free_tigers(game.position.key).bit_count() < free
            if shut_in and (analyst.probe(game, every_move=False).plies or LONGEST) >= _WHOLE_WIN:
                yield told("shut-in")
                return
    line += forced_block(game)
    outcome = game.outcome()
    if outcome and outcome.winner is side and outcome.reason is not Reason.CAPTURES:
        stuck = "no-move" if outcome.reason is Reason.BAN else "blocked"
        yield told("no-step" if side is TIGERS else stuck)


def contrast(
    analyst: Analyst, game: Game, side: Side, first: Move, other: Move, longest: int = LONGEST
) -> Story | None:
    """The first story after one move that does not happen after another, or a turn later."""
    key = game.position.key
    for nth, story in enumerate(stories(analyst, game, side, first, longest)):
        if side is GOATS:
            return story
        plies = len(story.moves)
        if plies <= _SEARCHED and _forces_captures(game, other, keys.captured(key) + nth, plies):
            continue
        if len(list(stories(analyst, game, side, other, plies + 2))) <= nth:
            return story
    return None


def _forces_captures(game: Game, move: Move, beyond: int, plies: int) -> bool:
    """Whether the tigers can pass a number of captures within some plies, the move included."""

    def taken(key: int, left: int) -> bool | None:
        wanted = beyond + 1 - keys.captured(key)
        return wanted <= 0 or (None if wanted <= (left + keys.turn_number(key)) // 2 else False)

    search = ForcingSearch(game.rules, TIGERS, taken, Budget(_VISITS))
    return search.forces(keys.after(game.position.key, move), plies - 1)
