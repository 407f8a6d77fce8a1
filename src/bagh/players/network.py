"""The small neural network that judges positions: its shape, its file, and its plain form.

`python -m scripts.training` fits it to the tables. All its arithmetic is on integers, so it gives
the same score on every machine. docs/playing.md describes it.
"""

import functools
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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

#: For speed, the first layer is stored summed: a row for each 7-point chunk of each view, and a
#: row for each phase, meaning the side to move, the goats in hand and the captures together.
CHUNK_BITS, CHUNKS = 7, 4
PHASE_ROW = VIEWS * CHUNKS << CHUNK_BITS

Shorts = NDArray[np.int16]


class Weights(NamedTuple):
    """The three layers. The first has no bias, because the side to move serves as one."""

    first: Shorts
    second: Shorts
    second_bias: Shorts
    third: Shorts
    third_bias: Shorts


SHAPES = ((INPUTS, WIDTH), (HEADS, NARROW, WIDTH), (HEADS, NARROW), (HEADS, NARROW), (HEADS,))


def encode(weights: Weights) -> bytes:
    """The contents of the file."""
    return _MAGIC + zlib.compress(b"".join(part.astype("<i2").tobytes() for part in weights), 9)


@functools.cache
def shipped() -> Weights:
    """The weights that come with the package."""
    try:
        numbers = np.frombuffer(zlib.decompress(FILE.read_bytes().removeprefix(_MAGIC)), "<i2")
        parts = np.split(numbers.astype(np.int16), np.cumsum([np.prod(s) for s in SHAPES[:-1]]))
        return Weights(*(part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)))
    except (OSError, ValueError, zlib.error):
        raise BaghError(
            f"{FILE} is missing or damaged: install bagh again", "network-damaged"
        ) from None


def summed_rows(weights: Weights) -> Shorts:
    """The first layer by chunks and phases. Phase number: (32 * turn + hand) * 5 + captures."""
    first = weights.first
    points = np.zeros((VIEWS, CHUNKS * CHUNK_BITS, WIDTH), np.int16)
    points[:, :25] = first[:HAND_INPUT].reshape(VIEWS, 25, WIDTH)
    chunks = np.zeros((VIEWS * CHUNKS, 1, WIDTH), np.int16)
    for point in points.reshape(-1, CHUNK_BITS, 1, WIDTH).swapaxes(0, 1):
        chunks = np.concatenate([chunks, chunks + point], axis=1)
    phases = np.zeros((2, 32, 5, WIDTH), np.int16)
    phases[:, :21] = first[HAND_INPUT:CAPTURED_INPUT, None] + first[CAPTURED_INPUT:SIDE_INPUT]
    phases += first[SIDE_INPUT:, None, None]
    return np.concatenate([chunks.reshape(-1, WIDTH), phases.reshape(-1, WIDTH)])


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


class Network:
    """Scores keys for the goats, without compiled code."""

    def __init__(self, weights: Weights, rules: Rules) -> None:
        self._rows = summed_rows(weights)
        self._costs = capture_costs(rules)
        # Doubles hold these integers exactly, and NumPy multiplies them faster.
        second, second_bias, third, third_bias = (part.astype(float) for part in weights[1:])
        second_bias, third_bias = second_bias * 2**SCALE_BITS, third_bias * 4**SCALE_BITS
        self._heads = list(zip(second, second_bias, third, third_bias, strict=True))

    def __call__(self, key: int) -> int:
        turn, in_hand, captured = keys.turn_number(key), keys.in_hand(key), keys.captured(key)
        rows = [PHASE_ROW + (32 * turn + in_hand) * 5 + min(captured, 4)]
        for at, view in zip(range(0, PHASE_ROW, 512), views(key), strict=True):
            rows += at + (view & 127), at + 128 + (view >> 7 & 127)
            rows += at + 256 + (view >> 14 & 127), at + 384 + (view >> 21)
        wide = np.maximum(np.add.reduce(self._rows.take(rows, 0), 0, np.int16), 0)
        second, second_bias, third, third_bias = self._heads[2 * turn + (in_hand > 0)]
        total = int(third.dot(np.maximum(second.dot(wide) + second_bias, 0)) + third_bias)
        score = (total * POINTS >> 3 * SCALE_BITS) - self._costs[captured]
        return max(-CEILING, min(score, CEILING))
