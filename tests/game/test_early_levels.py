"""The early levels err as people do: they answer an open three, and lose to forks, loose pairs and greed."""

import itertools

import pytest

from benchmarks.people import must_answer_a_three, wins_within_two
from pente_core import Board, Opponent
from pente_core.rules.replay import board_after
from tests.positions import set_up

SEEDS = range(20)


def boards_of_games():
    for seed in itertools.count():
        board, player = Board(), Opponent(4, seed)
        while not board.outcome:
            yield board
            board = board_after(board, player.choose(board))


@pytest.fixture(scope="module")
def threes():
    return list(itertools.islice(filter(must_answer_a_three, boards_of_games()), 20))


def share_playing(level, board, moves):
    return sum(str(Opponent(level, seed).choose(board)) in moves.split() for seed in SEEDS) / len(SEEDS)


@pytest.mark.parametrize(("level", "least", "most"), [(1, 8, 25), (2, 2, 12), (3, 0, 5), (4, 0, 3), (8, 0, 0)])
def test_an_open_three_is_ignored_so_many_times_in_a_hundred(threes, level, least, most):
    boards = threes * 5
    moves = [Opponent(level, seed).choose(board) for seed, board in enumerate(boards)]
    assert least <= sum(map(wins_within_two, map(board_after, boards, moves))) <= most


def test_with_no_plan_of_its_own_even_level_one_answers_a_three():
    assert share_playing(1, set_up("F6 G7 H8", "K4 C9"), "E5 J9 D4 K10") == 1


def test_they_leave_a_pair_loose():
    board = set_up("F7 K10 D3", "G7 H7")
    first, third, ninth = (share_playing(level, board, "J7") for level in (1, 3, 9))
    assert first < 0.3 < third < 0.8 < ninth


def test_they_do_not_see_a_fork_coming():
    board = set_up("E7 F7 G5 G6", "L11 L9 B2")
    first, second, ninth = (share_playing(level, board, "G7 D7 G4 H7 G8") for level in (1, 2, 9))
    assert max(first, second) < 0.4 < 0.9 < ninth


def test_they_take_a_pair_when_they_should_stop_a_fork():
    board = set_up("E7 F7 G5 G6 C11 D11", "B11 L11 L2 B2 M7")
    assert min(share_playing(level, board, "E11") for level in (1, 2, 3, 4)) >= 0.2
    assert share_playing(9, board, "E11") == 0
