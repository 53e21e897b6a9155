"""A game for practice, with no input or output. It never touches the streak."""

import random
import threading
from typing import TYPE_CHECKING, Any, NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Player, Point
from pente_core.rules.board import checked_board

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent

OPENING_STONES = {"d": 4, "swap2": 3}
_STONES_AFTER_MORE = 5
# In Swap2 the AI adds two stones when neither colour leads by this much.
_CLEAR_LEAD = 50


class Swap(NamedTuple):
    """One side places stones until the board has had `stones` moves, and the other then chooses."""

    stones: int = 0
    is_person_placing: bool = False
    is_settled: bool = True


# Its name in the second release's pickles.
_Swap = Swap


class Practice:
    """A person plays `colour` against `opponent`, by pushing moves on `board`. With no opponent, people play both.

    From the empty board under D or Swap2, `colour` says at first who opens: the person if it is black, and otherwise
    the AI. It changes when the colours are chosen.
    """

    def __init__(self, start: Board, opponent: "Opponent | None", colour: Player = Player.BLACK) -> None:
        checked_board(start)
        if opponent is not None and not hasattr(opponent, "choose"):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(opponent))
        self._start, self.opponent, self.colour = start.copy(), opponent, Player(colour)
        self.board, self._swap = start.copy(), Swap()
        self._rng = random.Random(getattr(opponent, "_seed", None))
        if opponent and start == Board(rules=start.rules) and start.rules.opening in OPENING_STONES:
            self._swap = Swap(OPENING_STONES[start.rules.opening], self.colour is Player.BLACK, is_settled=False)

    @property
    def stones_to_place(self) -> int:
        """How many more stones of the opening the person is to place, in either colour."""
        swap = self._swap
        return max(swap.stones - len(self.board.moves), 0) if swap.is_person_placing and not swap.is_settled else 0

    @property
    def choices(self) -> tuple[str, ...]:
        """What the person may now `choose`: `black`, `white`, and in Swap2 `more`. Usually there is nothing."""
        swap = self._swap
        if swap.is_settled or swap.is_person_placing or len(self.board.moves) < swap.stones:
            return ()
        return ("black", "white", "more") if swap.stones == OPENING_STONES["swap2"] else ("black", "white")

    @property
    def awaits_reply(self) -> bool:
        """Whether the AI is to move, to open or to choose."""
        if not self._swap.is_settled:
            return not self.stones_to_place and not self.choices
        return self.opponent is not None and not self.board.outcome and self.board.turn is not self.colour

    def choose(self, choice: str) -> None:
        """Take a colour, or with `more` place two more stones and let the AI choose."""
        if choice not in self.choices:
            raise PenteError("{value} cannot be chosen now", value=quote(choice))
        if choice == "more":
            self._swap = Swap(_STONES_AFTER_MORE, is_person_placing=True, is_settled=False)
        else:
            self.colour, self._swap = Player(choice), self._swap._replace(is_settled=True)

    def reply(self, *, cancel: threading.Event | None = None) -> Point | None:
        """Play the AI's move and return it, if it is to move. `cancel` is as for `Opponent.choose`.

        In the opening of D and Swap2 it places stones or takes a colour, and returns None.
        """
        if not (self.opponent and self.awaits_reply):
            return None
        if not self._swap.is_settled:
            self._open()
            return None
        self.board.push(move := self.opponent.choose(self.board, cancel=cancel))
        return move

    def undo(self) -> bool:
        """Go back to just before the last move or choice that a person made. Return whether there was one."""
        count = 2 if self.opponent and self.board.turn is self.colour else 1
        if self._swap.is_settled and len(self.board.moves) - count >= self._swap.stones:
            self._go_back_to(len(self.board.moves) - count)
            return True
        return self._swap.stones > 0 and self._undo_in_opening()

    def restart(self) -> None:
        """Go back to the position that the practice began with."""
        self.board, swap = self._start.copy(), self._swap
        if swap.stones:
            is_person_opening = swap.is_person_placing != (swap.stones == _STONES_AFTER_MORE)
            self._swap = Swap(OPENING_STONES[self.board.rules.opening], is_person_opening, is_settled=False)

    def __repr__(self) -> str:
        players = f"{self.colour.value} against the AI" if self.opponent else "two players"
        state = "over" if self.board.outcome else f"move {len(self.board.moves) + 1}"
        return f"<{type(self).__name__}: {players}, {state}>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release's pickles have no swap, and the second's call the generator `_chance`.
        vars(self).update({"_swap": Swap(), "_rng": state.pop("_chance", None), **state})

    def _open(self) -> None:
        from pente_core.game.openings import evenly_extended, lead_of_black  # The streak starts without the engine.

        if self._swap.is_person_placing:
            lead = lead_of_black(self.board)
            if abs(lead) >= _CLEAR_LEAD or self._swap.stones != OPENING_STONES["swap2"]:
                self.colour = Player.WHITE if lead > 0 else Player.BLACK
                self._swap = self._swap._replace(is_settled=True)
                return
            self._swap = Swap(_STONES_AFTER_MORE, is_person_placing=False, is_settled=False)
        for move in evenly_extended(self.board, self._swap.stones, self._rng).moves[len(self.board.moves) :]:
            self.board.push(move)

    def _undo_in_opening(self) -> bool:
        stones, is_person_placing, is_settled = self._swap
        first, placed = OPENING_STONES["swap2"], min(len(self.board.moves), stones)
        placed_before = first if stones == _STONES_AFTER_MORE else 0
        if is_person_placing and placed > placed_before:
            self._swap, count = self._swap._replace(is_settled=False), placed - 1
        elif is_settled:
            self._swap, count = self._swap._replace(is_settled=False), stones
        elif placed_before:
            # Either the person asked for more stones, or the AI added two to theirs.
            self._swap = Swap(first, not is_person_placing, is_settled=False)
            count = first if is_person_placing else first - 1
        else:
            return False
        self._go_back_to(count)
        return True

    def _go_back_to(self, count: int) -> None:
        while len(self.board.moves) > count:
            self.board.pop()
