from typing import Self, final

@final
class Network:
    def __new__(cls, features: bytes, layers: bytes, variant: str) -> Self: ...
    @property
    def variant(self) -> str: ...
