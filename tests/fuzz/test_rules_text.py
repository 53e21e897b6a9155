"""Points and position text: any input gives a sound value or a one-line PenteError."""

from hypothesis import strategies as st

from pente_core import Board, Point
from tests.fuzz.fuzzing import damaged, fuzz, or_refusal, soup
from tests.positions import random_board

positions = st.builds(random_board, st.integers(0, 999), st.integers(5, 19), st.integers(0, 40)).map(Board.position)


@fuzz(st.text() | soup(*"AgIiTZ0179, \n", "19", "٣", "\u212a", max_size=5))
def test_a_point(text):
    if (point := or_refusal(Point.parse, text)) is not None:
        assert 0 <= min(point) <= max(point) < 19
        assert Point.parse(str(point)) == point


@fuzz(damaged(positions) | soup("pente/1 ", "5 ", "standard ", "5/", "XO3/", "XXXXX", " 0-0", " 9-12", " black"))
def test_position_text(text):
    if (board := or_refusal(Board.from_position, text)) is not None:
        assert Board.from_position(board.position()) == board
        assert bool(board.legal_moves()) != bool(board.outcome)
