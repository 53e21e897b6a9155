"""A line of play, shown on the board a move at a time."""

import threading
from collections.abc import Iterable, Sequence

from pente_cli.i18n import N_, _
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.text import Look
from pente_core import Point

BACK = (N_("back"), "voltar")
FORWARD = (N_("next"), "proximo")
_CLOSE = (N_("close"), "fechar", "done")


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
        self._screens, self._last_prompt, self._way_out = list(screens), last_prompt, (*way_out, *_CLOSE)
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
