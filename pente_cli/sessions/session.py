"""What a kind of game must provide. It takes events and gives screens, and knows nothing of the terminal."""

import abc
import enum
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pente_cli.i18n import _
from pente_cli.sessions.screen import Screen
from pente_core import Point


class Turn(enum.Enum):
    """What a session waits for."""

    PLAYER = enum.auto()  # a move or a command
    CHOICE = enum.auto()  # one of its buttons
    LIST = enum.auto()  # one of its buttons, or of the rows on its screen
    MENU = enum.auto()  # one of its commands, which its screen's menu offers
    WORK = enum.auto()  # the AI or the coach, to finish in `proceed`
    PAUSE = enum.auto()  # Enter. Anything else that is typed counts on the next board.
    BREAK = enum.auto()  # Enter. Anything else is dropped, because the player cannot know the next board.
    PLAYBACK = enum.auto()  # a moment, or Enter on a terminal that cannot wait by itself
    OVER = enum.auto()


class Page(NamedTuple):
    """Lines to read in place of the board, until Enter. They may have colours, and long ones are wrapped."""

    lines: Sequence[str]


class Command(NamedTuple):
    """A word that can be typed at the prompt.

    `names` are accepted in every language, so they include the Portuguese, in lower case and without accents.
    Help shows the translations of the first name and of `summary`, and leaves out a command with no summary.
    `action` returns one line to say, a page, a session to run on top of this one, or None to draw the screen again.
    If it `takes_text`, it gets the rest of the line.
    """

    names: tuple[str, ...]
    summary: str | None
    action: Callable[..., "str | Page | Session | None"]
    takes_text: bool = False


class Session(abc.ABC):
    """A game as the driver sees it. The driver itself supplies `help` and `quit`."""

    # Whether the sessions on top of this one have a `menu` button that comes back to it.
    is_home = False

    @abc.abstractmethod
    def turn(self) -> Turn:
        """What happens next."""

    @abc.abstractmethod
    def screen(self) -> Screen:
        """What to show now."""

    @abc.abstractmethod
    def prompt(self) -> str:
        """The question for the player, without its `> `."""

    def commands(self) -> Sequence[Command]:
        """The commands for the player's turn."""
        return ()

    def buttons(self) -> Sequence[Command]:
        """The commands that are offered now. At a choice, Enter takes the first."""
        return [command for command in self.commands() if command.summary] if self.turn() is Turn.PLAYER else ()

    def play(self, move: Point) -> None:
        """Take the player's move, or raise `IllegalMoveError`. It is called only at the player's turn."""
        raise NotImplementedError

    def choose(self, text: str) -> "str | Session | None":
        """Take what was typed at a list. Return one line to say, if it is wrong."""
        raise NotImplementedError

    def keys(self) -> Mapping[str, str]:
        """The keys that stand for commands, by prompt_toolkit's names. The wheel counts as `left` and `right`."""
        return {}

    def is_live(self) -> bool:
        """Whether the screen changes by itself."""
        return False

    def on_line(self) -> None:  # noqa: B027
        """The player has typed or clicked something, so a passing notice has been read."""

    def on_return(self, finished: "Session") -> None:  # noqa: B027
        """The session that was on top of this one has ended."""

    def rest(self) -> None:  # noqa: B027
        """Stop any work in the background, because this session is out of view."""

    def proceed(self, cancel: threading.Event) -> "Page | Session | None":
        """Do the work, or end a pause. It may return a page, or a session to run on top of this one."""
        return None

    def work_notice(self) -> str:
        """What to say while the work takes long."""
        return _("The AI is thinking...")

    def guide(self) -> Sequence[str]:
        """The paragraphs that open the help. With the commands they must fit in 18 lines."""
        return ()

    def farewell(self) -> Sequence[str]:
        """The last lines, for a player who leaves before the session is over."""
        return ()
