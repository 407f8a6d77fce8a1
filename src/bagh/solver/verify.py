"""Check the tables against the plain rules, with none of the solver's code.

If every position's value, distance and count follow from its moves', the tables are right:
distances fall to 0 along a win and along a collection, and placement has no cycles. The
bounds on sieges are right if each can be proved from smaller ones.
"""

import itertools
import random
from collections.abc import Iterable, Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from bagh.rules import TRADITIONAL, Game, Position, Rules, Side, Value, keys, legal
from bagh.rules.geometry import points_of
from bagh.solver.checks.stored import Stored, open_stored
from bagh.tables import Tables, arrays, index
from bagh.tables.bounds import Prover, within
from bagh.tables.bounds.arrays import known_plies
from bagh.tables.reprieved import reprieved

#: Fewer than 10 goats cannot block, so no reprieve has more captures than this.
_LAST_REPRIEVE = 10


class Entry(NamedTuple):
    """All that the tables say of a position."""

    value: Value
    plies: int | None
    #: The forced captures, and the plies to collect them.
    captures: int | None = None
    collecting: int | None = None


class Fault(NamedTuple):
    """A position whose entry does not follow from its moves'."""

    position: Position
    stored: Entry
    expected: Entry


def _entry(tables: Tables, key: int) -> Entry:
    value, plies = tables.probe_key(key)
    count = None if value.score(Side.GOATS) else tables.count_key(key)
    return Entry(value, plies, *count or ())


def _expected(tables: Tables, position: Position) -> Entry:
    rules, side = tables.rules, position.turn
    over_limit = legal.captures_reached(position.key, rules)
    played_on = legal.up_to_the_block(rules)
    if (outcome := legal.ending(position.key, played_on)) and outcome.winner:
        return Entry(Value(outcome.winner), 0)
    entries = [_entry(tables, after) for after in legal.successors(position.key, played_on)]
    best = max((entry.value for entry in entries), key=lambda value: value.score(side))
    entries = [entry for entry in entries if entry.value is best]
    if over_limit and best is Value.TIGERS:
        return Entry(best, 0)
    if not best.score(side):
        counts = [(e.captures, -(e.collecting or 0)) for e in entries if e.captures is not None]
        if not counts:
            return Entry(best, None)
        count, haste = max(counts) if side is Side.TIGERS else min(counts)
        plies = 1 - haste if count > position.captured else 0
        return Entry(best, None, count, None if position.in_hand else plies)
    if position.in_hand and not over_limit:
        return Entry(best, None)
    lengths = [entry.plies + 1 for entry in entries if entry.plies is not None]
    return Entry(best, min(lengths) if best.score(side) > 0 else max(lengths))


def check(tables: Tables, position: Position) -> Fault | None:
    """Check one position, and that the rules agree with it on whether the game is over."""
    stored, expected = _entry(tables, position.key), _expected(tables, position)
    outcome = Game(tables.rules, position).outcome()
    if outcome and outcome.winner and stored.value.score(outcome.winner) != 1:
        expected = Entry(Value(outcome.winner), 0)
    return None if stored == expected else Fault(position, stored, expected)


def stored_bound(tables: Tables, position: Position) -> int | None:
    """The bound that is stored for a position. Those with the goats to move are only worked out."""
    return within(tables, position.key) if position.turn is Side.TIGERS else None


def bound_holds(tables: Tables, position: Position) -> bool:
    """Whether a position's stored bound, if it has one, can be proved from smaller ones."""
    bound = stored_bound(tables, position)
    return bound is None or Prover(tables).keeps(position.key, bound)


def _one_of_each(labels: np.ndarray, rng: random.Random) -> list[int]:
    """For each label that occurs, the index of a random item that has it."""
    return [int(rng.choice(np.flatnonzero(labels == label))) for label in np.unique(labels)]


def _at_ranks(ranks: list[int], captured: int) -> list[int]:
    """The indexes of some sliding positions."""
    return list(map(int, arrays.hole_sets(captured)[ranks] ^ index.FULL))


def _sliding(stored: Stored, number: int, captured: int, rng: random.Random) -> list[int]:
    """A position of each value, the longest win, and wins of a few other lengths."""
    row = arrays.sliding(stored.values, number, captured)
    lengths = _one_of_each(row, rng)
    ranks = [*_one_of_each(np.where(row, 1 + row % 2, 0), rng), lengths[-1]]
    return _at_ranks(ranks + rng.sample(lengths, min(3, len(lengths))), captured)


