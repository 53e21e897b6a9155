"""One step down the gradient: Muon for the dense layers, and Adam for the rest.

Adam moves all weights of a unit the same way at once, since its inputs are all positive. That switches half of the
channels off for good. Muon gives each direction of a layer's step the same length, which keeps them alive.
"""

import math

import numpy as np

from pente_core.learn.model import Floats

DENSE_LAYERS = ("mixing", "first", "second", "policy")

_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99
_WEIGHT_DECAY = 0.025
# The root mean square of a dense layer's step, at a rate of 1. Adam's is about the same.
_DENSE_STEP = 0.25
# An odd polynomial that soon takes every singular value below 1 to about 1.
_NEWTON_SCHULZ, _ITERATIONS = (3.4445, -4.775, 2.0315), 7


def block(shapes: dict[str, tuple[int, ...]]) -> tuple[Floats, dict[str, Floats]]:
    """One flat array of zeros, and a view of each named part of it."""
    ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
    flat = np.zeros(ends[-1], np.float32)
    pieces = np.split(flat, ends[:-1])
    return flat, {name: piece.reshape(shape) for (name, shape), piece in zip(shapes.items(), pieces, strict=True)}


class Optimiser:
    """`memory` is the weights, and the running means of their gradients and of the squares of those."""

    def __init__(self, values: Floats, shapes: dict[str, tuple[int, ...]]) -> None:
        (means, self._means), (self._change, self._changes) = block(shapes), block(shapes)
        self.memory = values, means, np.zeros_like(values)

    def descend(self, gradients: Floats, rate: float, step: int) -> None:
        """`step` counts from 1."""
        values, means, squares = self.memory
        means += (1 - _MEAN_MEMORY) * (gradients - means)
        squares += (1 - _SQUARE_MEMORY) * (gradients * gradients + 1e-8 - squares)
        self._change[:] = math.sqrt(1 - _SQUARE_MEMORY**step) * means / np.sqrt(squares)
        for name in DENSE_LAYERS:
            self._changes[name][...] = _orthogonalised(self._means[name])
        values *= 1 - rate * _WEIGHT_DECAY
        values -= rate * self._change


def _orthogonalised(layer: Floats) -> Floats:
    """By the Newton–Schulz iteration. Not an SVD or matmul: a threaded BLAS would spin on every core."""
    matrix = layer.reshape(-1, layer.shape[-1]) / np.float32(math.sqrt(np.square(layer).sum()) + 1e-12)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        square = np.einsum("ij,ik->jk", matrix, matrix)
        factor = cubic * square + quintic * np.einsum("ij,jk->ik", square, square)
        matrix = linear * matrix + np.einsum("ij,jk->ik", matrix, factor)
    return np.asarray(_DENSE_STEP * math.sqrt(len(matrix)) * matrix, np.float32).reshape(layer.shape)
