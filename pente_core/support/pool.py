"""The pool of workers behind analyses, matches, proofs and self-play: threads here, or those of a Dask cluster."""

import contextlib
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, Self, TypeVar

from pente_core.errors import PenteError, whole_number
from pente_core.support.cluster import cluster_client, cluster_failures
from pente_core.support.system import usable_cores

MOST_WORKERS = 1024

# Waiting in short steps lets Ctrl-C through on every system.
_WAIT_SECONDS = 0.05
# Results are taken in order, so the other workers need this much to do while one job is slow.
_JOBS_PER_WORKER = 8

_thread_data = threading.local()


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


class Pool(Generic[AnyWorker]):
    """Runs jobs inside a `with` block, on `threads` threads or on the cluster at `scheduler`.

    Each thread makes its own worker, which is a job's first argument. No job here outlives the block.
    Dask itself runs the jobs of a dead machine again.
    """

    def __init__(self, make_worker: Callable[[], AnyWorker], threads: int, scheduler: str | None = None) -> None:
        self._make_worker, self._threads, self._scheduler = make_worker, threads, scheduler
        self._workers: dict[int, AnyWorker] = {}
        self._is_closing = False
        self._exits = contextlib.ExitStack()
        # The jobs whose results have not been taken, oldest first, each with its label.
        self._jobs: dict[Future[Any], Any] = {}

    def __enter__(self) -> Self:
        if self._scheduler is None:
            executor = ThreadPoolExecutor(self._threads, thread_name_prefix="pente-worker")
            self._exits.callback(self._close, executor)
            self._count: Callable[[], int] = lambda: self._threads
            self._submit: Callable[..., Future[Any]] = lambda *job: executor.submit(self._run, *job)
            return self
        with contextlib.ExitStack() as exits:
            client, self._count = exits.enter_context(cluster_client(self._scheduler))
            with self._failures():
                # A task, unlike scattered data, outlives the machines that hold its result.
                maker = client.submit(_same, self._make_worker, pure=False)
                cluster, run = client.get_executor(pure=False), uuid.uuid4().hex
            self._submit = lambda *job: cluster.submit(_run_remotely, run, maker, *job)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    @property
    def threads(self) -> int:
        """On a cluster it changes as machines join and leave."""
        return max(self._count(), 1)

    @property
    def has_room(self) -> bool:
        return len(self._jobs) < self.threads

    def start(self, label: object, job: Callable[..., object], *arguments: object) -> None:
        """The label stays here, and comes back with the result."""
        try:
            with self._failures():
                self._jobs[self._submit(job, *arguments)] = label
        except RuntimeError:
            raise PenteError("the system refused to start another thread: ask for fewer workers") from None

    def finished(self) -> list[tuple[Any, Any]]:
        """The labels and results of the jobs that end within a moment."""
        done, _ = wait(self._jobs, _WAIT_SECONDS, FIRST_COMPLETED)
        return [self._take(future) for future in done]

    def in_order(self, job: Callable[[AnyWorker, Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The job's result for each item. Items are taken as they are needed, so memory does not grow with them."""
        for item in items:
            self.start(None, job, item)
            while len(self._jobs) >= _JOBS_PER_WORKER * self.threads:
                yield self._take_oldest()
        while self._jobs:
            yield self._take_oldest()

    def untaken(self) -> list[Any]:
        """After an interruption, the results of the jobs that had already succeeded."""
        return [job.result() for job in self._jobs if job.done() and not job.cancelled() and not job.exception()]

    def _take_oldest(self) -> Any:
        oldest = next(iter(self._jobs))
        while not oldest.done():
            wait([oldest], _WAIT_SECONDS)
        return self._take(oldest)[1]

    def _take(self, future: Future[Any]) -> tuple[Any, Any]:
        with self._failures():
            return self._jobs.pop(future), future.result()

    def _failures(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext() if self._scheduler is None else cluster_failures(self._scheduler)

    def _run(self, job: Callable[..., object], *arguments: object) -> object:
        thread = threading.get_ident()
        if thread not in self._workers:
            self._workers[thread] = self._make_worker()
        # After the worker is listed, so that either this sees the closing or the closing sees the worker.
        if self._is_closing:
            raise CancelledError
        return job(self._workers[thread], *arguments)

    def _close(self, executor: ThreadPoolExecutor) -> None:
        self._is_closing = True
        executor.shutdown(wait=False, cancel_futures=True)
        if not all(job.done() for job in self._jobs):
            for worker in list(self._workers.values()):
                worker.stop()
        executor.shutdown()
        with contextlib.ExitStack() as closings:
            for worker in self._workers.values():
                closings.callback(worker.close)


def _run_remotely(
    run: str, make_worker: Callable[[], Worker], job: Callable[..., object], *arguments: object
) -> object:
    if getattr(_thread_data, "run", None) != run:
        _thread_data.worker, _thread_data.run = make_worker(), run
    return job(_thread_data.worker, *arguments)


def _same(make_worker: Callable[[], Worker]) -> Callable[[], Worker]:
    return make_worker
