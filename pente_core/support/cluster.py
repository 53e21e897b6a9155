"""A connection to a Dask scheduler, whose failures are one clear line each."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from typing import Any

from pente_core.errors import PenteError, quote

CONNECT_SECONDS = 10


@contextlib.contextmanager
def cluster_client(address: str) -> Iterator[tuple[Any, Callable[[], int]]]:
    """A Dask client, and a function that counts its workers' threads."""
    client = _connect(address)

    @functools.lru_cache(maxsize=1)  # The scheduler is asked once a second at most.
    def count_during(_second: int) -> int:
        with cluster_failures(address):
            return sum(client.nthreads().values())

    try:
        yield client, lambda: count_during(int(time.monotonic()))
    finally:
        _close(client)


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


@contextlib.contextmanager
def cluster_failures(address: str) -> Iterator[None]:
    """A cluster can raise anything, from a worker's ImportError to a closed connection."""
    try:
        yield
    except PenteError:
        raise
    except Exception as error:
        raise PenteError(
            "the Dask cluster at {address} failed, and the same command will resume: {reason}",
            address=quote(address),
            reason=_first_line(error),
        ) from error


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
