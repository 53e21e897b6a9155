"""Weights set by hand, from what good play knows. They play the first games that training learns from."""

import numpy as np
from numpy.typing import NDArray

from pente_core.engine.network.layout import FEATURE_SCALE, FEATURE_SHAPE, POOL_SCALE
from pente_core.engine.scores import LOGIT_SCORE
from pente_core.learn.model import (
    EMPTY,
    ENEMY,
    LAYERS,
    OWN,
    Floats,
    pattern_windows,
    weights_file,
)

# What an empty point is worth for each stretch of five through it, by the stones already there.
_STRETCH_WORTH = np.array([0, 1, 5, 18, 40])
_FORK_THRESHOLD = 20
_PAIR_POINTS = np.array([0, 70, 160, 280, 450])
_TEMPO_POINTS = 40

_LINES, _FORKS, _CAPTURES, _CAPTURE_THREATS, _BLOCKS, _GUARDS, _LOOSE_PAIRS = range(7)
# For each channel, per unit: points for the side to move, points against it for the other side, policy logits.
_WORTH = {
    _LINES: (1.2, 1.0, 0.17),
    _FORKS: (4.0, 2.0, 0.0),
    _CAPTURES: (80.0, 35.0, 4.0),
    _CAPTURE_THREATS: (8.0, 6.0, 1.2),
    _BLOCKS: (0.0, 0.0, 0.14),
    _GUARDS: (0.0, 0.0, 2.5),
    _LOOSE_PAIRS: (0.0, 0.0, -1.5),
}
# Counts are stored magnified, so that their weights stay small.
_MAGNIFIED = dict.fromkeys((_CAPTURES, _CAPTURE_THREATS, _GUARDS, _LOOSE_PAIRS), 16)


def hand_set_weights() -> bytes:
    """The contents of a weights file whose evaluation is a plain weighted count of lines and pairs."""
    layers = {name: np.zeros(shape, np.float32) for name, (shape, _) in LAYERS.items()}
    layers["feature_bias"][_FORKS] = -_FORK_THRESHOLD / FEATURE_SCALE
    # Two hidden units carry the sum and its negative, since each passes only what is above zero.
    signs = np.array([1, -1]) / LOGIT_SCORE
    for channel, (for_mover, for_other, logits) in _WORTH.items():
        unit = FEATURE_SCALE / _MAGNIFIED.get(channel, 1)
        layers["first"][0, channel, :2] = signs * for_mover * unit * POOL_SCALE
        layers["first"][1, channel, :2] = -signs * for_other * unit * POOL_SCALE
        layers["policy_bias"][channel] = logits * unit
    points = np.array(_PAIR_POINTS)
    lead = points[:, None] - points[None, :] + _TEMPO_POINTS
    layers["first_bias"][: len(lead), : len(lead), :2] = lead[:, :, None] * signs
    layers["second"][[0, 1], [0, 1]] = 1
    layers["value"][:2] = 1, -1
    return weights_file({"features": _features(pattern_windows()), **layers}, "pente")


def _features(windows: NDArray[np.int64]) -> Floats:
    features = np.zeros(FEATURE_SHAPE, np.float32)
    features[:, _LINES] = features[:, _FORKS] = _line_worth(windows, OWN)
    features[:, _BLOCKS] = _line_worth(windows, ENEMY)
    features[:, _CAPTURES] = _count(windows, 5, ENEMY, ENEMY, OWN)
    features[:, _CAPTURE_THREATS] = _count(windows, 5, ENEMY, ENEMY, EMPTY)
    features[:, _GUARDS] = _count(windows, 5, OWN, OWN, ENEMY)
    features[:, _LOOSE_PAIRS] = _count(windows, 3, ENEMY, EMPTY, OWN, EMPTY) + _count(
        windows, 3, EMPTY, EMPTY, OWN, ENEMY
    )
    for channel, factor in _MAGNIFIED.items():
        features[:, channel] *= factor
    features[windows[:, 4] != EMPTY] = 0
    return features / np.float32(FEATURE_SCALE)


def _line_worth(windows: NDArray[np.int64], side: int) -> NDArray[np.int64]:
    stretches = np.lib.stride_tricks.sliding_window_view(windows, 5, axis=1)
    stones = np.minimum((stretches == side).sum(axis=2), 4)
    is_clear = np.isin(stretches, (EMPTY, side)).all(axis=2)
    return np.asarray((_STRETCH_WORTH[stones] * is_clear).sum(axis=1))


def _count(windows: NDArray[np.int64], start: int, *points: int) -> NDArray[np.int64]:
    """In how many of its two directions each window has these points from this place on."""
    found = [(view[:, start : start + len(points)] == points).all(axis=1) for view in (windows, windows[:, ::-1])]
    return np.asarray(np.sum(found, axis=0))
