"""Fitting the network to samples: Muon for the dense layers, and Adam for the rest.

Adam moves all weights of a unit the same way at once, since its inputs are all positive. That switches half of the
channels off for good. Muon gives each direction of a layer's step the same length, which keeps them alive.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pente_core.engine.network.layout import FEATURE_SHAPE
from pente_core.learn.gradients import MIXER_COUNT, MODEL_FLOATS, Learner
from pente_core.learn.model import CHANNELS, LAYERS, Floats, side_digits, weights_file
from pente_core.learn.samples import Samples
from pente_core.support.pool import Pool, Worker

# A batch is measured in parts, on a thread each. Their number is fixed, so the result does not depend on the cores.
_PARTS = 2
FULL_BATCH = 4096
# From random weights a run learns little in fewer steps than this, so few samples get smaller batches.
_FEWEST_STEPS, _SMALLEST_BATCH = 200, 64
_PEAK_RATE = 0.02
_WARM_UP_STEPS = 50
# The full rate would shake apart what a trained network knows.
_PEAK_RATE_FROM_START = 0.008
# A unit that none of this many positions switches on is dead.
_CENSUS = 50_000
_SPREADS = {"traits": 0.2, "mixing": 0.02, "first": 0.05, "second": 0.2, "policy": 0.05, "value": 0.1}

_DENSE_LAYERS = ("mixing", "first", "second", "policy")
_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99
_WEIGHT_DECAY = 0.025
# The root mean square of a dense layer's step, at a rate of 1. Adam's is about the same.
_DENSE_STEP = 0.25
# An odd polynomial that soon takes every singular value below 1 to about 1.
_NEWTON_SCHULZ, _ITERATIONS = (3.4445, -4.775, 2.0315), 7


class Fit(NamedTuple):
    """The value's mean divergence from its target, the policy's mean cross-entropy,
    and how often the policy's favourite was the search's move."""

    value_loss: float
    policy_loss: float
    best_found: float


def _side_traits() -> Floats:
    """For each centre and side: which of empty, own, enemy and edge stands on each of the five points."""
    points = np.array([[centre, *side] for centre in range(3) for side in side_digits()])
    return np.asarray(points[:, :, None] == np.arange(4), np.float32).reshape(len(points), -1)


class Trainer:
    """The weights being learned. The two tables of sides are each their own values plus a sum of traits.

    It begins with random weights, or as the very network whose arrays are `start`.
    `memory` is the weights, and the running means of their gradients and of the squares of those.
    """

    def __init__(self, seed: int = 0, start: dict[str, Floats] | None = None) -> None:
        self._seed, self._is_trained, self.step, self.batch = seed, bool(start), 0, FULL_BATCH
        self._first_features = start["features"].copy() if start else np.zeros(FEATURE_SHAPE, np.float32)
        self._learners = [Learner(self._first_features) for _ in range(_PARTS)]
        self._traits = _side_traits()
        shapes = {
            "sides": (2, len(self._traits), MIXER_COUNT),
            "mixing": (MIXER_COUNT, CHANNELS),
            **{name: shape for name, (shape, _) in LAYERS.items()},
            "traits": (2, self._traits.shape[1], MIXER_COUNT),
        }
        (self.values, self._parts), (self._gradients, self._part_gradients) = _block(shapes), _block(shapes)
        (means, self._means), (self._change, self._changes) = _block(shapes), _block(shapes)
        self.memory = self.values, means, np.zeros_like(means)
        rng = np.random.default_rng(seed)
        for name, spread in _SPREADS.items():
            self._parts[name][...] = rng.normal(0, spread, shapes[name])
        self._parts["first_bias"] += 0.2
        self._parts["second_bias"] += 0.1
        if start:
            self._parts["mixing"][...] = 0
            for name in LAYERS:
                self._parts[name][...] = start[name]

    def revive(self, samples: Samples) -> None:
        """Before the first step, give dead channels and units new inputs. Their outputs start at zero, so no score
        changes. With too few samples to tell the dead from the rare, this does nothing."""
        if len(samples) < _CENSUS:
            return
        self.measure(samples[:: len(samples) // _CENSUS].copy())
        parts, rng = self._parts, np.random.default_rng([self._seed, _CENSUS])
        channels, firsts, seconds = (
            ~gradients.reshape(-1, gradients.shape[-1]).any(axis=0)
            for gradients in map(self._part_gradients.__getitem__, ("feature_bias", "first_bias", "second_bias"))
        )
        for name, dead in (("mixing", channels), ("first", firsts), ("second", seconds)):
            inputs = rng.normal(0, _SPREADS[name], parts[name][..., dead].shape)
            # The inputs are all positive, so weights that sum to zero leave a unit on about half of the time.
            parts[name][..., dead] = inputs - inputs.mean(axis=-2, keepdims=True)
        parts["first_bias"][..., firsts] = parts["second_bias"][seconds] = 0.1
        self._first_features[:, channels] = parts["feature_bias"][channels] = parts["first"][:, channels] = 0
        parts["policy"][:, channels] = parts["policy_bias"][channels] = 0
        parts["second"][firsts] = parts["policy"][firsts] = parts["value"][seconds] = 0
        self._learners = [Learner(self._first_features) for _ in range(_PARTS)]

    def plan(self, samples: Samples, epochs: float) -> None:
        """Choose the batch. A trained network keeps the full one: many steps on few samples would make it forget."""
        if not self._is_trained:
            self.batch = min(max(int(epochs * len(samples)) // _FEWEST_STEPS, _SMALLEST_BATCH), FULL_BATCH)

    def steps_for(self, samples: Samples, epochs: float) -> int:
        return math.ceil(epochs * max(len(samples) // self.batch, 1))

    def fit(self, samples: Samples, epochs: float, progress: Callable[[int, int], object] = lambda *_: None) -> None:
        """Learn from this many passes over the samples, at a rate that rises and then falls to zero.

        It goes on from `step`, so a trainer whose `memory`, `batch` and `step` were restored ends the same.
        """
        batches, steps = self.steps_for(samples, 1), self.steps_for(samples, epochs)
        order, peak_rate = np.zeros(0, np.int64), _PEAK_RATE_FROM_START if self._is_trained else _PEAK_RATE
        while self.step < steps:
            epoch, batch = divmod(self.step, batches)
            if batch == 0 or not len(order):
                order = np.random.default_rng([self._seed, epoch]).permutation(len(samples))
            self.measure(samples.take(order[batch * self.batch : (batch + 1) * self.batch]))
            rate = peak_rate * min((self.step + 1) / _WARM_UP_STEPS, 1) * (1 - self.step / steps)
            self.step += 1
            self._descend(rate)
            progress(self.step, steps)

    def measure(self, samples: Samples) -> Fit:
        """The losses on these samples. Also leaves their gradient for `fit`."""
        parts = [part.view(np.uint8) for part in np.array_split(samples, _PARTS) if len(part)]
        gradients = np.zeros((_PARTS, MODEL_FLOATS), np.float32)
        with Pool(Worker, _PARTS) as pool:
            jobs = zip(self._learners, [self._model()] * _PARTS, parts, gradients, strict=False)
            sums = pool.in_order(lambda _, job: Learner.measure(*job), jobs)
            value, policy, hits = map(sum, zip(*sums, strict=True))
        self._gradients[:MODEL_FLOATS] = gradients.sum(axis=0)
        # Not matmul: a threaded BLAS would spin on every core for so small a product.
        self._part_gradients["traits"][...] = np.einsum("st,dsm->dtm", self._traits, self._part_gradients["sides"])
        share = float(samples["policy_share"].sum())
        return Fit(value / len(samples) - _entropy(samples["chance"]), policy / share, hits / share)

    def weights(self, variant: str) -> bytes:
        """The contents of a weights file."""
        features = np.frombuffer(self._learners[0].features(self._model()), np.float32).reshape(FEATURE_SHAPE)
        return weights_file({"features": features, **self._parts}, variant)

    def _descend(self, rate: float) -> None:
        (values, means, squares), gradients = self.memory, self._gradients
        means += (1 - _MEAN_MEMORY) * (gradients - means)
        squares += (1 - _SQUARE_MEMORY) * (gradients * gradients + 1e-8 - squares)
        self._change[:] = math.sqrt(1 - _SQUARE_MEMORY**self.step) * means / np.sqrt(squares)
        for name in _DENSE_LAYERS:
            self._changes[name][...] = _orthogonalised(self._means[name])
        values *= 1 - rate * _WEIGHT_DECAY
        values -= rate * self._change
        np.minimum(self._parts["feature_bias"], 0, out=self._parts["feature_bias"])

    def _model(self) -> Floats:
        model = self.values[:MODEL_FLOATS].copy()
        model[: self._parts["sides"].size] += np.einsum("st,dtm->dsm", self._traits, self._parts["traits"]).ravel()
        return model


def _block(shapes: dict[str, tuple[int, ...]]) -> tuple[Floats, dict[str, Floats]]:
    """One flat array of zeros, and a view of each named part of it."""
    ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
    flat = np.zeros(ends[-1], np.float32)
    pieces = np.split(flat, ends[:-1])
    return flat, {name: piece.reshape(shape) for (name, shape), piece in zip(shapes.items(), pieces, strict=True)}


def _orthogonalised(layer: Floats) -> Floats:
    """By the Newton–Schulz iteration. Not an SVD or matmul: a threaded BLAS would spin on every core."""
    matrix = layer.reshape(-1, layer.shape[-1]) / np.float32(math.sqrt(np.square(layer).sum()) + 1e-12)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        square = np.einsum("ij,ik->jk", matrix, matrix)
        factor = cubic * square + quintic * np.einsum("ij,jk->ik", square, square)
        matrix = linear * matrix + np.einsum("ij,jk->ik", matrix, factor)
    return np.asarray(_DENSE_STEP * math.sqrt(len(matrix)) * matrix, np.float32).reshape(layer.shape)


def _entropy(chances: Floats) -> float:
    """The part of the value's mean cross-entropy that no network can remove."""
    both = np.stack([chances, 1 - chances]).clip(1e-9)
    return float(-(both * np.log(both)).sum(axis=0).mean())
