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
    """`view` is always ready to draw. `on_change` and `on_end` are called from other threads."""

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
        if view.turn is Turn.WORK and time.monotonic() - self._busy_since > _NOTICEABLE_SECONDS:
            return view._replace(screen=view.screen.with_news(view.work_notice))
        return view

    def start(self) -> None:
        self._thread.start()

    def send(self, line: str, preview: View | None = None) -> None:
        """Lines are taken in order, each once the session is ready for it. `preview` is shown until then."""
        with self._lock:
            if not self.is_busy:
                self._view, self._busy_since = preview or self._view, time.monotonic()
            self._unanswered += 1
        self._lines.put(line)

    def stop(self) -> None:
        self._driver.cancel.set()
        self._lines.put(None)
        if self._thread.is_alive():
            self._thread.join(_LEAVING_SECONDS)

    def _run(self) -> None:
        try:
            self._work()
            while not self._driver.has_quit and self._driver.turn() is not Turn.OVER and self._take_a_line():
                self._work()
        except CancelledError:
            pass
        except BaseException as error:
            self._on_end(error)
        else:
            self._on_end(None)

    def _take_a_line(self) -> bool:
        is_playing = self._driver.turn() is Turn.PLAYBACK
        patience = _PLAYBACK_SECONDS if is_playing else _LIVE_SECONDS if self._driver.is_live() else None
        try:
            line = self._lines.get(timeout=patience)
        except queue.Empty:
            if is_playing:
                self._driver.proceed()
            self._publish(None if is_playing else self._message)
            return True
        if line is not None:
            self._publish(self._driver.take(line), answers=1)
        return line is not None

    def _work(self) -> None:
        while self._driver.turn() is Turn.WORK and not self._driver.has_quit:
            if self._driver.cancel.is_set():
                raise CancelledError
            self._busy_since = time.monotonic()
            notice = threading.Timer(_NOTICEABLE_SECONDS * 1.1, self._on_change)
            notice.daemon = True
            notice.start()
            try:
                # The pause comes first, so that the engine does not load while the player's stone is being drawn.
                if not self._unanswered and self._driver.cancel.wait(_SHORTEST_REPLY_SECONDS):
                    raise CancelledError
                self._driver.proceed()
            finally:
                notice.cancel()
            self._publish()

    def _publish(self, message: str | None = None, answers: int = 0) -> None:
        view, self._message = self._driver.view(), message
        with self._lock:
            self._view = view._replace(screen=view.screen.with_news(Text(message or "", Tone.STRONG)))
            self._unanswered -= answers
        self._on_change()
