"""A search that GoGui can watch and interrupt."""

import contextlib
import os
import threading
from collections.abc import Callable
from typing import IO

from pente_core.engine import Engine, LiveSearch
from pente_core.engine.engine import DEFAULT_SECONDS
from pente_core.engine.limits import Limits
from pente_core.engine.result import Lines
from pente_core.rules import Board, Player

_POLL_SECONDS = 0.01
_INTERRUPT = b"# interrupt"


def is_interrupt_next(commands: IO[bytes]) -> bool:
    """Whether GoGui's request to stop is the next line. It neither waits for that line nor takes it."""
    with contextlib.suppress(OSError, AttributeError, ValueError):
        descriptor = commands.fileno()
        was_blocking = os.get_blocking(descriptor)
        os.set_blocking(descriptor, False)
        try:
            waiting: bytes = commands.peek(1)  # type: ignore[attr-defined]
        finally:
            os.set_blocking(descriptor, was_blocking)
        return waiting.lstrip().startswith(_INTERRUPT)
    return False


def watched_search(
    engine: Engine,
    board: Board,
    limits: Limits,
    lines: int,
    is_interrupted: Callable[[], bool],
    graphics: IO[str] | None,
) -> Lines:
    """`graphics` gets each depth's lines, as GoGui reads them on standard error."""
    keywords = (Limits(seconds=DEFAULT_SECONDS) if limits.is_endless else limits).keywords()
    with engine.analysis(board, lines=lines, **keywords) as analysis:
        painter = threading.Thread(target=_paint, args=(analysis, board, graphics), daemon=True) if graphics else None
        if painter:
            painter.start()
        while True:
            with contextlib.suppress(TimeoutError):
                results = analysis.wait(_POLL_SECONDS)
                break
            if is_interrupted():
                analysis.stop()
    if painter:
        painter.join()
    return results


def drawing_of(board: Board, results: Lines) -> str:
    """The best line as numbered stones, a label on each other line's first move, and the scores below the board."""
    letters = "bw" if board.turn is Player.BLACK else "wb"
    stones = " ".join(f"{letters[index % 2]} {move}" for index, move in enumerate(results[0].line))
    worths = [
        f"{result.chance:.0%}" if not result.win_in else f"{'W' if result.win_in > 0 else 'L'}{abs(result.win_in)}"
        for result in results
    ]
    pairs = [f"{result.move} {worth}" for result, worth in zip(results, worths, strict=True)]
    labels = [f"LABEL {' '.join(pairs[1:])}"] if len(pairs) > 1 else []
    return "\n".join([f"VAR {stones}", *labels, f"TEXT depth {results[0].depth}: {', '.join(pairs)}"])


def _paint(analysis: LiveSearch, board: Board, graphics: IO[str]) -> None:
    with contextlib.suppress(OSError):
        for results in analysis:
            print(f"gogui-gfx:\nCLEAR\n{drawing_of(board, results)}\n", file=graphics, flush=True)
