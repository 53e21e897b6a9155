import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pente_core import Board, Player, Point, Rules, perft, playouts
from tests.positions import random_board
from tests.referee import Referee

ALL_RULES = [
    Rules(size=size, variant=variant, opening=opening)
    for size in range(5, 20)
    for variant in ("pente", "keryo")
    for opening in (("free", "tournament", "g", "swap2") if size in range(7, 20, 2) else ("free", "d"))
]


def assert_same(board, referee):
    points = [Point(x, y) for x in range(referee.size) for y in range(referee.size)]
    assert {point: board[point] for point in points if board[point]} == referee.stones
    assert {player: board.captured(player) for player in Player} == referee.captured
    assert board.turn is referee.turn
    assert board.legal_moves() == referee.legal_moves()
    outcome = board.outcome
    assert ((outcome.winner, outcome.ending) if outcome else (None, None)) == (referee.winner, referee.ending)


@settings(max_examples=150)
@given(st.sampled_from(ALL_RULES), st.integers(0, 2**32))
def test_random_games_agree_and_unwind(rules, seed):
    rng = random.Random(seed)
    board, referee, history = Board(rules=rules), Referee(rules.size, rules.opening, rules.variant), []
    # Crowding round one point, often at an edge, brings many captures.
    focus = Point(rng.randrange(rules.size), rng.randrange(rules.size))
    while moves := referee.legal_moves():
        moves.sort(key=lambda point: max(abs(point.column - focus.column), abs(point.row - focus.row)))
        move = rng.choice(moves[:12])
        history.append((move, board.position()))
        assert sorted(board.push(move)) == sorted(referee.play(move))
        assert_same(board, referee)
    for twin in (Board.from_position(board.position()), pickle.loads(pickle.dumps(board)), board.copy()):
        assert twin == board
        assert twin.outcome == board.outcome
    turned = board.transform(symmetry := rng.randrange(8))
    for move, position in reversed(history):
        turned.pop()
        assert board.pop() == move
        assert board.position() == position
        assert board.outcome is None
        assert turned == board.transform(symmetry)


def naive_perft(referee, depth):
    if depth == 1:
        return len(referee.legal_moves())
    total = 0
    for move in referee.legal_moves():
        child = copy.copy(referee)
        child.stones, child.captured = dict(referee.stones), dict(referee.captured)
        child.play(move)
        total += naive_perft(child, depth - 1)
    return total


@pytest.mark.parametrize("seed", range(4))
def test_perft_counts_as_the_referee_does(seed):
    board, referee = random_board(seed, size=5, moves=19), Referee(5)
    for move in board.moves:
        referee.play(move)
    depths = (1, 2, 3, 4)
    assert [perft(board, depth) for depth in depths] == [naive_perft(referee, depth) for depth in depths]


def test_perft_obeys_the_tournament_rule():
    board = Board(rules=Rules(size=7, tournament=True))
    assert [perft(board, depth) for depth in range(4)] == [1, 1, 48, naive_perft(Referee(7, "tournament"), 3)]


def test_playouts_match_random_games_of_the_referee():
    rng, lengths = random.Random(1), []
    for _ in range(300):
        referee = Referee(7, "tournament")
        while moves := referee.legal_moves():
            referee.play(rng.choice(moves))
        lengths.append(referee.played)
    totals = playouts(Board(rules=Rules(size=7, tournament=True)), games=5000, seed=1)
    assert totals.black + totals.white + totals.draws == 5000
    assert totals.moves / 5000 == pytest.approx(sum(lengths) / len(lengths), rel=0.04)


def test_playouts_follow_their_seed_and_leave_the_board():
    board = Board("G7 H7")
    assert playouts(board, games=50, seed=1) == playouts(board, games=50, seed=1)
    assert playouts(board, games=50, seed=1) != playouts(board, games=50, seed=2)
    assert board.moves == (Point(6, 6), Point(7, 6))


def test_a_finished_game_has_no_continuations():
    board = Board("A1 B1 A2 B2 A3 B3 A4 B4 A5")
    totals = playouts(board, games=7)
    assert (totals.black, totals.white, totals.draws, totals.moves) == (7, 0, 0, 0)
    assert [perft(board, depth) for depth in (0, 1, 5)] == [1, 0, 0]
