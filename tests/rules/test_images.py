import json
import pickle

import numpy as np
import pytest

from pente_core import Board, IllegalMoveError, PenteError, Player, Point, Rules
from tests.positions import random_board

BOARDS = [random_board(seed, size, size * size // 2) for seed, size in enumerate([5, 6, 7, 9, 13, 13, 18, 19] * 3)]


@pytest.mark.parametrize("symmetry", range(8))
def test_a_transformed_board_is_the_game_of_the_transformed_moves(symmetry):
    assert sum(board.pairs(Player.BLACK) for board in BOARDS) > 10
    for board in BOARDS:
        image = board.transform(symmetry)
        replayed = Board([move.transform(symmetry, board.rules.size) for move in board.moves], board.rules)
        for _ in board.moves:
            assert (image.position(), image.key(), image.outcome) == (
                replayed.position(),
                replayed.key(),
                replayed.outcome,
            )
            assert image.pop() == replayed.pop()


def test_all_eight_images_share_one_canonical_position():
    for board in [*BOARDS, Board(), Board("G7 H8")]:
        position, symmetry = board.canonical()
        assert board.transform(symmetry) == position
        assert position.canonical()[1] == 0
        assert all(board.transform(other).canonical()[0] == position for other in range(8))


def test_keys_tell_positions_apart():
    boards = [Board(board.moves[:count], board.rules) for board in BOARDS for count in range(len(board.moves))]
    boards += [Board(rules=Rules(tournament=True)), Board.from_stones("", "", turn=Player.WHITE)]
    boards += [Board.from_stones("", "", turn=Player.BLACK, captured=captured) for captured in ((2, 0), (0, 2))]
    assert len({board.key() for board in boards}) == len({board.position() for board in boards}) > 1000
    assert Board("G7 H8 A1 B2").key() == Board("A1 B2 G7 H8").key()


def test_keys_never_change():
    assert Board("G7 H8").key() == 0xDF7D597C1ACBAEE8


def test_a_board_is_set_up_from_stones():
    for board in BOARDS:
        black, white = ([point for point in board if board[point] is player] for player in Player)
        captured = [2 * board.pairs(player) for player in Player]
        made = Board.from_stones(black, white, turn=board.turn, captured=captured, rules=board.rules)
        assert (made, made.outcome, made.moves) == (board, board.outcome, ())
        assert pickle.loads(pickle.dumps(made)) == board


@pytest.mark.parametrize(
    ("black", "options", "message"),
    [
        ("A1", {}, "A1 is given twice"),
        ("T1", {}, "off the board"),
        ("B1", {"captured": (1, 0)}, "taken in pairs"),
        ("B1", {"captured": 2}, "two numbers"),
        ("B1", {"captured": (10, 0)}, "already won"),
        ("B1", {"turn": "black"}, "expected a Player"),
        (7, {}, "text or a list"),
    ],
)
def test_an_impossible_set_up_is_refused(black, options, message):
    with pytest.raises(PenteError, match=message):
        Board.from_stones(black, "A1", **{"turn": Player.BLACK, **options})


@pytest.mark.parametrize("symmetry", [-1, 8, 1.0, None])
def test_there_are_only_eight_symmetries(symmetry):
    with pytest.raises(PenteError, match="symmetry"):
        Board().transform(symmetry)
    with pytest.raises(PenteError, match="symmetry"):
        Point(1, 2).transform(symmetry, 13)


def test_a_board_is_a_collection_of_its_stones():
    board = Board("G7 H7 A1 J7 K7")
    assert [str(point) for point in board] == ["A1", "G7", "K7"]
    assert [name in board for name in ("g7", Point(0, 0), "H7", "T19", "x", 3)] == [True, True, *[False] * 4]
    with pytest.raises(PenteError, match="text or a list"):
        Board(board)


def test_moves_survive_json_and_formatting():
    board = BOARDS[4]
    assert Board(json.loads(json.dumps(board.moves))).moves == board.moves
    assert Board("H7")[7, 6] is Player.BLACK
    assert f"{Point(6, 6):>4}" == "  G7"
    assert json.dumps(Point(*np.array([1, 2]))) == "[1, 2]"


@pytest.mark.parametrize("coordinates", [("a", 1), (1.0, 1), (1, None)])
def test_a_point_checks_its_numbers_at_once(coordinates):
    with pytest.raises(PenteError, match="two whole numbers"):
        Point(*coordinates)


def test_a_game_can_move_to_other_rules():
    rules = Rules(tournament=True)
    assert Board("G7 H8 A1").with_rules(rules) == Board("G7 H8 A1", rules)
    with pytest.raises(IllegalMoveError, match="move 3"):
        Board("G7 H8 G8").with_rules(rules)
    with pytest.raises(PenteError, match="empty board"):
        Board.from_stones("G7", "", turn=Player.WHITE).with_rules(rules)
