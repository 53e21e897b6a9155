"""The `games` command, which opens another game of a file."""

from collections.abc import Callable
from typing import NamedTuple

from pente_cli.i18n import _
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command
from pente_cli.sessions.study.game_list import GameList
from pente_cli.sessions.study.workspace import OpenGame, Outcome, Workspace
from pente_cli.wording.sides import Sides
from pente_core.records import Record
from pente_core.study import Explorer


class Collection(NamedTuple):
    """A file's games, and the way to read one by its number."""

    explorer: Explorer
    game: Callable[[int], Record]


class Browsing:
    def __init__(self, workspace: Workspace, collection: Collection | None) -> None:
        self._workspace, self._collection = workspace, collection

    def commands(self) -> list[Command]:
        return [Command(("games", "partidas"), None, self.list_games)]

    def list_games(self) -> Outcome:
        if not (collection := self._collection):
            return no_collection()
        board = self._workspace.board()
        if not (entries := collection.explorer.games(board if list(board) else None)):
            return _("No game reached this position.")
        return GameList(
            Screen("", board, None),
            entries,
            lambda number: self._workspace.open(OpenGame(Sides(collection.game(number)))),
        )


def no_collection() -> str:
    return _("That needs a file of several games, as in 'pente study download.zip'.")
