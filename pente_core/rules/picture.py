"""A board as SVG. It uses no ids, styles or scripts, so any number of pictures can share a page."""

import html
from collections.abc import Iterator, Mapping

from pente_core.errors import printable
from pente_core.rules.board import Board, each_move
from pente_core.rules.options import Player, counted_captures
from pente_core.rules.point import COLUMNS, Point

_STEP, _MARGIN, _FOOTER = 30, 40, 26
_RADIUS = 13.5
_WOOD, _INK, _MARK, _WIN = "#e6bd74", "#5a4020", "#1565c0", "#2e9e44"
_FILL = {Player.BLACK: "#1b1b1b", Player.WHITE: "#fbfbf8"}
_LAST = {Player.BLACK: "#ff7b6b", Player.WHITE: "#c62828"}
_LONGEST_LABEL = 40


def svg_of(board: Board, marks: object) -> str:
    size = board.rules.size
    side = 2 * _MARGIN + (size - 1) * _STEP
    labels = _labels(board, marks)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side + _FOOTER}" '
        f'viewBox="0 0 {side} {side + _FOOTER}" font-size="12" text-anchor="middle" '
        'font-family="DejaVu Sans, Helvetica, Arial, sans-serif">',
        f"<desc>{board.position()}</desc>",
        f'<rect width="{side}" height="{side + _FOOTER}" rx="8" fill="{_WOOD}"/>',
        *_grid(size, side),
        *(_stone(*_centre(point, size), owner, _RADIUS) for point in board if (owner := board[point])),
        *_last_move(board, labels),
        *(_mark(board, point, label) for point, label in labels.items()),
        *_counts(board, side),
        "</svg>",
    ]
    return "\n".join(parts)


def _labels(board: Board, marks: object) -> dict[Point, str]:
    given = marks.items() if isinstance(marks, Mapping) else ((point, "") for point in each_move(marks))
    labels = {}
    for name, label in given:
        (point,) = Board.from_stones([name], (), turn=Player.WHITE, rules=board.rules)
        labels[point] = printable("" if label is None else str(label)[:_LONGEST_LABEL], "?")
    return labels


def _centre(point: Point, size: int) -> tuple[int, int]:
    return _MARGIN + point.column * _STEP, _MARGIN + (size - 1 - point.row) * _STEP


def _grid(size: int, side: int) -> Iterator[str]:
    far = side - _MARGIN
    lines = "".join(f"M{at} {_MARGIN}V{far}M{_MARGIN} {at}H{far}" for at in range(_MARGIN, far + 1, _STEP))
    yield f'<path d="{lines}" stroke="{_INK}" stroke-opacity="0.75" stroke-linecap="square"/>'
    for index in range(size):
        x, y = _centre(Point(index, index), size)
        for edge in (_MARGIN - 25, far + 25):
            yield _text(x, edge, COLUMNS[index], _INK) + _text(edge, y, str(index + 1), _INK)
    inset = 3 if size >= 12 else 2
    lines_with_stars = [inset, size - 1 - inset] if size >= 9 else []
    if size >= 15 and size % 2:
        lines_with_stars.append(size // 2)
    stars = {Point(column, row) for column in lines_with_stars for row in lines_with_stars}
    for star in sorted(stars | ({Point(size // 2, size // 2)} if size % 2 else set())):
        yield _circle(*_centre(star, size), 3, f'fill="{_INK}"')


def _stone(x: float, y: float, owner: Player, radius: float) -> str:
    shadow = _circle(x + 1, y + 1.5, radius, 'fill="#000" fill-opacity="0.25"')
    gleam = _circle(x - radius / 3, y - radius / 3, radius / 3, 'fill="#fff" fill-opacity="0.13"')
    return shadow + _circle(x, y, radius, f'fill="{_FILL[owner]}" stroke="#333" stroke-width="0.6"') + gleam


def _last_move(board: Board, labels: Mapping[Point, str]) -> Iterator[str]:
    size = board.rules.size
    for point in board.outcome.line if board.outcome else ():
        yield _circle(*_centre(point, size), _RADIUS, f'fill="none" stroke="{_WIN}" stroke-width="3"')
    for x, y in (_centre(point, size) for point in board.last_captured):
        yield f'<path d="M{x - 5} {y - 5}l10 10m0 -10l-10 10" stroke="{_LAST[Player.WHITE]}" stroke-width="2.5"/>'
    for point in board.moves[-1:]:
        if not labels.get(point):
            yield _circle(*_centre(point, size), 4, f'fill="{_LAST[board.turn.other]}"')


def _mark(board: Board, point: Point, label: str) -> str:
    (x, y), owner = _centre(point, board.rules.size), board[point]
    fill = "none" if owner or not label else _WOOD
    ring = _circle(x, y, _RADIUS - 1, f'fill="{fill}" stroke="{_MARK}" stroke-width="2"')
    style = f' font-weight="bold" font-size="{max(min(13, 34 // max(len(label), 1)), 7)}"'
    return ring + (_text(x, y, label, _FILL[owner.other] if owner else _MARK, style) if label else "")


def _counts(board: Board, side: int) -> Iterator[str]:
    """Each side's captures. The side to move has a ring."""
    for player, x in zip(Player, (side / 2 - 60, side / 2 + 20), strict=True):
        count, goal = (
            counted_captures(board.rules, each) for each in (board.captured(player), board.rules.stones_to_win)
        )
        yield _stone(x, side + 8, player, 8) + _text(x + 30, side + 8, f"{count}/{goal}", _INK)
        if player is board.turn and not board.outcome:
            yield _circle(x, side + 8, 11, f'fill="none" stroke="{_INK}"')


def _circle(x: float, y: float, radius: float, paint: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:.3g}" {paint}/>'


def _text(x: float, y: float, text: str, colour: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" dy="0.35em" fill="{colour}"{style}>{html.escape(text)}</text>'
