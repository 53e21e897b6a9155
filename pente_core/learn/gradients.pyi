from typing import final

import numpy as np
from numpy.typing import NDArray

MIXER_COUNT: int
MODEL_FLOATS: int
SAMPLE_BYTES: int

@final
class Learner:
    def measure(
        self, model: NDArray[np.float32], samples: NDArray[np.uint8], slopes: NDArray[np.float32]
    ) -> tuple[float, float, float]: ...
    def features(self, model: NDArray[np.float32]) -> bytes: ...
