"""The hand-written gradients agree with finite differences of the loss."""

import math

import numpy as np
import pytest

from pente_core.engine.network.layout import FEATURE_SHAPE
from pente_core.learn import self_play
from pente_core.learn.gradients import MIXER_COUNT, MODEL_FLOATS, Learner
from pente_core.learn.model import CHANNELS, LAYERS, side_digits
from pente_core.learn.samples import read_dataset

SHAPES = {"sides": (2, 3, len(side_digits()), MIXER_COUNT), "mixing": (MIXER_COUNT, CHANNELS)}
SHAPES |= {name: shape for name, (shape, _) in LAYERS.items()}
ENDS = np.cumsum([math.prod(shape) for shape in SHAPES.values()])
PARTS = {name: slice(end - math.prod(shape), end) for (name, shape), end in zip(SHAPES.items(), ENDS, strict=True)}
STEP = 0.002


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    self_play(folder, games=4, nodes=50, size=9)
    return read_dataset([folder]).samples.view(np.uint8)


@pytest.mark.parametrize("name", SHAPES)
def test_the_gradient_of_each_part_is_the_slope_of_the_loss(samples, name):
    assert ENDS[-1] == MODEL_FLOATS
    rng = np.random.default_rng(1)
    model = rng.normal(0, 0.1, MODEL_FLOATS).astype(np.float32)
    model[PARTS["feature_bias"]] = -0.05 - abs(model[PARTS["feature_bias"]])
    learner = Learner(rng.normal(0, 0.1, FEATURE_SHAPE).astype(np.float32), is_rounded=False)
    gradient, unused = np.zeros((2, MODEL_FLOATS), np.float32)
    learner.measure(model, samples, gradient)

    # Along the gradient's own signs the slope is large beside rounding. The random part finds what it leaves out.
    direction = np.zeros(MODEL_FLOATS, np.float32)
    direction[PARTS[name]] = (np.sign(gradient) + rng.normal(0, 1, MODEL_FLOATS))[PARTS[name]]
    direction /= np.linalg.norm(direction)
    above, below = (sum(learner.measure(model + step * direction, samples, unused)[:2]) for step in (STEP, -STEP))
    expected = float(gradient @ direction)
    assert abs(expected) > 0.1
    assert (above - below) / (2 * STEP) == pytest.approx(expected, rel=0.02)
