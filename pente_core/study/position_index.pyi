from typing import final

from pente_core.rules import Board

def key_of(board: Board) -> int: ...

@final
class PositionIndex:
    def add(self, board: Board) -> None: ...
    def games_by_sequel(self, key: int) -> dict[int, list[int]]: ...
