"""The search: its speed on one thread and on two, and how promptly it stops. It needs two idle cores."""

import math
import statistics
import threading
import time

import pytest

from pente_core import Engine, Rules
from pente_core.arena import play_match
from pente_core.engine.speed import bench_boards
from tools.even_openings import stock_for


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


def test_what_a_second_thread_is_worth(benchmark, capsys):
    players = (f"engine:seconds=0.03,threads={threads}" for threads in (2, 1))
    result = benchmark.pedantic(lambda: play_match(*players, games=400, seed=1, openings=stock_for(Rules())))
    low, high = result.elo_interval
    report(benchmark, capsys, f"a second thread is worth {result.elo:+.0f} Elo ({low:.0f} to {high:.0f})")
    assert result.elo > 0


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
