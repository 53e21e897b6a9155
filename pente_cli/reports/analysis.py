"""An analysis on one screen, as a table of its moves, and as a file of games with remarks."""

from collections.abc import Iterator

import click
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from pente_cli.destination import replacing
from pente_cli.diagram import render_board
from pente_cli.failures import warn
from pente_cli.files import Reading, assumptions, losses_in
from pente_cli.i18n import _, explain, ngettext, quoted
from pente_cli.render import STONES, Mark, marked, recent_marks
from pente_cli.reports.graph import MOMENT, Graph, graph_lines
from pente_cli.reports.progress import console
from pente_cli.wording.coach import coach
from pente_cli.wording.rules import Sides, counter, is_keryo
from pente_core import Board, PenteError, Player, Point, records, study
from pente_core.records import Record, RecordError
from pente_core.study import Analysis, Moment

_WIDTH = 79
# The shell's prompt takes the last row.
_HEIGHT = 23
_DIAGRAM_ROWS = 13
_GAP = 3
_MOVES_IN_A_ROW = 6
_MARKS = {"played": Mark.LAST, "better": Mark.CHANCE, "stone": Mark.FOCUS, "danger": Mark.DANGER}


def report(analysis: Analysis, sides: Sides, *, number: int | None, note: str, move: int | None) -> list[str]:
    """A diagram beside the graph, then the moves that mattered and the best moves now.

    `number` is the game's place among many, `note` follows the result, and `move` picks the moment to draw.
    """
    if move is not None and not 1 <= move <= len(analysis.moves):
        raise click.ClickException(_("--move must be from 1 to {last} in this game").format(last=len(analysis.moves)))
    drawn = analysis.deciding if move is None else analysis.moves[move - 1]
    top = _lines(Text(sides.title(number), "bold"), *map(Text, filter(None, [f"{sides.ending()} {note}".strip()])))
    picture, bottom = _picture(analysis, drawn), _candidates(analysis, sides, is_brief=False)
    shown = [*filter(None, [drawn]), *(moment for moment in analysis.ranked_moments if moment != drawn)]
    middle, room = _moments(analysis, shown, sides), _HEIGHT - len(top) - len(picture)
    if len(middle) + len(bottom) > room and analysis.moves:
        bottom = _candidates(analysis, sides, is_brief=True)
    while shown[bool(drawn) :] and len(middle) + len(bottom) > room:
        shown.pop()
        middle = _moments(analysis, shown, sides)
    # As many of the last blocks as there is room for get a blank line before them.
    blocks, spare = [block for block in (picture, middle, bottom) if block], room - len(middle) - len(bottom)
    return top + [line for index, block in enumerate(blocks) for line in [""] * (len(blocks) - index <= spare) + block]


def table(analysis: Analysis) -> list[str]:
    """Every move beside the best one, each with its worth to the side that moved."""
    grid, worth = Table.grid(Column(justify="right"), padding=(0, 1)), coach().worth
    for move in analysis.moves:
        played, best = move.played, move.best
        better = (str(best.move), worth(best, move.number)) if best.move != played.move else ("", "")
        win = _moves(best.line, _MOVES_IN_A_ROW - 1) if (best.win_in or 0) > 1 else ""
        grid.add_row(
            f"{move.number:3}", STONES[move.player], str(played.move), worth(played, move.number), *better, win
        )
    return _lines(Text(_("Every move, and the best one where it differs:"), "bold"), grid, "") if analysis.moves else []


def reading_note(record: Record, reading: Reading) -> str:
    """What the reader had to guess."""
    if not record.board.moves or record.tags or "size" in reading:
        return assumptions(record)
    if str(record.board.moves[0]) == "J10" and "columns_with_i" not in reading:
        return _("Size guessed: see --size. If J10 is the centre, use --columns-with-i.")
    return _("Size guessed: see --size.")


def write_annotated(games: dict[int, Record], out: str, total: int) -> bool:
    """Write the games that are done, by their numbers, and say what the file lacks. Return whether it took them all."""
    name, numbers, left_out = quoted(out), list(games), list[int]()

    def checked() -> Iterator[Record]:
        for number, record in games.items():
            if lost := losses_in(record, out):
                text = _("Warning: game {number} loses its {properties} in {name}: a name ending in .sgf keeps them")
                warn(text.format(number=number, properties=lost, name=name))
            yield record
        if left_out == numbers:
            # This leaves an older file as it is.
            raise click.ClickException(_("{name} was not written, as there is no game to put in it").format(name=name))

    def on_error(error: RecordError) -> None:
        left_out.append(numbers[error.game - 1])
        text, reason = _("Error: game {number} is left out of {name}: {reason}"), error.values["reason"]
        assert isinstance(reason, PenteError)
        warn(text.format(number=left_out[-1], name=name, reason=explain(reason)))

    with replacing(out):
        count = records.write(checked(), out, on_error=on_error)
    if count < total:
        warn(_("{name} has {count} of the {total} games.").format(name=name, count=count, total=total))
    return not left_out


