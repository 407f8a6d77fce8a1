"""Find puzzles in plausible games, and choose a varied set of them."""

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from bagh.coach.motifs import find_motifs
from bagh.coach.plausible import plausible_positions
from bagh.coach.puzzles import lines
from bagh.coach.puzzles.foresight import Foresight
from bagh.coach.puzzles.grading import rate
from bagh.coach.puzzles.puzzle import GOALS, GOAT_GOALS, Puzzle
from bagh.errors import InputError, quoted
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


def make_puzzle(foresight: Foresight, position: Position) -> Puzzle | None:
    """The puzzle in an unfinished position, if there is one."""
    solution = lines.solve(foresight, position.key)
    if solution is None:
        return None
    if len(_images(position, solution.moves)) <= len(solution.moves):
        return None  # A line that repeats depends on the rule for repetition.
    game, motifs = Game(foresight.rules, position), []
    for move in solution.moves:
        if game.turn is position.turn:
            motifs += [found.motif for found in find_motifs(game, move)[:_MOTIFS_PER_MOVE]]
        game.play(move)
    if not motifs:
        return None
    shows_result = solution.ending in ("game-over", "capture", "safe", "goat-saved", "escape")
    return Puzzle(
        position,
        foresight.rules,
        solution.moves,
        tuple(dict.fromkeys(motifs)),
        solution.goal,
        solution.ending,
        rate(foresight, position.key, solution.moves, shows_result),
    )


def _candidates(tables: Tables, seed: int, goals: Collection[str]) -> Iterator[Puzzle]:
    """Puzzles of which no two share a position, up to symmetry, anywhere on their lines."""
    kinds = sorted({goal in GOAT_GOALS for goal in goals})
    foresights, barren = [Foresight(tables, counting=counting) for counting in kinds], 0
    used: set[Position] = set()
    for position in plausible_positions(tables, seed):
        if (barren := barren + 1) > _PATIENCE:
            return
        made = (make_puzzle(foresight, position) for foresight in foresights)
        if puzzle := next((each for each in made if each and each.goal in goals), None):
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


def _goals(tables: Tables, wanted: Collection[str] | None) -> Collection[str]:
    has_counts = tables.probe(Position()).forced_captures is not None
    possible = [goal for goal in GOALS if has_counts or goal not in GOAT_GOALS]
    for goal in wanted or ():
        if goal not in GOALS:
            raise InputError(f"the goals are {', '.join(GOALS)}, not {quoted(goal)}", "puzzle-goal")
        if goal not in possible:
            message = f"{goal} needs the counts, and the tables for {tables.rules} rules give none"
            raise InputError(f"{message} at the start: see `bagh tables`", "puzzle-goal")
    return wanted or possible


def mine_puzzles(
    tables: Tables,
    count: int,
    seed: int = 0,
    *,
    goals: Collection[str] | None = None,
    progress: Callable[[float], None] | None = None,
) -> list[Puzzle]:
    """Mine `count` puzzles, easiest first. The same seed gives the same puzzles.

    `goals` keeps to some goals. By default it is all that the tables allow: `win-goat` and
    `save-goat` need the counts. `progress` is called with the share of the work done.
    """
    check_count(count)
    pool = []
    for puzzle in itertools.islice(
        _candidates(tables, seed, _goals(tables, goals)), _SURPLUS * count
    ):
        pool.append(puzzle)
        if progress:
            progress(len(pool) / (_SURPLUS * count))
    if len(pool) < count:
        raise InputError(
            f"games under {tables.rules} rules gave only {len(pool)} puzzles: ask for fewer",
            "puzzles-exhausted",
        )
    return sorted(_varied(pool, count), key=lambda puzzle: (puzzle.rating, puzzle.id))
