"""The small neural network that judges positions: its shape, its file, and its plain form.

`python -m scripts.training` fits it to the tables. All its arithmetic is on integers, so it gives
the same score on every machine. docs/levels.md describes it.
"""

import functools
import itertools
import math
import struct
import zlib
from collections.abc import Sequence
from operator import mul
from pathlib import Path
from typing import NamedTuple

from bagh.errors import BaghError
from bagh.rules import Rules, keys
from bagh.rules.geometry import JUMPS, NEIGHBOUR_MASKS, mask_of, points_of

FILE = Path(__file__).with_name("network.bin")
_MAGIC = b"bagh network 1\n"

#: The inputs are these many sets of points (see `views`), then one each of 21 counts in hand,
#: 5 counts of captures and 2 sides to move.
VIEWS = 6
HAND_INPUT, CAPTURED_INPUT, SIDE_INPUT = 25 * VIEWS, 25 * VIEWS + 21, 25 * VIEWS + 26
INPUTS = SIDE_INPUT + 2
WIDTH, NARROW = 128, 16
#: The later layers come in four versions: for each side to move, placing and sliding.
HEADS = 4
#: Weights are stored in units of 2 ** -SCALE_BITS.
SCALE_BITS = 8
#: Points of score for each unit of the network's output, which is in log-odds.
POINTS = 32
#: No estimate goes beyond this.
CEILING = 5000


class Weights(NamedTuple):
    """The three layers, each flat. The first has no bias: the side to move serves as one."""

    first: Sequence[int]
    second: Sequence[int]
    second_bias: Sequence[int]
    third: Sequence[int]
    third_bias: Sequence[int]


SHAPES = ((INPUTS, WIDTH), (HEADS, NARROW, WIDTH), (HEADS, NARROW), (HEADS, NARROW), (HEADS,))
_NUMBERS = struct.Struct(f"<{sum(map(math.prod, SHAPES))}h")


def encode(weights: Weights) -> bytes:
    """The contents of the file."""
    return _MAGIC + zlib.compress(_NUMBERS.pack(*itertools.chain(*weights)), 9)


@functools.cache
def shipped() -> Weights:
    """The weights that come with the package."""
    try:
        numbers = iter(_NUMBERS.unpack(zlib.decompress(FILE.read_bytes().removeprefix(_MAGIC))))
    except (OSError, struct.error, zlib.error):
        message = f"{FILE} is missing or damaged: install bagh again"
        raise BaghError(message, "network-damaged") from None
    return Weights(*(tuple(itertools.islice(numbers, math.prod(shape))) for shape in SHAPES))


def capture_costs(rules: Rules) -> list[int]:
    """What to take off the score for each count of captures. The network knows only 5 to win."""
    each = 25 * max(5 - rules.captures, 0)
    return [each * captured + 100 * max(captured - 4, 0) for captured in range(21)]


#: For each direction, as a difference between points, the points from which a jump goes up by it.
_JUMP_LINES = [
    (stride, mask_of(p for p in range(25) if (p + stride, p + 2 * stride) in JUMPS[p]))
    for stride in (1, 4, 5, 6)
]


def _landings(origins: int, goats: int, empty: int) -> int:
    found = 0
    for stride, starts in _JUMP_LINES:
        over = starts & goats >> stride
        found |= (origins & over) << 2 * stride | origins >> 2 * stride & over
    return found & empty


@functools.cache
def _around(tigers: int) -> int:
    return functools.reduce(int.__or__, (NEIGHBOUR_MASKS[point] for point in points_of(tigers)))


def views(key: int) -> tuple[int, ...]:
    """The goats; the tigers; where tigers can step; and where a jump can land, if it starts
    from a tiger, from one of those steps, or from any empty point."""
    goats, tigers, empty = keys.goats(key), keys.tigers(key), keys.empty(key)
    steps = _around(tigers) & empty
    return goats, tigers, steps, *(_landings(at, goats, empty) for at in (tigers, steps, empty))


class _Vectors:
    """Vectors of one length, each kept as one long integer with a field of bits for each item.

    Adding such integers, or multiplying one by a number, does so to every item at once. That
    makes plain Python as fast here as NumPy, which the browser lacks. No item may overflow.
    """

    def __init__(self, length: int, code: str) -> None:
        self._format = struct.Struct(f"<{length}{code}")
        self._bits = 8 * self._format.size // length
        self._signs = sum(1 << self._bits * n + self._bits - 1 for n in range(length))

    def pack(self, items: Sequence[int]) -> int:
        """The sum of the items, each shifted to its field."""
        return (int.from_bytes(self._format.pack(*items), "little") ^ self._signs) - self._signs

    def rectified(self, vector: int) -> tuple[int, ...]:
        """The items, with 0 in place of each negative one."""
        vector += self._signs  # Now a field's top bit is set unless its item is negative.
        tops = vector & self._signs
        vector &= tops - (tops >> self._bits - 1)
        return self._format.unpack(vector.to_bytes(self._format.size, "little"))


_WIDE, _NARROW = _Vectors(WIDTH, "h"), _Vectors(NARROW, "i")


class _Sums(dict[int, int]):
    """For a set of up to nine inputs, as a mask: the sum of their rows."""

    def __init__(self, rows: list[int]) -> None:
        self._rows = rows

    def __missing__(self, inputs: int) -> int:
        self[inputs] = total = sum(self._rows[n] for n in points_of(inputs))
        return total


class Network:
    """Scores keys for the goats, in plain Python."""

    def __init__(self, weights: Weights, rules: Rules) -> None:
        self._costs = capture_costs(rules)
        self._rows = [_WIDE.pack(weights.first[n * WIDTH : (n + 1) * WIDTH]) for n in range(INPUTS)]
        self._sums = [
            [_Sums(self._rows[25 * view + at :][:9]) for at in (0, 9, 18)] for view in range(VIEWS)
        ]
        self._heads = []
        for head, third_bias in enumerate(weights.third_bias):
            start, end = head * NARROW, (head + 1) * NARROW
            second = weights.second[start * WIDTH : end * WIDTH]
            columns = [_NARROW.pack(second[n::WIDTH]) for n in range(WIDTH)]
            bias = _NARROW.pack(weights.second_bias[start:end]) << SCALE_BITS
            self._heads.append((columns, bias, weights.third[start:end], third_bias))

    def __call__(self, key: int) -> int:
        turn, in_hand, captured = keys.turn_number(key), keys.in_hand(key), keys.captured(key)
        rows = self._rows
        first = rows[HAND_INPUT + in_hand] + rows[CAPTURED_INPUT + min(captured, 4)]
        for (low, middle, high), view in zip(self._sums, views(key), strict=True):
            first += low[view & 511] + middle[view >> 9 & 511] + high[view >> 18]
        wide = _WIDE.rectified(first + rows[SIDE_INPUT + turn])
        columns, bias, third, third_bias = self._heads[2 * turn + (in_hand > 0)]
        second = sum(map(mul, filter(None, wide), itertools.compress(columns, wide)), bias)
        total: int = sum(map(mul, third, _NARROW.rectified(second)), third_bias << 2 * SCALE_BITS)
        score = (total * POINTS >> 3 * SCALE_BITS) - self._costs[captured]
        return max(-CEILING, min(score, CEILING))
