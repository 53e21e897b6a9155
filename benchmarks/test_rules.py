"""The rules: `push` and `pop` beside python-chess, and random games beside tuned C, each pair in one run."""

import subprocess
import time

import pytest

from pente_core import Board, perft, playouts
from pente_core.engine.speed import bench_boards

pytestmark = pytest.mark.benchmark(timer=time.process_time)
GAMES = 300_000


def push_and_pop(board, moves):
    for move in moves:
        board.push(move)
        board.pop()


@pytest.mark.benchmark(group="push and pop 1,000 moves")
def test_push_and_pop(benchmark):
    board = bench_boards()[0]
    benchmark(push_and_pop, board, (board.legal_moves() * 10)[:1000])
    assert board == bench_boards()[0]


@pytest.mark.benchmark(group="push and pop 1,000 moves")
def test_push_and_pop_in_python_chess(benchmark):
    board = pytest.importorskip("chess").Board()
    for move in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7", "Re1", "b5"]:
        board.push_san(move)
    benchmark(push_and_pop, board, (list(board.legal_moves) * 50)[:1000])
    assert len(board.move_stack) == 12


@pytest.mark.benchmark(group="push and pop 1,000 moves")
@pytest.mark.parametrize("method", [Board.key, Board.canonical], ids=["key", "canonical"])
def test_a_thousand_keys_or_canonical_forms(benchmark, method):
    def ask(boards):
        for board in boards:
            answer = method(board)
        return answer

    assert benchmark(ask, (bench_boards() * 150)[:1000])


def test_perft(benchmark):
    assert benchmark(perft, Board(), 4) == 169 * 168 * 167 * 166


def test_random_games(benchmark, request, capsys):
    totals = benchmark.pedantic(playouts, [Board()], {"games": GAMES, "seed": 1}, rounds=3)
    assert totals.black + totals.white + totals.draws == GAMES
    if program := request.config.getoption("--limit"):
        ours = totals.moves / benchmark.stats["min"]
        theirs = max(float(subprocess.check_output([program, str(GAMES)]).split()[0]) for _ in range(3))
        with capsys.disabled():
            print(f"\nplayouts {ours:,.0f} moves/s, C {theirs:,.0f} moves/s: {ours / theirs:.2f} times")
