"""What the clickable screen shows for a view: the board, the panel beside it, the news below it, and the buttons."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from pente_cli.diagram import SCALES, Picture
from pente_cli.i18n import _
from pente_cli.render import Line, Look, Piece, Target, Text, Tone, cut, padded, width_of, wrap_text
from pente_cli.reports.graph import MOMENT, Graph
from pente_cli.sessions.driver import View, explained
from pente_cli.sessions.screen import Ladder, Row
from pente_cli.sessions.session import Page, Turn
from pente_cli.terminal.theme import Symbols
from pente_cli.wording.rules import counted
from pente_core import Player, Point

GAP = 2
_NARROWEST_PANEL, _WIDEST_PANEL, _WIDEST_PAGE = 30, 60, 100
# Beside a lower board than this, the panel needs the rows below it too.
_PANEL_ROWS = 14
_STATUS_ROWS, _FEWEST_NEWS_ROWS, _FEWEST_PANE_ROWS = 3, 3, 5
# The rows of a graph: its heading, axis and move numbers, and those of each side's bars.
_GRAPH_FRAME, _GRAPH_HEIGHTS = 3, (4, 3, 2)
_WIDEST_BAR = 4


Lines = list[Line]


class Frame(NamedTuple):
    """With no `picture` of the board, the panel has the whole width. The `footer` stands on the prompt.

    A page is shown from its line `scroll`.
    """

    picture: Picture | None
    panel: Lines
    below: Lines
    footer: Lines
    scroll: int = 0


class Painter:
    """Fits one view to a window. `focus` is the point, or the line of the button, that the mouse or the keys are on."""

    def __init__(self, view: View, look: Look, symbols: Symbols, focus: Target) -> None:
        self._view, self._screen, self._look, self._symbols, self._focus = view, view.screen, look, symbols, focus
        is_playing = view.turn in (Turn.PLAYER, Turn.WORK) and not view.page
        self._pointer = focus if isinstance(focus, Point) and is_playing else None

    def frame(self, columns: int, rows: int, scroll: int = 0) -> Frame:
        """The last column stays empty, because some terminals wrap a full line."""
        screen, marks, width = self._screen, self._screen.all_marks(), columns - 1
        offered = [(button.label, button.line) for button in self._view.buttons]
        if self._view.page:
            # A blank line leaves a page, as Enter does. The last button quits.
            offered = [(_("back"), " "), *offered[-1:]]
        buttons = self._buttons(offered, width)
        height = rows - len(buttons)
        every = (Picture(screen.board, scale, self._symbols.diagram, marks, self._pointer) for scale in SCALES)
        pictures = [each for each in every if self._symbols.has_large_stones or each.scale.down == 1]
        beside = [each for each in pictures if each.width + GAP + _NARROWEST_PANEL <= columns and each.height <= height]
        room = height - _STATUS_ROWS - _FEWEST_NEWS_ROWS
        above = [each for each in pictures if each.width <= columns and each.height <= room]
        if not (beside or above or (screen.menu and columns >= _NARROWEST_PANEL and height > len(screen.menu))):
            text = _("This window is too small. Make it {columns}×{rows} or larger, or use --plain.").format(
                columns=pictures[-1].width + GAP + _NARROWEST_PANEL, rows=pictures[-1].height + 3
            )
            counters = "   ".join(screen.counters(self._look).values())
            return Frame(None, [*_wrapped(text, width, "bold"), *_wrapped(counters, width)], [], [])
        if self._view.page:
            lines, scroll = self._page(self._view.page, min(width, _WIDEST_PAGE), height, scroll)
            return Frame(None, lines, [], buttons, scroll)
        if screen.rows:
            lines = [[Piece("bold", screen.title)], [], *(self._row(row, width) for row in screen.rows)]
            return Frame(None, lines, [], [*_news(screen.paragraphs(), width, 2), *buttons])
        if beside:
            return self._beside(beside[0], width, height, buttons)
        if screen.menu:
            return Frame(None, self._panel(pictures[-1], screen.paragraphs(), width, height), [], buttons)
        status = self._status(width)
        news = _news([*screen.lead(), *screen.paragraphs()], width, height - above[0].height - 1 - len(status))
        return Frame(above[0], [], [*status, *news], buttons)

    def _beside(self, picture: Picture, width: int, height: int, buttons: Lines) -> Frame:
        """The panel stands beside the board. A small board leaves room below it for the news and the links."""
        screen, board_rows = self._screen, picture.height + 1
        panel_width = min(max(width - picture.width - GAP, _NARROWEST_PANEL), _WIDEST_PANEL)
        room = height - board_rows - bool(screen.links)
        if picture.scale.down > 1 or board_rows < _PANEL_ROWS or room < _FEWEST_NEWS_ROWS:
            links = self._buttons(screen.links, panel_width)
            panel = self._panel(picture, screen.paragraphs(), panel_width, height - len(links))
            blanks: Lines = [[]] * (min(height, board_rows) - len(panel) - len(links))
            return Frame(picture, [*panel, *blanks, *links], [], buttons)
        news = _news(screen.paragraphs(), width, room)
        news = [[], *news] if 0 < len(news) < room else news
        panel = self._panel(picture, [], panel_width, board_rows + (room - len(news) if screen.menu else 0))
        return Frame(picture, panel, news, [*self._buttons(screen.links, width)[:1], *buttons])

    def _panel(self, picture: Picture, paragraphs: Sequence[Text], width: int, height: int) -> Lines:
        """Where room is short the legend is given up, and then the ladder."""
        screen, choices = self._screen, self._choices(width)
        top = [self._title(width) if screen.menu else self._status(width), self._headline(width), self._figures(width)]
        room = height - _height([*top, choices])
        least = len(screen.menu) or min(len(screen.pane), _FEWEST_PANE_ROWS)
        if screen.graph and screen.prefers_graph:
            least = _GRAPH_FRAME + 2 * _GRAPH_HEIGHTS[-1]
        news = _news(paragraphs, width, max(room - least, room // 3))
        room -= len(news)
        shown = screen.shown_legend() if screen.legend or not (screen.menu or screen.figures) else {}
        legend = [[picture.sample(mark), Piece("", f" {meaning}")] for mark, meaning in shown.items()]
        ladder = self._ladder(screen.ladder) if screen.ladder else []
        if screen.menu:
            body = self._menu(width, room - len(ladder) - len([*filter(None, [*top, ladder, news])]))
        else:
            body = self._graph_and_pane(width, room, len(legend) if screen.legend else 0)
        room -= _height(body)
        ladder = ladder if len(ladder) <= room else []
        legend = legend if len(ladder) + len(legend) <= room else []
        return _spaced([*top, ladder, *body, news, choices, legend], height)

    def _title(self, width: int) -> Lines:
        """A title that is too long breaks between its parts."""
        parts = [line for part in self._screen.title.split("   ") for line in wrap_text(part, width)]
        return _flowed(([Piece("bold", part)] for part in parts), width, "  ")

    def _status(self, width: int) -> Lines:
        """The title, the counters and what they count, and the name of the point under the pointer."""
        stones = self._symbols.diagram.stones
        counters = (
            [Piece(f"class:wood,{side.name.lower()}", f" {stones[side]} "), Piece("", f" {text}")]
            for side, text in self._screen.counters(self._look).items()
        )
        caption = [Piece("class:quiet", f"{counted(self._screen.board.rules):20}")]
        caption += [Piece("bold", f"> {self._pointer} <")] if self._pointer else []
        return [*self._title(width), *_flowed(counters, width, "  "), *([] if self._screen.figures else [caption])]

    def _headline(self, width: int) -> Lines:
        text, tone = self._screen.headline
        style = _style(tone) if tone is Tone.RECORD else f"{_style(tone)} bold reverse"
        return [[Piece(style, padded(f" {line}", width))] for line in wrap_text(text, width - 2)]

    def _figures(self, width: int) -> Lines:
        """Tiles with the label above the value, as many to a row as fit."""
        lines: Lines = []
        for label, value, note, tone in self._screen.figures:
            note, gap = note and f" {note}", Piece("", "  ")
            wide = min(max(width_of(label), width_of(value + note)), width)
            if not lines or _width(lines[-1]) + wide > width:
                lines += [[], []]
            lines[-2] += [Piece("class:quiet", padded(label, wide)), gap]
            lines[-1] += [Piece("bold", value), Piece(_style(tone), padded(note, max(wide - width_of(value), 0))), gap]
        return lines

    def _ladder(self, ladder: Ladder) -> Lines:
        beaten, playing, ahead = self._symbols.steps
        steps = [Piece("class:good", f"{beaten} ")] * ladder.wins + [Piece("bold", f"{playing} ")]
        steps += [
            Piece("class:accent bold", f"{self._symbols.star} ") if wins == ladder.record else Piece("", f"{ahead} ")
            for wins in range(ladder.wins + 1, ladder.top)
        ]
        first, last = Piece("class:quiet", "1 "), Piece("class:quiet", str(ladder.top))
        return [[first, *steps[: ladder.top], last], [Piece("class:quiet", ladder.caption())]]

    def _menu(self, width: int, height: int) -> list[Lines]:
        """Every item with its detail. Where room is short, the chosen one's goes below, so the items stand still."""
        menu, labels, details = self._screen.menu, [], []
        chosen: Lines = []
        value_width = max(width_of(item.value) for item in menu)
        for number, item in enumerate(menu, 1):
            is_chosen = self._focus in (item.line, item.previous)
            style, star = "class:chosen" if is_chosen else "bold", f" {self._symbols.star}" * item.is_default
            back = Piece(style, " < " if item.value else "", item.previous or item.line)
            value = Piece(style, f"{item.value:^{value_width}} > " if item.value else "", item.line)
            text = f"{number:2} {item.label}{star}"
            labels.append([Piece(style, padded(text, max(width - _width([back, value]), 0)), item.line), back, value])
            details.append(
                [[Piece("class:quiet", f"   {line}", item.line)] for line in wrap_text(item.detail, width - 3)]
            )
            chosen = details[-1] if is_chosen else chosen
        if len(labels) + _height(details) <= height:
            blocks = [[label, *detail] for label, detail in zip(labels, details, strict=True)]
            return blocks if _height(blocks) + len(blocks) <= height else [[line for each in blocks for line in each]]
        return [labels, chosen + [[]] * (max(map(len, details)) - len(chosen))]

    def _choices(self, width: int) -> Lines:
        """What each button does. Their names are left out of a narrow panel, since the buttons show them."""
        choices = self._view.choices
        texts = [line[1:] for line in explained(choices)]
        if any(width_of(text) > width for text in texts):
            texts = [f" {choice.detail}" for choice in choices]
        return [
            self._row(Row(line, choice.line), width)
            for choice, text in zip(choices, texts, strict=True)
            for line in wrap_text(text, width, " ")
        ]

    def _graph_and_pane(self, width: int, height: int, legend_rows: int) -> list[Lines]:
        screen, graph = self._screen, []
        rows = [self._row(row, width) for row in screen.pane]
        if screen.graph and len(screen.graph.chances) > 1:
            # The tallest graph that leaves room for the rest, with blank rows between the blocks.
            tall = (each for each in _GRAPH_HEIGHTS if _GRAPH_FRAME + 2 * each + len(rows) + legend_rows + 4 <= height)
            graph = self._graph(screen.graph, width, next(tall, _GRAPH_HEIGHTS[-1]))
            if len(graph) + (0 if screen.prefers_graph else min(len(rows), _FEWEST_PANE_ROWS) + legend_rows) > height:
                graph = []
        rows = rows[: max(height - len(graph), 0)]
        # A table's heading is of no use without its rows.
        return [graph, rows if len(rows) >= min(len(screen.pane), 2) else []]

    def _graph(self, graph: Graph, width: int, height: int) -> Lines:
        """The bars stand on wood, because they would merge with a black or a white terminal."""
        symbols, columns = self._symbols.graph, graph.columns(width - 2, _WIDEST_BAR)
        clicks, rim = [f"main {number}" for number in columns], Piece("class:wood", " ")
        grounds = [
            "class:wood" + (",last" if number == graph.current else ",pointed" if click == self._focus else "")
            for number, click in zip(columns, clicks, strict=True)
        ]
        # Unicode has no eighths that hang from the top, so white's bars are drawn in reverse.
        falling = (symbols.falling, "white") if symbols.rising.isascii() else (symbols.rising[::-1], "white reverse")
        lines = [[Piece("", cut(graph.heading(symbols), width))]]
        for side, (cells, ink) in zip(Player, ((symbols.rising, "black"), falling), strict=True):
            styles = [f"{ground},{ink}" for ground in grounds]
            lines += [
                [rim, *map(Piece, styles, row, clicks), rim] for row in graph.bars(columns, side, height, cells, 2)
            ]
        axis = graph.axis(columns, symbols)
        styles = [{MOMENT: "class:bad", symbols.current: "bold"}.get(mark, "class:quiet") for mark in axis]
        ticks = Piece("class:quiet", f" {graph.ticks(columns)}")
        return [*lines, [Piece("", " "), *map(Piece, styles, axis, clicks)], [ticks]]

    def _row(self, row: Row, width: int) -> Line:
        return [self._option(_style(row.tone), padded(row.text, width), row.line)]

    def _buttons(self, buttons: Iterable[tuple[str, str]], width: int) -> Lines:
        return _flowed(([self._option("class:accent", f"[{label}]", line)] for label, line in buttons), width, " ")

    def _option(self, style: str, text: str, line: str) -> Piece:
        return Piece("class:chosen" if line == self._focus else style, text, line)

    def _page(self, page: Page, width: int, height: int, scroll: int) -> tuple[Lines, int]:
        """The part of a page that is in view, and how far down it starts."""
        status = [] if self._screen.menu or callable(page.lines) else [*self._status(width), []]
        lines = [*status, *_page_lines(page, width, height)]
        ending = _wrapped(_("The arrow keys or the wheel show the rest."), width, "class:quiet") * (len(lines) > height)
        room = height - len(ending)
        scroll = max(min(scroll, len(lines) - room), 0)
        return [*lines[scroll : scroll + room], *ending], scroll


