"""The search: its speed on one thread and on two, and how promptly it stops. It needs two idle cores."""

import math
import statistics
import threading
import time

import pytest

from pente_core import Engine
from pente_core.engine.speed import bench_boards


def report(benchmark, capsys, text):
    benchmark.extra_info["result"] = text
    with capsys.disabled():
        print(f"\n{text}")


def nodes_per_second(threads):
    results = [Engine(threads=threads).search(board, seconds=0.5) for board in bench_boards()]
    return sum(result.nodes for result in results) / sum(result.seconds for result in results)


def test_two_threads_against_one(benchmark, capsys):
    one, two = benchmark.pedantic(lambda: (nodes_per_second(1), nodes_per_second(2)))
    report(benchmark, capsys, f"one thread {one:,.0f} nodes/s, two {two:,.0f}: {two / one:.2f} times")
    assert two > one


def overrun(engine, board, seconds):
    started = time.perf_counter()
    engine.search(board, seconds=seconds)
    return time.perf_counter() - started - seconds


def stop_delay(engine, board, seconds):
    stopped = []
    timer = threading.Timer(seconds, lambda: (stopped.append(time.perf_counter()), engine.stop()))
    timer.start()
    engine.search(board, seconds=math.inf)
    ended = time.perf_counter()
    timer.join()
    return ended - stopped[0]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("delay", [overrun, stop_delay])
def test_promptness(benchmark, capsys, delay, threads):
    def delays():
        engines = [(Engine(threads=threads), board) for board in bench_boards()]
        return [
            1000 * delay(engine, board, seconds) for engine, board in engines for seconds in (0.002, 0.02, 0.1, 0.3)
        ]

    times = benchmark.pedantic(delays)
    summary = f"median {statistics.median(times):.2f} ms, at most {max(times):.2f} ms"
    report(benchmark, capsys, f"{delay.__name__} on {threads}: {summary}")
    assert len(times) == 4 * len(bench_boards())


def test_three_lines_against_one(benchmark, capsys):
    def nodes(lines):
        return sum(Engine().analysis(board, lines=lines, depth=15).wait()[0].nodes for board in bench_boards())

    one, three = benchmark.pedantic(lambda: (nodes(1), nodes(3)))
    report(benchmark, capsys, f"to depth 15, three lines take {three / one:.2f} times the nodes of one")
    assert three > one