def _placing(stored: Stored, number: int, captured: int, rng: random.Random) -> list[int]:
    """For a few counts of goats on the board, a position of each value that occurs."""
    planes = arrays.planes(stored.values, number, captured)
    tigers_win, goats_win = np.unpackbits(planes, 1, None, "little")
    found = []
    for sets in map(arrays.sets_of_size, rng.sample(range(20 - captured), 3)):
        found += sets[_one_of_each(tigers_win[sets] + 2 * goats_win[sets], rng)].tolist()
    return found


def _counted(stored: Stored, number: int, captured: int, rng: random.Random) -> list[int]:
    """In each phase a position of each count, and the one that takes longest to collect."""
    count, plies = stored.sliding_counts(number, captured)
    undecided = arrays.sliding(stored.values, number, captured) == 0
    found = _at_ranks([*_one_of_each((count + 1) * undecided, rng), plies.argmax()], captured)
    sets = arrays.sets_of_size(rng.randrange(20 - captured))
    bitmaps = stored.count_planes(number, captured)[:, sets >> 3]
    found += sets[_one_of_each((bitmaps >> (sets & 7) & 1).sum(axis=0), rng)].tolist()
    return found


def _bounded(stored: Stored, number: int, captured: int, rng: random.Random) -> list[int]:
    """Sieges with bounds of a few different lengths."""
    sieges = arrays.sliding(stored.values, number, captured) == 0
    bounds = known_plies(stored.values, number, captured) * sieges
    ranks = [rank for rank in _one_of_each(bounds, rng) if bounds[rank]]
    return _at_ranks(rng.sample(ranks, min(8, len(ranks))), captured)


def _reprieved(stored: Stored, number: int, captured: int, rng: random.Random) -> list[int]:
    """A reprieved position and a near miss, or any position where the class has no reprieve."""
    book = reprieved()
    span = slice(*book.number.searchsorted([number, number + 1]))
    wins = book.bits[span][book.captured[span] == captured]
    choices = wins if len(wins) else arrays.sets_of_size(20 - captured)
    goats = int(choices[rng.randrange(len(choices))])
    goat, hole = rng.choice(points_of(goats)), rng.choice(points_of(goats ^ index.FULL))
    return [goats, goats ^ 1 << goat ^ 1 << hole]


def sample(rules: Rules, seed: int | None, counts: bool = False) -> Iterator[Position]:
    """Positions without end, of both phases, both sides and every count of captures.

    Each value that occurs in a random slice is drawn equally often, however rare it is there. With
    `counts`, which must be built, so is each count.
    """
    rng = random.Random(seed)
    kinds = list(itertools.product((_sliding, _placing), range(rules.captures)))
    if rules.reprieve:
        kinds += [(_reprieved, captured) for captured in range(5, _LAST_REPRIEVE + 1)]
    if rules == TRADITIONAL:
        kinds += [(_bounded, captured) for captured in range(rules.captures)]
    if counts:
        kinds += [(_counted, captured) for captured in range(rules.captures - 1)]
    with open_stored(rules, counts) as stored:
        for draw, captured in itertools.cycle(kinds):
            number = rng.randrange(len(index.CLASSES))
            for bits in draw(stored, number, captured, rng):
                key = index.key_at(number, bits, captured)
                position = Position.from_key(key).transformed(rng.randrange(8))
                yield position
                if rng.random() < 0.5 and (moves := position.moves()):
                    yield position.after(rng.choice(moves))


def every(in_hand: Iterable[int], captured: Iterable[int]) -> tuple[int, Iterator[Position]]:
    """All positions with some counts, one image of the tigers each: their number, and them."""
    slices = [(20 - h - c, c) for h, c in itertools.product(in_hand, captured) if h + c <= 20]

    def positions() -> Iterator[Position]:
        for (on_board, lost), number in itertools.product(slices, range(len(index.CLASSES))):
            for bits in arrays.sets_of_size(on_board).tolist():
                key = index.key_at(number, bits, lost)
                yield from map(Position.from_key, (key, keys.passed(key)))

    return 2 * len(index.CLASSES) * sum(comb(index.BITS, n) for n, _ in slices), positions()
