"""A fixed piece of work, to measure speed and to notice any change in the search."""

import time
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from pente_core.engine.engine import Engine
from pente_core.engine.search.search_thread import INSTRUCTION_SET
from pente_core.rules import Board, Rules
from pente_core.rules.counting import perft, playouts

# Middle games from the engine's own play.
POSITIONS = (
    (13, "G7 H6 J6 H9 G8 G9 F9 G6 J9 F6 E6 G8"),
    (13, "G7 F6 F5 H7 J5 F8 H6 F9 G5 F10 F7 E7 F7 H5"),
    (13, "G7 F7 J5 F9 F6 H8 E5 F8 D4 C3 J8 F10 F11 G9 J7 J6 H9"),
    (13, "G7 F7 E6 E5 G6 G5 F5 H7 H6 G8 G4 D7 H9 F7 G7 F8 H3 J2 J5"),
    (13, "G7 H6 G5 F6 E6 G6 E8 H7 E7 J6 K6 E5 D4 E5 H5 J8 H8 H7 F5 K5 E9"),
    (13, "G7 H7 J5 F8 H6 F9 F6 F10 F11 K5 G6 J6 G8 L4 M3 E5 H8 J8 G8 H8 F6 H9"),
    (19, "K10 K9 G13 H12 M12 L11 M10 M9 L10 N10 O11 L8 J10 H10 M7 L8 K7 H11 H13 K11 J11 H8 H9 G8"),
)
NODES_EACH = 400_000
_PERFT_DEPTH = 4
_PLAYOUT_GAMES = 200_000


@dataclass(frozen=True, kw_only=True)
class Speed:
    """The engine's speed on one thread. `signature` changes when the search does, and at no other time.

    `instruction_set` names the vector instructions in use: AVX-512, AVX2, SSE2, NEON or generic.
    """

    nodes: int
    seconds: float
    nodes_per_second: int
    perft_per_second: int
    playout_moves_per_second: int
    signature: int
    instruction_set: str = "unknown"


class SearchSpeed(NamedTuple):
    nodes: int
    seconds: float
    signature: int


def bench() -> Speed:
    """Time a fixed piece of work: searches, counting move sequences, and random games. It takes a few seconds."""
    nodes, seconds, signature = search_speed()
    return Speed(
        nodes=nodes,
        seconds=round(seconds, 4),
        nodes_per_second=round(nodes / seconds),
        perft_per_second=round(perft_speed()),
        playout_moves_per_second=round(playout_speed()),
        signature=signature,
        instruction_set=INSTRUCTION_SET,
    )


def bench_boards() -> list[Board]:
    return [Board(moves, Rules(size=size)) for size, moves in POSITIONS]


def search_speed(nodes_each: int = NODES_EACH) -> SearchSpeed:
    results = [Engine().search(board, nodes=nodes_each) for board in bench_boards()]
    summary = " ".join(
        f"{found.score} {found.depth} {found.nodes} {' '.join(map(str, found.line))}" for found in results
    )
    return SearchSpeed(
        sum(found.nodes for found in results), sum(found.seconds for found in results), zlib.crc32(summary.encode())
    )


def perft_speed() -> float:
    """Move sequences counted a second."""
    started = time.perf_counter()
    return perft(bench_boards()[0], _PERFT_DEPTH) / (time.perf_counter() - started)


def playout_speed() -> float:
    """Moves a second in uniformly random games on 13×13."""
    started = time.perf_counter()
    return playouts(Board(), games=_PLAYOUT_GAMES, seed=1).moves / (time.perf_counter() - started)
