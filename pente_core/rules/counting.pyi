from dataclasses import dataclass

from pente_core.rules.board import Board

@dataclass(frozen=True)
class PlayoutTotals:
    black: int
    white: int
    draws: int
    moves: int

def perft(board: Board, depth: int) -> int: ...
def playouts(board: Board, games: int = 1000, seed: int = 0) -> PlayoutTotals: ...
