"""The games of the save that bear on the rating. No move is replayed, so a long history is read at once."""

import functools
import sqlite3
from typing import Any

from pente_core.errors import PenteError
from pente_core.game.rating import SCORES, Encounter
from pente_core.game.storage.cells import level_in, rules_in
from pente_core.rules import Board, Player
from pente_core.support.database import DamageError

# A round counts from its third move: a resignation before the player's second says nothing of their strength.
_QUERY = """
    SELECT level, result, 'black', tournament, NULL, ended, 0 AS is_practice, id FROM rounds
        WHERE result IS NOT NULL AND moves LIKE '% % %'
    UNION ALL
    SELECT level, result, colour, NULL, position, ended, 1, id FROM practice
        WHERE result IS NOT NULL AND level IS NOT NULL AND NOT helped AND NOT given
    ORDER BY ended, is_practice, id"""


def encounters(connection: sqlite3.Connection) -> list[Encounter]:
    """The games against a level that were played out from the empty board with no help, oldest first."""
    # There are few different encounters, so each is checked only once.
    read = functools.cache(_encounter)
    return [game for row in connection.execute(_QUERY) if (game := read(*row[:5]))]


def _encounter(level: Any, result: Any, colour: Any, tournament: Any, position: Any) -> Encounter | None:
    if result not in SCORES:
        raise DamageError
    try:
        start = Board(rules=rules_in(tournament)) if position is None else Board.from_position(position)
        game = Encounter(level_in(level), Player(colour), start.rules, result)
    except PenteError:
        raise DamageError from None
    return game if start == Board(rules=start.rules) else None
