"""Self-play with one worker against two, as threads and as Dask processes. It needs two idle cores."""

import contextlib
import time

import pytest

from pente_core.learn import self_play

GAMES = 200


@contextlib.contextmanager
def threads(count):
    yield {"workers": count}


@contextlib.contextmanager
def dask(count):
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with pytest.importorskip("distributed").LocalCluster(n_workers=count, threads_per_worker=1, **options) as cluster:
        yield {"scheduler": cluster.scheduler_address}


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("kind", [threads, dask])
def test_games_a_second(benchmark, capsys, tmp_path, kind, count):
    with kind(count) as workers:
        started = time.process_time()
        totals = benchmark.pedantic(self_play, [tmp_path], {"games": GAMES, **workers})
        own_cpu = time.process_time() - started
    figures = {
        "games/s": GAMES / totals.seconds,
        "positions/s": totals.positions / totals.seconds,
        "bytes a game": sum(path.stat().st_size for path in tmp_path.glob("*.npz")) / GAMES,
        # On Dask, that is the command and the scheduler together.
        "ms of this process's CPU a game": 1000 * own_cpu / GAMES,
    }
    benchmark.extra_info.update(figures)
    with capsys.disabled():
        print(f"\n{kind.__name__} × {count}:", ", ".join(f"{value:,.1f} {name}" for name, value in figures.items()))
    assert totals.played == GAMES
