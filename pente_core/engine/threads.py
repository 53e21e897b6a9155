"""Running a search's threads so that none outlives the call, whatever interrupts it."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from pente_core.errors import PenteError, quote

# On Windows a wait with no timeout cannot be interrupted.
WAIT_SECONDS = 0.01


def checked_cancel(cancel: threading.Event | None) -> threading.Event | None:
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise PenteError("cancel must be a threading.Event, not {value}", value=quote(cancel))
    return cancel


def raise_if_cancelled(cancel: threading.Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise CancelledError


def run_together(
    lead: Callable[[], None],
    helpers: Sequence[Callable[[], None]],
    stop: Callable[[], None],
    cancel: threading.Event | None,
    *,
    in_background: bool,
) -> None:
    """Run `lead`, with the helpers beside it until it returns. `stop` must make them all return."""
    endings: list[threading.Event] = []
    try:
        # The leader starts first, so that its helpers cannot use up a short search's time.
        if in_background:
            endings.append(start_thread(lead))
        # The search is only a little weaker without a helper that the system refuses.
        with contextlib.suppress(PenteError):
            endings.extend(map(start_thread, helpers))
        if in_background:
            while not endings[0].wait(WAIT_SECONDS):
                raise_if_cancelled(cancel)
        else:
            lead()
        raise_if_cancelled(cancel)
    finally:
        stop()
        for ending in endings:
            ending.wait()


def start_thread(job: Callable[[], None]) -> threading.Event:
    """Start a job, and return an event for its end. `Thread.join` would forget it after an interruption."""
    ending = threading.Event()

    def run() -> None:
        try:
            job()
        finally:
            ending.set()

    try:
        threading.Thread(target=run, name="pente-search", daemon=True).start()
    except RuntimeError:
        raise PenteError("the system refused to start another search thread") from None
    return ending
