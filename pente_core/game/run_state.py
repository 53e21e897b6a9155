"""Where a run stands, and how the end of a round moves it on."""

import os
from typing import Literal, NamedTuple

from pente_core.errors import seed_number, whole_number
from pente_core.rules import Board, Player, Point
from pente_core.support.system import MAX_HASH_MB

# How a round ended for the player.
Result = Literal["won", "lost", "resigned", "drawn"]


class RunState(NamedTuple):
    """All that is needed to resume a run. `number` counts its rounds from 1, drawn ones included."""

    seed: int
    wins: int = 0
    number: int = 1
    moves: tuple[Point, ...] = ()

    def after(self, board: Board, result: Result | None) -> "RunState":
        """The state once the round has reached this board. A win or a draw starts the next round."""
        if result == "won":
            return RunState(self.seed, self.wins + 1, self.number + 1)
        if result == "drawn":
            return RunState(self.seed, self.wins, self.number + 1)
        return self._replace(moves=board.moves)


def new_seed(given: int | None) -> int:
    """The caller's seed, checked, or else a random one."""
    return int.from_bytes(os.urandom(8)) if given is None else seed_number(given)


def checked_hash_mb(hash_mb: int | None) -> int | None:
    return None if hash_mb is None else whole_number("hash_mb", hash_mb, 1, MAX_HASH_MB)


def result_of(board: Board, player: Player = Player.BLACK) -> Result | None:
    """The result that the board shows for the player, or None while the round goes on."""
    if board.outcome is None:
        return None
    if board.outcome.winner is None:
        return "drawn"
    return "won" if board.outcome.winner is player else "lost"


def ends_run(result: Result | None) -> bool:
    """Whether no round follows this result."""
    return result in ("lost", "resigned")
