"""The commands that change a game, and save it."""

import contextlib
from collections.abc import Iterator

from pente_cli.i18n import _
from pente_cli.sessions.question import Question
from pente_cli.sessions.saving import SAVE
from pente_cli.sessions.session import Command, Session
from pente_cli.sessions.study.set_up import SetUp
from pente_cli.sessions.study.workspace import OpenGame, Outcome, Workspace
from pente_cli.wording.sides import Sides
from pente_core import Board, Point
from pente_core.records import Record


class Editing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def commands(self) -> list[Command]:
        return [
            Command(("promote", "promover"), None, self._promote),
            Command(("delete", "apagar"), None, self._delete),
            Command(("comment", "comentar"), None, self._comment, takes_text=True),
            Command(("setup", "montar"), None, self._set_up),
            Command(SAVE, None, self._save, takes_text=True),
        ]

    def play(self, move: Point) -> None:
        cursor = self._workspace.cursor
        if known := next((child for child in cursor.node.children if child.move == move), None):
            cursor.go_to(known)
            return
        with self._changing():
            cursor.go_to(cursor.node.add(move))

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Keep the change, and say so if it has changed a result that the game had."""
        game = self._workspace.game
        before = game.record.result
        yield
        game.changed()
        if before not in ("*", game.record.result):
            notice = _("The result is now {result} and not {before}, to match the main line.")
            self._workspace.notify(notice.format(result=game.record.result, before=before))

    def _promote(self) -> None:
        with self._changing():
            self._workspace.cursor.node.promote()

    def _delete(self) -> Outcome:
        cursor = self._workspace.cursor
        node, parent = cursor.node, cursor.node.parent
        if parent is None:
            return _("There is no move here to delete.")

        def delete() -> None:
            with self._changing():
                node.remove()
                cursor.go_to(parent)

        if node.children and self._workspace.look.is_terminal:
            question = _("Delete {move} and all the moves after it?").format(move=node.move)
            return Question(self._workspace.screen(), question, delete)
        delete()
        return None

    def _comment(self, text: str) -> None:
        with self._changing():
            self._workspace.cursor.node.comment = text

    def _set_up(self) -> Session:
        def study(board: Board) -> None:
            self._workspace.open(OpenGame(Sides(Record(board))))
            self._workspace.game.changed()

        return SetUp(self._workspace.board(), self._workspace.look, study)

    def _save(self, text: str) -> Outcome:
        return self._workspace.game.saver.save(text, self._workspace.screen(), self._workspace.notify)
