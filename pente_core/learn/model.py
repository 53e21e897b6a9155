"""The network's weights as real numbers, and their conversion to a weights file."""

import numpy as np
from numpy.typing import NDArray

from pente_core.engine.network.layout import FEATURE_SCALE, FEATURE_SHAPE, layer_formats
from pente_core.engine.network.weights import pack_weights

Floats = NDArray[np.float32]

CHANNELS = FEATURE_SHAPE[1]
LAYERS = layer_formats()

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


def weights_file(features: Floats, layers: dict[str, Floats], variant: str) -> bytes:
    """Round a row of features for each pattern, and the layers, into the contents of a weights file."""
    rows = np.clip(np.rint(features * FEATURE_SCALE), -127, 127).astype(np.int8)
    rounded = [np.rint(layers[name].reshape(shape) * unit).astype("<i4") for name, (shape, unit) in LAYERS.items()]
    return pack_weights(rows.tobytes(), b"".join(layer.tobytes() for layer in rounded), variant)