def _picture(analysis: Analysis, moment: Moment | None) -> list[str]:
    if moment:
        board = analysis.board_before(moment.number)
        marks = marked(board.push(moment.played.move), Mark.CAPTURED)
        marks |= {point: _MARKS[role] for point, role in study.marks(moment).items() if role != "stone" or board[point]}
        title = _("The turning point: move {number}") if moment.deciding else _("After move {number}")
        moves = _("( ) played {move}, + better {best}") if Mark.CHANCE in marks.values() else _("( ) played {move}")
        legend = {Mark.FOCUS: _("{ } stones named"), Mark.DANGER: _("! danger")}
        key = [title.format(number=moment.number), moves.format(move=moment.played.move, best=moment.best.move)]
        key.append(", ".join(text for mark, text in legend.items() if mark in marks.values()))
    else:
        board = analysis.record.board
        marks = recent_marks(board) | marked((choice.move for choice in analysis.candidates), Mark.CHANCE)
        key = [_("The final position") if board.outcome else _("The position now (+ best moves)")]
    is_in_stones = is_keryo(board.rules)
    taken = _("Stones taken: X {first}, O {second}") if is_in_stones else _("Pairs taken: X {first}, O {second}")
    key.append(taken.format(first=counter(board, Player.BLACK), second=counter(board, Player.WHITE)))
    diagram = Text.from_ansi("\n".join(_cropped(board, marks)))
    graph = graph_lines(Graph.of(analysis), _WIDTH - _GAP - max(map(len, diagram.split())))
    grid = Table.grid(Column(no_wrap=True), padding=(0, _GAP))
    grid.add_row(diagram, Text.from_ansi("\n".join([*filter(None, key), *(["", *graph] if graph else ())])))
    return _lines(grid)


def _cropped(board: Board, marks: dict[Point, Mark]) -> list[str]:
    """Leave out empty rows far from the stones, so that a 19×19 board fits the screen."""
    letters, *rows = render_board(board, marks)
    used = [len(rows) - 1 - point.row for point in (*board, *marks)]
    count = max(_DIAGRAM_ROWS, max(used) - min(used) + 1)
    first = max(min((min(used) + max(used) + 1 - count) // 2, len(rows) - count), 0)
    return [letters, *rows[first : first + count]]


def _moments(analysis: Analysis, shown: list[Moment], sides: Sides) -> list[str]:
    """The first comes first, and the others in the order of play. Those that are not shown get only their numbers."""
    grid = Table.grid(padding=(0, 1))
    for moment in shown[:1] + sorted(shown[1:], key=lambda moment: moment.number):
        remark = Text.assemble((sides.heading(moment), "bold"), " ", coach(sides.person).explain(moment))
        grid.add_row(MOMENT if moment in analysis.moments else "-", remark)
    if others := [str(moment.number) for moment in analysis.moments if moment not in shown]:
        text = ngettext(
            "Move {numbers} also mattered: see --move {first}.",
            "Moves {numbers} also mattered: see --move {first}.",
            len(others),
        )
        grid.add_row(MOMENT, text.format(numbers=", ".join(others), first=others[0]))
    is_clean = analysis.record.board.outcome and not analysis.moments
    return _lines(grid, *[_("No single move stands out as an error.")] * bool(is_clean))


def _candidates(analysis: Analysis, sides: Sides, *, is_brief: bool) -> list[str]:
    if not analysis.candidates:
        return []
    board = analysis.record.board
    text = _("Best moves now for {player}, at depth {depth}:") if analysis.depth else _("Best moves now for {player}:")
    heading = Text(text.format(player=sides.label(board.turn), depth=analysis.depth), "bold")
    worths = {choice: coach().worth(choice, len(board.moves) + 1) for choice in analysis.candidates}
    if is_brief:
        return _lines(Text.assemble(heading, " ", ", ".join(f"{each.move} ({worths[each]})" for each in worths)))
    grid = Table.grid(Column(no_wrap=True), Column(no_wrap=True), padding=(0, 2))
    for choice, worth in worths.items():
        line = _moves(choice.line, _MOVES_IN_A_ROW if analysis.moves else len(choice.line))
        grid.add_row(f"  {choice.move}", worth, line)
    return _lines(heading, grid)


def _moves(line: tuple[Point, ...], most: int) -> str:
    return " ".join(map(str, line[:most])) + " ..." * (len(line) > most)


def _lines(*blocks: RenderableType) -> list[str]:
    """Drawn, so that they can be counted against the screen's height."""
    screen = console()
    with screen.capture() as capture:
        screen.print(Group(*blocks), width=_WIDTH)
    return [line.rstrip() for line in capture.get().splitlines()]
