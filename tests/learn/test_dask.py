"""Self-play and proofs on a real cluster: a scheduler and worker processes on 127.0.0.1."""

import ctypes
import operator
import socket
import subprocess
import sys

import pytest

from pente_core import Board, PenteError, Point, proof
from pente_core.learn import self_play
from pente_core.support.pool import Pool, Worker
from tests.learn.runs import PENTE, QUICK, blank_weights, contents, wait_until
from tests.proof.boards import claiming

distributed = pytest.importorskip("distributed")

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
pytestmark = pytest.mark.skipif(IS_WINE, reason="Dask waits for a clock as coarse as Windows', and Wine's is finer")

WORKER = """
import asyncio, sys, distributed
async def main():
    async with distributed.Worker(sys.argv[1], host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()
asyncio.run(main())
"""


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=0, **options) as cluster:
        yield cluster


@pytest.fixture
def add_worker(cluster, tmp_path):
    processes = []

    def add():
        command = [sys.executable, "-c", WORKER, cluster.scheduler_address]
        processes.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return processes[-1]

    yield add
    for process in processes:
        process.kill()
        process.wait()


def test_a_killed_worker_loses_nothing(cluster, add_worker, tmp_path):
    victim = add_worker()
    add_worker()
    wait_until(lambda: len(cluster.scheduler.workers) == 2)

    def kill_early(done):
        if done == 10:
            victim.kill()

    self_play(tmp_path / "remote", games=130, scheduler=cluster.scheduler_address, progress=kill_early, **QUICK)
    self_play(tmp_path / "local", games=130, **QUICK)
    assert victim.poll() is not None
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")


def test_workers_get_the_weights_without_the_file(cluster, add_worker, tmp_path):
    add_worker()
    options = {"games": 6, "weights": blank_weights(tmp_path / "blank.bin"), **QUICK}
    self_play(tmp_path / "local", **options)
    self_play(
        tmp_path / "remote",
        scheduler=cluster.scheduler_address,
        progress=lambda _: options["weights"].unlink(missing_ok=True),
        **options,
    )
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")


def test_short_jobs_travel_in_batches_and_a_machine_s_threads_share_the_memory(cluster, add_worker):
    add_worker()
    add_worker()
    wait_until(lambda: len(cluster.scheduler.workers) == 2)
    # Here a worker is only its share of the memory, and a job adds a number to that.
    with Pool(int, 7, cluster.scheduler_address, memory_mb=100) as pool:
        assert pool.threads == 2
        assert list(pool.in_order(operator.add, range(1000))) == list(range(50, 1050))
    assert 2 < len({key for key, *_ in cluster.scheduler.transition_log}) < 100


def test_an_interrupted_run_leaves_no_job_on_the_cluster(cluster, add_worker, tmp_path):
    add_worker()
    begun = tmp_path / "begun"
    with Pool(Worker, 1, cluster.scheduler_address) as pool:
        pool.start(None, lambda worker: (begun.touch(), worker.cancel.wait(3600)))
        wait_until(lambda: pool.finished() or begun.exists())
    assert self_play(tmp_path, games=1, scheduler=cluster.scheduler_address, **QUICK).played == 1


def test_a_worker_with_another_engine_is_refused(cluster, add_worker, tmp_path, monkeypatch):
    add_worker()
    monkeypatch.setattr("pente_core.learn.selfplay.fingerprint", lambda engine, variant: "another")
    with pytest.raises(PenteError, match="same pente-core"):
        self_play(tmp_path / "data", games=1, scheduler=cluster.scheduler_address, **QUICK)
    assert not list((tmp_path / "data").glob("*.npz"))


def test_a_scheduler_that_goes_away_is_a_clear_error(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.support.cluster.CONNECT_SECONDS", 1)
    with pytest.raises(PenteError, match="the same command will resume"):
        self_play(tmp_path, games=5, scheduler=cluster.scheduler_address, progress=lambda _: cluster.close(), **QUICK)


def test_no_scheduler_at_the_address(tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.support.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PenteError, match="no Dask scheduler answers"):
            self_play(tmp_path / "new", games=1, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_ends_in_one_line(tmp_path, address):
    command = [*PENTE, "selfplay", "--games", "1", "--out", tmp_path, "--scheduler", address]
    result = subprocess.run(command, capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert address in line


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PenteError, match=r"extra \[dask\]"):
        self_play(tmp_path, games=1, scheduler="unused")


def test_a_proof_is_found_and_checked_on_a_cluster(cluster, add_worker):
    add_worker()
    add_worker()
    found = proof.prove(Board("G7 A1 E7 N2"), scheduler=cluster.scheduler_address, memory_mb=64)
    checked = proof.check(found, share=(1, 20), scheduler=cluster.scheduler_address, memory_mb=64)
    assert checked.parts == proof.check(found, share=(1, 20)).parts > 0
    with pytest.raises(PenteError, match="escapes"):
        proof.check(claiming(found.start, Point(12, 12), 3), scheduler=cluster.scheduler_address, memory_mb=64)
