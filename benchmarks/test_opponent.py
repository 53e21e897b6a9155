"""What a move of each low level costs. It uses only names of the first release, so it also runs against that."""

import pytest

from pente_core import Board, Opponent

GAME = Board("G7 H6 G5 F6 E6 G6 E8 H7 E7 J6 K6 E5 D4 E5 H5 J8 H8 H7 F5 K5 E9")
BOARDS = [Board(GAME.moves[:count]) for count in range(1, len(GAME.moves), 2)]


@pytest.mark.benchmark(group="ten moves")
@pytest.mark.parametrize("level", range(1, 9))
def test_ten_moves(benchmark, level):
    seeds = iter(range(10**6))
    moves = benchmark.pedantic(lambda: [Opponent(level, next(seeds)).choose(board) for board in BOARDS], rounds=30)
    assert len(moves) == 10
