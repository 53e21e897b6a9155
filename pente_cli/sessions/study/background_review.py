"""Analysing games while the board stays in use."""

import contextlib
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait

from pente_core import Player
from pente_core.records import Record
from pente_core.study import Analysis, analyze

_WAIT_SECONDS = 0.05


class BackgroundReview:
    """It starts at once, on one core. `focus` gives the side whose mistakes matter in a game."""

    def __init__(self, games: Iterable[Record], focus: Callable[[Record], Player | None]) -> None:
        self._ready: deque[Analysis] = deque()
        self._cancel = threading.Event()
        executor = ThreadPoolExecutor(1, thread_name_prefix="pente-review")
        self._job = executor.submit(self._run, games, focus)
        executor.shutdown(wait=False)

    @property
    def is_done(self) -> bool:
        return self._job.done() and not self._ready

    def take(self) -> list[Analysis]:
        """The analyses that have been finished since the last call, in order. After the last, a failure is raised."""
        if self.is_done:
            self._job.result()
        return [self._ready.popleft() for _ in range(len(self._ready))]

    def wait(self, cancel: threading.Event) -> None:
        while wait([self._job], _WAIT_SECONDS).not_done:
            if cancel.is_set():
                raise CancelledError

    def stop(self) -> None:
        self._cancel.set()
        wait([self._job])

    def _run(self, games: Iterable[Record], focus: Callable[[Record], Player | None]) -> None:
        with contextlib.suppress(CancelledError):
            for game in games:
                self._ready.append(analyze(game, focus=focus(game), cancel=self._cancel))
