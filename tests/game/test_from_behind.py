"""The book and the traps of the top levels."""

import threading

from pente_core import Board, Engine, Opponent, Rules
from pente_core.engine.thinking import Thinker
from pente_core.game.ai.opponent import BOOK_VERSION, SHIPPED_BOOK, book_moves, trap


def book_line(start):
    """The book against a quick black, until it has no move."""
    board, black = start.copy(), Engine(hash_mb=1)
    while moves := book_moves(board):
        board.push(moves[0])
        board.push(black.search(board, nodes=2000).move)
    return board


def test_the_book_is_varied_and_goes_deep():
    assert SHIPPED_BOOK.read_text().startswith(f"{BOOK_VERSION}\n")
    firsts = {Board(["G7", move]).canonical()[0].key() for move in book_moves(Board("G7"))}
    assert len(firsts) >= 3
    assert len(book_line(Board("G7")).moves) >= 7


def test_the_book_follows_a_game_that_is_turned_or_shifted():
    board = Board(book_line(Board("G7")).moves[:5])
    moves = book_moves(board)
    assert moves
    for symmetry in range(8):
        assert set(book_moves(board.transform(symmetry))) == {move.transform(symmetry, 13) for move in moves}
    large = Board([(column + 3, row + 2) for column, row in board.moves], Rules(size=19))
    assert set(book_moves(large)) == {(column + 3, row + 2) for column, row in moves}


def test_other_games_have_no_book():
    set_up = Board.from_position(Board("G7").position())
    for board in (Board("B2"), Board("G7", Rules(tournament=True)), Board("G7", Rules(variant="keryo")), set_up):
        assert book_moves(board) == []


def test_the_top_level_leaves_a_book_move_that_lost():
    first = Opponent(12, seed=1).choose(Board("G7"))
    assert first in book_moves(Board("G7"))
    lost = Board(["G7", first])
    second = Opponent(12, seed=1, losses=[lost]).choose(Board("G7"))
    assert Board(["G7", second]).canonical()[0] != lost.canonical()[0]


def test_a_trap_takes_a_proved_win_and_stops_a_short_loss():
    think = Thinker(Engine(hash_mb=4), threading.Event())
    won = Board("A1 G7 A13 H7 N1 J7 N13")
    won.push(trap(think, won, 50_000, won.legal_moves()))
    assert Engine().search(won, nodes=1000).win_in == -1
    threatened = Board("G7 A1 H7 A13 J7")
    assert str(trap(think, threatened, 50_000, threatened.legal_moves())) in ("F7", "K7", "E7", "L7")
