"""Check the placement phase, a position at a time where the solver takes 64.

All that is stored about a goat set of a class becomes one number, with a bit for each fact and
each count of captures. Every fact favours the tigers, so their move is an OR and the goats' an AND.
A fact's bits lie side by side, so that a capture is a shift by one.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.jit import kernel, popcount
from bagh.rules import keys
from bagh.rules.geometry import BOARD, points_of
from bagh.solver.checks.stored import Findings, Stored
from bagh.solver.threads import ThreadPool
from bagh.tables import arrays
from bagh.tables.arrays import Ints
from bagh.tables.index import BITS, CLASSES, FULL, frame, key_at
from bagh.tables.probe import no_forced_win

Facts = NDArray[np.uint32]
_SIZE = 1 << BITS
#: The kernels take so many goat sets at a time, to stay in the first-level cache.
_ROW = 1024
#: The facts are "the tigers force k captures" for k from 1 to the limit, which wins, and this one.
_GOATS_DO_NOT_WIN = 0
_SINGLE_BITS = np.array([1 << n for n in range(32)], np.uint32)
#: _TAKEN[point, n] is all ones where goat set n has a goat on that point.
_TAKEN = np.array([[-(n >> p & 1) for n in range(_ROW)] for p in range(10)]).astype(np.uint32)


@kernel
def _transpose(planes: Facts, out: Facts) -> None:
    """Bit p of out[n] becomes bit n of planes[p]."""
    row = np.empty(32, np.uint32)
    for word in range(_SIZE // 32):
        row[:] = 0
        for plane in range(len(planes)):
            bits, fact = planes[plane, word], np.uint32(1 << plane)
            for n in range(len(row)):
                row[n] |= fact if bits & _SINGLE_BITS[n] else np.uint32(0)
        for n in range(len(row)):
            out[32 * word + n] = row[n]


@kernel
def _goats_place(tigers: Facts, out: Facts) -> None:
    """AND over the empty points. Beyond its goat sets, `tigers` has a row to spare."""
    for start in range(0, _SIZE, _ROW):
        row = out[start : start + _ROW]
        row[:] = 0xFFFFFFFF
        for point in range(BITS):
            placed = tigers[start + (1 << point) :]
            if point < len(_TAKEN):
                for n in range(len(row)):
                    row[n] &= placed[n] | _TAKEN[point, n]
            elif not start >> point & 1:
                for n in range(len(row)):
                    row[n] &= placed[n]


@kernel
def _subsets(masks: Ints) -> Ints:
    """The union of each subset of some masks."""
    found = np.zeros(1 << len(masks), np.int64)
    for n, mask in enumerate(masks):
        for smaller in range(1 << n):
            found[(1 << n) + smaller] = found[smaller] | mask
    return found


@kernel
def _tigers_move(before: Ints, after: Ints, victim: int, goats: Facts, out: Facts) -> None:
    """OR in one move, for each goat set on the points that it leaves alone.

    Those points have the bits `before` in the index of `out`, and `after` in that of `goats`.
    """
    low, low_after, captures = _subsets(before[:9]), _subsets(after[:9]), int(victim != 0)
    for high, high_after in zip(_subsets(before[9:]), _subsets(after[9:])):  # noqa: B905
        for n in range(len(low)):
            out[(high | low[n] | victim) & FULL] |= (
                goats[(high_after | low_after[n]) & FULL] >> captures
            )


@kernel
def _first_difference(stored: Facts, expected: Facts, checked: Facts) -> int:
    """The first goat set that differs in the bits checked[its goats], or -1."""
    for bits in range(_SIZE):
        if (stored[bits] ^ expected[bits]) & checked[popcount(bits)]:
            return bits
    return -1


def _moves(number: int) -> Iterator[tuple[int, tuple[Ints, Ints, int]]]:
    """Each move of a class: the class that it leads to, and how `_tigers_move` takes it."""
    tigers = CLASSES[number]
    bare, before = keys.make_key(tigers, 0, 1, True), frame(tigers)[1]
    free = sorted(points_of(BOARD ^ tigers), key=before.__getitem__)
    starts = dict.fromkeys(keys.moves(bare), bare)
    for point in free:
        one_goat = keys.make_key(tigers, 1 << point, 1, True)
        starts |= dict.fromkeys(keys.jumps(one_goat), one_goat)
    for move, key in starts.items():
        other, after = frame(keys.tigers(keys.after(key, move)))
        alone = [point for point in free if point not in (move.target, move.jumped)]
        bits = np.array([[frame[point] for point in alone] for frame in (before, after)], np.int64)
        yield other, (bits[0], bits[1], 0 if move.jumped is None else before[move.jumped])


def neighbourhoods(size: int) -> list[list[int]]:
    """All classes, in groups whose moves lead to few other classes."""
    adjacent = np.zeros((len(CLASSES), len(CLASSES)), bool)
    for number, tigers in enumerate(CLASSES):
        bare = keys.make_key(tigers, 0, 1, True)
        adjacent[number, [frame(keys.tigers(key))[0] for key in keys.successors(bare)]] = True
    waiting, groups, moves = np.ones(len(CLASSES), bool), [], adjacent.sum(axis=1)
    while waiting.any():
        group: list[int] = []
        reached, shared = np.zeros(len(CLASSES), bool), np.zeros(len(CLASSES))
        while len(group) < size and waiting.any():
            group.append(number := int(np.where(waiting, shared, -1).argmax()))
            waiting[number] = False
            shared += adjacent[:, adjacent[number] & ~reached].sum(axis=1) / moves
            reached |= adjacent[number]
        groups.append(group)
    return groups


class _Reader(threading.local):
    """Reads the facts of a class into arrays that each thread has for itself."""

    def __init__(self, stored: Stored) -> None:
        self._stored, self._limit = stored, stored.values.rules.captures
        facts = range(self._limit + 1) if stored.counts else (_GOATS_DO_NOT_WIN, self._limit)
        #: The fact and the captures of each bit. A fact's last bit is where it is achieved.
        self.bits = [(fact, lost) for fact in facts for lost in range((fact or self._limit) + 1)]
        # The rows are padded, or they would all compete for the same lines of the cache.
        self._planes = np.zeros((len(self.bits), _SIZE // 8 + 64), np.uint8)
        self._tigers, self._goats = np.zeros((2, _SIZE + _ROW), np.uint32)

    def tigers_to_move(self, number: int) -> Facts:
        """The stored facts. Where no goat is in hand, they are the sliding phase's."""
        stored, limit = self._stored, self._limit
        planes, sliding = {}, {}
        for lost in range(limit):
            tigers_win, goats_win = arrays.planes(stored.values, number, lost)
            byte = arrays.sliding(stored.values, number, lost)
            planes[limit, lost], sliding[limit, lost] = tigers_win, (byte & 1 == 0) & (byte > 0)
            planes[_GOATS_DO_NOT_WIN, lost] = planes[lost, lost] = ~goats_win
            sliding[_GOATS_DO_NOT_WIN, lost] = sliding[lost, lost] = byte & 1 == 0
            if stored.has_counts(lost):
                count = stored.sliding_counts(number, lost)[0]
                for k, bitmap in enumerate(stored.count_planes(number, lost), lost + 1):
                    planes[k, lost], sliding[k, lost] = bitmap, count >= k
        for plane, bit in zip(self._planes, self.bits, strict=True):
            plane[: _SIZE // 8] = planes.get(bit, 0xFF)
        facts = self._tigers
        _transpose(self._planes.view("<u4").astype(np.uint32, copy=False), facts)
        reprieves = stored.reprieves(number)[0]
        for n, (fact, lost) in enumerate(self.bits):
            mask = np.uint32(1 << n)
            if lost == limit:
                facts[reprieves] &= ~mask
            else:
                at = arrays.hole_sets(lost) ^ FULL
                facts[at] = facts[at] & ~mask | sliding[fact, lost] * mask
        return facts

    def goats_to_move(self, number: int) -> Facts:
        """The facts that follow from the stored ones, with a goat in hand to place."""
        _goats_place(self.tigers_to_move(number), self._goats)
        return self._goats


def check_placement(stored: Stored, numbers: Sequence[int], pool: ThreadPool) -> Findings:
    """Check every placement position of some classes, with the tigers to move.

    Each class takes 8 MB. The neighbours that they share are read only once.
    """
    reader, rules = _Reader(stored), stored.values.rules
    expected = {number: (np.zeros(_SIZE, np.uint32), threading.Lock()) for number in numbers}
    arriving = defaultdict(list)
    for number in numbers:
        for other, move in _moves(number):
            arriving[other].append((number, move))
    open_bits = [
        (n, lost) for n, (fact, lost) in enumerate(reader.bits) if lost < (fact or rules.captures)
    ]
    checked = np.array(
        [sum(1 << n for n, lost in open_bits if goats + lost < 20) for goats in range(BITS + 1)],
        np.uint32,
    )
    wins, wrong = [], []

    def move_into(other: int) -> None:
        goats = reader.goats_to_move(other)
        for number, move in arriving[other]:
            facts, lock = expected[number]
            with lock:
                _tigers_move(*move, goats, facts)

    def compare(number: int) -> None:
        facts, right = reader.tigers_to_move(number), expected[number][0]
        if (bits := _first_difference(facts, right, checked)) >= 0:
            differ = int((facts[bits] ^ right[bits]) & checked[bits.bit_count()])
            wrong.append(key_at(number, bits, reader.bits[differ.bit_length() - 1][1]))
        for lost in range(rules.captures):
            planes = arrays.planes(stored.values, number, lost).view(np.uint64)
            wins.append(np.bitwise_count(planes).sum(axis=1))

    pool.run(move_into, arriving)
    pool.run(compare, numbers)
    tigers, goats = np.sum(wins, axis=0).tolist()
    total = len(numbers) * sum(
        comb(BITS, n) for lost in range(rules.captures) for n in range(20 - lost)
    )
    found = {"goats": goats, no_forced_win(rules): total - goats - tigers, "tigers": tigers}
    return Findings(Counter({f"placement {value}": n for value, n in found.items()}), sorted(wrong))
