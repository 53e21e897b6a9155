"""A search that runs on a thread of its own, and can be watched."""

import math
import os
import threading
import time
import weakref
from collections.abc import Callable
from typing import Self

from pente_core.engine.result import Lines
from pente_core.engine.threads import WAIT_SECONDS, start_thread
from pente_core.errors import PenteError


class _Feed:
    """What the searching thread shares with its watchers. It does not keep the `LiveSearch` alive."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.updates: list[Lines] = []
        self.error: BaseException | None = None
        self.has_ended = False

    def add(self, update: Lines) -> None:
        with self.changed:
            self.updates.append(update)
            self.changed.notify_all()

    def follow(self, search: Callable[[Callable[[Lines], None]], Lines]) -> None:
        try:
            last, error = [search(self.add)], None
        except Exception as failure:
            last, error = [], failure
        with self.changed:
            self.updates += last
            self.error, self.has_ended = error, True
            self.changed.notify_all()


class LiveSearch:
    """A running search, from `Engine.analysis`.

    It is an iterator: each item is a tuple of `SearchResult`, best first, from one more depth. The last item is the
    final result. Leaving a `with` block stops the search, and so does dropping the last reference to it.
    """

    def __init__(
        self, search: Callable[[Callable[[Lines], None]], Lines], stop: Callable[[], None], *, is_brief: bool
    ) -> None:
        feed = self._feed = _Feed()
        self._taken = 0
        self._stop, self._process = stop, os.getpid()
        if is_brief:
            feed.follow(search)
        else:
            weakref.finalize(self, stop)
            start_thread(lambda: feed.follow(search))

    def stop(self) -> None:
        """End the search soon. It is safe from any thread, at any moment, and more than once."""
        self._stop()

    def wait(self, timeout: float | None = None) -> Lines:
        """The final results, once the search has ended. They are never empty, and the engine is then free.

        Raises `TimeoutError` if the search is still running after `timeout` seconds, and `PenteError` in a fork.
        """
        with self._changed():
            self._wait_until(lambda: False, math.inf if timeout is None else timeout)
            return self._feed.updates[-1]

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Lines:
        with self._changed():
            self._wait_until(lambda: self._taken < len(self._feed.updates), math.inf)
            if self._taken == len(self._feed.updates):
                raise StopIteration
            self._taken += 1
            return self._feed.updates[self._taken - 1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        if os.getpid() == self._process:
            with self._feed.changed:
                self._feed.changed.wait_for(lambda: self._feed.has_ended)

    def _changed(self) -> threading.Condition:
        """A fork copies no thread, so in the child the search would never end."""
        if os.getpid() != self._process and not self._feed.has_ended:
            raise PenteError("this search runs in the process that started it, and not in a fork of that")
        return self._feed.changed

    def _wait_until(self, is_ready: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (is_ready() or self._feed.has_ended):
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError("the search is still running")
            self._feed.changed.wait(min(left, WAIT_SECONDS))
        if self._feed.error:
            raise self._feed.error
