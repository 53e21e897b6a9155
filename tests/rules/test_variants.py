"""Keryo and the opening rules."""

import dataclasses
import pickle

import pytest

from pente_core import Board, Engine, IllegalMoveError, PenteError, Player, Rules, playouts
from tests.positions import keryo_star

KERYO = Rules(variant="keryo")


@pytest.mark.parametrize(
    ("moves", "stones"), [("E5 F5 A1 G5 H5", 2), ("E5 F5 A1 G5 A3 H5 J5", 3), ("E5 F5 A1 G5 A3 H5 A5 J5 K5", 0)]
)
def test_keryo_takes_two_or_three(moves, stones):
    assert Board(moves, KERYO).captured(Player.BLACK) == stones
    assert Board(moves).captured(Player.BLACK) == 2 * Board(moves).pairs(Player.BLACK) == stones * (stones == 2)


def test_one_move_takes_24_stones():
    board = keryo_star(captured=(14, 14))
    assert Engine().search(board, nodes=100).win_in == 1
    assert playouts(board, games=2000).moves > 2000
    assert len(board.push("G7")) == 24
    assert (board.captured(Player.BLACK), board.outcome.ending) == (38, "captures")
    assert Board.from_position(board.position()) == pickle.loads(pickle.dumps(board)) == board
    board.pop()
    assert board == keryo_star(captured=(14, 14))


def test_a_game_longer_than_any_of_pente():
    """Each side takes fourteen stones, and then the board fills up in a pattern that has no five."""
    points = Board(rules=Rules(size=19)).legal_moves()
    kind = {point: (point.column + 4 * point.row) % 8 for point in points}
    # Rising diagonals hold the pattern's only pairs, at the kinds 7 and 4 for white and 3 and 0 for black.
    spots = [[(column + shift, row) for row in (0, 4, 8, 12) for column in (2, 10)][:7] for shift in (0, 4)]
    board = Board(rules=Rules(size=19, variant="keryo"))
    for (x, y), (u, v) in zip(*spots, strict=True):
        for step in (1, 2):
            board.push((u + step, v + step))
            board.push((x + step, y + step))
        for step in (0, 3):
            board.push((x + step, y + step))
            board.push((u + step, v + step))
    empty = sorted(board.legal_moves(), key=lambda point: kind[point] in (0, 3, 4, 7))
    for black, white in zip([p for p in empty if kind[p] < 4], [p for p in empty if kind[p] >= 4], strict=False):
        board.push(black)
        board.push(white)
    assert (len(board.moves), board.captured(Player.BLACK), board.captured(Player.WHITE)) == (386, 14, 14)
    assert pickle.loads(pickle.dumps(board)).transform(5).moves == board.transform(5).moves
    assert playouts(board, games=50).moves >= 50
    while not board.outcome:
        board.push(Engine(hash_mb=1).search(board, nodes=1000).move)


def test_the_g_rule():
    board = Board("K10 A1", Rules(size=19, opening="g"))
    assert {"K15", "L13"} <= set(map(str, board.legal_moves()))
    for move in ("K13", "O10", "L11"):
        with pytest.raises(IllegalMoveError, match="under the G rule"):
            board.push(move)
    with pytest.raises(PenteError, match="odd size"):
        Rules(size=12, opening="g")


def test_tournament_and_opening_stay_in_step():
    tournament, g = Rules(tournament=True), Rules(opening="g")
    assert tournament == Rules(opening="tournament") == Rules(opening=tournament.opening)
    assert (tournament.opening, g.tournament) == ("tournament", False)
    assert dataclasses.replace(Rules(), tournament=True) == tournament
    assert dataclasses.replace(Rules(), opening="tournament") == tournament
    assert dataclasses.asdict(tournament) == {"size": 13, "variant": "pente", "opening": "tournament"}
    assert dataclasses.replace(g, size=19) == Rules(size=19, opening="g")
    for rules in (tournament, g, KERYO):
        assert Rules(**dataclasses.asdict(rules)) == pickle.loads(pickle.dumps(rules)) == eval(repr(rules)) == rules


@pytest.mark.parametrize(
    "options", [{"variant": "poof"}, {"variant": None}, {"opening": []}, {"opening": "g", "tournament": True}]
)
def test_unknown_rules_are_refused(options):
    with pytest.raises(PenteError):
        Rules(**options)


def test_the_rules_are_part_of_a_position():
    boards = [
        Board("G7", Rules(variant=variant, opening=opening))
        for variant in ("pente", "keryo")
        for opening in ("free", "tournament", "g", "d", "swap2")
    ]
    assert len({board.key() for board in boards}) == len({board.position() for board in boards}) == 10
    assert [Board.from_position(board.position()).rules for board in boards] == [board.rules for board in boards]
    assert Board("E5 F5 A1 G5 A3 H5 J5", KERYO).position().startswith("pente/2 13 keryo free ")
