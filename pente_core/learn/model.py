"""The network's weights as real numbers, and their conversion to and from a weights file."""

import numpy as np
from numpy.typing import NDArray

from pente_core.engine.network.layout import FEATURE_SHAPE, layer_formats
from pente_core.engine.network.weights import FORMATS, Weights, pack_weights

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


def weights_file(arrays: dict[str, Floats], variant: str) -> bytes:
    """Round the features and the layers into the contents of a weights file."""
    packed = []
    for name, form in FORMATS.items():
        most = np.iinfo(f"<i{form.bytes}").max
        whole = np.rint(arrays[name].reshape(form.shape).astype(np.float64) * form.scale)
        packed.append(whole.clip(-most, most).astype(f"<i{form.bytes}").tobytes())
    return pack_weights(Weights(variant, tuple(packed)))


def real_arrays(weights: Weights) -> dict[str, Floats]:
    """The reverse of `weights_file`."""
    return {
        name: (np.frombuffer(content, f"<i{form.bytes}") / form.scale).astype(np.float32).reshape(form.shape)
        for (name, form), content in zip(FORMATS.items(), weights.arrays, strict=True)
    }
