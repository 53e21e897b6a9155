from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pente_core.rules import Board

PLANES: int

@final
class Boards:
    def __new__(cls, count: int, board: Board) -> Self: ...
    def restart(self) -> None: ...
    def first_illegal(self, actions: NDArray[np.int64]) -> int: ...
    def advance(
        self, actions: NDArray[np.int64] | None
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]: ...
    def board(self, index: int) -> Board: ...

def view_of(board: Board, as_white: bool) -> tuple[NDArray[np.int8], NDArray[np.int8]]: ...
