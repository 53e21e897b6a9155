"""Finding a proof: jobs go from the graph to the workers, and their results to the graph and the journal."""

import functools
import math
import os
import time
from collections.abc import Callable
from typing import Any

from pente_core.engine import Engine
from pente_core.engine.question import Limits, unfinished_copy
from pente_core.errors import PenteError, checked_callback
from pente_core.proof.claim import Claim
from pente_core.proof.graph import Graph, OrNode, Path, worth_of
from pente_core.proof.prover import Candidate, Prover, Sweep
from pente_core.proof.runs import DEFAULT_MEMORY_MB, Journal, Progress, memory_and_threads
from pente_core.proof.strategy import Proof
from pente_core.rules import Board, Point
from pente_core.support.pool import Pool

_FIRST_LOOK_NODES = 20_000
_BYTES_PER_POSITION = 600


def prove(
    board: Board,
    *,
    seconds: float | None = None,
    workers: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    scheduler: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Proof | None:
    """Find a winning strategy for either side. None if time runs out first, or if neither side can force a win.

    It uses `workers` threads, by default one for each core, or the Dask cluster at `scheduler`.
    It keeps within `memory_mb` on each machine, and calls `progress` with a `Progress` now and then.
    A run with a `folder` notes its work there, and goes on from what an earlier one noted.
    """
    deadline = time.monotonic() + (Limits(seconds=seconds).seconds or math.inf)
    start, report = Board.from_position(unfinished_copy(board).position()), checked_callback("progress", progress)
    memory_mb, count = memory_and_threads(memory_mb, workers)
    graph = Graph(start, Engine(hash_mb=1).search(start, nodes=_FIRST_LOOK_NODES).score)
    journal = Journal(folder, f"prove {start.position()}")
    journal.replay(functools.partial(_add_result, graph))
    graph.refresh_all()
    # Half of the memory is for the workers, and half for the graph.
    with Pool(functools.partial(Prover, start), count, scheduler, memory_mb=memory_mb // 2) as pool:
        while 0 < graph.cost < math.inf and time.monotonic() < deadline:
            if (len(graph.open_nodes) + len(graph.moves.steps)) * _BYTES_PER_POSITION > memory_mb << 19:
                raise PenteError("this proof needs more than {size} MB of memory", size=memory_mb)
            while pool.has_room and (path := graph.next_job()):
                _start_job(pool, graph, path)
            for path, (result, nodes) in pool.finished():
                kind, moves = "choice" if isinstance(path[-1], OrNode) else "sweep", " ".join(map(str, path[-1].line))
                journal.add(kind, moves, result, nodes)
                _add_result(graph, kind, moves, result, nodes)
                path[-1].is_busy = False
                graph.refresh_path(path)
            report(Progress(len(graph.moves.steps), len(graph.open_nodes)))
    if graph.cost:
        return None
    if graph.win.cost == 0:
        return Proof(Claim(start, start.turn, graph.win.longest, graph.moves))
    return Proof(Claim(start, start.turn.other, graph.loss.longest, graph.moves))


def _start_job(pool: Pool[Prover], graph: Graph, path: Path) -> None:
    last, board = path[-1], graph.board(path[-1].line)
    last.is_busy = True
    if isinstance(last, OrNode):
        tried = [child.move for child in last.children]
        pool.start(path, Prover.choose, board, tried, worth_of(path), graph.hint(board))
    else:
        pool.start(path, Prover.sweep, board)


def _add_result(graph: Graph, kind: str, moves: str, result: Any, nodes: int) -> None:
    line = tuple(map(Point.parse, moves.split()))
    if kind == "choice":
        graph.add_candidate(line, result and Candidate(*result), nodes)
    else:
        graph.add_sweep(line, result and Sweep(*result), nodes)
