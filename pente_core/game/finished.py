"""How a game ended for the player, and a game that has."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal, NamedTuple

from pente_core.rules import Board, Player

if TYPE_CHECKING:
    from pente_core.records import Record

Result = Literal["won", "lost", "resigned", "drawn", "left"]
LOSSES = "lost", "resigned"


class FinishedGame(NamedTuple):
    """A game in the save. `colour` and `result` are the player's, and `level` is None if two people played.

    `result` is `won`, `lost`, `resigned` or `drawn`, or `left` for a practice game that was left open for another.
    `ended` is in local time. The first `given` moves were set up, and `is_helped` tells of a hint or an undo.
    A round of the streak has the id of its `run`, its `number` in that run, and the whole run's wins as `streak`.
    """

    id: int
    level: int | None
    colour: Player
    result: Result
    ended: datetime
    board: Board
    given: int = 0
    is_helped: bool = False
    run: int = 0
    number: int = 0
    streak: int = 0

    @property
    def is_practice(self) -> bool:
        """Whether it is a practice game. Those are numbered apart from the streak's rounds."""
        return not self.run

    def record(self) -> "Record":
        """The game with pente.org's tags."""
        from pente_core.records import Record  # Not before, so the game starts without it.

        tags = {"Event": "Practice" if self.is_practice else f"Streak run {self.run}"}
        if self.id:
            tags["Round"] = str(self.number or self.id)
        tags |= {"Date": f"{self.ended:%m/%d/%Y}", "Time": f"{self.ended:%H:%M:%S}"}
        names, types = ("Black", "White"), ("Human", "Human")
        if self.level:
            names, types = ("Player", f"AI level {self.level}"), ("Human", "Computer")
        first, second = (1, 0) if self.level and self.colour is Player.WHITE else (0, 1)
        tags |= {"Player 1 Name": names[first], "Player 2 Name": names[second]}
        tags |= {"Player 1 Type": types[first], "Player 2 Type": types[second]}
        resignation = "0-1" if self.colour is Player.BLACK else "1-0"
        return Record(self.board, tags, resignation if self.result == "resigned" else "*")


class Round(FinishedGame):
    """A `FinishedGame` of the streak."""


class PracticeGame(FinishedGame):
    """A `FinishedGame` of practice."""


def result_of(board: Board, player: Player = Player.BLACK) -> Result | None:
    """The result that the board shows for the player, or None while the game goes on."""
    if board.outcome is None:
        return None
    if board.outcome.winner is None:
        return "drawn"
    return "won" if board.outcome.winner is player else "lost"
