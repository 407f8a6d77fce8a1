"""Find puzzles in plausible games, and choose a varied set of them."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator

from bagh.coach.motifs import find_motifs
from bagh.coach.plausible import plausible_positions
from bagh.coach.puzzles import lines
from bagh.coach.puzzles.grading import rate
from bagh.coach.puzzles.lookahead import Lookahead
from bagh.coach.puzzles.puzzle import Puzzle
from bagh.errors import InputError
from bagh.rules import Game, Move, Position
from bagh.tables import Tables

MAX_COUNT = 10_000
#: Candidates found for each puzzle kept, so that rare kinds get their share.
_SURPLUS = 6
#: Mining stops after this many positions in a row give nothing new.
_PATIENCE = 200_000
_MOTIFS_PER_MOVE = 2


def _images(position: Position, line: tuple[Move, ...]) -> set[Position]:
    """The positions on a line, up to symmetry."""
    on_line = itertools.accumulate(line, Position.after, initial=position)
    return {each.canonical() for each in on_line}


def make_puzzle(lookahead: Lookahead, position: Position) -> Puzzle | None:
    """The puzzle in an unfinished position, if there is one."""
    solution = lines.solve(lookahead, position.key)
    if solution is None:
        return None
    if len(_images(position, solution.moves)) <= len(solution.moves):
        return None  # A line that repeats depends on the rule for repetition.
    game, motifs = Game(lookahead.rules, position), []
    for move in solution.moves:
        if game.turn is position.turn:
            motifs += [found.motif for found in find_motifs(game, move)[:_MOTIFS_PER_MOVE]]
        game.play(move)
    if not motifs:
        return None
    shows_result = solution.ending in ("game-over", "capture", "safe", "escape")
    return Puzzle(
        position,
        lookahead.rules,
        solution.moves,
        tuple(dict.fromkeys(motifs)),
        solution.goal,
        solution.ending,
        rate(lookahead, position.key, solution.moves, shows_result),
    )


def _candidates(tables: Tables, seed: int) -> Iterator[Puzzle]:
    """Puzzles of which no two share a position, up to symmetry, anywhere on their lines."""
    lookahead, barren = Lookahead(tables), 0
    used: set[Position] = set()
    for position in plausible_positions(tables, seed):
        if (barren := barren + 1) > _PATIENCE:
            return
        if puzzle := make_puzzle(lookahead, position):
            images = _images(position, puzzle.solution)
            if used.isdisjoint(images):
                used |= images
                barren = 0
                yield puzzle


def _varied(pool: list[Puzzle], count: int) -> list[Puzzle]:
    """Take in turn from each side, phase and goal, and there the rarest grade and motif so far."""
    kinds: dict[tuple[str, ...], list[Puzzle]] = {}
    for puzzle in pool:
        kinds.setdefault((puzzle.side, puzzle.phase, puzzle.goal), []).append(puzzle)
    grades: Counter[int] = Counter()
    motifs: Counter[str] = Counter()
    chosen: list[Puzzle] = []
    while len(chosen) < min(count, len(pool)):
        for kind in filter(None, kinds.values()):
            # A window keeps the work in step with the count.
            puzzle = min(
                kind[:500], key=lambda p: grades[p.difficulty] + min(motifs[m] for m in p.motifs)
            )
            kind.remove(puzzle)
            grades[puzzle.difficulty] += 1
            motifs.update(puzzle.motifs)
            chosen.append(puzzle)
    return chosen[:count]


def check_count(count: int) -> None:
    """Refuse a count that is out of range."""
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"the count must be from 1 to {MAX_COUNT}, not {count}", "puzzle-count")


def mine_puzzles(
    tables: Tables, count: int, seed: int = 0, *, progress: Callable[[float], None] | None = None
) -> list[Puzzle]:
    """Mine `count` puzzles, easiest first. The same seed gives the same puzzles.

    `progress` is called with the share of the work done.
    """
    check_count(count)
    pool = []
    for puzzle in itertools.islice(_candidates(tables, seed), _SURPLUS * count):
        pool.append(puzzle)
        if progress:
            progress(len(pool) / (_SURPLUS * count))
    if len(pool) < count:
        raise InputError(
            f"games under {tables.rules} rules gave only {len(pool)} puzzles: ask for fewer",
            "puzzles-exhausted",
        )
    return sorted(_varied(pool, count), key=lambda puzzle: (puzzle.rating, puzzle.id))
