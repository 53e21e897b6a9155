"""The network's weights as real numbers, and their conversion to a weights file."""

import numpy as np
from numpy.typing import NDArray

from pente_core.engine.network.evaluation import FEATURE_SHAPE, HIDDEN_UNITS
from pente_core.engine.network.weights import pack_weights
from pente_core.rules.options import PAIRS_TO_WIN

Floats = NDArray[np.float32]

CHANNELS = FEATURE_SHAPE[1]
FEATURE_UNIT = 64
# The pooled features are divided by this on their way into the first layer.
POOL_DIVISOR = 8

# Each layer's shape, and the whole number that stands for 1.0 in it, in the order of the file.
LAYERS: dict[str, tuple[tuple[int, ...], int]] = {
    "feature_bias": ((CHANNELS,), FEATURE_UNIT),
    "first": ((2 * CHANNELS, HIDDEN_UNITS), 2**9),
    "first_bias": ((PAIRS_TO_WIN, PAIRS_TO_WIN, HIDDEN_UNITS), 2**18),
    "second": ((HIDDEN_UNITS, HIDDEN_UNITS), 2**9),
    "second_bias": ((HIDDEN_UNITS,), 2**17),
    "policy": ((HIDDEN_UNITS, CHANNELS), 2**9),
    "policy_bias": ((CHANNELS,), 2**17),
    "value": ((HIDDEN_UNITS,), 2**9),
    "value_bias": ((1,), 2**17),
}

EMPTY, OWN, ENEMY, EDGE = range(4)


def side_digits() -> NDArray[np.int64]:
    """The four points of each side of a window, nearest first, in the order of the sides' codes."""
    return np.array(
        [
            [digits // 3**place % 3 if place < length else EDGE for place in range(4)]
            for length in range(5)
            for digits in range(3**length)
        ]
    )


def pattern_windows() -> NDArray[np.int64]:
    """The nine points of each pattern, in the order of the file."""
    sides = side_digits()
    return np.array(
        [
            [*sides[low][::-1], centre, *sides[high]]
            for high in range(len(sides))
            for low in range(high + 1)
            for centre in (EMPTY, OWN, ENEMY)
        ]
    )


def weights_file(features: Floats, layers: dict[str, Floats]) -> bytes:
    """Round a row of features for each pattern, and the layers, into the contents of a weights file."""
    rows = np.clip(np.rint(features * FEATURE_UNIT), -127, 127).astype(np.int8)
    rounded = [np.rint(layers[name].reshape(shape) * unit).astype("<i4") for name, (shape, unit) in LAYERS.items()]
    return pack_weights(rows.tobytes(), b"".join(layer.tobytes() for layer in rounded))
