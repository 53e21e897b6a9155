"""Runs a driver on a thread of its own, so that the clickable screen never waits for the AI, the coach or the disk."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError

from pente_cli.render import Text, Tone
from pente_cli.sessions.driver import Driver, View
from pente_cli.sessions.session import Turn

# Even an instant reply waits this long, so that the player sees their own move first.
_SHORTEST_REPLY_SECONDS = 0.2
_NOTICEABLE_SECONDS = 0.4
_PLAYBACK_SECONDS = 1.0
_LIVE_SECONDS = 0.2
# Leaving waits this long for a move to be saved. A search is cancelled sooner.
_LEAVING_SECONDS = 2.0


class Background:
    """`view` is always ready to draw. `on_change` and `on_end` are called from the other thread."""

    def __init__(
        self, driver: Driver, on_change: Callable[[], object], on_end: Callable[[BaseException | None], object]
    ) -> None:
        self._driver, self._on_change, self._on_end = driver, on_change, on_end
        self._view = driver.view()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._unanswered = 0
        self._message: str | None = None
        self._lock = threading.Lock()
        self._busy_since = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="pente-session", daemon=True)

    @property
    def is_busy(self) -> bool:
        """Whether the view is about to change, so that a click on it would be meant for something else."""
        return self._unanswered > 0 or self._view.turn is Turn.WORK

    @property
    def view(self) -> View:
        view = self._view
        is_slow = view.turn is Turn.WORK and time.monotonic() - self._busy_since > _NOTICEABLE_SECONDS
        return view.with_news(view.work_notice) if is_slow else view

    def start(self) -> None:
        self._thread.start()

    def send(self, line: str) -> None:
        """Lines are taken in order, each once the session is ready for it. A move shows on the board at once."""
        with self._lock:
            if not self.is_busy:
                self._view, self._busy_since = self._view.after(line), time.monotonic()
            self._unanswered += 1
        self._lines.put(line)

    def stop(self) -> None:
        self._driver.cancel.set()
        self._lines.put(None)
        if self._thread.is_alive():
            self._thread.join(_LEAVING_SECONDS)

    def _run(self) -> None:
        try:
            while not self._driver.has_quit and self._driver.turn() is not Turn.OVER:
                if self._driver.turn() is Turn.WORK:
                    self._work()
                else:
                    self._take_a_line()
        except CancelledError:
            pass
        except BaseException as error:
            self._on_end(error)
        else:
            self._on_end(None)

    def _take_a_line(self) -> None:
        is_playing = self._driver.turn() is Turn.PLAYBACK
        patience = _PLAYBACK_SECONDS if is_playing else _LIVE_SECONDS if self._driver.is_live() else None
        try:
            line = self._lines.get(timeout=patience)
        except queue.Empty:
            if is_playing:
                self._driver.proceed()
            self._publish(None if is_playing else self._message)
            return
        if line is None:
            raise CancelledError
        self._publish(self._driver.take(line), answers=1)

    def _work(self) -> None:
        self._busy_since = time.monotonic()
        # The pause comes first, so that the engine does not load while the player's stone is being drawn.
        if self._driver.cancel.wait(0 if self._unanswered else _SHORTEST_REPLY_SECONDS):
            raise CancelledError
        self._driver.proceed()
        self._publish()

    def _publish(self, message: str | None = None, answers: int = 0) -> None:
        view, self._message = self._driver.view(), message
        with self._lock:
            self._view = view.with_news(Text(message or "", Tone.STRONG))
            self._unanswered -= answers
        self._on_change()
