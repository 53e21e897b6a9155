"""The one game loop. A kind of game joins it by being a `Session`."""

import enum
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from pente_cli.i18n import N_, _, explain, without_accents
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.console import Console
from pente_cli.wording.rounds import example_move
from pente_core import IllegalMoveError, PenteError, Point
from pente_core.errors import quote

_HELP = (N_("help"), "ajuda", "rules", "regras", "h", "?")
_QUIT = (N_("quit"), "sair", "exit", "q")
_LONGEST_ECHO = 12


class Turn(enum.Enum):
    """What a session waits for.

    `PAUSE` keeps a board in view until the player is ready, and what they type then counts on the next board.
    At a `BREAK` it does not, because that board is one that they cannot know.
    """

    PLAYER = enum.auto()
    AI = enum.auto()
    PAUSE = enum.auto()
    BREAK = enum.auto()
    OVER = enum.auto()


class Command(NamedTuple):
    """A word that can be typed at the prompt.

    `names` are accepted in every language, so they include the Portuguese, in lower case and without accents.
    Help shows the translations of the first name and of `summary`, and leaves out a command with no summary.
    `action` returns one line to say, or None to have the screen drawn again.
    """

    names: tuple[str, ...]
    summary: str | None
    action: Callable[[], str | None]


class Session(Protocol):
    """A game as the loop sees it. The loop itself supplies `help` and `quit`."""

    def commands(self) -> Sequence[Command]:
        """The commands of this kind of game."""

    def turn(self) -> Turn:
        """What happens next."""

    def screen(self) -> Screen:
        """What to show now."""

    def prompt(self) -> str:
        """The question for the player, without its `> `."""

    def play(self, move: Point) -> None:
        """Take the player's move, or raise `IllegalMoveError`."""

    def proceed(self) -> None:
        """Play the AI's move, or end a pause."""

    def guide(self) -> Sequence[str]:
        """The paragraphs that open the help. With the commands they must fit in 18 lines."""

    def farewell(self) -> str:
        """The line for a player who leaves before the end."""


def run_session(session: Session) -> None:
    """Play until the session is over, the player quits or the input ends."""
    _Loop(session, Console()).run()


class _Loop:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console = session, console
        self._needs_drawing = True
        self._has_quit = False

    def run(self) -> None:
        try:
            while not self._has_quit:
                turn = self._session.turn()
                if turn is Turn.AI:
                    with self._console.thinking(self._session.screen()):
                        self._session.proceed()
                    self._needs_drawing = True
                    continue
                if self._needs_drawing:
                    self._console.show(self._session.screen())
                if turn is Turn.OVER:
                    return
                self._needs_drawing = False
                self._take_input(turn)
        except KeyboardInterrupt:
            self._console.say(self._session.farewell())
            raise
        self._console.say(self._session.farewell())

    def _take_input(self, turn: Turn) -> None:
        # A pipe has no need to look at a finished board before it goes.
        is_asked = turn is Turn.PLAYER or self._console.is_terminal
        line = self._console.ask(self._session.prompt()) if is_asked else ""
        if line is None:
            self._quit()
            return
        word = without_accents(line).strip().lower()
        if turn is not Turn.PLAYER and word not in _QUIT:
            self._session.proceed()
            self._needs_drawing = True
            if not word or turn is Turn.BREAK or self._session.turn() is not Turn.PLAYER:
                return
            self._console.show(self._session.screen())
        self._obey(word, line.strip())

    def _obey(self, word: str, line: str) -> None:
        command = next((command for command in self._commands() if word in command.names), None)
        self._needs_drawing = word not in _HELP
        message = command.action() if command else self._move(line)
        if message is not None:
            self._console.answer(self._session.screen(), message)
            self._needs_drawing = False

    def _move(self, line: str) -> str | None:
        board = self._session.screen().board
        if not line:
            return _("Type a point such as {example}, or help.").format(example=example_move(board))
        try:
            move = Point.parse(line, board.rules.size)
        except PenteError as error:
            # Only the error for text that looks nothing like a point has an example.
            if "example" not in error.values:
                return sentence(error)
            text = quote(line if len(line) <= _LONGEST_ECHO else f"{line[:_LONGEST_ECHO]}...")
            return _("{text} is not a move. Type a point such as {example}, or help.").format(
                text=text, example=example_move(board)
            )
        try:
            self._session.play(move)
        except IllegalMoveError as error:
            return sentence(error)
        return None

    def _commands(self) -> list[Command]:
        return [
            Command(_HELP, N_("show the rules and the commands"), self._help),
            *self._session.commands(),
            Command(_QUIT, N_("leave the game"), self._quit),
        ]

    def _help(self) -> None:
        listed = [(_(command.names[0]), _(command.summary)) for command in self._commands() if command.summary]
        width = max(len(name) for name, _summary in listed)
        table = [f"  {name:{width}}  {summary}" for name, summary in listed]
        self._console.show_page(self._session.screen(), [*self._session.guide(), "", *table])

    def _quit(self) -> None:
        self._has_quit = True


def sentence(error: PenteError) -> str:
    """A library error as a sentence of the game's screen."""
    text = explain(error)
    return f"{text[:1].upper()}{text[1:]}."
