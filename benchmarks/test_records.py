"""Reading PGN, beside python-chess and the explorer. The round trip of real games is in `check_records.py`."""

import random
import subprocess
import sys
import time
import tracemalloc

import pytest

from pente_core import Board, Rules, records
from pente_core.study import Explorer

GAMES = 1000
# The mean length of a game on pente.org.
MOVES = 30
TAGS = {
    "Site": "Pente.org",
    "Event": "Turn-based Game",
    "Round": "-",
    "Section": "-",
    "Date": "06/08/2006",
    "Time": "12:32:07",
    "TimeControl": "7",
    "Rated": "N",
    "Player 1 Name": "first",
    "Player 2 Name": "second",
    "Player 1 Rating": "1600",
    "Player 2 Rating": "1855",
    "Player 1 Type": "Human",
    "Player 2 Type": "Human",
}


def random_game(rng):
    board = Board(rules=Rules(size=19))
    while len(board.moves) < MOVES:
        board.push(rng.choice(board.legal_moves()))
        if board.outcome:
            board.pop()
    return board


def write_pente(path, games):
    rng = random.Random(1)
    records.write((records.Record(random_game(rng), TAGS, "1-0") for _ in range(games)), path)


def count_pente_moves(path):
    return sum(len(record.board.moves) for record in records.read(path))


def measure(benchmark, count_moves, path):
    moves = benchmark.pedantic(count_moves, (path,), rounds=5)
    benchmark.extra_info.update(moves=moves, bytes=path.stat().st_size)
    if benchmark.stats:
        benchmark.extra_info["moves_per_second"] = round(moves / benchmark.stats["min"])
    return moves


@pytest.mark.benchmark(group="read PGN", timer=time.process_time)
@pytest.mark.parametrize("games", [GAMES, 10 * GAMES])
def test_read_pente(benchmark, tmp_path, games):
    path = tmp_path / "games.pgn"
    write_pente(path, games)
    assert measure(benchmark, count_pente_moves, path) == games * MOVES
    tracemalloc.start()
    count_pente_moves(path)
    benchmark.extra_info["peak_bytes"] = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


@pytest.mark.benchmark(group="read PGN", timer=time.process_time)
def test_read_python_chess(benchmark, tmp_path):
    """The same number of games, moves and tags. Both readers check every move."""
    chess, pgn = pytest.importorskip("chess"), pytest.importorskip("chess.pgn")
    rng, games = random.Random(1), []
    while len(games) < GAMES:
        board = chess.Board()
        while len(board.move_stack) < MOVES and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        if len(board.move_stack) == MOVES:
            game = pgn.Game.from_board(board)
            tags = {"Game": "Chess", **TAGS, "Result": "1-0"}
            game.headers = pgn.Headers({name.replace(" ", ""): value for name, value in tags.items()})
            games.append(game.accept(pgn.StringExporter()))
    path = tmp_path / "chess.pgn"
    path.write_text("\n\n".join(games))

    def count_moves(path):
        with path.open() as stream:
            return sum(len(list(game.mainline_moves())) for game in iter(lambda: pgn.read_game(stream), None))

    assert measure(benchmark, count_moves, path) == GAMES * MOVES


@pytest.mark.benchmark(group="explore", timer=time.process_time)
def test_explore(benchmark, tmp_path):
    """Random games share almost no positions, which is the worst case for memory."""
    path, games = tmp_path / "games.pgn", 100 * GAMES
    write_pente(path, games)
    started = time.process_time()
    assert sum(1 for _ in records.read(path)) == games
    reading = time.process_time() - started
    explorer = benchmark.pedantic(lambda: Explorer(records.read(path)), rounds=1)
    started, branches = time.process_time(), explorer.moves(Board(rules=Rules(size=19)))
    assert sum(branch.games for branch in branches) == games
    benchmark.extra_info["seconds_for_the_first_position"] = round(time.process_time() - started, 3)
    if benchmark.stats:
        benchmark.extra_info["times_reading"] = round(benchmark.stats["min"] / reading, 2)
    # A child's peak would count the memory of this process too, so the command reports its own.
    command = "from pente_cli.main import main\ntry: main()\nfinally: print(open('/proc/self/status').read())"
    output = subprocess.check_output([sys.executable, "-c", command, "explore", path, "--json"], text=True)
    benchmark.extra_info["peak_mb"] = int(output.partition("VmHWM:")[2].split()[0]) // 1024
