"""Running a search's threads so that none outlives the call, whatever interrupts it."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from pente_core.errors import PenteError

Result = TypeVar("Result")

# On Windows a wait with no timeout cannot be interrupted.
_WAIT_SECONDS = 0.02


def run_together(
    lead: Callable[[], Result], helpers: Sequence[Callable[[], None]], stop: Callable[[], None], *, in_background: bool
) -> Result:
    """Return the result of `lead`, with each helper running beside it. `stop` must make them all return."""
    results: list[Result] = []
    jobs = [*helpers, lambda: results.append(lead())] if in_background else helpers
    # Thread.join forgets a running thread when it is interrupted, so each job has an event instead.
    endings: list[threading.Event] = []
    try:
        for job in jobs:
            _start(job, endings)
        if not in_background:
            return lead()
        while not endings[-1].wait(_WAIT_SECONDS):
            pass
        return results[0]
    finally:
        stop()
        for ending in endings:
            ending.wait()


def _start(job: Callable[[], None], endings: list[threading.Event]) -> None:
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
    endings.append(ending)
