"""What was played from the position in view, with the engine's view of each move."""

from collections.abc import Mapping, Sequence

from pente_cli.i18n import _, sentence
from pente_cli.reports.collection import aligned, branch_cells
from pente_cli.sessions.screen import Row
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.sessions.study.live_lines import LiveLines
from pente_cli.wording.moments import percent
from pente_cli.wording.text import Look, Tone, wrap_text
from pente_core import Board, PenteError, Point, SearchResult
from pente_core.study import Branch, Choice, Explorer

_Line = Choice | SearchResult

_WIDTH = 30
_BRANCHES_SHOWN = 6
# A move stands out if it leaves this many points less of a chance than the best one.
_POOR_BY = 10


class ExplorerPane:
    """The results are the player's, if the explorer has one. The engine speaks for the side to move."""

    def __init__(self, explorer: Explorer, look: Look, *, is_for_player: bool) -> None:
        self._explorer, self._is_for_player = explorer, is_for_player
        self._lines = LiveLines(can_be_redrawn=look.has_mouse)
        # The screen is drawn five times a second, and a large collection takes a good part of that to answer.
        self._asked: tuple[Board, list[Point]] | None = None
        self._branches: list[Branch] = []

    def rows(self, cursor: Cursor, best_lines: Sequence[_Line]) -> list[Row]:
        """There are no `best_lines` while the engine is off."""
        board, tried = cursor.node.board(), cursor.tried_moves()
        try:
            if (board, tried) != self._asked:
                self._branches = self._explorer.moves(board, prefer=tried)[:_BRANCHES_SHOWN]
                self._asked = board, tried
        except PenteError as error:
            return [Row(line) for line in wrap_text(sentence(error), _WIDTH)]
        if not self._branches:
            return [Row(_("No game went on from here."))]
        results = self._lines.of_each(board, [branch.move for branch in self._branches]) if best_lines else ()
        views = {line.move: _no_better_than(best_lines[-1], line) for line in results}
        return self._table(views | {line.move: line for line in best_lines}, next(iter(best_lines), None))

    def rest(self) -> None:
        self._lines.stop()

    def _table(self, views: Mapping[Point, _Line], best: _Line | None) -> list[Row]:
        heads = (_("Won"), _("Lost")) if self._is_for_player else (_("1st"), _("2nd"))
        cells, tones = [["", _("Played"), *heads, _("Engine") if best else ""]], []
        for branch in self._branches:
            view = views.get(branch.move)
            is_poor = view is not None and best is not None and _is_poor(view, best)
            move, *counts = branch_cells(branch, is_for_player=self._is_for_player)
            cells.append([f"{move}?" if is_poor else move, *counts, _verdict(view) if view else ""])
            tones.append(Tone.BAD if is_poor else Tone.PLAIN)
        head, *lines = aligned(cells, left={0}, gap=" ")
        return [Row(head), *map(Row, lines, (str(branch.move) for branch in self._branches), tones)]


def _no_better_than(last_of_best: _Line, result: _Line) -> _Line:
    """The search for the best lines ranked every other move below them, so an estimate above them would be untrue."""
    if result.win_in or last_of_best.win_in or result.score <= last_of_best.score:
        return result
    return last_of_best


def _is_poor(result: _Line, best: _Line) -> bool:
    return (result.win_in or 0) < 0 <= (best.win_in or 0) or percent(best) - percent(result) >= _POOR_BY


def _verdict(result: _Line) -> str:
    if not result.win_in:
        return f"{percent(result)}%"
    return _("wins") if result.win_in > 0 else _("loses")
