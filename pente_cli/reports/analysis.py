"""An analysis on one screen: a diagram beside the graph, then the moves that mattered and the best moves now."""

import sys

import click

from pente_cli.i18n import _, ngettext
from pente_cli.render import STONES, Mark, beside, marked, paint, recent_marks, render_board
from pente_cli.reports.graph import MOMENT, Graph, graph_lines
from pente_cli.wording.moments import line_text, moment_heading, moment_text, worth
from pente_cli.wording.remarks import stone_marks
from pente_cli.wording.rules import counter, is_keryo
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import wrap_text
from pente_core import Board, Player, Point
from pente_core.study import Analysis, Moment

_WIDTH = 79
# The shell's prompt takes the last row.
_HEIGHT = 23
_DIAGRAM_ROWS = 13
_MOVES_IN_A_ROW = 6


def screen(
    analysis: Analysis, sides: Sides, *, number: int | None = None, note: str = "", move: int | None = None
) -> list[str]:
    """`number` is the game's place among many, `note` follows the result, and `move` picks the moment to draw."""
    top = [paint(line, bold=True) for line in _wrap(sides.title(number))]
    top += _wrap(f"{sides.ending()} {note}".strip())
    drawn = analysis.deciding if move is None else _moment_at(analysis, move)
    picture = _picture(analysis, drawn)
    ordinary = _ordinary_move(drawn, sides) if drawn and drawn not in analysis.moments else []
    room = _HEIGHT - len(top) - len(picture) - len(ordinary)
    shown = sorted(analysis.moments, key=lambda moment: moment is not drawn)
    optional = [moment for moment in analysis.ranked_moments if moment is not drawn]
    middle, bottom = _moments(analysis, shown, sides), _candidates(analysis, sides, is_brief=False)
    if len(middle) + len(bottom) > room and analysis.moves:
        bottom = _candidates(analysis, sides, is_brief=True)
    while optional and len(middle) + len(bottom) > room:
        shown.remove(optional.pop())
        middle = _moments(analysis, shown, sides)
    blocks = [top, picture, [*ordinary, *middle], bottom]
    return _spaced([block for block in blocks if block])


