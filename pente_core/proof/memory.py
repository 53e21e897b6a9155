"""How the memory of a search or a check limits its threads."""

from pente_core.errors import whole_number
from pente_core.support.pool import worker_count
from pente_core.support.system import MAX_HASH_MB

DEFAULT_MEMORY_MB = 1024

# The least memory with which a thread is worth having.
_THREAD_MB = 32


def memory_and_threads(memory_mb: int, workers: int | None) -> tuple[int, int]:
    """A caller's wishes, checked. There are no more threads than the memory has room for."""
    memory_mb = whole_number("memory_mb", memory_mb, _THREAD_MB, MAX_HASH_MB)
    return memory_mb, min(worker_count(workers), memory_mb // _THREAD_MB)
