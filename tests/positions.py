"""Ways to set up boards for tests."""

import random

from pente_core import Board, Player, Rules


def set_up(black="", white="", *, turn=Player.WHITE, pairs=(0, 0), size=13):
    """A board with these stones on it, whether or not a game could lead there."""
    return Board.from_stones(black, white, turn=turn, captured=[2 * count for count in pairs], rules=Rules(size=size))


def random_board(seed, size, moves, variant="pente"):
    """An unfinished board after at most this many random moves."""
    rng = random.Random(seed)
    board = Board(rules=Rules(size=size, variant=variant))
    for _ in range(moves):
        board.push(rng.choice(board.legal_moves()))
        if board.outcome:
            board.pop()
    return board


def drawn_board():
    """A 5×5 game that fills the board with no winner."""
    rng = random.Random(0)
    while True:
        board = Board(rules=Rules(size=5))
        while not board.outcome:
            board.push(rng.choice(board.legal_moves()))
        if board.outcome.winner is None:
            return board


def keryo_star(captured=(0, 0)):
    """Black takes three stones in each of the eight directions at G7."""
    rays = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    black, white = ([(6 + dx * step, 6 + dy * step) for dx, dy in rays for step in steps] for steps in ([4], [1, 2, 3]))
    return Board.from_stones(black, white, turn=Player.BLACK, captured=captured, rules=Rules(variant="keryo"))