def table(analysis: Analysis) -> list[str]:
    """Every move beside the best one, each with its worth to the side that moved."""
    lines = [paint(_("Every move, and the best one where it differs:"), bold=True)]
    for review in analysis.moves:
        played, best = review.played, review.best
        row = f"{review.number:3} {STONES[review.player]} {played.move!s:3} {worth(played, review.number):21}"
        if best.move != played.move:
            row += f" {best.move!s:3} {worth(best, review.number):21}"
        if best.win_in and best.win_in > 1:
            row += " " + line_text(best.line, (_WIDTH - len(row) - 4) // 4)
        lines.append(row.rstrip())
    return lines


def _spaced(blocks: list[list[str]]) -> list[str]:
    """Join the blocks, with blank lines between as many of the last ones as the screen has room for."""
    spare = _HEIGHT - sum(map(len, blocks))
    return [
        line
        for index, block in enumerate(blocks)
        for line in (["", *block] if index and len(blocks) - index <= spare else block)
    ]


def _moment_at(analysis: Analysis, number: int) -> Moment:
    if not 1 <= number <= len(analysis.moves):
        raise click.ClickException(_("--move must be from 1 to {last} in this game").format(last=len(analysis.moves)))
    # A move that did not matter is drawn as a moment too, but its kind is never shown.
    ordinary = Moment("mistake", analysis.moves[number - 1])
    return next((moment for moment in analysis.moments if moment.review.number == number), ordinary)


def _picture(analysis: Analysis, drawn: Moment | None) -> list[str]:
    board, marks, key = _position_at(analysis, drawn) if drawn else _last_position(analysis)
    diagram = _cropped(render_board(board, marks), board, marks)
    width = _WIDTH - len(click.unstyle(beside(diagram, ["|"])[0])) + 1
    taken = (
        _("Stones taken: X {first}, O {second}") if is_keryo(board.rules) else _("Pairs taken: X {first}, O {second}")
    )
    key.append(taken.format(first=counter(board, Player.BLACK), second=counter(board, Player.WHITE)))
    right = [line for text in key for line in wrap_text(text, width)]
    if graph := graph_lines(Graph.of(analysis), width):
        right += ["", *graph]
    return beside(diagram, right)


def _position_at(analysis: Analysis, moment: Moment) -> tuple[Board, dict[Point, Mark], list[str]]:
    played, best = moment.review.played, moment.review.best
    board = analysis.board_before(moment.review.number)
    marks = marked(board.push(played.move), Mark.CAPTURED) | {best.move: Mark.CHANCE} | {played.move: Mark.LAST}
    title = _("The turning point: move {number}") if moment.deciding else _("After move {number}")
    moves = _("( ) played {move}, + better {best}") if best.move != played.move else _("( ) played {move}")
    key = [
        title.format(number=moment.review.number),
        moves.format(move=played.move, best=best.move),
    ]
    if lesson := moment.lesson:
        finding = lesson.finding
        dangers = {"played": finding.points, "reply": (finding.move,), "better": ()}[lesson.about]
        stones = {point: mark for point, mark in stone_marks(finding).items() if board[point]}
        marks = stones | marked(dangers, Mark.DANGER) | marks
        legend = {Mark.FOCUS: _("{ } stones named"), Mark.DANGER: _("! danger")}
        key.append(", ".join(text for mark, text in legend.items() if mark in marks.values()))
    return board, marks, key


def _last_position(analysis: Analysis) -> tuple[Board, dict[Point, Mark], list[str]]:
    board = analysis.record.board
    if board.outcome:
        return board, recent_marks(board), [_("The final position")]
    marks = recent_marks(board) | marked((choice.move for choice in analysis.candidates), Mark.CHANCE)
    return board, marks, [_("The position now (+ best moves)")]


def _cropped(diagram: list[str], board: Board, marks: dict[Point, Mark]) -> list[str]:
    """Leave out empty rows far from the stones, so that a 19×19 board fits the screen."""
    size = board.rules.size
    points = (Point(column, row) for column in range(size) for row in range(size))
    used = [size - point.row for point in points if board[point] or point in marks]
    first, last = min(used), max(used)
    while last - first + 1 < min(size, _DIAGRAM_ROWS):
        if last == size or (first > 1 and min(used) - first <= last - max(used)):
            first -= 1
        else:
            last += 1
    return [diagram[0], *diagram[first : last + 1]]


def _moments(analysis: Analysis, shown: list[Moment], sides: Sides) -> list[str]:
    if not analysis.moments and analysis.record.board.outcome:
        return _wrap(_("No single move stands out as an error."))
    lines = [line for moment in shown for line in _moment(moment, sides)]
    if others := [str(moment.review.number) for moment in analysis.moments if moment not in shown]:
        text = ngettext(
            "Move {numbers} also mattered: see --move {first}.",
            "Moves {numbers} also mattered: see --move {first}.",
            len(others),
        )
        lines += _wrap(f"{MOMENT} {text.format(numbers=', '.join(others), first=others[0])}", indent="  ")
    return lines


def _moment(moment: Moment, sides: Sides) -> list[str]:
    heading = moment_heading(moment, sides)
    return _headed(heading, " ".join([MOMENT, heading, moment_text(moment, sides)]))


def _ordinary_move(moment: Moment, sides: Sides) -> list[str]:
    played, best, number = moment.review.played, moment.review.best, moment.review.number
    heading, text = moment_heading(moment, sides), f"{played.move} ({worth(played, number)})."
    other = _("The best move was {move} ({worth}).").format(move=best.move, worth=worth(best, number))
    if best.move == played.move:
        other = _("That was the best move.")
    return _headed(heading, f"{heading} {text} {other}")


def _headed(heading: str, text: str) -> list[str]:
    first, *rest = _wrap(text, indent="  ")
    return [first.replace(heading, paint(heading, bold=True), 1), *rest]


def _candidates(analysis: Analysis, sides: Sides, *, is_brief: bool) -> list[str]:
    if not analysis.candidates:
        return []
    number = len(analysis.record.board.moves) + 1
    heading = _("Best moves now for {player}:").format(player=sides.label(analysis.record.board.turn))
    if is_brief:
        moves = ", ".join(f"{choice.move} ({worth(choice, number)})" for choice in analysis.candidates)
        return _headed(heading, f"{heading} {moves}")
    most = _MOVES_IN_A_ROW if analysis.moves else sys.maxsize
    width = max(len(worth(choice, number)) for choice in analysis.candidates)
    rows = [
        f"  {choice.move!s:3}  {worth(choice, number):{width}}  {line_text(choice.line, most)}"
        for choice in analysis.candidates
    ]
    return [paint(heading, bold=True), *(line for row in rows for line in _wrap(row, indent="  "))]


def _wrap(text: str, indent: str = "") -> list[str]:
    return wrap_text(text, _WIDTH, indent)
