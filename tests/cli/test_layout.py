"""What the clickable screen draws and what a click on it chooses, in prompt_toolkit's windows but with no terminal."""

import itertools

import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point as Place
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import HSplit, Layout
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import DummyOutput

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.render import Look, Mark, Text, Tone, width_of
from pente_cli.reports.graph import Graph
from pente_cli.sessions.driver import Driver, View
from pente_cli.sessions.screen import Figure, Item, Ladder, Row, Screen
from pente_cli.sessions.session import Page, Turn
from pente_cli.sessions.streak import StreakSession
from pente_cli.terminal import theme
from pente_cli.terminal.layout import Painter
from pente_cli.terminal.widgets import Widgets
from pente_core import Board, Player, Point, Rules, records
from pente_core.game import SavedStreak
from tests.scripted import script_the_ai

LOOK = Look(is_terminal=True, has_mouse=True, has_round_stones=True)
GRAPH = Graph([0.5, 0.75, 1.0, 0.25, 0.0] * 4, moments={4}, current=7)
PANE = [Row(f"row {number}", f"line {number}") for number in range(7)]


class Drawn:
    """A view in a window of this size, without the prompt's row."""

    def __init__(self, view, columns=80, rows=24, focus=None):
        widgets = Widgets(Buffer(), lambda target, _event: target)
        self.frame = Painter(view, LOOK, theme.UNICODE, focus).frame(columns, rows - 1)
        widgets.show(self.frame, "")
        self._app = Application(Layout(widgets.root), input=DummyInput(), output=DummyOutput())
        self._app.layout.update_parents_relations()
        cells, self._handlers, area = Cells(), MouseHandlers(), WritePosition(0, 0, columns, rows - 1)
        with set_app(self._app):
            HSplit(widgets.root.children[:-1]).write_to_screen(cells, self._handlers, area, "", False, None)
        self.cells = [[cells.data_buffer[y][x] for x in range(columns)] for y in range(rows - 1)]
        self.lines = ["".join(cell.char for cell in row) for row in self.cells]
        self.text = "\n".join(self.lines)

    def target_at(self, x, y):
        event = MouseEvent(Place(x, y), MouseEventType.MOUSE_DOWN, MouseButton.LEFT, frozenset())
        with set_app(self._app):
            return self._handlers.mouse_handlers[y][x](event)

    def place_of(self, text):
        rows = ("".join(cell.char[:1] or " " for cell in row) for row in self.cells)
        return next((line.index(text), y) for y, line in enumerate(rows) if text in line)

    def click(self, text):
        return self.target_at(*self.place_of(text))

    def shows(self, text):
        """Whether all of a paragraph is there, below the board or beside it."""
        starts = (0, self.frame.picture.width if self.frame.picture else 0)
        blocks = (" ".join(" ".join(line[start:] for line in self.lines).split()) for start in starts)
        return any(" ".join(text.split()) in block for block in blocks)


def view_of(board=None, turn=Turn.PLAYER, page=None, **fields):
    screen = Screen("Title", Board("G7") if board is None else board, Player.BLACK, **fields)
    return View(turn, screen, "", [Item("quit", "", "quit")], [], page, "", {})


def after_a_loss(monkeypatch, home):
    script_the_ai(monkeypatch, "E5 F6 G7 H8 J9")
    driver = Driver(StreakSession(SavedStreak(home), LOOK))
    for move in ("G5", "E7", "J5", "A1", "A13"):
        driver.take(move)
        while driver.turn() is Turn.WORK:
            driver.proceed()
    return driver.view()


@pytest.mark.parametrize("size", [5, 9, 13, 19])
def test_any_window_shows_the_counters_and_every_point_or_says_that_it_is_too_small(size):
    view = view_of(Board("C3", Rules(size=size)))
    for columns, rows in itertools.product((0, 1, 30, 50, 80, 100, 160), (1, 2, 11, 24, 32, 65)):
        drawn = Drawn(view, columns, rows, Point(0, 0))
        if picture := drawn.frame.picture:
            points = {piece.target for line in picture.lines()[: rows - 2] for piece in line}
            assert picture.width <= columns
            assert len(points - {None}) == size * size
        assert picture or columns < 80 or rows < 24
        if columns >= 30 and rows >= 11:
            assert ("too small" in drawn.text, "You 0/5" in drawn.text) == (not picture, True)


