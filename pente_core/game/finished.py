"""The two kinds of finished game in the save: a round of the streak, and a practice game."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from pente_core.game.run_state import Result
from pente_core.rules import Board, Player

if TYPE_CHECKING:
    from pente_core.records import Record


class Round(NamedTuple):
    """A finished round, which the player had as black.

    `number` is its place in its run, `streak` is the rounds won in that whole run, and `ended` is in local time.
    `result` is `won`, `lost`, `resigned` or `drawn`.
    """

    id: int
    run: int
    number: int
    level: int
    streak: int
    result: Result
    ended: datetime
    board: Board

    @property
    def colour(self) -> Player:
        """The player's colour, as on a `PracticeGame`."""
        return Player.BLACK

    @property
    def given(self) -> int:
        """How many of its moves were set up, as on a `PracticeGame`: none."""
        return 0

    def record(self) -> "Record":
        """The round with pente.org's tags."""
        event = {"Event": f"Streak run {self.run}", "Round": str(self.number)}
        return own_record(self.board, self.level, self.colour, self.ended, event, self.result == "resigned")


class PracticeGame(NamedTuple):
    """A finished practice game. `colour` and `result` are the player's, and `level` is None if two people played.

    Its first `given` moves were set up and not played. `is_helped` says whether it had a hint or an undo.
    """

    id: int
    level: int | None
    colour: Player
    result: Result
    ended: datetime
    board: Board
    given: int
    is_helped: bool

    def record(self) -> "Record":
        """The game with pente.org's tags."""
        return own_record(self.board, self.level, self.colour, self.ended, {"Event": "Practice", "Round": str(self.id)})


def own_record(
    board: Board, level: int | None, colour: Player, time: datetime, event: dict[str, str], is_resigned: bool = False
) -> "Record":
    from pente_core.records import Record  # Not before, so the game starts without it.

    if level is None:
        first, second = ("Black", "Human"), ("White", "Human")
    else:
        first, second = ("Player", "Human"), (f"AI level {level}", "Computer")
        if colour is Player.WHITE:
            first, second = second, first
    tags = {
        **event,
        "Date": f"{time:%m/%d/%Y}",
        "Time": f"{time:%H:%M:%S}",
        "Player 1 Name": first[0],
        "Player 2 Name": second[0],
        "Player 1 Type": first[1],
        "Player 2 Type": second[1],
    }
    return Record(board, tags, "0-1" if is_resigned else "*")
