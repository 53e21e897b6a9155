"""Jobs on a Dask cluster, whose failures are one clear line each.

Dask spends about 10 ms on a task, and a job may take far less, so one task is a batch of jobs.
Dask itself runs the tasks of a dead machine again.
"""

import contextlib
import math
import pickle
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from pente_core.errors import PenteError, quote

CONNECT_SECONDS = 10

# More threads get longer batches, since one scheduler serves them all.
_SECONDS_PER_THREAD, _SHORTEST_SECONDS, _LONGEST_SECONDS = 0.02, 0.1, 5
_MOST_JOBS = 100
# A thread works on one batch while the next is on its way.
_BATCHES_PER_THREAD = 2
_CENSUS_SECONDS = 1

_Job = tuple[Future[Any], tuple[Any, ...]]


class Cluster:
    """Each process of the cluster gets its own copy of `crew`, whose `run` does a job and `stop` ends them all."""

    def __init__(self, address: str, crew: object) -> None:
        self._address, self._client = address, _connect(address)
        self._waiting: deque[_Job] = deque()
        self._sent: dict[Future[Any], tuple[str, list[_Job]]] = {}
        self._processes: dict[str, int] = {}
        self._job_seconds, self._counted_at = math.inf, -math.inf
        with contextlib.ExitStack() as on_failure, self._failures():
            on_failure.callback(_close, self._client)
            # A task, unlike scattered data, outlives the machines that hold its result. Dask frees it when we leave.
            self._crew = self._client.submit(pickle.loads, pickle.dumps(crew), pure=False)
            self._count_threads()
            on_failure.pop_all()

    @property
    def threads(self) -> int:
        return max(sum(self._processes.values()), 1)

    @property
    def room(self) -> int:
        """How many jobs keep every thread busy."""
        batch = min(self._batch_seconds() / self._job_seconds, _MOST_JOBS)
        return self.threads * max(round(_BATCHES_PER_THREAD * batch), 1)

    def submit(self, *job: Any) -> Future[Any]:
        self._waiting.append((future := Future[Any](), job))
        return future

    def wait(self, _jobs: Iterable[Future[Any]], seconds: float) -> None:
        """Send what is waiting, and take the results of any batch that ends in this time."""
        with self._failures():
            self._count_threads()
            self._send()
            if not self._sent:
                time.sleep(seconds)
            for task in wait(self._sent, seconds, FIRST_COMPLETED).done:
                (_, batch), (results, job_seconds) = self._sent.pop(task), task.result()
                for (future, _), result in zip(batch, results, strict=False):
                    future.set_result(result)
                self._waiting.extendleft(reversed(batch[len(results) :]))
                self._job_seconds = (min(self._job_seconds, 4 * job_seconds) + job_seconds) / 2

    def close(self, is_idle: bool) -> None:
        # Dask cannot cancel a task that has begun, and a search could hold its thread for minutes.
        if not is_idle and self._client.status == "running":
            with contextlib.suppress(Exception):
                self._client.run(_stop, self._crew.key)
        _close(self._client)

    def _batch_seconds(self) -> float:
        return min(max(_SECONDS_PER_THREAD * self.threads, _SHORTEST_SECONDS), _LONGEST_SECONDS)

    def _count_threads(self) -> None:
        if time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._processes, self._counted_at = self._client.nthreads(), time.monotonic()

    def _send(self) -> None:
        from cloudpickle import dumps  # type: ignore[import-untyped]  # It comes with Dask.

        places = _BATCHES_PER_THREAD * self.threads
        length = math.ceil(self.room / places)
        while self._waiting and self._processes and len(self._sent) < places:
            batch = [self._waiting.popleft() for _ in range(min(length, math.ceil(len(self._waiting) / self.threads)))]
            # Left to itself, Dask would crowd the tasks into the process that first got the crew.
            load = Counter(process for process, _ in self._sent.values())
            process = min(self._processes, key=lambda each: load[each] / self._processes[each])
            sharers = sum(count for each, count in self._processes.items() if _host(each) == _host(process))
            executor = self._client.get_executor(pure=False, workers=[process], allow_other_workers=True)
            # As bytes, or Dask would search every argument for tasks.
            jobs = dumps([job for _, job in batch])
            task = executor.submit(_run_batch, self._crew, sharers, jobs, 2 * self._batch_seconds())
            self._sent[task] = process, batch

    @contextlib.contextmanager
    def _failures(self) -> Iterator[None]:
        """A cluster can raise anything, from a worker's ImportError to a closed connection."""
        try:
            yield
        except PenteError:
            raise
        except Exception as error:
            raise PenteError(
                "the Dask cluster at {address} failed, and the same command will resume: {reason}",
                address=quote(self._address),
                reason=_first_line(error),
            ) from error


def _run_batch(crew: Any, sharers: int, jobs: bytes, most_seconds: float) -> tuple[list[object], float]:
    """The results of the first jobs, and the mean time of one. Those behind a slow job are left to other threads."""
    results, started = [], time.perf_counter()
    for job in pickle.loads(jobs):
        results.append(crew.run(sharers, *job))
        if (seconds := time.perf_counter() - started) > most_seconds:
            break
    return results, seconds / len(results)


def _stop(key: str, dask_worker: Any) -> None:
    if crew := dask_worker.data.get(key):
        crew.stop()


def _host(address: str) -> str:
    return address.rpartition(":")[0]


def _connect(address: str) -> Any:
    # Given no address, Dask would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise PenteError("a scheduler's address looks like tcp://HOST:8786, not {value}", value=quote(address))
    try:
        from distributed import Client
    except ImportError:
        raise PenteError("a scheduler needs Dask: install pente-core with the extra [dask]") from None
    # Made in two steps so that it can be closed if it fails to start. Otherwise it hangs when Python exits.
    client: Any = Client.__new__(Client)
    try:
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(_close, client)
            client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
            on_failure.pop_all()
        return client
    except OSError:
        raise PenteError("no Dask scheduler answers at {address}", address=quote(address)) from None
    except Exception as error:
        raise PenteError(
            "cannot connect to {address}: {reason}", address=quote(address), reason=_first_line(error)
        ) from error


def _close(client: Any) -> None:
    # A failure here would only hide the one that ended the run.
    with contextlib.suppress(Exception):
        client.close()


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