@functools.lru_cache(maxsize=1)
def _page_lines(page: Page, width: int, height: int) -> Lines:
    texts = "\n".join(page.fitted(width, height)).split("\n")
    if callable(page.lines):
        return [[Piece(*fragment[:2]) for fragment in to_formatted_text(ANSI(text))] for text in texts]
    return [line for text in texts for line in _wrapped(text, width)]


def _news(paragraphs: Sequence[Text], width: int, height: int) -> Lines:
    """Where room is short, the last row says so. Plain paragraphs are cut first, and a result or a remark last."""
    blocks = [
        # No more than this can be shown, however long a comment is.
        [line for part in text[: width * (height + 1)].split("\n") for line in _wrapped(part, width, _style(tone))]
        for text, tone in paragraphs
    ]
    is_cut = _height(blocks) > height
    ranks = [{Tone.PLAIN: 0, Tone.STRONG: 1}.get(tone, 2) for _text, tone in paragraphs]
    while is_cut and _height(blocks) > max(height - 1, 0):
        # A paragraph that takes more than half of the room is shortened before any other.
        index = min(
            (index for index, block in enumerate(blocks) if block),
            key=lambda index: (2 * len(blocks[index]) <= height or ranks[index] == 2, ranks[index], -index),
        )
        blocks[index].pop()
    notice = [[Piece("class:quiet", cut(_("(cut short: type read for all)"), width), "read")]]
    return [line for block in blocks for line in block] + notice * is_cut


def _style(tone: Tone) -> str:
    return f"class:{tone.name.lower()}"


def _width(line: Iterable[Piece]) -> int:
    return sum(width_of(piece.text) for piece in line)


def _height(blocks: Iterable[Lines]) -> int:
    return sum(map(len, blocks))


def _wrapped(text: str, width: int, style: str = "") -> Lines:
    """A command with its meaning, two spaces on, goes on below that meaning."""
    command = re.match(r" *\w+  +", text)
    indent = " " * min(command.end() if command else 0, width // 2)
    return [[Piece(style, line)] for line in wrap_text(text, width, indent) or [""]]


def _flowed(groups: Iterable[Line], width: int, gap: str) -> Lines:
    """As many of the groups to a line as fit."""
    lines: Lines = []
    for group in groups:
        if lines and _width([*lines[-1], *group]) + len(gap) <= width:
            lines[-1] += [Piece("", gap), *group]
        else:
            lines.append(group)
    return lines


def _spaced(blocks: list[Lines], height: int) -> Lines:
    """Join the blocks, with blank rows between as many of them as there is room for."""
    lines: Lines = []
    for index, block in enumerate(filter(None, blocks)):
        lines += [[], *block] if 0 < index <= height - _height(blocks) else block
    return lines[:height]
