"""The public face of the search: its threads, and what it remembers between moves."""

import contextlib
import functools
import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from pente_core.engine.live import LiveSearch
from pente_core.engine.network.evaluation import Network
from pente_core.engine.network.weights import load_network, shipped_network
from pente_core.engine.question import UNLIMITED, Limits, Question, unfinished_copy
from pente_core.engine.result import Lines, SearchResult
from pente_core.engine.scores import win_in_of
from pente_core.engine.search.hash_table import HashTable
from pente_core.engine.search.search_thread import DEEPEST, VECTOR_LEVEL, SearchThread, Signal
from pente_core.engine.threads import raise_if_cancelled, run_together
from pente_core.errors import PenteError, whole_number
from pente_core.rules import Board, Move, Point
from pente_core.support.system import MAX_HASH_MB, usable_cores

MAX_THREADS = 256
DEFAULT_SECONDS = 1.0

# A rough speed, which only decides how much of the hash table a timed search uses.
_NODES_PER_SECOND = 2e6
# A search this short ends before anyone could want to stop it, so it needs no thread of its own.
_BRIEF_NODES = 10_000


class Engine:
    """Finds the best move. It remembers earlier searches, in at most `hash_mb` megabytes.

    With one thread and a limit by nodes or depth, a new engine gives the same result on every machine.
    It runs one search at a time, without the GIL, and raises `PenteError` if a second thread starts another.
    It never runs more threads than there are cores, since spare ones would only slow the search.
    `weights` is the path of a weights file to use in place of the shipped ones. It serves only its own variant.
    """

    def __init__(self, threads: int = 1, hash_mb: int = 64, *, weights: str | os.PathLike[str] | None = None) -> None:
        threads = min(whole_number("threads", threads, 1, MAX_THREADS), usable_cores())
        self._table = HashTable(whole_number("hash_mb", hash_mb, 1, MAX_HASH_MB))
        self._networks = shipped_network if weights is None else functools.partial(_only, load_network(weights))
        self._threads = [SearchThread(self._networks, self._table, VECTOR_LEVEL) for _ in range(threads)]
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
        moves: Iterable[Move] | None = None,
        win_within: int | None = None,
        cancel: threading.Event | None = None,
    ) -> SearchResult:
        """Search until the first limit is reached or the result is proved. With no limit it takes a second.

        `moves` restricts the choice to those moves. The score and `win_in` are then for the best of them.
        `win_within` spends the search on proving a win of at most that many moves, and finds every win within three.
        If it finds none, a short ordinary search chooses the move.
        Once `cancel` is set, from any thread and even beforehand, this raises `concurrent.futures.CancelledError`.
        """
        if seconds is None and nodes is None and depth is None:
            seconds = DEFAULT_SECONDS
        question = Question(board, moves, 1, Limits(seconds, nodes, depth, win_within), cancel)
        with self._claimed():
            self._signal = Signal()
            return self._answer(question, None)[0]

    def analysis(
        self,
        board: Board,
        *,
        lines: int = 1,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        moves: Iterable[Move] | None = None,
        win_within: int | None = None,
        cancel: threading.Event | None = None,
    ) -> LiveSearch:
        """Start a search for the best `lines` moves, and return at once with a way to watch it.

        The limits are those of `search`. With none, it runs until it is stopped or every line is proved.
        No two lines are mirror images of each other. Once `cancel` is set, waiting for it raises `CancelledError`.
        """
        question = Question(board, moves, lines, Limits(seconds, nodes, depth, win_within), cancel)
        # Now, so that weights for another variant are refused here and not on the search's thread.
        self._networks(question.board.rules.variant)
        with contextlib.ExitStack() as claim:
            claim.enter_context(self._claimed())
            self._signal = Signal()
            handed_over = claim.pop_all()

        def search(report: Callable[[Lines], None]) -> Lines:
            with handed_over:
                return self._answer(question, report)

        try:
            return LiveSearch(search, self._signal.set, is_brief=(nodes or UNLIMITED) <= _BRIEF_NODES)
        except PenteError:
            handed_over.close()
            raise

    def evaluate(self, board: Board) -> int:
        """The network's score for the side to move, with no search. It does not see a win that needs one."""
        board = unfinished_copy(board)
        with self._claimed():
            return self._threads[0].evaluate(board)

    def policy(self, board: Board) -> dict[Point, float]:
        """The network's probability for each legal move, best first, with no search."""
        board = unfinished_copy(board)
        with self._claimed():
            logits = self._threads[0].logits(board)
        highest = max(logits.values())
        weights = {move: math.exp(logit - highest) for move, logit in logits.items()}
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items()}

    def stop(self) -> None:
        """From another thread, make the running search return its best move so far."""
        self._signal.set()

    def clear(self) -> None:
        """Forget every earlier search."""
        with self._claimed():
            self._table.clear()
            self._won = None

    @contextlib.contextmanager
    def _claimed(self) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise PenteError("this engine is busy with a search; give each thread its own")
        try:
            yield
        finally:
            self._busy.release()

    def _answer(self, question: Question, report: Callable[[Lines], None] | None) -> Lines:
        started, cancel = question.asked_at, question.cancel
        raise_if_cancelled(cancel)
        board, limits, count = question.board, question.limits, len(self._threads)
        seconds, nodes = limits.seconds or math.inf, limits.nodes or UNLIMITED
        depth = min(limits.depth or DEEPEST, DEEPEST)
        self._table.prepare(2 * min(nodes, seconds * _NODES_PER_SECOND * count, 1000 * 2.0**depth))
        for thread in self._threads:
            time_left = seconds - (time.perf_counter() - started)
            thread.begin(board, question.moves, question.lines, self._signal, max(1, nodes // count), time_left)

        leader, *helpers = self._threads
        # The helpers' counts cannot be read while they run, and are about the same as the leader's.
        tell = (lambda: report(self._results(started, count * leader.nodes))) if report else None
        lead = functools.partial(leader.lead, depth, self._promised_win(board), limits.win_within or 0, tell)
        # Only a thread that waits, and does not search, hears `cancel` or Ctrl-C.
        must_listen = cancel is not None or threading.current_thread() is threading.main_thread()
        run_together(
            lead,
            [functools.partial(helper.help, 1 + number % 3) for number, helper in enumerate(helpers)],
            self._signal.set,
            cancel,
            in_background=must_listen and nodes > _BRIEF_NODES,
        )

        results = self._results(started, sum(thread.nodes for thread in self._threads))
        if (win_in := results[0].win_in) and win_in > 1:
            board.push(results[0].move)
            self._won = board, win_in
        return results

    def _results(self, started: float, nodes: int) -> Lines:
        leader = self._threads[0]
        lines, nodes = leader.lines(), max(1, nodes)
        seconds = time.perf_counter() - started
        return tuple(
            SearchResult(line[0], line, score, leader.depth, nodes, seconds, win_in_of(score)) for line, score in lines
        )

    def _promised_win(self, board: Board) -> int:
        """The most moves that a win may take here, if this is one reply on from a proved win. Otherwise 0."""
        if self._won is None or not board.moves:
            return 0
        before = board.copy()
        before.pop()
        return self._won[1] - 1 if before == self._won[0] else 0


def _only(network: Network, variant: str) -> Network:
    if network.variant != variant:
        raise PenteError("these weights are for {own}, not {other}", own=network.variant.title(), other=variant.title())
    return network
