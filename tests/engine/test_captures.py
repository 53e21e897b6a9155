"""What is true in other five-in-a-row games and false in Pente. White is to move."""

import pytest

from pente_core import Board, Engine, Point
from tests.positions import set_up


def search(board, **limits):
    return Engine().search(board, nodes=20_000, **limits)


def saving_moves(board):
    return {str(move) for move in board.legal_moves() if Engine().search(board, nodes=1, moves=[move]).win_in != -1}


def test_a_four_can_be_answered_by_a_capture():
    board = set_up("E7 F7 G7 H7 F8", "D7 F9")
    assert saving_moves(board) == {"J7", "F6"}
    assert str(search(board).move) in {"J7", "F6"}


def test_a_capture_through_an_open_four_can_win():
    result = search(set_up("E7 F7 G7 H7 F8", "F9 C6 D6 E6"))
    assert str(result.move) == "F6"
    assert result.win_in == 2


def test_a_capture_delays_an_open_four():
    result = search(set_up("E7 F7 G7 H7 F8", "F9"))
    assert [str(move) for move in result.line[:2]] == ["F6", "F7"]
    assert result.win_in == -2


def test_a_block_can_be_captured():
    board = set_up("E7 F7 G7 H7 J9", "D7 J8")
    assert str(search(board).move) == "J7"
    board.push("J7")
    assert board.push("J6") == (Point.parse("J7"), Point.parse("J8"))
    assert saving_moves(board) == {"J7"}


def test_a_double_capture_at_three_pairs_forces_an_answer():
    board = set_up("D7 G4", "E7 F7 G5 G6", pairs=(3, 0))
    assert saving_moves(board) == {"G7"}
    assert str(search(board).move) == "G7"


def test_taking_the_flanking_stone_is_a_defence():
    board = set_up("D7 D8", "E7 F7 D9", pairs=(4, 0))
    assert saving_moves(board) == {"G7", "D6"}
    assert str(search(board).move) in {"G7", "D6"}


def test_a_capture_can_lose():
    board = set_up("D7 G7 G8", "E7 F7 G9", pairs=(4, 0))
    assert search(board, moves=["G6"]).win_in == -1
    assert str(search(board).move) != "G6"


def test_pair_counts_are_part_of_the_position():
    engine = Engine()
    assert engine.search(set_up("E7 F7", "A1", pairs=(0, 4)), nodes=5000).win_in is None
    assert engine.search(set_up("E7 F7 E9 F9", "A1 G8", pairs=(0, 4)), nodes=5000).win_in is not None
    assert engine.search(set_up("E7 F7 E9 F9", "A1 G8", pairs=(0, 0)), nodes=5000).win_in is None


def test_one_move_takes_eight_pairs():
    rays = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]
    ring = [" ".join(str(Point(6 + n * across, 6 + n * up)) for across, up in rays) for n in (1, 2, 3)]
    result = search(set_up(f"{ring[0]} {ring[1]}", ring[2]), moves=["G7", "A1"])
    assert (str(result.move), result.win_in) == ("G7", 1)


@pytest.mark.parametrize(
    ("moves", "blocks"), [("G7 A1 H7 A3 J7", {"F7", "K7"}), ("A5 G7 A6 J9 A7", {"A4", "A8"})], ids=["centre", "edge"]
)
@pytest.mark.parametrize("limit", [{"nodes": 2000}, {"nodes": 20_000}, {"nodes": 200_000}, {"depth": 4}], ids=str)
def test_it_blocks_an_open_three(moves, blocks, limit):
    assert str(Engine().search(Board(moves), **limit).move) in blocks
