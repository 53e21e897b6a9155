"""What a kind of game must provide. It takes events and gives screens, and knows nothing of the terminal."""

import abc
import enum
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pente_cli.i18n import N_, _
from pente_cli.render import Look, Text, Tone
from pente_cli.sessions.screen import Screen
from pente_cli.wording import rounds as words
from pente_core import Point

BACK = (N_("back"), "voltar")
FORWARD = (N_("next"), "proximo")
CLOSE = (N_("close"), "fechar", "done")


class Turn(enum.Enum):
    """What a session waits for."""

    PLAYER = enum.auto()  # a move or a command
    CHOICE = enum.auto()  # one of its buttons
    LIST = enum.auto()  # one of its buttons, or of the rows on its screen
    MENU = enum.auto()  # one of its commands, which its screen's menu offers
    WORK = enum.auto()  # the AI or the coach, to finish in `proceed`
    PAUSE = enum.auto()  # Enter. Anything else that is typed counts on the next board.
    BREAK = enum.auto()  # Enter or a command. Anything else is dropped, since the player cannot know the next board.
    PLAYBACK = enum.auto()  # a moment, or Enter on a terminal that cannot wait by itself
    OVER = enum.auto()


class Page(NamedTuple):
    """Lines to read in place of the board, until Enter. Long ones are wrapped.

    A report that suits itself to the window gives a function from the columns and the rows to its painted lines.
    """

    lines: tuple[str, ...] | Callable[[int, int], Sequence[str]]

    def fitted(self, columns: int, rows: int) -> Sequence[str]:
        return self.lines(columns, rows) if callable(self.lines) else self.lines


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
    # Whether this one has a `close` button while it is on top of another.
    is_closable = False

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
        """The keys that stand for commands, by prompt_toolkit's names. The wheel counts as `left` and `right`.

        `enter` is Enter on an empty line, at the player's turn.
        """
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

    def left_behind(self) -> Sequence[str]:
        """Lines about unsaved work, which are told on leaving even if this session was closed long before."""
        return ()


class Question(Session):
    """Runs `on_yes` only if the player says so, and says the line that it returns. Enter means no."""

    def __init__(self, screen: Screen, question: str, on_yes: Callable[[], str | Session | None]) -> None:
        self._screen, self._on_yes = screen._replace(news=[Text(question, Tone.STRONG)]), on_yes
        self._is_answered = False

    def turn(self) -> Turn:
        return Turn.OVER if self._is_answered else Turn.CHOICE

    def screen(self) -> Screen:
        return self._screen

    def prompt(self) -> str:
        return _("Yes or no")

    def buttons(self) -> Sequence[Command]:
        return [Command((N_("no"), "nao", "n"), None, self._no), Command((N_("yes"), "sim", "y", "s"), None, self._yes)]

    def _no(self) -> None:
        self._is_answered = True

    def _yes(self) -> str | Session | None:
        self._is_answered = True
        return self._on_yes()


def played_out(start: Screen, line: Sequence[Point], look: Look) -> list[Screen]:
    """A screen for each move of the line. The news of `start` stays above each move's own."""
    board, screens = start.board.copy(), []
    for number, move in enumerate(line, 1):
        board.push(move)
        step = f"{number}/{len(line)}: {words.last_move(board, start.you, look)}"
        screens.append(start._replace(board=board.copy(), marks={}, legend={}).with_news(step))
    return screens


class Playback(Session):
    """Goes through screens by itself, until the player steps through them.

    It rests on the last one, unless there is no `last_prompt`. `way_out` names the button that ends it.
    """

    def __init__(self, screens: Iterable[Screen], last_prompt: str | None, way_out: tuple[str, ...] = ()) -> None:
        self._screens, self._last_prompt, self._way_out = list(screens), last_prompt, (*way_out, *CLOSE)
        self._place, self._is_playing = 0, True

    def turn(self) -> Turn:
        if self._place == len(self._screens):
            return Turn.OVER
        if self._is_at_rest():
            return Turn.PAUSE
        return Turn.PLAYBACK if self._is_playing else Turn.BREAK

    def screen(self) -> Screen:
        return self._screens[self._place]

    def prompt(self) -> str:
        if self._last_prompt and self._is_at_rest():
            return self._last_prompt
        return _("Press Enter for the next move")

    def keys(self) -> dict[str, str]:
        return {"left": BACK[0], "right": FORWARD[0]} if len(self._screens) > 1 else {}

    def buttons(self) -> Sequence[Command]:
        steps = [Command(BACK, None, lambda: self._step(-1)), Command(FORWARD, None, lambda: self._step(1))]
        return [*(steps if len(self._screens) > 1 else ()), Command(self._way_out, None, self._close)]

    def proceed(self, cancel: threading.Event) -> None:
        self._place += 1

    def _is_at_rest(self) -> bool:
        return self._last_prompt is not None and self._place == len(self._screens) - 1

    def _step(self, step: int) -> None:
        self._place, self._is_playing = min(max(self._place + step, 0), len(self._screens) - 1), False

    def _close(self) -> None:
        self._place = len(self._screens)
