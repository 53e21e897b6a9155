"""The rows of practice games."""

import re
import sqlite3
from typing import Any, NamedTuple

from pente_core.errors import PenteError
from pente_core.game.practice import OPENING_STONES, Swap
from pente_core.game.run_state import result_of
from pente_core.game.storage.cells import count_in, level_in, now, seed_in, time_in
from pente_core.rules import Board, Player
from pente_core.rules.replay import start_of
from pente_core.support.database import DamageError


class PracticeState(NamedTuple):
    """All that is needed to resume a practice game. The fields are as on `PracticeGame`."""

    board: Board
    given: int
    colour: Player
    level: int | None
    is_helped: bool
    seed: int
    swap: Swap


def unfinished_practice(connection: sqlite3.Connection) -> PracticeState | None:
    """The game under way, if there is one."""
    row = connection.execute("SELECT * FROM practice WHERE result IS NULL ORDER BY id DESC LIMIT 1").fetchone()
    return None if row is None else practice_in(row)


def save_practice(connection: sqlite3.Connection, game: PracticeState | None) -> None:
    """Put this game, finished or not, in place of the one under way."""
    connection.execute("DELETE FROM practice WHERE result IS NULL")
    if game:
        result, moves = result_of(game.board, game.colour), " ".join(map(str, game.board.moves))
        start, swap = start_of(game.board).position(), "{:d} {:d} {:d}".format(*game.swap)
        ended = now() if result else None
        cells = start, moves, game.given, game.colour.value, game.level, game.is_helped, result, ended
        insert_practice(connection, (None, *cells, str(game.seed), swap))


def insert_practice(connection: sqlite3.Connection, row: tuple[Any, ...]) -> None:
    connection.execute("INSERT INTO practice VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def practice_in(row: tuple[Any, ...]) -> PracticeState:
    """Raises `DamageError` for a row that this program never writes."""
    _, position, moves, given, colour, level, helped, result, ended, seed, swap = row
    try:
        board, colour = Board.from_position(position), Player(colour)
        for move in str(moves).split():
            board.push(move)
    except PenteError:
        raise DamageError from None
    if result != result_of(board, colour):
        raise DamageError
    if result:
        time_in(ended)
    given, level = count_in(given, len(board.moves) + 1), None if level is None else level_in(level)
    return PracticeState(board, given, colour, level, count_in(helped, 2) == 1, seed_in(seed), _swap_in(swap, board))


def _swap_in(cell: object, board: Board) -> Swap:
    found = re.fullmatch("([0345]) ([01]) ([01])", str(cell))
    if not found or (cell != "0 0 1" and board.rules.opening not in OPENING_STONES):
        raise DamageError
    return Swap(int(found[1]), found[2] == "1", found[3] == "1")
