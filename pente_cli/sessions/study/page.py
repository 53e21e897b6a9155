"""What the study board says about the position in view."""

from collections.abc import Sequence

import click

from pente_cli.i18n import _, printable
from pente_cli.render import Mark
from pente_cli.reports.collection import moves_table
from pente_cli.reports.graph import PROVED, graph
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.sessions.study.workspace import Workspace
from pente_cli.wording.moments import moment_text, percent
from pente_cli.wording.rounds import listing, verdict
from pente_cli.wording.rules import rule_names
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Point, SearchResult
from pente_core.study import Analysis, Explorer

_RANKS = (Mark.BEST, Mark.SECOND, Mark.THIRD)
_PANE_WIDTH = 30
_BRANCHES_SHOWN = 6
_MOVES_BEFORE, _MOVES_LINKED = 4, 7


def game_screen(workspace: Workspace) -> Screen:
    """The position in view, with what the game itself says about it."""
    game, cursor, board = workspace.game, workspace.cursor, workspace.board()
    moment = game.moment_here()
    news = [
        workspace.notice,
        verdict(board, None, workspace.look) if board.outcome else "",
        *_tree_news(cursor),
        Text(moment_text(moment, game.sides), Tone.BAD) if moment else "",
    ]
    title = [_("Study   Move {number}/{total}").format(number=cursor.number, total=len(cursor.line) - 1)]
    if not cursor.is_on_main_line:
        title.append(_("Side line"))
    return Screen("   ".join([*title, *rule_names(board.rules)]), board, None, news, links=_move_links(cursor))


def engine_news(results: Sequence[SearchResult], board: Board, look: Look) -> list[Text]:
    if not results:
        return []
    head = _("Best for {stone}, at depth {depth}:").format(stone=look.name(board.turn), depth=results[0].depth)
    lines = [
        f"{rank}. {_worth(result, board)}: {' '.join(map(str, result.line))}" for rank, result in enumerate(results, 1)
    ]
    return [Text(f"{head}\n{lines[0]}", Tone.STRONG), *map(Text, lines[1:])]


def engine_marks(results: Sequence[SearchResult]) -> dict[Point, Mark]:
    return {result.move: mark for result, mark in zip(results, _RANKS, strict=False)}


def _worth(result: SearchResult, board: Board) -> str:
    if not result.win_in:
        return _("about {percent}%").format(percent=percent(result))
    end = len(board.moves) + (2 * result.win_in - 1 if result.win_in > 0 else -2 * result.win_in)
    return (_("forced win by move {end}") if result.win_in > 0 else _("forced loss by move {end}")).format(end=end)


def _tree_news(cursor: Cursor) -> list[Text]:
    """The move's comment, and the side lines that start here."""
    comment = printable(cursor.node.comment, " ")
    tried = [f"{child.move}{child.mark}" for child in cursor.node.children]
    lines = _("Lines from here: {moves}.").format(moves=listing(tried)) if len(tried) > 1 else ""
    return [Text(comment, Tone.STRONG), Text(lines)]


def _move_links(cursor: Cursor) -> list[tuple[str, str]]:
    """The moves round this one, each with the command that goes there."""
    first = max(min(cursor.number - _MOVES_BEFORE, len(cursor.line) - _MOVES_LINKED), 1)
    nodes = list(enumerate(cursor.line))[first : first + _MOVES_LINKED]
    return [
        (f"{'*' if number == cursor.number else ''}{number}.{node.move}{node.mark}", f"go {number}")
        for number, node in nodes
    ]


def graph_pane(analysis: Analysis) -> list[str]:
    if len(analysis.moves) < 2:
        return []
    rows = graph(analysis.moves, [moment.review.number for moment in analysis.moments], _PANE_WIDTH)
    return [_("Who stood better ({proved} is proved)").format(proved=PROVED), *map(click.unstyle, rows)]


def explorer_pane(explorer: Explorer, board: Board) -> list[str]:
    branches = explorer.moves(board)[:_BRANCHES_SHOWN]
    return moves_table(branches, is_for_player=False) if branches else [_("No game went on from here.")]
