"""The whole clickable screen above its prompt: the board, the panel beside it, the news and the buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from pente_cli.i18n import _
from pente_cli.render import recent_marks
from pente_cli.sessions.driver import Button, View
from pente_cli.sessions.screen import Ladder, Screen
from pente_cli.sessions.session import Turn
from pente_cli.terminal import theme
from pente_cli.terminal.board_picture import SCALES, BoardPicture, Scale, sample_of, sample_stone
from pente_cli.terminal.canvas import Area, Canvas, Piece, Target, wrapped
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Point

Lines = list[list[Piece]]

_GAP = 2
_NARROWEST_PANEL, _WIDEST_PANEL = 30, 44
# The rows that the news needs to go below the board, and those that a narrow window keeps for the status and the news.
_NEWS_ROWS = 7
_STACKED_ROWS = 3, 3
_WIDEST_TEXT = 79


class _Plan(NamedTuple):
    scale: Scale
    board: Area
    panel: Area
    news: Area | None  # None puts the news in the panel


def draw(view: View, look: Look, focus: Target | None, width: int, height: int) -> Canvas:
    """`focus` is the point or the button that the mouse or the cursor is on."""
    canvas, screen = Canvas(width, height), view.screen
    symbols = theme.UNICODE if look.has_round_stones else theme.ASCII
    links = _button_rows([Button(*link) for link in screen.links], width)[:1] if screen.links else []
    buttons = [*links, *_button_rows(view.buttons, width)]
    plan = _plan(screen.board.rules.size, width, height - len(buttons), symbols)
    if plan is None:
        _fill(canvas, Area(0, 0, width, height), _too_small(screen, look, width))
        return canvas

    if view.page:
        _draw_page(canvas, Area(0, 0, width, height - len(buttons)), view, _status(screen, look, symbols, width))
    elif screen.rows:
        _fill(canvas, Area(0, 0, width, 1), [[("bold", screen.title)]])
        for y, line in zip(range(2, height - len(buttons) - 1), (Button(*each) for each in screen.rows), strict=False):
            canvas.claim(Area(0, y, width, 1), line)
            canvas.write(0, y, line.label, "reverse" if line == focus else "")
        _fill(canvas, Area(0, height - len(buttons) - 1, width, 1), _news_lines(screen.paragraphs(), width, 1))
    else:
        pointer = focus if isinstance(focus, Point) and view.turn in (Turn.PLAYER, Turn.WORK) else None
        marks = recent_marks(screen.board) | dict(screen.marks)
        BoardPicture(canvas, plan.board, plan.scale, symbols, screen.board).draw(marks, pointer)
        _draw_text(canvas, plan, view, look, symbols, pointer)

    for y, row in enumerate(buttons, height - len(buttons)):
        x = 0
        for button in row:
            is_focused = button == focus
            label = f">{button.label}<" if is_focused else f"[{button.label}]"
            canvas.claim(Area(x, y, len(label), 1), button)
            x = canvas.write(x, y, label, "reverse bold" if is_focused else "") + 1
    return canvas


def _plan(size: int, width: int, height: int, symbols: theme.Symbols) -> _Plan | None:
    scales = [scale for scale in SCALES if symbols.has_blocks or not scale.has_big_stones]
    for scale in scales:
        columns, rows = scale.width(size), scale.height(size)
        room = width - columns - _GAP
        if room >= _NARROWEST_PANEL and rows <= height:
            rows += rows < height
            beside = min(room, _WIDEST_PANEL)
            below = Area(0, rows, min(columns + _GAP + beside, width - 1), height - rows)
            # Beside a low board, the panel would have too few rows of its own.
            if below.height < _NEWS_ROWS or rows < 2 * _NEWS_ROWS:
                return _Plan(scale, Area(0, 0, columns, rows), Area(columns + _GAP, 0, beside, height), None)
            return _Plan(scale, Area(0, 0, columns, rows), Area(columns + _GAP, 0, beside, rows), below)
    above, below_rows = _STACKED_ROWS
    for scale in scales:
        columns, rows = scale.width(size), scale.height(size)
        if columns <= width and above + rows + below_rows <= height:
            news = Area(0, above + rows, width - 1, height - above - rows)
            return _Plan(scale, Area(0, above, columns, rows), Area(0, 0, width, above), news)
    return None


def _too_small(screen: Screen, look: Look, width: int) -> Lines:
    size, smallest = screen.board.rules.size, SCALES[-1]
    text = _("This window is too small. Make it {columns}×{rows} or larger, or use --plain.").format(
        columns=smallest.width(size) + _GAP + _NARROWEST_PANEL, rows=smallest.height(size) + 3
    )
    counters = "   ".join(words.counters(screen.board, screen.you, look).values())
    return [*wrapped(text, width - 1, "bold"), *wrapped(counters, width - 1)]


def _draw_page(canvas: Canvas, area: Area, view: View, status: Lines) -> None:
    width = min(area.width - 1, _WIDEST_TEXT)
    lines = [*status, [], *(line for paragraph in view.page for line in wrapped(paragraph, width))]
    ending = wrapped(_("Press Enter to see the board again."), width, "bold")
    if len(lines) + len(ending) > area.height:
        ending = [*wrapped(_("A larger window shows the rest."), width, "bold"), *ending]
    _fill(canvas, area, [*lines[: area.height - len(ending)], *ending])


def _news_lines(paragraphs: Sequence[Text], width: int, height: int) -> Lines:
    """Where room is short, the last plain paragraphs are given up first, and a result or a remark last."""
    blocks = [
        (tone, [line for part in text.split("\n") for line in wrapped(part, width, theme.TONES[tone])])
        for text, tone in paragraphs
    ]
    while len(blocks) > 1 and sum(len(lines) for _tone, lines in blocks) > height:
        plain, strong = ([block for block in blocks if block[0] is tone] for tone in (Tone.PLAIN, Tone.STRONG))
        blocks.remove([*reversed(plain), *strong, *blocks][0])
    return [line for _tone, lines in blocks for line in lines]


def _draw_text(
    canvas: Canvas, plan: _Plan, view: View, look: Look, symbols: theme.Symbols, pointer: Point | None
) -> None:
    screen, panel = view.screen, plan.panel
    legend = words.usual_legend(recent_marks(screen.board).values()) | dict(screen.legend)
    key = [[sample_of(mark, symbols), ("", f" {meaning}")] for mark, meaning in legend.items()]
    status = [*_status(screen, look, symbols, panel.width), [("bold", f"> {pointer} <" if pointer else "")]]
    ladder = [*_ladder(screen.ladder, symbols), []] if screen.ladder else []
    pane: Lines = [[("", line)] for line in screen.pane]
    room = plan.news or panel._replace(height=panel.height - len(status) - len(pane))
    news = _news_lines(screen.paragraphs(), room.width, room.height)
    beside = [] if plan.news else news
    if view.choices:
        key = [line for choice in view.choices for line in wrapped(choice.strip(), panel.width)]
    # Where room is short the key is given up, and then the ladder.
    extras: tuple[Lines, ...] = ([[], *ladder, *key, []], [*ladder, *key], ladder, [])
    extra = pane or next((lines for lines in extras if len(status) + len(lines) + len(beside) <= panel.height), [])
    _fill(canvas, panel, [*status, *extra, *beside])
    if plan.news:
        has_spare_row = len(news) < plan.news.height and plan.news.top == panel.bottom
        _fill(canvas, plan.news, [[], *news] if has_spare_row else news)


def _status(screen: Screen, look: Look, symbols: theme.Symbols, width: int) -> Lines:
    counters: list[Piece] = []
    for side, text in words.counters(screen.board, screen.you, look).items():
        counters += [sample_stone(side, symbols), ("", f" {text}   ")]
    # A title that is too long breaks between its parts.
    title = [""]
    for part in screen.title.split("   "):
        joined = f"{title[-1]}  {part}".strip()
        title[-1:] = [joined] if len(joined) <= width else [title[-1], part]
    return [*([("bold", line)] for line in title), counters]


def _ladder(ladder: Ladder, symbols: theme.Symbols) -> Lines:
    beaten, playing, ahead, record = symbols.steps
    steps: list[Piece] = []
    for level in range(1, ladder.top + 1):
        if level <= ladder.wins:
            steps.append(("fg:ansigreen", f"{beaten} "))
        elif level == ladder.wins + 1:
            steps.append(("bold", f"{playing} "))
        elif level == ladder.record + 1:
            steps.append(("bold fg:#d78700", f"{record} "))
        else:
            steps.append((theme.QUIET, f"{ahead} "))
    return [[("", "1 "), *steps, ("", str(ladder.top))], [("", words.record_to_beat(ladder.wins, ladder.record))]]


def _button_rows(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    rows: list[list[Button]] = [[]]
    for button in buttons:
        if rows[-1] and sum(len(each.label) + 3 for each in (*rows[-1], button)) > width:
            rows.append([])
        rows[-1].append(button)
    return rows


def _fill(canvas: Canvas, area: Area, lines: Lines) -> None:
    for y, pieces in zip(range(area.top, area.bottom), lines, strict=False):
        canvas.write_line(area.left, y, pieces)
