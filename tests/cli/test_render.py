import sys

import click
import pytest

from pente_cli.diagram import render_board
from pente_cli.i18n import printable
from pente_cli.render import Look, Mark, cut, marked, width_of, wrap_text
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.plain import lay_out
from pente_core import Board, Point, Rules


def test_the_last_move_and_captures_are_marked():
    assert render_board(Board("A3 B3 A1 C3 D3 E5", Rules(size=5))) == [
        "    A B C D E",
        "  5 . . . .(O) 5",
        "  4 . . . . .  4",
        "  3 X * * X .  3",
        "  2 . . . . .  2",
        "  1 X . . . .  1",
    ]


def test_the_winning_line_is_bracketed():
    assert render_board(Board("A1 A3 B1 B3 C1 C3 D1 D3 E1", Rules(size=5)))[-1] == "  1[X X X X X] 1"
    diagonal = render_board(Board("J1 A13 K2 A11 L3 A9 M4 A7 N5"))
    assert "".join(diagonal).count("[X]") == 5


def test_any_points_can_be_marked():
    marks = marked([Point(0, 0)], Mark.FOCUS) | {Point(1, 0): Mark.LAST, Point(2, 0): Mark.DANGER}
    assert render_board(Board("A1 B1", Rules(size=5)), marks)[-1] == "  1{X(O)! . .  1"
    marks = {Point(0, 0): Mark.DANGER, Point(1, 0): Mark.FOCUS}
    assert render_board(Board("B1", Rules(size=5)), marks)[-1] == "  1 !{X}. . .  1"


@pytest.mark.parametrize("size", range(5, 20))
def test_rows_line_up_on_every_size(size):
    letters, *rows = render_board(Board([Point(size - 1, size - 1)], Rules(size=size)))
    assert [len(row) for row in rows] == [2 * size + 6] * size
    assert rows[0].index("X") == len(letters) - 1


def test_colour_needs_a_terminal_and_adds_no_information(monkeypatch):
    screen = Screen("Title", Board("G7 H7 A1 J7 K7"), None)
    plain = lay_out(screen, Look(), ["note"])
    assert "\x1b" not in "".join(plain)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    coloured = lay_out(screen, Look(), ["note"])
    assert coloured != plain
    assert list(map(click.unstyle, coloured)) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert lay_out(screen, Look(), ["note"]) == plain


def test_wide_characters_count_twice():
    lines = wrap_text("一郎" * 20, 11)
    assert ("".join(lines), max(map(width_of, lines))) == ("一郎" * 20, 10)
    assert cut("一郎" * 20, 8) == "一郎..."
    assert printable("山田\u3000太郎 👩\u200d💻", " ") == "山田 太郎 👩💻"


def test_a_row_of_stones_in_a_sentence_is_never_broken():
    for width in range(8, 30):
        assert any("X O O X" in line for line in wrap_text("Close both ends: X O O X takes two.", width))