@pytest.mark.parametrize(
    "fields",
    [
        {
            "turn": Turn.MENU,
            "menu": [Item("Level", "How strong", "next", value="Auto (6)")],
            "ladder": Ladder(14, 3, 12),
        },
        {"turn": Turn.LIST, "rows": PANE, "news": ["Choose a game."]},
        {"page": Page(("Some words. " * 30,) * 9)},
        {"graph": GRAPH, "pane": PANE, "links": [("1.G7", "go 1")] * 9, "figures": [Figure("Wide " * 9, "1")]},
    ],
    ids=["menu", "list", "page", "study"],
)
def test_no_window_is_too_odd_to_draw(fields):
    for columns, rows in itertools.product((1, 12, 31, 46, 66, 80), (2, 3, 6, 17, 24)):
        drawn = Drawn(view_of(**fields), columns, rows)
        assert drawn.shows("[quit]") or drawn.shows("This window"[: columns - 1] or "T")


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
@pytest.mark.parametrize("window", [(80, 24), (100, 30)])
def test_nothing_of_a_loss_is_cut_off(language, window, monkeypatch, pente_home):
    with speaking(language):
        view = after_a_loss(monkeypatch, pente_home)
        drawn = Drawn(view, *window)
    texts = [*(text.words for text in view.screen.paragraphs()), *(button.detail for button in view.choices)]
    assert len(texts) >= 5
    assert [text for text in texts if not drawn.shows(text)] == []
    assert drawn.shows(view.screen.legend[Mark.FOCUS])
    assert drawn.click(view.choices[-1].detail[:12]) == view.choices[-1].line


@pytest.mark.parametrize("window", [(60, 22), (66, 18), (40, 24)])
def test_a_small_window_still_shows_the_result(monkeypatch, pente_home, window):
    view = after_a_loss(monkeypatch, pente_home)
    assert view.screen.headline.words
    assert Drawn(view, *window).shows(view.screen.headline.words)


def test_a_page_suits_itself_to_the_window_and_says_when_it_scrolls():
    assert Drawn(view_of(page=Page(lambda columns, rows: [f"{columns} by {rows}"])), 90, 30).shows("89 by 28")
    assert Drawn(view_of(page=Page(("line",) * 30))).shows("The arrow keys or the wheel show the rest.")


@pytest.mark.parametrize(("size", "window"), [(13, (95, 30)), (13, (160, 50)), (19, (160, 50)), (9, (80, 24))])
def test_a_stone_fills_its_cell_and_a_click_on_any_part_of_it_is_on_its_point(size, window):
    point = Point(size - 1, size - 1)
    drawn = Drawn(view_of(Board([point, "A1"], Rules(size=size))), *window)
    picture = drawn.frame.picture
    places = itertools.product(range(picture.width), range(picture.height))
    black = [(x, y) for x, y in places if ",black" in drawn.cells[y][x].style]
    assert {drawn.target_at(*place) for place in black} == {point}
    assert len(black) >= 0.75 * picture.scale.across * picture.scale.down >= 6


@pytest.mark.parametrize("window", [(70, 24), (80, 24), (100, 30), (130, 45)])
def test_a_board_that_is_copied_from_the_screen_is_read(window):
    board = Board("G7 H7 F8 J7 K7 H8 A1 N13")
    marks = {Point(1, 1): Mark.PLAYED, Point(2, 0): Mark.BETTER, Point(3, 3): Mark.BEST}
    text = Drawn(view_of(board, marks=marks, news=["Some news."]), *window).text + "\nYour move (Black)"
    squeezed = "\n".join(" ".join(line.split()) for line in text.splitlines())
    assert records.parse(text).board == records.parse(squeezed).board == board


def test_neighbours_share_their_brackets_at_the_smallest_scale():
    drawn = Drawn(view_of(Board("A1 A3 B1 B3 C1 C3 D1 D3 E1", Rules(size=19))))
    assert "1[● ● ● ● ●]┴" in drawn.text


