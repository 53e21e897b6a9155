"""A game for practice, with no input or output. It never touches the streak."""

import threading
from typing import TYPE_CHECKING

from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Player, Point

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent


class Practice:
    """A person plays `colour` against `opponent`, by pushing moves on `board`. With no opponent, people play both."""

    def __init__(self, start: Board, opponent: "Opponent | None", colour: Player = Player.BLACK) -> None:
        if not isinstance(start, Board):
            raise PenteError("expected a Board, not {value}", value=quote(start))
        if opponent is not None and not hasattr(opponent, "choose"):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(opponent))
        self._start, self.opponent, self.colour = start.copy(), opponent, Player(colour)
        self.board = start.copy()

    @property
    def awaits_reply(self) -> bool:
        """Whether the AI is to move."""
        return self.opponent is not None and not self.board.outcome and self.board.turn is not self.colour

    def reply(self, *, cancel: threading.Event | None = None) -> Point | None:
        """Play the AI's move and return it, if it is to move. `cancel` is as for `Opponent.choose`."""
        if not (self.opponent and self.awaits_reply):
            return None
        self.board.push(move := self.opponent.choose(self.board, cancel=cancel))
        return move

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
