from collections.abc import Callable
from typing import final

import numpy as np
from numpy.typing import NDArray

from pente_core.proof.checker import Strategy
from pente_core.rules import Board, Point

@final
class LeafSolver(Strategy):
    patience: int
    fallback: Callable[[Board, int], tuple[Point, int] | None] | None
    def __new__(
        cls, board: Board, keys: NDArray[np.uint64], moves: NDArray[np.uint8], hash_mb: int, patience: int
    ) -> LeafSolver: ...
    @property
    def nodes(self) -> int: ...
    def stop(self) -> None: ...
    def win(self, board: Board, max_moves: int = ...) -> tuple[Point, int] | None: ...
    def defences(self, board: Board) -> tuple[list[Point], int]: ...
