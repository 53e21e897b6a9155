import math
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import pytest

from pente_core import Board, Engine, PenteError, Point, Rules
from pente_core.engine.speed import bench_boards
from tests.positions import drawn_board, random_board

MIDDLE_GAME = bench_boards()[0]


def summary(result):
    return result.line, result.score, result.depth, result.nodes


def endless_search(engine):
    """Start a search that only stop() ends, and return once it is running."""
    results = []
    thread = threading.Thread(target=lambda: results.append(engine.search(Board("G7"), seconds=math.inf)))
    idle_signal = engine._signal
    thread.start()
    # Reading the node counts instead would race with the search.
    while engine._signal is idle_signal:
        thread.join(0.001)
    thread.join(0.02)
    return thread, results


@pytest.mark.parametrize("nodes", [1, 7, 1000, 30_000])
def test_a_node_limit_is_kept_and_repeats(nodes):
    result = Engine().search(MIDDLE_GAME, nodes=nodes)
    assert result.nodes == nodes
    assert result.move == result.line[0]
    assert summary(result) == summary(Engine().search(MIDDLE_GAME, nodes=nodes))


def test_the_first_limit_ends_the_search():
    assert Engine().search(MIDDLE_GAME, depth=4, seconds=1000, nodes=10**9).depth == 4
    assert Engine().search(MIDDLE_GAME, depth=90, seconds=1e-9).nodes < 100


def test_it_remembers_until_cleared():
    engine = Engine()
    first = engine.search(MIDDLE_GAME, depth=11)
    assert min(engine.search(MIDDLE_GAME, depth=11).nodes for _ in range(3)) < first.nodes / 2
    engine.clear()
    assert summary(engine.search(MIDDLE_GAME, depth=11)) == summary(first)


def test_the_board_is_left_alone_and_the_line_is_legal():
    board = MIDDLE_GAME.copy()
    result = Engine(hash_mb=1).search(board, nodes=300_000)
    assert board.moves == MIDDLE_GAME.moves
    assert len(Board(board.moves + result.line).moves) > len(board.moves) + 2


def test_one_engine_serves_every_size():
    engine = Engine()
    for size in [*range(5, 20), 5]:
        board = random_board(size, size, 8)
        assert engine.search(board, nodes=2000).move in board.legal_moves()


def test_it_opens_in_the_centre_and_obeys_the_tournament_rule():
    assert str(Engine().search(Board(), nodes=100).move) == "G7"
    rules = Rules(size=19, tournament=True)
    for start in ("", "K10", "K10 L9"):
        board = Board(start, rules)
        assert Board(board.moves + Engine().search(board, nodes=20_000).line, rules).outcome is None


def test_moves_restricts_the_choice():
    board = Board("G7 A1 H7 A3 J7 A5 K7 A7")
    assert Engine().search(board, nodes=100).win_in == 1
    assert Engine().search(board, nodes=100, moves=["N13", Point(12, 11)]).move in (Point(12, 12), Point(12, 11))


@pytest.mark.parametrize("empty", [1, 2, 5])
def test_a_nearly_full_board_at_great_depth(empty):
    board = drawn_board()
    for _ in range(empty):
        board.pop()
    assert Engine().search(board, depth=10**6).move in board.legal_moves()


@pytest.mark.parametrize("board", [drawn_board(), Board("J1 A13 K2 A11 L3 A9 M4 A7 N5")], ids=["full", "won"])
def test_a_finished_game_is_refused(board):
    with pytest.raises(PenteError, match="game is over"):
        Engine().search(board)


@pytest.mark.parametrize(
    "limits",
    [
        *({"seconds": value} for value in (0, -1, math.nan, "1", True, -(10**400))),
        *({"nodes": value} for value in (0, 1.5, 2**70)),
        *({"depth": value} for value in (0, "3")),
        *({"moves": value} for value in ([], 5, ["G7"], ["Z99"], [None])),
    ],
    ids=lambda limits: str(limits)[:30],
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(PenteError):
        Engine().search(Board("G7"), **limits)


@pytest.mark.parametrize("options", [{"threads": 0}, {"threads": 257}, {"hash_mb": 0}, {"hash_mb": 10**9}], ids=str)
def test_bad_options_are_refused(options):
    with pytest.raises(PenteError, match="whole number"):
        Engine(**options)


@pytest.mark.parametrize("threads", [1, 3])
def test_stop_ends_a_search_and_a_busy_engine_refuses_another(threads):
    engine = Engine(threads=threads)
    thread, results = endless_search(engine)
    for use in (engine.clear, lambda: engine.search(MIDDLE_GAME, nodes=1)):
        with pytest.raises(PenteError, match="busy"):
            use()
    engine.stop()
    thread.join()
    assert results[0].move in Board("G7").legal_moves()
    assert engine.search(MIDDLE_GAME, nodes=3000).nodes > 900


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"nodes": 10**15}])
def test_a_cancel_that_comes_first_is_not_lost(limit):
    engine, cancel = Engine(), threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        engine.search(MIDDLE_GAME, cancel=cancel, **limit)
    with pytest.raises(CancelledError):
        engine.analysis(MIDDLE_GAME, cancel=cancel, **limit).wait()
    assert summary(engine.search(MIDDLE_GAME, nodes=500)) == summary(Engine().search(MIDDLE_GAME, nodes=500))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_cancel_ends_a_running_search_and_an_unused_one_changes_nothing(threads):
    engine, cancel = Engine(threads), threading.Event()
    with engine.analysis(Board("G7"), cancel=cancel) as analysis:
        next(analysis)
        cancel.set()
        with pytest.raises(CancelledError):
            analysis.wait()
    assert engine.search(MIDDLE_GAME, nodes=500).move in MIDDLE_GAME.legal_moves()
    results = (Engine().search(MIDDLE_GAME, nodes=20_000, cancel=given) for given in (threading.Event(), None))
    assert len(set(map(summary, results))) == 1


def test_a_stop_with_no_search_is_forgotten():
    engine = Engine()
    engine.stop()
    assert engine.search(MIDDLE_GAME, nodes=500).nodes == 500


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_a_search_and_leaves_the_engine_usable():
    program = """
import os, signal, threading
from pente_core import Board, Engine
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = Engine(threads=2)
try:
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    engine.search(Board("G7"), seconds=1000)
except KeyboardInterrupt:
    print(engine.search(Board("G7 A1 H7 A3 J7 A5 K7 A7"), nodes=10).win_in)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=True)
    assert run.stdout == "1\n"


def test_many_threads_on_the_smallest_table_prove_nothing_false():
    engine = Engine(threads=8, hash_mb=1)
    for board in bench_boards():
        winner = None
        while not board.outcome:
            result = engine.search(board, nodes=24_000)
            if result.win_in:
                proved = board.turn if result.win_in > 0 else board.turn.other
                assert winner in (None, proved)
                winner = proved
            board.push(result.move)
        assert board.outcome.winner is winner
