"""The commands that list a file's games, and open another."""

from collections.abc import Sequence

from pente_cli.files import lossless_suffix
from pente_cli.i18n import N_, _, sentence
from pente_cli.sessions.session import Command
from pente_cli.sessions.study.collection import Collection
from pente_cli.sessions.study.game_list import GameList
from pente_cli.sessions.study.workspace import OpenGame, Outcome, Workspace
from pente_cli.wording.sides import Sides
from pente_core import Board, PenteError, Player, Point
from pente_core.records import Record
from pente_core.study import Entry

_SYMMETRIES = range(8)


class Browsing:
    def __init__(self, workspace: Workspace, collection: Collection | None) -> None:
        self._workspace, self._collection = workspace, collection
        self._list: GameList | None = None

    def commands(self) -> list[Command]:
        return [Command((N_("games"), "partidas"), None, self.list_games)]

    def list_games(self) -> Outcome:
        if not (collection := self._collection):
            return no_collection()
        board = self._workspace.board()
        try:
            entries: Sequence[Entry] = collection.explorer.games(board if list(board) else None)
        except PenteError as error:
            return sentence(error)
        if not entries:
            return _("No game reached this position.")
        if [entry.number for entry in entries] == [self._workspace.game.number]:
            # A list of the open game alone is of no use to someone who wants the next one.
            entries = list(self._list.entries) if self._list else collection.explorer.games()
        # The same list comes back with its search and its page.
        if self._list is None or self._list.entries != entries:
            self._list = GameList(collection, entries, self._workspace.look, self._open)
        self._list.is_open = True
        return self._list

    def _open(self, number: int) -> None:
        """A game that reached the position in view opens there, turned the same way if it has no notes."""
        assert self._collection
        workspace, view = self._workspace, self._workspace.board()
        edited = next((game for game in workspace.edited_games() if game.number == number), None)
        (record,) = [edited.record] if edited else self._collection.games({number})
        count, symmetry = _where_reached(record.board, view) if list(view) else (None, 0)
        notice = ""
        if symmetry and (edited or _has_notes(record)):
            notice = _("This game reached a mirror image. It is shown as played, since its notes may name points.")
        elif symmetry:
            record = Record(record.board.transform(symmetry), record.tags, record.result)
            notice = _("This game reached a mirror image, so it is turned to match your board.")
        workspace.open(edited or OpenGame(Sides(record), focus=self._collection.focus_in(record), number=number))
        if count is not None:
            workspace.cursor.go_to([record.root, *record.root.mainline()][count])
            workspace.notify(notice)


def no_collection() -> str:
    return _("That needs a file of several games, as in 'pente study download.zip'.")


def _where_reached(game: Board, view: Board) -> tuple[int | None, int]:
    """The number of moves after which the game had these stones, and the symmetry that makes them the same."""
    wanted = _stones(view)
    for symmetry in _SYMMETRIES:
        board = game.transform(symmetry)
        while board.moves and _stones(board) != wanted:
            board.pop()
        if _stones(board) == wanted:
            return len(board.moves), symmetry
    return None, 0


def _stones(board: Board) -> dict[Point, Player | None]:
    return {point: board[point] for point in board}


def _has_notes(record: Record) -> bool:
    bare = Record(record.board.copy(), record.tags, record.result)
    return str(record) != str(bare) or lossless_suffix(record) != lossless_suffix(bare)
