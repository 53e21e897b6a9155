"""The whole clickable screen above its prompt: the board, the panel beside it, the news and the buttons."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import click
from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from pente_cli.i18n import _
from pente_cli.render import Look, width_of
from pente_cli.sessions.driver import Button, View
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Turn
from pente_cli.terminal import theme
from pente_cli.terminal.board_picture import SCALES, BoardPicture, Scale
from pente_cli.terminal.canvas import Area, Canvas, Line, Piece, Target, wrapped
from pente_cli.terminal.lines import way_back
from pente_cli.terminal.panel import Panel, news_lines, row_line
from pente_core import Point

_GAP = 2
_NARROWEST_PANEL, _WIDEST_PANEL = 30, 56
# With this many rows below the board, the news always goes there. With fewer, it goes there if it fits.
_NEWS_ROWS = 7
# Beside a lower board than this, the panel needs the rows below it too.
_PANEL_ROWS = 14
# What a narrow window keeps above and below the board.
_STATUS_ROWS, _FEWEST_NEWS_ROWS = 3, 3
_WIDEST_TEXT = 79


class _Plan(NamedTuple):
    scale: Scale
    board: Area
    panel: Area
    news: Area | None  # None puts the news in the panel


def draw(canvas: Canvas, view: View, look: Look, focus: Target | None, scroll: int = 0) -> int:
    """Draw on all but the last row, which is the prompt's.

    `focus` is what the mouse or the cursor is on. A page is scrolled down by `scroll` rows, or as far as it goes,
    and that number is returned.
    """
    screen, width = view.screen, canvas.width
    symbols = theme.UNICODE if look.has_round_stones and not canvas.is_ambiguous_wide else theme.ASCII
    links = _button_lines([Button(*link) for link in screen.links], focus, width)[:1] if screen.links else []
    buttons = [*links, *_button_lines(view.buttons, focus, width)]
    area = Area(0, 0, width, canvas.height - 1 - len(buttons))
    panel, plan = Panel(view, look, symbols, None if view.page else focus), _plan(screen, area, symbols)
    if view.page and plan:
        scroll = _draw_page(canvas, area, view, [] if screen.menu else [*panel.status(width), []], scroll)
    elif screen.rows and plan:
        _draw_list(canvas, area, screen, focus)
    elif screen.menu and (plan is None or plan.panel.left == 0):
        canvas.fill(area, panel.lines(area, has_news=True))
    elif plan:
        pointer = focus if isinstance(focus, Point) and view.turn in (Turn.PLAYER, Turn.WORK) else None
        BoardPicture(canvas, plan.board, plan.scale, symbols, screen.board).draw(screen.all_marks(), pointer)
        canvas.fill(plan.panel, panel.lines(plan.panel, has_news=plan.news is None))
        if plan.news:
            news = news_lines(screen.paragraphs(), plan.news.width, plan.news.height)
            canvas.fill(plan.news, [[], *news] if len(news) < plan.news.height else news)
    else:
        canvas.fill(area._replace(height=canvas.height - 1), _too_small(screen, look, width))
        return 0
    canvas.fill(Area(0, area.bottom, width, len(buttons)), buttons)
    return scroll


def _plan(screen: Screen, area: Area, symbols: theme.Symbols) -> _Plan | None:
    """The largest board that leaves room for a panel beside it, or else for the status and the news round it."""
    size, width, height = screen.board.rules.size, area.width, area.height
    # Letters cannot grow with the board, and would be specks on a large one.
    scales = [scale for scale in SCALES if symbols.has_blocks or not scale.stone]
    for scale in scales:
        columns, rows = scale.width(size), scale.height(size)
        room = width - columns - _GAP
        if room >= _NARROWEST_PANEL and rows <= height:
            board = Area(0, 0, columns, min(rows + 1, height))
            panel = Area(columns + _GAP, 0, min(max(room - 1, _NARROWEST_PANEL), _WIDEST_PANEL), height)
            below = Area(0, board.height, min(panel.left + panel.width, width - 1), height - board.height)
            if _news_goes_below(screen, board, below):
                return _Plan(scale, board, panel._replace(height=board.height), below)
            return _Plan(scale, board, panel, None)
    for scale in scales:
        columns, rows = scale.width(size), scale.height(size)
        if columns <= width and _STATUS_ROWS + rows + _FEWEST_NEWS_ROWS <= height:
            board = Area(0, _STATUS_ROWS, columns, rows)
            news = Area(0, board.bottom, width - 1, height - board.bottom)
            return _Plan(scale, board, Area(0, 0, width, _STATUS_ROWS), news)
    return None


def _news_goes_below(screen: Screen, board: Area, below: Area) -> bool:
    if screen.menu or board.height < _PANEL_ROWS or below.height < _FEWEST_NEWS_ROWS:
        return False
    return below.height >= _NEWS_ROWS or len(news_lines(screen.paragraphs(), below.width, _NEWS_ROWS)) <= below.height


def _too_small(screen: Screen, look: Look, width: int) -> list[Line]:
    size, smallest = screen.board.rules.size, SCALES[-1]
    text = _("This window is too small. Make it {columns}×{rows} or larger, or use --plain.").format(
        columns=smallest.width(size) + _GAP + _NARROWEST_PANEL, rows=smallest.height(size) + 3
    )
    return [*wrapped(text, width - 1, "bold"), *wrapped("   ".join(screen.counters(look).values()), width - 1)]


def _draw_page(canvas: Canvas, area: Area, view: View, status: list[Line], scroll: int) -> int:
    width = min(area.width - 1, _WIDEST_TEXT)
    lines = [*status, *_page_lines(tuple(view.page.fitted(width, area.height - 1)), width)]
    ending = wrapped(way_back(view.screen), width, "bold")
    if len(lines) + len(ending) > area.height:
        ending = [*wrapped(_("The arrow keys or the wheel show the rest."), width, "bold"), *ending]
    room = area.height - len(ending)
    scroll = max(min(scroll, len(lines) - room), 0)
    canvas.fill(area, [*lines[scroll : scroll + room], *ending])
    return scroll


@functools.lru_cache(maxsize=1)
def _page_lines(page: tuple[str, ...], width: int) -> list[Line]:
    lines: list[Line] = []
    for text in "\n".join(page).split("\n"):
        if width_of(plain := click.unstyle(text)) > width or plain == text:
            lines += wrapped(plain, width)
        else:
            lines.append([Piece(style, letter) for style, letter, *_rest in to_formatted_text(ANSI(text))])
    return lines


def _draw_list(canvas: Canvas, area: Area, screen: Screen, focus: Target | None) -> None:
    news = news_lines(screen.paragraphs(), area.width - 1, 2)
    rows = [row_line(row, focus, area.width - 1) for row in screen.list_rows()]
    canvas.fill(area, [[Piece("bold", screen.title)], [], *rows][: area.height - len(news)])
    canvas.fill(Area(0, area.bottom - len(news), area.width, len(news)), news)


def _button_lines(buttons: Sequence[Button], focus: Target | None, width: int) -> list[Line]:
    lines: list[Line] = [[]]
    for button in buttons:
        style, label = ("reverse bold", f">{button.label}<") if button == focus else ("", f"[{button.label}]")
        if lines[-1] and sum(len(piece.text) for piece in lines[-1]) + len(label) >= width:
            lines.append([])
        lines[-1] += [Piece(style, label, button), Piece("", " ")]
    return lines
