"""A game for practice, with no input or output. It never touches the streak."""

import threading
from typing import TYPE_CHECKING

from pente_core.rules import Board, Player

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent


class Practice:
    """A person plays `colour` against `opponent`, by pushing moves on `board`. With no opponent, people play both."""

    def __init__(self, start: Board, opponent: "Opponent | None", colour: Player = Player.BLACK) -> None:
        self._start, self.opponent, self.colour = start.copy(), opponent, colour
        self.board = start.copy()

    @property
    def awaits_reply(self) -> bool:
        """Whether the AI is to move."""
        return self.opponent is not None and not self.board.outcome and self.board.turn is not self.colour

    def reply(self, *, cancel: threading.Event | None = None) -> None:
        """Play the AI's move, if it is to move. `cancel` is as for `Opponent.choose`."""
        if self.opponent and self.awaits_reply:
            self.board.push(self.opponent.choose(self.board, cancel=cancel))

    def undo(self) -> bool:
        """Go back to just before the last move that a person made. Return whether there was one."""
        count = 2 if self.opponent and self.board.turn is self.colour else 1
        if len(self.board.moves) < count:
            return False
        for _ in range(count):
            self.board.pop()
        return True

    def restart(self) -> None:
        """Go back to the position that the practice began with."""
        self.board = self._start.copy()
