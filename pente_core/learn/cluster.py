"""Self-play jobs on a Dask cluster. Dask itself runs the jobs of a dead worker again."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from pente_core.errors import PenteError
from pente_core.learn.games import GamePlayer, Recipe, engine_with, fingerprint
from pente_core.learn.shards import Shard
from pente_core.learn.workers import Workers
from pente_core.support.cluster import cluster_client, cluster_failures


@contextlib.contextmanager
def dask_workers(address: str, recipe: Recipe, weights: bytes | None) -> Iterator[Workers]:
    """The workers of the scheduler at this address. They need no access to our files."""

    def start(numbers: range) -> Callable[[], Shard]:
        with cluster_failures(address):
            future = client.submit(play_job, recipe, shared_weights, numbers.start, numbers.stop, pure=False)
        return functools.partial(wait_for, future)

    def wait_for(future: Any) -> Shard:
        with cluster_failures(address):
            shard: Shard = future.result()
        return shard

    with cluster_client(address) as (client, count):
        # A task, unlike scattered data, outlives the workers that hold its result.
        with cluster_failures(address):
            shared_weights = None if weights is None else client.submit(bytes, weights)
        yield Workers(start, count)


def play_job(recipe: Recipe, weights: bytes | None, first: int, end: int) -> Shard:
    """What a worker runs."""
    engine = engine_with(weights)
    if fingerprint(engine, recipe.variant) != recipe.engine:
        raise PenteError("a Dask worker's engine plays differently: install the same pente-core on every machine")
    return GamePlayer(recipe, engine).play(range(first, end))
