"""The pool of workers behind analyses, matches, proofs and self-play: threads here, or those of a Dask cluster."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from pente_core.errors import PenteError, whole_number
from pente_core.support.cluster import Cluster
from pente_core.support.system import usable_cores

MOST_WORKERS = 1024

# Waiting in short steps lets Ctrl-C through on every system.
_WAIT_SECONDS = 0.05
# Results are taken in order, so the other workers need this much to do while one job is slow.
_JOBS_PER_WORKER = 8
_LEAST_MB = 4


class Worker:
    """What one thread keeps from job to job, such as an engine. Its searches take `cancel`."""

    def __init__(self) -> None:
        self.cancel = threading.Event()

    def stop(self) -> None:
        """From another thread: end the job, even one that has not begun. No job follows."""
        self.cancel.set()

    def close(self) -> None:
        """Free what the worker holds, once its last job has ended."""


AnyWorker = TypeVar("AnyWorker", bound=Worker)
Item = TypeVar("Item")
Result = TypeVar("Result")


def worker_count(workers: int | None) -> int:
    """The threads to start for a caller's wish: by default one for each core, and never more."""
    return min(MOST_WORKERS if workers is None else whole_number("workers", workers, 1, MOST_WORKERS), usable_cores())


@dataclass
class _Crew:
    """The workers of one process, by their thread. Only the way to make them travels to another process."""

    make: Callable[..., Worker]
    memory_mb: int | None
    workers: dict[int, Worker] = field(default_factory=dict)
    sharers: int = 0
    is_closing: bool = False

    def __reduce__(self) -> tuple[object, ...]:
        return _Crew, (self.make, self.memory_mb)

    def run(self, sharers: int, job: Callable[..., object], *arguments: object) -> object:
        """`sharers` counts the threads of this machine. When more join, the workers are made again, smaller."""
        if sharers > self.sharers:
            self.sharers = sharers
            self.workers.clear()
        if not (worker := self.workers.get(thread := threading.get_ident())):
            worker = self.workers[thread] = self._new_worker()
        # After the worker is listed, so that either this sees the closing or the closing sees the worker.
        if self.is_closing:
            raise CancelledError
        return job(worker, *arguments)

    def stop(self) -> None:
        self.is_closing = True
        for worker in list(self.workers.values()):
            worker.stop()

    def _new_worker(self) -> Worker:
        if self.memory_mb is None:
            return self.make()
        if self.memory_mb < _LEAST_MB * self.sharers:
            raise PenteError("that is too little memory for a machine with {count} threads", count=self.sharers)
        return self.make(self.memory_mb // self.sharers)


class _Threads:
    """The same services as a `Cluster`, on this machine."""

    def __init__(self, crew: _Crew, threads: int) -> None:
        self._crew, self._executor = crew, ThreadPoolExecutor(threads, thread_name_prefix="pente-worker")
        self.threads = self.room = crew.sharers = threads

    def submit(self, *job: Any) -> Future[Any]:
        try:
            return self._executor.submit(self._crew.run, self.threads, *job)
        except RuntimeError:
            raise PenteError("the system refused to start another thread: ask for fewer workers") from None

    def wait(self, jobs: Iterable[Future[Any]], seconds: float) -> None:
        wait(jobs, seconds, FIRST_COMPLETED)

    def close(self, is_idle: bool) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        if not is_idle:
            self._crew.stop()
        self._executor.shutdown()
        with contextlib.ExitStack() as closings:
            for worker in self._crew.workers.values():
                closings.callback(worker.close)


class Pool(Generic[AnyWorker]):
    """Runs jobs inside a `with` block, on `threads` threads or on the cluster at `scheduler`.

    Each thread makes its own worker, which is a job's first argument. Leaving the block stops every job.
    The threads of each machine share `memory_mb`, if that is given, and `make_worker` gets one's share.
    """

    def __init__(
        self,
        make_worker: Callable[..., AnyWorker],
        threads: int,
        scheduler: str | None = None,
        *,
        memory_mb: int | None = None,
    ) -> None:
        self._crew, self._threads, self._scheduler = _Crew(make_worker, memory_mb), threads, scheduler
        # The jobs whose results have not been taken, oldest first, each with its label.
        self._jobs: dict[Future[Any], Any] = {}

    def __enter__(self) -> Self:
        self._place = (
            _Threads(self._crew, self._threads) if self._scheduler is None else Cluster(self._scheduler, self._crew)
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._place.close(is_idle=all(job.done() for job in self._jobs))

    @property
    def threads(self) -> int:
        """On a cluster it changes as machines join and leave."""
        return self._place.threads

    @property
    def has_room(self) -> bool:
        """Whether a thread would stand idle without another job."""
        return len(self._jobs) < self._place.room

    def start(self, label: object, job: Callable[..., object], *arguments: object) -> None:
        """The label stays here, and comes back with the result."""
        self._jobs[self._place.submit(job, *arguments)] = label

    def finished(self) -> list[tuple[Any, Any]]:
        """The labels and results of the jobs that end within a moment."""
        self._place.wait(self._jobs, _WAIT_SECONDS)
        return [(self._jobs.pop(job), job.result()) for job in list(self._jobs) if job.done()]

    def in_order(self, job: Callable[[AnyWorker, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The job's result for each item. Items are taken as they are needed, so memory does not grow with them."""
        for item in items:
            self.start(None, job, item)
            while len(self._jobs) >= _JOBS_PER_WORKER * self.threads + self._place.room:
                yield self._take_oldest()
        while self._jobs:
            yield self._take_oldest()

    def untaken(self) -> list[Any]:
        """After an interruption, the results of the jobs that had already succeeded."""
        return [job.result() for job in self._jobs if job.done() and not job.cancelled() and not job.exception()]

    def _take_oldest(self) -> Any:
        oldest = next(iter(self._jobs))
        while not oldest.done():
            self._place.wait([oldest], _WAIT_SECONDS)
        del self._jobs[oldest]
        return oldest.result()
