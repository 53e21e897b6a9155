from typing import final

import numpy as np
from numpy.typing import NDArray

MIXER_COUNT: int
MODEL_FLOATS: int
SAMPLE_BYTES: int

@final
class Learner:
    def __new__(cls, first_features: NDArray[np.float32], is_rounded: bool = True) -> Learner: ...
    def measure(
        self, model: NDArray[np.float32], samples: NDArray[np.uint8], gradients: NDArray[np.float32]
    ) -> tuple[float, float, float]: ...
    def features(self, model: NDArray[np.float32]) -> bytes: ...
