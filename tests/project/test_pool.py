import threading
from concurrent.futures import CancelledError

import pytest

from pente_core import Board, Engine, PenteError
from pente_core.support.pool import Pool, Worker


def test_results_come_in_order_and_items_are_taken_as_needed():
    taken = []
    items = (taken.append(number) or number for number in range(1000))
    with Pool(Worker, 2) as pool:
        results = pool.in_order(lambda _, number: number * number, items)
        assert [next(results) for _ in range(5)] == [0, 1, 4, 9, 16]
    assert len(taken) < 30


def test_leaving_the_block_ends_a_search_and_closes_its_worker():
    has_begun, events = threading.Event(), []

    class Searcher(Worker):
        def search(self):
            has_begun.set()
            with pytest.raises(CancelledError):
                Engine(hash_mb=1).search(Board("G7"), nodes=10**15, cancel=self.cancel)
            events.append("cancelled")

        def close(self):
            events.append("closed")

    with Pool(Searcher, 1) as pool:
        for _ in range(2):
            pool.start(None, Searcher.search)
        has_begun.wait()
    assert events == ["cancelled", "closed"]


def test_the_threads_share_the_memory():
    class Sized(Worker):
        def __init__(self, memory_mb):
            super().__init__()
            self.memory_mb = memory_mb

    with Pool(Sized, 3, memory_mb=100) as pool:
        assert set(pool.in_order(lambda worker, _: worker.memory_mb, range(9))) == {33}
    with pytest.raises(PenteError, match="too little memory"), Pool(Sized, 30, memory_mb=100) as pool:
        list(pool.in_order(print, [1]))
