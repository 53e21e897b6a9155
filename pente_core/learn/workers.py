"""What self-play asks of its workers, and the workers of this machine."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from pente_core.learn.games import GamePlayer, Recipe, engine_with
from pente_core.learn.shards import Shard
from pente_core.support.system import submitted, usable_cores


@dataclass(frozen=True)
class Workers:
    """`start` begins some games, and returns a function that waits for them. `count` is the threads at hand."""

    start: Callable[[range], Callable[[], Shard]]
    count: Callable[[], int]


@contextlib.contextmanager
def local_workers(count: int, recipe: Recipe, weights: bytes | None) -> Iterator[Workers]:
    """Threads with an engine each. They run side by side because a search releases the GIL."""
    count = min(count, usable_cores())
    players: dict[int, GamePlayer] = {}
    closing = threading.Event()

    def play(numbers: range) -> Shard:
        thread = threading.get_ident()
        if thread not in players:
            players[thread] = GamePlayer(recipe, engine_with(weights))
        if closing.is_set():
            players[thread].stop()
        return players[thread].play(numbers)

    pool = ThreadPoolExecutor(count, thread_name_prefix="selfplay")
    try:
        yield Workers(lambda numbers: submitted(pool, lambda: play(numbers)).result, lambda: count)
    finally:
        closing.set()
        pool.shutdown(wait=False, cancel_futures=True)
        for player in list(players.values()):
            player.stop()
        pool.shutdown()
