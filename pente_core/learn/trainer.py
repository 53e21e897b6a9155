"""Fitting the network to samples, with Adam."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pente_core.engine.network.layout import FEATURE_SHAPE
from pente_core.learn.gradients import MIXER_COUNT, MODEL_FLOATS, Learner
from pente_core.learn.model import CHANNELS, LAYERS, Floats, side_digits, weights_file
from pente_core.learn.samples import Samples
from pente_core.support.pool import Pool, Worker

# A batch is measured in parts, on a thread each. Their number is fixed, so the result does not depend on the cores.
_PARTS = 2
_BATCH = 4096
_PEAK_RATE = 0.02
_WARM_UP_STEPS = 50
_WEIGHT_DECAY = 0.025
_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99


@dataclass(frozen=True)
class Fit:
    """Mean cross-entropies, and how often the policy's favourite was the search's move."""

    value_loss: float
    policy_loss: float
    best_found: float


def _side_traits() -> Floats:
    """For each centre and side: which of empty, own, enemy and edge stands on each of the five points."""
    points = np.array([[centre, *side] for centre in range(3) for side in side_digits()])
    return np.asarray(points[:, :, None] == np.arange(4), np.float32).reshape(len(points), -1)


class Trainer:
    """The weights being learned. The two tables of sides are each their own values plus a sum of traits."""

    def __init__(self, seed: int = 0) -> None:
        self._seed, self.step = seed, 0
        self._learners = [Learner() for _ in range(_PARTS)]
        self._traits = _side_traits()
        shapes = {
            "sides": (2, len(self._traits), MIXER_COUNT),
            "mixing": (MIXER_COUNT, CHANNELS),
            **{name: shape for name, (shape, _) in LAYERS.items()},
            "traits": (2, self._traits.shape[1], MIXER_COUNT),
        }
        self.values, self._parts = _block(shapes)
        self._slopes, self._part_slopes = _block(shapes)
        # The weights, and the running means of their slopes and of the squares of those.
        self.memory = self.values, np.zeros_like(self.values), np.zeros_like(self.values)
        chance = np.random.default_rng(seed)
        spreads = {"traits": 0.2, "mixing": 0.02, "first": 0.05, "second": 0.2, "policy": 0.05, "value": 0.1}
        for name, spread in spreads.items():
            self._parts[name][...] = chance.normal(0, spread, shapes[name])
        self._parts["first_bias"] += 0.2
        self._parts["second_bias"] += 0.1

    def fit(self, samples: Samples, epochs: float, progress: Callable[[int, int], object] = lambda *_: None) -> None:
        """Learn from this many passes over the samples, at a rate that rises and then falls to zero.

        It goes on from `step`, so a trainer whose `memory` and `step` were restored ends with the same weights.
        """
        batches = max(len(samples) // _BATCH, 1)
        steps, (values, means, squares) = math.ceil(epochs * batches), self.memory
        order = np.zeros(0, np.int64)
        progress(self.step, steps)
        while self.step < steps:
            epoch, batch = divmod(self.step, batches)
            if batch == 0 or not len(order):
                order = np.random.default_rng([self._seed, epoch]).permutation(len(samples))
            self.measure(samples.take(order[batch * _BATCH : (batch + 1) * _BATCH]))
            rate = _PEAK_RATE * min((self.step + 1) / _WARM_UP_STEPS, 1) * (1 - self.step / steps)
            self.step += 1
            means += (1 - _MEAN_MEMORY) * (self._slopes - means)
            squares += (1 - _SQUARE_MEMORY) * (self._slopes * self._slopes + 1e-8 - squares)
            values *= 1 - rate * _WEIGHT_DECAY
            values -= rate * math.sqrt(1 - _SQUARE_MEMORY**self.step) * means / np.sqrt(squares)
            np.minimum(self._parts["feature_bias"], 0, out=self._parts["feature_bias"])
            progress(self.step, steps)

    def measure(self, samples: Samples) -> Fit:
        """The losses on these samples. Also leaves their gradient for `fit`."""
        parts = [part.view(np.uint8) for part in np.array_split(samples, _PARTS) if len(part)]
        slopes = np.zeros((_PARTS, MODEL_FLOATS), np.float32)
        with Pool(Worker, _PARTS) as pool:
            jobs = zip(self._learners, [self._model()] * _PARTS, parts, slopes, strict=False)
            sums = pool.in_order(lambda _, job: Learner.measure(*job), jobs)
            value, policy, hits = map(sum, zip(*sums, strict=True))
        self._slopes[:MODEL_FLOATS] = slopes.sum(axis=0)
        # Not matmul: a threaded BLAS would spin on every core for so small a product.
        self._part_slopes["traits"][...] = np.einsum("st,dsm->dtm", self._traits, self._part_slopes["sides"])
        weight = float(samples["policy_weight"].sum())
        return Fit(value / len(samples), policy / weight, hits / weight)

    def weights(self, variant: str) -> bytes:
        """The contents of a weights file."""
        features = np.frombuffer(self._learners[0].features(self._model()), np.float32).reshape(FEATURE_SHAPE)
        return weights_file(features, self._parts, variant)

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
