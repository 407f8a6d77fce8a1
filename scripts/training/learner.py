"""Fit the network to the tables' values, by gradient descent with Adam."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bagh.compiled.board import Ints
from bagh.players.network import HEADS, INPUTS, NARROW, SCALE_BITS, SHAPES, WIDTH, Weights
from scripts.training.games import write_inputs
from scripts.training.grades import COUNTS, DECISIVE, PASSES, THRESHOLDS


class Learner:
    """The network in floating point, with the optimiser's state."""

    def __init__(self, chance: np.random.Generator) -> None:
        self._chance = chance
        sizes = [int(np.prod(shape)) for shape in SHAPES]
        #: All that training changes.
        self.state = np.zeros((4, sum(sizes)), np.float32)
        self._all, self._slope, self._mean, self._square = self.state
        self._layers, self._slopes = (
            [p.reshape(s) for p, s in zip(np.split(flat, np.cumsum(sizes)), SHAPES, strict=False)]
            for flat in (self._all, self._slope)
        )
        for layer, spread in zip(self._layers, (0.12, 0.12, 0.1, 0.3, 0), strict=True):
            layer[...] = chance.normal(0, spread, layer.shape)

    def weights(self) -> Weights:
        """Rounded to integers."""
        rounded = (np.rint(layer * 2**SCALE_BITS).astype(np.int16) for layer in self._layers)
        return Weights(*(layer.ravel().tolist() for layer in rounded))

    def step(self, keys: Ints, graded: NDArray[np.int8], rate: float) -> float:
        """Learn from as many positions for each head, in order. Return the share judged wrongly."""
        first, second, second_bias, third, third_bias = self._layers
        inputs = np.empty((len(keys), INPUTS), np.float32)
        write_inputs(keys, self._chance.integers(0, 8, len(keys)), inputs)
        wide = np.maximum(inputs @ first, 0).reshape(HEADS, -1, WIDTH)
        narrow = np.maximum(wide @ second.swapaxes(1, 2) + second_bias[:, None], 0)
        output = (narrow @ third[:, :, None] + third_bias[:, None, None]).reshape(-1, 1)

        chances = 0.5 + 0.5 * np.tanh(0.5 * (output - THRESHOLDS))
        errors = (chances - PASSES[graded]) * COUNTS[graded]
        by_output = (errors @ np.full(len(THRESHOLDS), 1 / len(keys), np.float32)).reshape(
            HEADS, -1, 1
        )
        by_narrow = by_output * third[:, None] * (narrow > 0)
        by_wide = by_narrow @ second
        by_wide *= wide > 0
        slopes: list[Any] = self._slopes
        np.matmul(inputs.T, by_wide.reshape(-1, WIDTH), out=slopes[0])
        np.matmul(by_narrow.swapaxes(1, 2), wide, out=slopes[1])
        slopes[2][:] = by_narrow.sum(1)
        slopes[3][:] = (by_output.swapaxes(1, 2) @ narrow).reshape(HEADS, NARROW)
        slopes[4][:] = by_output.sum((1, 2))

        # The small constants keep idle weights' averages from sinking into slow subnormal floats.
        self._mean += 0.1 * (self._slope + 1e-20 - self._mean)
        self._square += 0.005 * (self._slope**2 + 1e-16 - self._square)
        self._all -= rate * (self._mean / np.sqrt(self._square) + 0.01 * self._all)
        return float(np.mean(np.abs(errors[:, DECISIVE]).max(1) > 0.5))
