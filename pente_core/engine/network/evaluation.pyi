from typing import Self, final

FEATURE_SHAPE: tuple[int, int]
HIDDEN_UNITS: int
LAYER_BYTES: int

@final
class Network:
    def __new__(cls, features: bytes, layers: bytes) -> Self: ...
