"""The study board. Its commands are in the files beside this one, by job."""

import threading
from collections.abc import Sequence
from pathlib import Path

from pente_cli.i18n import N_, _
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.study import stepping
from pente_cli.sessions.study.aids import Aids
from pente_cli.sessions.study.autosave import where_changes_are
from pente_cli.sessions.study.browsing import Browsing
from pente_cli.sessions.study.coaching import Coaching
from pente_cli.sessions.study.collection import Collection
from pente_cli.sessions.study.editing import Editing
from pente_cli.sessions.study.workspace import OpenGame, Workspace
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import Look
from pente_core import Board, Player, Point
from pente_core.proof import Proof
from pente_core.records import Record

_BUTTONS = ("back", "next", "mistake", "show", "engine", "play", "save", "close")
_KEYS = {"left": "back", "right": "next", "up": "up", "down": "down", "home": "start", "end": "end"}
_KEYS |= {"pagedown": "mistake", "f5": "play"}
# Two spaces part the commands from their meaning.
_HELP = (
    N_("back, next, start, end, go N  step through the game (arrows, wheel, Home, End)"),
    N_("up, down, main  switch between the lines tried (arrows), or go to the main one"),
    N_("mistake  go to the next move that mattered (Page Down)"),
    N_("show  play out that mistake, or else the engine's best line"),
    N_("promote, delete  make this line the main one, or remove this move"),
    N_("comment TEXT  set this move's comment, or with no text remove it"),
    N_("setup  set up a position, stone by stone"),
    N_("engine, graph, threats, explore  switch these on and off"),
    N_("proof  show the proof that black wins, and let next follow it"),
    N_("games  list, search and sum up the games that reached this position"),
    N_("play N  play on from here against level N (F5)"),
    N_("save FILE  save as PGN, or as SGF if the name ends in .sgf"),
)


class StudySession(Session):
    """`pente study`. With no record it starts on the collection's list.

    `level` marks a game of the player's own, in which they had `colour`. One that `can_close` is the review of such
    a game: it opens where that was lost, and returns to the session below it.
    """

    def __init__(
        self,
        record: Record | None,
        look: Look,
        *,
        collection: Collection | None = None,
        path: Path | None = None,
        number: int | None = None,
        level: int | None = None,
        colour: Player = Player.BLACK,
        can_close: bool = False,
        proof: Proof | None = None,
    ) -> None:
        explorer = collection.explorer if collection else None
        sides = Sides(record or Record(Board(rules=explorer.rules if explorer else None)), level, colour)
        focus = collection.focus_in(sides.record) if collection else None
        game = OpenGame(sides, path, colour if level else focus, number)
        self._workspace = workspace = Workspace(game, look, self.screen)
        self._aids = Aids(workspace, collection, proof)
        self._editing, self._coaching = Editing(workspace), Coaching(workspace, self._aids)
        self._browsing = Browsing(workspace, collection)
        self._can_close, self._is_closed = can_close, False
        self._buttons = (*_BUTTONS, "games") if collection else _BUTTONS
        if record is None:
            workspace.work = lambda _cancel: self._browsing.list_games()
        elif can_close:
            workspace.work = self._coaching.go_to_turning_point

    def turn(self) -> Turn:
        if self._is_closed:
            return Turn.OVER
        return Turn.WORK if self._workspace.work or self._aids.is_behind() else Turn.PLAYER

    def screen(self) -> Screen:
        return self._aids.screen(is_live=self.is_live())

    def prompt(self) -> str:
        if self._workspace.board().outcome:
            return _("Game over")
        return _("{stone} to move").format(stone=self._workspace.look.name(self._workspace.board().turn))

    def is_live(self) -> bool:
        return self._aids.is_engine_on and self.turn() is Turn.PLAYER

    def keys(self) -> dict[str, str]:
        return _KEYS

    def commands(self) -> Sequence[Command]:
        commands = stepping.commands(self._workspace.cursor, self._aids.proof_move)
        for job in (self._editing, self._coaching, self._aids, self._browsing):
            commands += job.commands()
        if self._can_close:
            commands.append(Command((N_("close"), "fechar"), None, self._close))
        return commands

    def buttons(self) -> Sequence[Command]:
        commands = {command.names[0]: command for command in self.commands()}
        return [commands[name] for name in self._buttons if name in commands]

    def play(self, move: Point) -> None:
        self._editing.play(move)

    def proceed(self, cancel: threading.Event) -> Session | None:
        workspace = self._workspace
        self._aids.rest()
        outcome = workspace.work(cancel) if workspace.work else None
        workspace.work = None
        self._aids.catch_up()
        if isinstance(outcome, str):
            workspace.notify(outcome)
            return None
        return outcome

    def on_line(self) -> None:
        self._workspace.notify("")

    def work_notice(self) -> str:
        return _("Going through the game...") if self._workspace.work else _("Following the proof...")

    def guide(self) -> Sequence[str]:
        intro = _("Playing a move starts a side line. The numbers on the board are the engine's best moves.")
        return [intro, *(f"  {name:15}  {meaning}" for name, meaning in (_(row).split("  ") for row in _HELP))]

    def farewell(self) -> Sequence[str]:
        return where_changes_are(game.autosave for game in self._workspace.edited_games())

    def rest(self) -> None:
        self._aids.rest()
        self._workspace.game.rest()

    def _close(self) -> None:
        self._is_closed = True