@pytest.mark.parametrize("window", [(80, 24), (100, 30), (160, 50), (40, 24)])
def test_a_menu_keeps_its_figures_and_every_item(window):
    menu = [Item(f"Item {number}", "What it does", f"item {number}") for number in range(7)]
    menu.append(Item("Level", "How strong", "level next", value="6", previous="level back"))
    figures = [Figure("Streak", "4"), Figure("Rating", "1502", "+12", Tone.GOOD)]
    view = view_of(turn=Turn.MENU, menu=menu, figures=figures, headline=Text("A record"), ladder=Ladder(4, 6, 10))
    drawn = Drawn(view, *window, focus="item 2")
    assert all(map(drawn.shows, ("A record", "1502 +12", "What it does", "■ ■ ■ ■ ► · ★")))
    assert [drawn.click(text) for text in ("Item 6", "< 6", "6 >")] == ["item 6", "level back", "level next"]


def test_a_click_beyond_a_button_is_not_on_it():
    drawn = Drawn(view_of(pane=PANE))
    x, y = drawn.place_of("[quit]")
    assert [drawn.target_at(x + step, y) for step in (5, 6, 40)] == ["quit", None, None]
    x, y = drawn.place_of("row 6")
    assert [drawn.target_at(x, y + step) for step in (-3, 0, 1, 2)] == ["line 3", "line 6", None, None]


def test_the_bars_rise_for_black_and_hang_for_white():
    columns = [1, 2, 3, 4, 5]
    assert GRAPH.bars(columns, Player.BLACK, 1, " 12345678") == [" 48  "]
    assert GRAPH.bars(columns, Player.WHITE, 2, " 12345678") == ["   88", "    8"]


def test_a_won_game_s_bars_do_not_touch_the_terminal_s_own_background():
    drawn = Drawn(view_of(graph=Graph([1.0] * 20)))
    x, y = drawn.place_of("▆" * 30)
    assert drawn.lines[y + 1][x - 1 : x + 31] == f" {'█' * 30} "
    assert drawn.cells[y][x - 1].style == drawn.cells[y][x + 30].style == "class:wood"


def test_a_click_on_the_graph_goes_to_that_move():
    drawn = Drawn(view_of(graph=GRAPH))
    assert [drawn.click(mark) for mark in "▲?"] == ["main 7", "main 4"]
    row = drawn.place_of("▲")[1] - 1
    assert {f"main {number}" for number in range(1, 21)} <= {drawn.target_at(x, row) for x in range(80)}


def test_a_long_game_keeps_its_marked_moves_on_the_graph():
    drawn = Drawn(view_of(graph=Graph([0.6] * 170, moments={52}, current=101)))
    assert [drawn.click(mark) for mark in "▲?"] == ["main 101", "main 52"]


@pytest.mark.parametrize(
    ("window", "prefers_graph", "has_graph", "has_pane"),
    [((120, 30), False, True, True), ((80, 16), False, False, True), ((80, 16), True, True, False)],
)
def test_the_graph_and_the_pane_share_the_panel_when_there_is_room(window, prefers_graph, has_graph, has_pane):
    text = Drawn(view_of(graph=GRAPH, pane=PANE, prefers_graph=prefers_graph), *window).text
    assert ("Who stood better" in text, "row 6" in text) == (has_graph, has_pane)


def test_the_legend_appears_only_with_its_mark():
    texts = [Drawn(view_of(Board(moves))).text for moves in ("", "G7", "G7 H7 A1 J7 K7")]
    assert [("last move" in text, "just captured" in text) for text in texts] == [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(("variant", "unit"), [("pente", "pairs taken"), ("keryo", "stones taken")])
def test_the_screen_says_what_the_counters_count(variant, unit):
    assert unit in Drawn(view_of(Board("G7", Rules(variant=variant)))).text


def test_news_that_is_cut_says_so_and_keeps_its_start():
    drawn = Drawn(view_of(news=["First words. " + "more " * 20_000]))
    assert "First words." in drawn.text
    assert drawn.click("(cut short") == "read"


def test_wide_characters_take_two_cells_and_control_codes_none():
    drawn = Drawn(view_of(news=["一郎の手 e\u0301 \x1b[2J"], links=[("一郎", "first"), ("next", "second")]))
    assert "一郎の手 e\u0301  [2J" in drawn.text
    assert set(map(width_of, drawn.lines)) == {80}
    assert drawn.click("[next]") == "second"
