"""The graph, the pane, the legend and the news beside the board."""

import pytest

from pente_cli.reports.graph import Graph
from pente_cli.sessions.driver import Button, View
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import Turn
from pente_cli.terminal import picture, theme
from pente_cli.terminal.canvas import Canvas
from pente_cli.wording.sides import safe_text
from pente_cli.wording.text import Look, cut, width_of, wrap_text
from pente_core import Board, Player, Rules

GRAPH = Graph([0.5, 0.75, 1.0, 0.25, 0.0] * 4, moments={4}, current=7)
PANE = [Row(f"row {number}", f"line {number}") for number in range(7)]


def drawn(width=80, height=24, board=None, **fields):
    screen = Screen("Title", board or Board("G7"), Player.BLACK, **fields)
    canvas = Canvas(width, height)
    picture.draw(canvas, View(Turn.PLAYER, screen, "", [], [], [], "", {}), Look(True, True, True), None)
    return canvas


def text_of(canvas):
    return "\n".join("".join(letter for _style, letter in row) for row in canvas.cells)


def typed_by_a_click_on(text, canvas):
    rows = ([letter or " " for _style, letter in row] for row in canvas.cells)
    x, y = next((line.index(text), y) for y, line in enumerate(map("".join, rows)) if text in line)
    return canvas.target_at(x, y).word


def test_the_bars_rise_for_black_and_hang_for_white():
    columns = [1, 2, 3, 4, 5]
    assert GRAPH.bars(columns, Player.BLACK, 1, " 12345678") == [" 48  "]
    assert GRAPH.bars(columns, Player.WHITE, 2, " 12345678") == ["   88", "    8"]


def test_a_won_game_s_bars_do_not_touch_the_terminal_s_own_background():
    canvas = drawn(graph=Graph([1.0] * 20))
    top, below = text_of(canvas).split("\n")[5:7]
    assert top[47:] == f" {'▆' * 30}  "
    assert below[47:] == f" {'█' * 30}  "
    assert canvas.cells[6][47] == canvas.cells[6][78] == (f"bg:{theme.WOOD}", " ")


def test_a_click_on_the_graph_goes_to_that_move():
    canvas = drawn(graph=GRAPH)
    assert [typed_by_a_click_on(mark, canvas) for mark in "▲?"] == ["main 7", "main 4"]
    targets = {canvas.target_at(x, y) for x in range(80) for y in range(24)}
    assert {Button("", f"main {number}") for number in range(1, 21)} <= targets


def test_a_long_game_keeps_its_marked_moves_on_the_graph():
    canvas = drawn(graph=Graph([0.6] * 170, moments={52}, current=101))
    assert [typed_by_a_click_on(mark, canvas) for mark in "▲?"] == ["main 101", "main 52"]


@pytest.mark.parametrize(
    ("size", "prefers_graph", "has_graph", "has_pane"),
    [((120, 30), False, True, True), ((80, 16), False, False, True), ((80, 16), True, True, False)],
)
def test_the_graph_and_the_pane_share_the_panel_when_there_is_room(size, prefers_graph, has_graph, has_pane):
    text = text_of(drawn(*size, graph=GRAPH, pane=PANE, prefers_graph=prefers_graph))
    assert ("Who stood better" in text, "row 6" in text) == (has_graph, has_pane)


def test_a_click_on_a_row_types_its_line():
    assert typed_by_a_click_on("row 3", drawn(pane=PANE)) == "line 3"


def test_the_legend_appears_only_with_its_mark():
    boards = (Board(), Board("G7"), Board("G7 H7 A1 J7 K7"))
    texts = [text_of(drawn(board=board)) for board in boards]
    assert [("last move" in text, "just captured" in text) for text in texts] == [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(("variant", "unit"), [("pente", "pairs taken"), ("keryo", "stones taken")])
def test_the_screen_says_what_the_counters_count(variant, unit):
    assert unit in text_of(drawn(board=Board("G7", Rules(variant=variant))))


def test_news_that_is_cut_says_so_and_keeps_its_start():
    canvas = drawn(news=["First words. " + "more " * 20_000])
    assert "First words." in text_of(canvas)
    assert typed_by_a_click_on("(cut short", canvas) == "read"


def test_wide_characters_are_shown_and_take_two_cells():
    canvas = drawn(news=["一郎の手 e\u0301 \x1b[2J"])
    assert "一郎の手 e\u0301 ?[2J" in text_of(canvas)
    assert {width_of(line) for line in text_of(canvas).split("\n")} == {80}
    lines = wrap_text("一郎" * 20, 11)
    assert ("".join(lines), max(map(width_of, lines))) == ("一郎" * 20, 10)
    assert cut("一郎" * 20, 8) == "一郎..."
    assert safe_text("山田\u3000太郎 👩\u200d💻") == "山田 太郎 👩💻"


def test_a_row_of_stones_in_a_sentence_is_never_broken():
    for width in range(8, 30):
        assert any("X O O X" in line for line in wrap_text("Close both ends: X O O X takes two.", width))
