"""Small crowded boards, full of fours and captures, and the naive referee's view of them."""

import copy
import random

from pente_core import Board, PenteError, Player, Point, Rules
from pente_core.proof import Proof
from pente_core.proof.claim import Claim, StoredMove, StoredMoves
from tests.referee import Referee


def crowded_board(seed, size, variant="pente", share=(0.3, 0.6)):
    """Stones are dropped in short runs. Captures are often near the goal."""
    chance, rules = random.Random(seed), Rules(size=size, variant=variant)
    while True:
        stones, wanted = {}, size * size * chance.uniform(*share)
        while len(stones) < wanted:
            side, (across, up) = chance.choice(list(Player)), chance.choice([(1, 0), (0, 1), (1, 1), (1, -1)])
            column, row = chance.randrange(size), chance.randrange(size)
            for step in range(chance.choice([1, 1, 2, 2, 3])):
                point = Point(column + step * across, row + step * up)
                if all(0 <= part < size for part in point):
                    stones.setdefault(point, side)
        counts = [0, 4, 6, 8] if variant == "pente" else [0, 9, 11, 12, 13]
        black, white = ([point for point in stones if stones[point] is side] for side in Player)
        try:
            turn, captured = chance.choice(list(Player)), [chance.choice(counts) for _ in Player]
            board = Board.from_stones(black, white, turn=turn, captured=captured, rules=rules)
        except PenteError:
            continue
        if not board.outcome:
            return board


def after(board, *moves):
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


def after_a_pass(board):
    black, white = ([point for point in board if board[point] is side] for side in Player)
    captured = [board.captured(side) for side in Player]
    return Board.from_stones(black, white, turn=board.turn.other, captured=captured, rules=board.rules)


def referee_of(board):
    referee = Referee(board.rules.size, variant=board.rules.variant)
    referee.stones, referee.turn = {point: board[point] for point in board}, board.turn
    referee.captured = {side: board.captured(side) for side in Player}
    return referee


def refereed(referee, move):
    assert move not in referee.stones
    child = copy.copy(referee)
    child.stones, child.captured = dict(referee.stones), dict(referee.captured)
    child.play(move)
    return child


def claiming(board, move, longest):
    """A proof, true or not, that this move wins in so many."""
    moves = StoredMoves()
    moves.add(board, StoredMove(move, longest))
    return Proof(Claim(Board.from_position(board.position()), board.turn, longest, moves))
