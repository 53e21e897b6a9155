"""Runs the jobs of a search or a check on threads, here or on a Dask cluster. Each thread makes its own tool."""

import contextlib
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, Protocol, TypeVar

from pente_core.errors import whole_number
from pente_core.support.cluster import cluster_client, cluster_failures
from pente_core.support.system import MAX_HASH_MB, submitted, usable_cores

Label = TypeVar("Label")

DEFAULT_MEMORY_MB = 1024

_MOST_WORKERS = 1024
# The least memory with which a worker is worth having.
_WORKER_MB = 32
# How long a wait lasts, so that progress is shown and time limits are kept.
_WAIT_SECONDS = 0.05

_thread_data = threading.local()


class Tool(Protocol):
    def stop(self) -> None: ...


class Workers(Generic[Label]):
    """A job is a method of the tool and its arguments. Its label stays here, and comes back with its result."""

    def __init__(
        self,
        submit: Callable[..., Future[Any]],
        count: Callable[[], int],
        guard: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext,
    ) -> None:
        self._submit, self._count, self._guard = submit, count, guard
        self._running: dict[Future[Any], Label] = {}

    @property
    def has_room(self) -> bool:
        return len(self._running) < max(1, self._count())

    def start(self, label: Label, method: Callable[..., object], *arguments: object) -> None:
        with self._guard():
            self._running[self._submit(method, *arguments)] = label

    def finished(self) -> list[tuple[Label, Any]]:
        """The jobs that end within a moment."""
        done, _ = wait(self._running, _WAIT_SECONDS, FIRST_COMPLETED)
        with self._guard():
            return [(self._running.pop(future), future.result()) for future in done]


def checked_memory(memory_mb: int) -> int:
    return whole_number("memory_mb", memory_mb, _WORKER_MB, MAX_HASH_MB)


def worker_count(workers: int | None, memory_mb: int) -> int:
    """No more than there are cores, or than the memory has room for."""
    wanted = _MOST_WORKERS if workers is None else whole_number("workers", workers, 1, _MOST_WORKERS)
    return min(wanted, usable_cores(), memory_mb // _WORKER_MB)


@contextlib.contextmanager
def open_workers(make_tool: Callable[[], Tool], count: int, scheduler: str | None) -> Iterator[Workers[Any]]:
    with _local(make_tool, count) if scheduler is None else _remote(make_tool, scheduler) as workers:
        yield workers


@contextlib.contextmanager
def _local(make_tool: Callable[[], Tool], count: int) -> Iterator[Workers[Any]]:
    tools: dict[int, Tool] = {}
    closing = threading.Event()

    def run(method: Callable[..., object], *arguments: object) -> object:
        thread = threading.get_ident()
        if thread not in tools:
            tools[thread] = make_tool()
        return None if closing.is_set() else method(tools[thread], *arguments)

    pool = ThreadPoolExecutor(count, thread_name_prefix="proof")
    try:
        yield Workers(lambda *job: submitted(pool, lambda: run(*job)), lambda: count)
    finally:
        closing.set()
        for tool in list(tools.values()):
            tool.stop()
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _remote(make_tool: Callable[[], Tool], address: str) -> Iterator[Workers[Any]]:
    with cluster_client(address) as (client, count):
        with cluster_failures(address):
            # A task, unlike scattered data, outlives the workers that hold its result.
            shared, run = client.submit(_same, make_tool, pure=False), uuid.uuid4().hex
            executor = client.get_executor(pure=False)
        yield Workers(
            lambda *job: executor.submit(run_remotely, run, shared, *job), count, lambda: cluster_failures(address)
        )


def run_remotely(run: str, make_tool: Callable[[], Tool], method: Callable[..., object], *arguments: object) -> object:
    if getattr(_thread_data, "run", None) != run:
        _thread_data.tool, _thread_data.run = make_tool(), run
    return method(_thread_data.tool, *arguments)


def _same(make_tool: Callable[[], Tool]) -> Callable[[], Tool]:
    return make_tool
