"""The public face of the search: limits, threads, and what it remembers between moves."""

import functools
import math
import numbers
import os
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass

from pente_core.engine.network.weights import load_network
from pente_core.engine.search.hash_table import Table
from pente_core.engine.search.worker import DEEPEST, VECTOR_LEVEL, Signal, Worker
from pente_core.engine.threads import run_together
from pente_core.errors import PenteError, quote, whole_number
from pente_core.rules import Board
from pente_core.rules.point import Point, centre_of

MAX_THREADS = 256
MAX_HASH_MB = 65536
DEFAULT_SECONDS = 1.0

_UNLIMITED = 2**62
_LONGEST_WIN = 50
# A rough speed, which only decides how much of the hash table a timed search uses.
_NODES_PER_SECOND = 2e6
# Searches this short end before anyone could miss a Ctrl-C.
_BRIEF_NODES = 10_000


@dataclass(frozen=True)
class SearchResult:
    """What a search found, for the side to move.

    `score` is an estimate within ±3000, where 200 means odds of e to 1, or lies beyond ±29000 with a proof.
    `win_in` is that proof: 3 wins by the mover's third move, -2 loses by the opponent's second, None is unproved.
    `line` starts with `move` and shows the play that the engine expects.
    """

    move: Point
    line: tuple[Point, ...]
    score: int
    depth: int
    nodes: int
    seconds: float
    win_in: int | None


class Engine:
    """Finds the best move. It remembers earlier searches, in at most `hash_mb` megabytes.

    With one thread and a limit by nodes or depth, a new engine gives the same result on every machine.
    `weights` is the path of a weights file to use in place of the shipped one.
    """

    def __init__(self, threads: int = 1, hash_mb: int = 64, *, weights: str | os.PathLike[str] | None = None) -> None:
        threads = whole_number("threads", threads, 1, MAX_THREADS)
        self._table = Table(whole_number("hash_mb", hash_mb, 1, MAX_HASH_MB))
        network = load_network(weights)
        self._workers = [Worker(network, self._table, VECTOR_LEVEL) for _ in range(threads)]
        self._busy = threading.Lock()
        self._signal = Signal()
        # The position after the first move of the last proved win, and that win's length.
        self._won: tuple[Board, int] | None = None

    def search(
        self,
        board: Board,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        moves: Iterable[Point | str] | None = None,
        win_within: int | None = None,
    ) -> SearchResult:
        """Search until the first limit is reached or the result is proved. With no limit it takes a second.

        `moves` restricts the choice to those moves. The score and `win_in` are then for the best of them.
        `win_within` spends the whole search on proving a win of at most that many moves.
        """
        started = time.perf_counter()
        board = unfinished_copy(board)
        if seconds is None:
            seconds = DEFAULT_SECONDS if nodes is None and depth is None else math.inf
        seconds = _positive_seconds(seconds)
        nodes = _UNLIMITED if nodes is None else whole_number("nodes", nodes, 1, _UNLIMITED)
        depth = DEEPEST if depth is None else min(whole_number("depth", depth, 1, _UNLIMITED), DEEPEST)
        points = _first_moves(board) if moves is None else _legal_points(board, moves)
        wanted_win = 0 if win_within is None else whole_number("win_within", win_within, 1, _LONGEST_WIN)
        self._claim()
        try:
            signal = self._signal = Signal()
            expected = min(nodes, seconds * _NODES_PER_SECOND * len(self._workers), 1000 * 2.0**depth)
            self._table.prepare(2 * expected)
            for worker in self._workers:
                time_left = seconds - (time.perf_counter() - started)
                worker.begin(board, points, signal, max(1, nodes // len(self._workers)), time_left)
            leader, *helpers = self._workers
            line, score, depth, win_in = run_together(
                functools.partial(leader.lead, depth, self._promised_win(board), wanted_win),
                [functools.partial(helper.help, 1 + number % 3) for number, helper in enumerate(helpers)],
                signal.set,
                # Only the main thread hears Ctrl-C, and only while it waits rather than searches.
                in_background=nodes > _BRIEF_NODES and threading.current_thread() is threading.main_thread(),
            )
            if win_in > 1:
                board.push(line[0])
                self._won = board, win_in
            nodes = max(1, sum(worker.nodes for worker in self._workers))
        finally:
            self._busy.release()
        return SearchResult(line[0], line, score, depth, nodes, time.perf_counter() - started, win_in or None)

    def stop(self) -> None:
        """From another thread, make the running search return its best move so far."""
        self._signal.set()

    def clear(self) -> None:
        """Forget every earlier search."""
        self._claim()
        try:
            self._table.clear()
            self._won = None
        finally:
            self._busy.release()

    def _claim(self) -> None:
        if not self._busy.acquire(blocking=False):
            raise PenteError("this engine is busy with a search; give each thread its own")

    def _promised_win(self, board: Board) -> int:
        """The most moves that a win may take here, if this is one reply on from a proved win. Otherwise 0."""
        if self._won is None or not board.moves:
            return 0
        before = board.copy()
        before.pop()
        return self._won[1] - 1 if before == self._won[0] else 0


def unfinished_copy(board: Board) -> Board:
    """A private copy of a board that has a move to play."""
    if not isinstance(board, Board):
        raise PenteError("expected a Board, not {value}", value=quote(board))
    board = board.copy()
    if board.outcome:
        raise PenteError("the game is over, so there is no move to find")
    return board


def _positive_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real) or not seconds > 0:
        raise PenteError("seconds must be a number above 0, not {value}", value=quote(seconds))
    return float(min(seconds, _UNLIMITED))


def _first_moves(board: Board) -> list[Point] | None:
    """The centre of an empty board, where the network has nothing to look at. Otherwise None, for any move."""
    is_empty = not board.moves and board == Board(rules=board.rules)
    return [centre_of(board.rules.size)] if is_empty else None


def _legal_points(board: Board, moves: Iterable[Point | str]) -> list[Point]:
    if isinstance(moves, str):
        moves = moves.split()
    if not isinstance(moves, Iterable):
        raise PenteError("expected a list of moves, not {value}", value=quote(moves))
    points = []
    for move in moves:
        board.push(move)
        points.append(board.pop())
    if not points:
        raise PenteError("the list of moves to search is empty")
    return points
