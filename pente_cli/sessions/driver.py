"""Runs sessions for either terminal: it reads what the player typed, and keeps one session on top of another."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pente_cli.i18n import N_, _, quoted, sentence, without_accents
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording.rounds import example_move, listing
from pente_core import IllegalMoveError, PenteError, Point

_HELP = (N_("help"), "ajuda", "rules", "regras", "h", "?")
_QUIT = (N_("quit"), "sair", "exit", "q")
_NEXT = (N_("continue"), "continuar")
_LONGEST_ECHO = 12


class Button(NamedTuple):
    """Pressing it is the same as typing `word`."""

    label: str
    word: str


class View(NamedTuple):
    """All that a terminal shows at one moment. A `page` of help stands in place of the board.

    At a choice, `choices` says what each button does.
    """

    turn: Turn
    screen: Screen
    prompt: str
    buttons: Sequence[Button]
    choices: Sequence[str]
    page: Sequence[str]
    work_notice: str
    keys: Mapping[str, str]

    def showing(self, move: Point) -> "View":
        """How it looks once a legal move is played, before the session has heard of it."""
        if self.screen.places_stones:
            return self
        board = self.screen.board.copy()
        board.push(move)
        return self._replace(turn=Turn.WORK, screen=self.screen._replace(board=board, news=(), marks={}, legend={}))


def is_quitting(line: str) -> bool:
    return _word_in(line) in _QUIT


class Driver:
    """One thread at a time may use it. Setting `cancel` from another ends its work with `CancelledError`."""

    def __init__(self, session: Session) -> None:
        self._first = session
        self._sessions = [session]
        self._page: list[str] = []
        self.has_quit = False
        self.cancel = threading.Event()

    def turn(self) -> Turn:
        return self._sessions[-1].turn()

    def view(self) -> View:
        session = self._sessions[-1]
        buttons = [Button(_(command.names[0]), command.names[0]) for command in self._buttons()]
        turn = session.turn()
        choices = _explained(session.buttons()) if turn is Turn.CHOICE else []
        return View(
            turn,
            session.screen(),
            session.prompt(),
            buttons,
            choices,
            self._page,
            session.work_notice(),
            session.keys(),
        )

    def proceed(self) -> None:
        self._settle(self._sessions[-1].proceed(self.cancel))

    def take(self, line: str) -> str | None:
        """Act on a line from the player. Return an answer in one line, or None if the view has changed."""
        word, turn, had_page = _word_in(line), self.turn(), bool(self._page)
        self._page = []
        self._sessions[-1].on_line()
        buttons = self._buttons()
        if had_page and not word:
            return None
        if button := next((button for button in buttons if word in button.names), None):
            return self._obey(button)
        if turn is Turn.LIST:
            answer = self._sessions[-1].choose(word)
            self._settle(None)
            return answer
        if turn is Turn.CHOICE:
            if not word:
                return self._obey(buttons[0])
            return _("Type one of: {words}.").format(words=listing([_(each.names[0]) for each in buttons], _("or")))
        if turn is not Turn.PLAYER:
            self.proceed()
            return self.take(line) if word and turn is Turn.PAUSE and self.turn() is Turn.PLAYER else None
        first, _space, text = line.strip().partition(" ")
        for command in self._sessions[-1].commands():
            if (_word_in(first) if command.takes_text else word) in command.names:
                return self._obey(command, text.strip())
        return self._move(line.strip())

    def is_live(self) -> bool:
        return self._sessions[-1].is_live() and not self._page

    def rest(self) -> None:
        """Stop all work in the background."""
        for session in self._sessions:
            session.rest()

    def last_screen(self) -> Screen:
        """The screen of the session that the command began with."""
        return self._first.screen()

    def farewell(self) -> Sequence[str]:
        return self._first.farewell()

    def _buttons(self) -> list[Command]:
        session, leave = self._sessions[-1], Command(_QUIT, N_("leave the game"), self._quit)
        buttons, turn = list(session.buttons()), session.turn()
        if turn in (Turn.PLAYER, Turn.WORK):
            return [*buttons, Command(_HELP, N_("show the rules and the commands"), self._help), leave]
        return [*(buttons or [Command(_NEXT, None, self.proceed)]), leave]

    def _obey(self, command: Command, text: str = "") -> str | None:
        outcome = command.action(text) if command.takes_text else command.action()
        if isinstance(outcome, str):
            return outcome
        self._settle(outcome)
        return None

    def _settle(self, newcomer: Session | None) -> None:
        if newcomer:
            self._sessions[-1].rest()
            self._sessions.append(newcomer)
        while len(self._sessions) > 1 and self.turn() is Turn.OVER:
            self._sessions.pop().rest()

    def _move(self, line: str) -> str | None:
        session = self._sessions[-1]
        board = session.screen().board
        if not line:
            return _("Type a point such as {example}, or help.").format(example=example_move(board))
        try:
            move = Point.parse(line, board.rules.size)
        except PenteError as error:
            # Only the error for text that looks nothing like a point has an example.
            if "example" not in error.values:
                return sentence(error)
            return _("{text} is not a move. Type a point such as {example}, or help.").format(
                text=quoted(line, _LONGEST_ECHO), example=example_move(board)
            )
        try:
            session.play(move)
        except IllegalMoveError as error:
            return sentence(error)
        return None

    def _help(self) -> None:
        self._page = [*self._sessions[-1].guide(), "", *_explained(self._buttons())]

    def _quit(self) -> None:
        self.has_quit = True


def _explained(commands: Sequence[Command]) -> list[str]:
    listed = [(_(command.names[0]), _(command.summary)) for command in commands if command.summary]
    width = max((len(name) for name, _summary in listed), default=0)
    return [f"  {name:{width}}  {summary}" for name, summary in listed]


def _word_in(line: str) -> str:
    return without_accents(line).strip().lower()
