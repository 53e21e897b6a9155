"""The values of the save's cells. Each reader raises `DamageError` for a value that this program never writes."""

from datetime import UTC, datetime

from pente_core.errors import PenteError
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.run_state import result_of
from pente_core.rules import Board, Rules
from pente_core.support.database import DamageError

_RULES = {0: Rules(), 1: Rules(tournament=True)}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def count_in(cell: object, limit: int = 2**32) -> int:
    if not isinstance(cell, int) or not 0 <= cell < limit:
        raise DamageError
    return cell


def level_in(cell: object) -> int:
    if not isinstance(cell, int) or not 1 <= cell <= TOP_LEVEL:
        raise DamageError
    return cell


def seed_in(cell: object) -> int:
    if not (isinstance(cell, str) and cell.isascii() and cell.isdigit() and len(cell) <= 20):
        raise DamageError
    return count_in(int(cell), 2**64)


def time_in(cell: object) -> datetime:
    """In local time."""
    try:
        return datetime.fromisoformat(cell).astimezone()  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError, OSError):
        raise DamageError from None


def rules_in(tournament: object) -> Rules:
    return _RULES[count_in(tournament, 2)]


def board_in(moves: object, tournament: object) -> Board:
    if not isinstance(moves, str):
        raise DamageError
    try:
        return Board(moves, rules_in(tournament))
    except PenteError:
        raise DamageError from None


def board_with_result(moves: object, tournament: object, result: object) -> Board:
    board = board_in(moves, tournament)
    if result_of(board) != (None if result == "resigned" else result):
        raise DamageError
    return board
