"""The pickles of each release load, and the objects in them work."""

import pickle
from pathlib import Path

import pytest

from pente_core import Board, Opponent, Point, Streak

PICKLE = Path(__file__).with_name("released") / "objects-1.pickle"


@pytest.fixture
def objects():
    return pickle.loads(PICKLE.read_bytes())


def only(objects, kind):
    (found,) = (value for value in objects if type(value) is kind)
    return found


def test_every_object_loads_and_can_be_shown_and_pickled_again(objects):
    assert len(objects) == 30
    again = pickle.loads(pickle.dumps(objects))
    assert [type(value) for value in again] == [type(value) for value in objects]
    assert all(repr(value) for value in again)


def test_a_streak_goes_on(objects):
    streak = only(objects, Streak)
    assert (streak.wins, streak.board) == (1, Board("G7 E8 E7"))
    assert streak.last_board == Board("G7 G6 J7 H6 H7 J6 F7 K7 E7")
    assert streak.reply() == streak.board.moves[3]


def test_an_opponent_plays(objects):
    board = Board("G7")
    move = only(objects, Opponent).choose(board)
    assert isinstance(move, Point)
    assert move in board.legal_moves()
