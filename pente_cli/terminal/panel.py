"""The text beside the board: the status, and as much of the menu, the graph, the pane and the news as fits."""

from collections.abc import Sequence

from pente_cli.i18n import _
from pente_cli.render import Look, Text, Tone, cut, padded, width_of, wrap_text
from pente_cli.reports.graph import MOMENT, Graph
from pente_cli.sessions.driver import Button, View
from pente_cli.sessions.screen import Ladder, Row
from pente_cli.sessions.session import Turn
from pente_cli.terminal import theme
from pente_cli.terminal.board_picture import sample_of, sample_stone
from pente_cli.terminal.canvas import Area, Line, Piece, Target, wrapped
from pente_cli.wording import rounds as words
from pente_cli.wording.rules import counted
from pente_core import Player, Point

# The rows of a graph: its heading, axis and move numbers, and those of each side's bars.
_GRAPH_FRAME = 3
_GRAPH_HEIGHTS = (4, 3, 2)
_WIDEST_BAR = 4
# Wood stays in view round the bars, which would otherwise merge with a black or a white terminal.
_GRAPH_MARGIN = 2
# The news leaves a pane this many rows, and a graph takes rows from a pane only down to this many.
_FEWEST_PANE_ROWS = 5


class Panel:
    def __init__(self, view: View, look: Look, symbols: theme.Symbols, focus: Target | None) -> None:
        self._view, self._screen, self._look, self._symbols, self._focus = view, view.screen, look, symbols, focus

    def lines(self, area: Area, *, has_news: bool) -> list[Line]:
        screen, width = self._screen, area.width
        top = self._title(width) if screen.menu else self.status(width)
        room = area.height - len(top)
        least_body = len(screen.menu) or min(len(screen.pane), _FEWEST_PANE_ROWS)
        if screen.graph and (screen.prefers_graph or not screen.pane):
            least_body = _GRAPH_FRAME + 2 * _GRAPH_HEIGHTS[-1]
        news = news_lines(screen.paragraphs(), width, max(room - least_body, room // 3)) if has_news else []
        room -= len(news)
        if screen.menu:
            blocks = [self._menu(width, room - 1)]
        elif screen.pane or screen.graph:
            blocks = self._graph_and_pane(width, room)
        else:
            blocks = self._ladder_and_key(width, room)
        return _spaced([top, *blocks, news], area.height)

    def status(self, width: int) -> list[Line]:
        """The title, the counters and what they count, and the name of the point under the pointer."""
        screen = self._screen
        first, second = (
            [sample_stone(side, self._symbols), Piece("", f" {text}  ")]
            for side, text in screen.counters(self._look).items()
        )
        fits_one_line = sum(width_of(piece.text) for piece in first + second) - 2 <= width
        caption = [Piece(theme.QUIET, f"{counted(screen.board.rules):20}")]
        if isinstance(self._focus, Point) and self._view.turn in (Turn.PLAYER, Turn.WORK):
            caption.append(Piece("bold", f"> {self._focus} <"))
        return [*self._title(width), *([first + second] if fits_one_line else [first, second]), caption]

    def _title(self, width: int) -> list[Line]:
        """A title that is too long breaks between its parts."""
        lines = [""]
        for part in self._screen.title.split("   "):
            joined = f"{lines[-1]}  {part}".strip()
            lines[-1:] = [joined] if width_of(joined) <= width else [lines[-1], *wrap_text(part, width)]
        return [[Piece("bold", line)] for line in lines if line]

    def _menu(self, width: int, height: int) -> list[Line]:
        """Every item with its detail, or where room is short only the chosen one."""
        labels, details = [], []
        for number, item in enumerate(self._screen.menu, 1):
            button = Button("", item.line)
            style, pointer = ("reverse bold", ">") if button == self._focus else ("bold", " ")
            labels.append([Piece(style, padded(f"{pointer}{number} {item.label} {item.value}", width - 1), button)])
            lines = wrap_text(item.detail, width - 4)
            details.append([[Piece(theme.QUIET, padded(f"   {line}", width - 1), button)] for line in lines])
        blocks = [[label, *detail] for label, detail in zip(labels, details, strict=True)]
        if sum(map(len, blocks)) <= height:
            return _spaced(blocks, height, all_or_none=True)
        chosen = (detail for label, detail in zip(labels, details, strict=True) if label[0].target == self._focus)
        # The detail goes below all the labels, so that they stand still under the mouse.
        return _spaced([labels, next(chosen, [])], height)[: max(height, len(labels))]

    def _graph_and_pane(self, width: int, height: int) -> list[list[Line]]:
        screen = self._screen
        rows = [row_line(row, self._focus, width) for row in screen.pane_rows()]
        graph: list[Line] = []
        if screen.graph and len(screen.graph.chances) > 1:
            # The tallest graph that leaves room for the whole pane, with blank rows between the blocks.
            tall = (each for each in _GRAPH_HEIGHTS if _GRAPH_FRAME + 2 * each + len(rows) + 3 <= height)
            graph = self._graph(screen.graph, width, next(tall, _GRAPH_HEIGHTS[-1]))
            if len(graph) + (0 if screen.prefers_graph else min(len(rows), _FEWEST_PANE_ROWS)) > height:
                graph = []
        rows = rows[: max(height - len(graph), 0)]
        # A table's heading is of no use without its rows.
        return [graph, rows if len(rows) >= min(len(screen.pane), 2) else []]

    def _graph(self, graph: Graph, width: int, height: int) -> list[Line]:
        symbols, columns = self._symbols.graph, graph.columns(width - 2, _WIDEST_BAR)
        buttons = [Button("", f"main {number}") for number in columns]
        grounds = [
            theme.CURRENT_MOVE if number == graph.current else theme.LIT_WOOD if button == self._focus else theme.WOOD
            for number, button in zip(columns, buttons, strict=True)
        ]
        black, white = (theme.STONE_COLOURS[side] for side in Player)
        rising = [f"fg:{black} bg:{ground}" for ground in grounds]
        if self._symbols.has_blocks:
            # Unicode has no eighths that hang from the top, so white's bars are drawn with the colours swapped.
            cells, falling = symbols.rising[::-1], [f"fg:{ground} bg:{white}" for ground in grounds]
        else:
            cells, falling = symbols.falling, [f"fg:{white} bg:{ground} bold" for ground in grounds]
        axis = graph.axis(columns, symbols)
        marks = [{MOMENT: theme.TONES[Tone.BAD], symbols.current: "bold"}.get(mark, theme.QUIET) for mark in axis]
        rows = [
            *((rising, row) for row in graph.bars(columns, Player.BLACK, height, symbols.rising, _GRAPH_MARGIN)),
            *((falling, row) for row in graph.bars(columns, Player.WHITE, height, cells, _GRAPH_MARGIN)),
        ]
        rim = Piece(f"bg:{theme.WOOD}", " ")
        return [
            [Piece("", cut(graph.heading(symbols), width))],
            *([rim, *map(Piece, styles, row, buttons), rim] for styles, row in rows),
            [Piece("", " "), *map(Piece, marks, axis, buttons)],
            [Piece(theme.QUIET, f" {graph.ticks(columns)}")],
        ]

    def _ladder_and_key(self, width: int, height: int) -> list[list[Line]]:
        """Where room is short the key is given up, and then the ladder."""
        legend = self._screen.shown_legend()
        key = [[sample_of(mark, self._symbols), Piece("", f" {meaning}")] for mark, meaning in legend.items()]
        if self._view.choices:
            key = [line for choice in self._view.choices for line in wrapped(choice.strip(), width)]
        blocks = [self._ladder(self._screen.ladder) if self._screen.ladder else [], key]
        while blocks and sum(map(len, blocks)) > height:
            blocks.pop()
        return blocks

    def _ladder(self, ladder: Ladder) -> list[Line]:
        beaten, playing, ahead, record = self._symbols.steps
        steps = []
        for level in range(1, ladder.top + 1):
            if level <= ladder.wins:
                steps.append(Piece("fg:ansigreen", f"{beaten} "))
            elif level == ladder.wins + 1:
                steps.append(Piece("bold", f"{playing} "))
            elif level == ladder.record + 1:
                steps.append(Piece("bold fg:#d78700", f"{record} "))
            else:
                steps.append(Piece(theme.QUIET, f"{ahead} "))
        return [
            [Piece("", "1 "), *steps, Piece("", str(ladder.top))],
            [Piece("", words.record_to_beat(ladder.wins, ladder.record))],
        ]


def row_line(row: Row, focus: Target | None, width: int) -> Line:
    # The button has no label, so that it stays the same one while the row's text changes under the mouse.
    button = Button("", row.line) if row.line else None
    style = theme.TONES[row.tone]
    return [Piece(f"{style} reverse" if button and button == focus else style, padded(row.text, width), button)]


def news_lines(paragraphs: Sequence[Text], width: int, height: int) -> list[Line]:
    """Where room is short, the last row says so. Plain paragraphs are cut first, and a result or a remark last."""
    blocks = [
        # No more than this can be shown, however long a comment is.
        [line for part in text[: width * (height + 1)].split("\n") for line in wrapped(part, width, theme.TONES[tone])]
        for text, tone in paragraphs
    ]
    if sum(map(len, blocks)) <= height:
        return [line for block in blocks for line in block]
    ranks = [{Tone.PLAIN: 0, Tone.STRONG: 1}.get(tone, 2) for _text, tone in paragraphs]
    while sum(map(len, blocks)) > max(height - 1, 0):
        # A paragraph that takes more than half of the room is shortened before any other.
        index = min(
            (index for index, block in enumerate(blocks) if block),
            key=lambda index: (2 * len(blocks[index]) <= height or ranks[index] == 2, ranks[index], -index),
        )
        blocks[index].pop()
    notice = Piece(theme.QUIET, cut(_("(cut short: type read for all)"), width), Button("", "read"))
    return [*(line for block in blocks for line in block), [notice]]


def _spaced(blocks: list[list[Line]], height: int, *, all_or_none: bool = False) -> list[Line]:
    """Join the blocks, with blank rows between as many of them as there is room for."""
    first, *others = [block for block in blocks if block] or [[]]
    lines, spare = list(first), height - sum(map(len, blocks))
    if all_or_none and spare < len(others):
        spare = 0
    for index, block in enumerate(others):
        lines += [[], *block] if index < spare else block
    return lines
