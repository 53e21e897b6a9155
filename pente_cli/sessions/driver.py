"""Runs sessions for either terminal: it reads what the player typed, and keeps one session on top of another."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pente_cli.i18n import N_, _, quoted, sentence, without_accents
from pente_cli.render import Text
from pente_cli.sessions.screen import Item, Screen
from pente_cli.sessions.session import CLOSE, Command, Page, Session, Turn
from pente_cli.wording.rounds import example_move, listing
from pente_core import IllegalMoveError, PenteError, Point

_HELP = (N_("help"), "ajuda", "rules", "regras", "h", "?")
_QUIT = (N_("quit"), "sair", "exit", "q")
_NEXT = (N_("continue"), "continuar")
_MENU = (N_("menu"), "home")
_READ = (N_("read"), "ler")
_LONGEST_ECHO = 12
# A comment may be long. This only stops a whole file that was pasted by mistake.
LONGEST_LINE = 100_000


class View(NamedTuple):
    """All that a terminal shows at one moment. A `page` stands in place of the board, and `choices` are explained."""

    turn: Turn
    screen: Screen
    prompt: str
    buttons: Sequence[Item]
    choices: Sequence[Item]
    page: Page | None
    work_notice: str
    keys: Mapping[str, str]

    def options(self) -> list[str]:
        """The lines that the arrow keys choose from, where they do not move over the board."""
        if self.turn is Turn.CHOICE:
            return [button.line for button in self.buttons]
        rows = self.screen.menu if self.turn is Turn.MENU else self.screen.rows
        return [row.line for row in rows if row.line]

    def after(self, line: str) -> "View":
        """How it looks if the line is a legal move, before the session has heard of it."""
        if self.turn is not Turn.PLAYER or self.page or self.screen.places_stones:
            return self
        board = self.screen.board.copy()
        try:
            board.push(Point.parse(line))
        except PenteError:
            return self
        return self._replace(turn=Turn.WORK, screen=self.screen._replace(board=board, news=(), marks={}, legend={}))

    def way_back(self) -> str:
        """The last line of a page."""
        return _("Press Enter to go back.") if self.screen.menu else _("Press Enter to see the board again.")

    def with_news(self, *more: Text | str) -> "View":
        return self._replace(screen=self.screen.with_news(*more))


def is_quitting(line: str) -> bool:
    return _word_in(line) in _QUIT


def too_long_notice() -> str:
    return _("That is too long to be typed here, so it was not taken.")


class Driver:
    """One thread at a time may use it. Setting `cancel` from another ends its work with `CancelledError`."""

    def __init__(self, session: Session) -> None:
        self._sessions = [session]
        self._page: Page | None = None
        self._left_behind: list[str] = []
        self.has_quit = False
        self.cancel = threading.Event()

    @property
    def _top(self) -> Session:
        return self._sessions[-1]

    def turn(self) -> Turn:
        return self._top.turn()

    def view(self) -> View:
        session = self._top
        turn, buttons = session.turn(), [*map(_button, self._buttons())]
        choices = [_button(command) for command in session.buttons() if command.summary] if turn is Turn.CHOICE else []
        notice, keys = session.work_notice(), session.keys()
        return View(turn, session.screen(), session.prompt(), buttons, choices, self._page, notice, keys)

    def proceed(self) -> str | None:
        return self._settle(self._top.proceed(self.cancel))

    def take(self, line: str) -> str | None:
        """Act on a line from the player. Return an answer, or None if the view has changed."""
        if len(line) > LONGEST_LINE:
            return too_long_notice()
        # Windows gives an emoji as two surrogates. A lone one is a byte that was not text, and could not be written.
        line = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        word, turn, had_page = _word_in(line), self.turn(), bool(self._page)
        self._page = None
        if word in _READ:
            screen = self._top.screen()
            return self._settle(Page(tuple(text.words for text in (*screen.lead(), *screen.paragraphs()))))
        self._top.on_line()
        buttons = self._buttons()
        if had_page and not word:
            return None
        if button := next((button for button in buttons if word in button.names), None):
            return self._obey(button)
        if turn is Turn.LIST:
            return self._settle(self._top.choose("" if word in _HELP[:2] else word))
        if turn is Turn.MENU:
            screen = self._top.screen()
            lines = {str(number): item.line for number, item in enumerate(screen.menu, 1)}
            advice = _("Type a number from 1 to {last}.").format(last=len(lines))
            line = lines.get(word, line) if word else screen.default_item().line
            return self._command(line, lambda _line: self._settle(self._help(advice)) if word in _HELP else advice)
        if turn is Turn.CHOICE:
            return self._name_the_buttons() if word else self._obey(buttons[0])
        if turn is Turn.BREAK:
            return self._command(line, lambda _line: self.proceed())
        if turn is not Turn.PLAYER:
            self.proceed()
            return self.take(line) if word and turn is Turn.PAUSE and self.turn() is Turn.PLAYER else None
        return self._command(line if word else self._top.keys().get("enter", ""), self._move)

    def is_live(self) -> bool:
        return self._top.is_live() and not self._page

    def rest(self) -> None:
        """Stop all work in the background."""
        for session in self._sessions:
            session.rest()

    def last_screen(self) -> Screen | None:
        """The screen of the game that the player chose, or None at a menu."""
        screens = (session.screen() for session in self._sessions if not session.is_home)
        return next((screen for screen in screens if not screen.menu), None)

    def farewell(self) -> list[str]:
        """What to say on leaving: the words of the game that the player chose, and where unsaved work is."""
        farewells = (session.farewell() for session in sorted(self._sessions, key=lambda session: session.is_home))
        farewell = () if self.turn() is Turn.OVER else next(filter(None, farewells), ())
        left_open = (line for session in self._sessions for line in session.left_behind())
        return list(dict.fromkeys([*farewell, *self._left_behind, *left_open]))

    def _buttons(self) -> list[Command]:
        session = self._top
        buttons, turn = list(session.buttons()), session.turn()
        if turn in (Turn.PLAYER, Turn.WORK):
            buttons.append(Command(_HELP, N_("show the rules and the commands"), self._help))
        elif not buttons and turn not in (Turn.MENU, Turn.LIST):
            buttons.append(Command(_NEXT, None, self.proceed))
        if session.is_closable and len(self._sessions) > 1:
            buttons.append(Command(CLOSE, N_("go back"), self._close_top))
        if self._sessions[0].is_home and len(self._sessions) > 1:
            buttons.append(Command(_MENU, N_("go back to the home screen"), self._go_home))
        return [*buttons, Command(_QUIT, N_("leave the game"), self._quit)]

    def _command(self, line: str, otherwise: Callable[[str], str | None]) -> str | None:
        first, _space, text = line.strip().partition(" ")
        for command in self._top.commands():
            if _word_in(first if command.takes_text else line) in command.names:
                return self._obey(command, text.strip())
        return otherwise(line.strip())

    def _obey(self, command: Command, text: str = "") -> str | None:
        return self._settle(command.action(text) if command.takes_text else command.action())

    def _settle(self, outcome: str | Page | Session | None) -> str | None:
        if isinstance(outcome, Page):
            self._page = outcome
        elif isinstance(outcome, Session):
            self._top.rest()
            self._sessions.append(outcome)
        while len(self._sessions) > 1 and self.turn() is Turn.OVER:
            self._close_top()
        return outcome if isinstance(outcome, str) else None

    def _close_top(self) -> None:
        finished = self._sessions.pop()
        finished.rest()
        self._left_behind += finished.left_behind()
        self._top.on_return(finished)

    def _go_home(self) -> None:
        while len(self._sessions) > 1:
            self._close_top()

    def _name_the_buttons(self) -> str:
        names = [_(button.names[0]) for button in self._buttons()]
        return _("Type one of: {words}.").format(words=listing(names, _("or")))

    def _move(self, line: str) -> str | None:
        session = self._top
        board = session.screen().board
        if not line and board.outcome:
            return self._name_the_buttons()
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

    def _help(self, *advice: str) -> Page:
        return Page((*advice, *self._top.guide(), "", *explained(map(_button, self._buttons()))))

    def _quit(self) -> None:
        self.has_quit = True


def explained(buttons: Iterable[Item]) -> list[str]:
    listed = [button for button in buttons if button.detail]
    width = max((len(button.label) for button in listed), default=0)
    return [f"  {button.label:{width}}  {button.detail}" for button in listed]


def _button(command: Command) -> Item:
    return Item(_(command.names[0]), _(command.summary) if command.summary else "", command.names[0])


def _word_in(line: str) -> str:
    return without_accents(line).strip().lower()
