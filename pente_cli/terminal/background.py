"""Runs a driver on a thread of its own, so that the clickable screen never waits for the AI, the coach or the disk."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError

from pente_cli.render import Text, Tone
from pente_cli.sessions.driver import Driver, View
from pente_cli.sessions.session import Turn

# The two threads share the interpreter, so a move waits this long while its stone is drawn.
_DRAWING_SECONDS = 0.02
# Even an instant reply waits this long, so that the player sees their own move first.
_SHORTEST_REPLY_SECONDS = 0.18
_NOTICEABLE_SECONDS = 0.4
_PLAYBACK_SECONDS = 1.0
_LIVE_SECONDS = 0.2
# Leaving waits this long for a move to be saved. A search is cancelled sooner.
_LEAVING_SECONDS = 2.0


class Background(threading.Thread):
    """`view` is always ready to draw. `on_change` and `on_end` are called from this thread, until it is stopped."""

    def __init__(
        self, driver: Driver, on_change: Callable[[], object], on_end: Callable[[BaseException | None], object]
    ) -> None:
        super().__init__(name="pente-session", daemon=True)
        self._driver, self._on_change, self._on_end = driver, on_change, on_end
        self._view, self._busy_since = driver.view(), time.monotonic()
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._answer: str | None = None

    @property
    def is_busy(self) -> bool:
        """Whether the view is about to change, so that a click on it would be meant for something else."""
        return self._lines.unfinished_tasks > 0 or self._view.turn is Turn.WORK

    @property
    def view(self) -> View:
        view = self._view
        is_slow = view.turn is Turn.WORK and time.monotonic() - self._busy_since > _NOTICEABLE_SECONDS
        return view.with_news(view.work_notice) if is_slow else view

    def send(self, line: str) -> None:
        """Lines are taken in order, each once the session is ready for it. A move shows on the board at once."""
        if not self.is_busy:
            self._view, self._busy_since = self._view.after(line), time.monotonic()
        self._lines.put(line)

    def stop(self) -> None:
        self._driver.cancel.set()
        self._lines.put(None)
        self.join(_LEAVING_SECONDS)

    def run(self) -> None:
        ending = None
        try:
            while not self._driver.has_quit and (turn := self._driver.turn()) is not Turn.OVER:
                self._work() if turn is Turn.WORK else self._take_a_line(is_playing=turn is Turn.PLAYBACK)
                self._on_change()
        except BaseException as error:
            ending = error
        if not self._driver.cancel.is_set():
            self._on_end(ending)

    def _take_a_line(self, *, is_playing: bool) -> None:
        patience = _PLAYBACK_SECONDS if is_playing else _LIVE_SECONDS if self._driver.is_live() else None
        try:
            line = self._lines.get(timeout=patience)
        except queue.Empty:
            self._publish(self._driver.proceed() if is_playing else self._answer)
            return
        if line is None:
            raise CancelledError
        if self._view.turn is Turn.WORK:
            time.sleep(_DRAWING_SECONDS)
        self._publish(self._driver.take(line))
        self._lines.task_done()

    def _work(self) -> None:
        self._busy_since = time.monotonic()
        if self._driver.cancel.wait(_SHORTEST_REPLY_SECONDS if self._lines.empty() else 0):
            raise CancelledError
        self._publish(self._driver.proceed())

    def _publish(self, answer: str | None) -> None:
        self._view, self._answer = self._driver.view().with_news(Text(answer or "", Tone.STRONG)), answer
