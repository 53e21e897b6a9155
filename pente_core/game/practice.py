"""A game for practice, with no input or output. It never touches the streak."""

import threading
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.game.finished import FinishedGame, Result, result_of
from pente_core.rules import Board, Move, Player, Point
from pente_core.rules.board import checked_board

if TYPE_CHECKING:
    from pente_core.game.ai.opponent import Opponent
    from pente_core.records import Record

OPENING_STONES = {"d": 4, "swap2": 3}
_STONES_AFTER_MORE = 5
# In Swap2 the AI adds two stones when neither colour leads by this much.
_CLEAR_LEAD = 50
# A game is already lost if a search of this many nodes proves a win for the AI, in no more moves than its level or
# than the second number. A weak level would seldom find a longer one.
_JUDGING_NODES, _PLAIN_WIN = 50_000, 3


class Swap(NamedTuple):
    """One side places stones until the board has had `stones` moves, and the other then chooses."""

    stones: int = 0
    is_person_placing: bool = False
    is_settled: bool = True


class Practice:
    """A person plays `colour` against `opponent`, on `board`. With no opponent, people play both.

    From the empty board under D or Swap2, `colour` says at first who opens: the person if it is black, and otherwise
    the AI. It changes when the colours are chosen.

    A game `is_conceded` if its first help came when it was already lost. It is then rated as a loss, however it ends.
    """

    _given: int

    def __init__(self, start: Board, opponent: "Opponent | None", colour: Player = Player.BLACK) -> None:
        checked_board(start)
        if opponent is not None and not hasattr(opponent, "choose"):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(opponent))
        self._start, self.opponent, self.colour = start.copy(), opponent, Player(colour)
        self.board, self._swap = start.copy(), Swap()
        if opponent and start == Board(rules=start.rules) and start.rules.opening in OPENING_STONES:
            self._swap = Swap(OPENING_STONES[start.rules.opening], self.colour is Player.BLACK, is_settled=False)
        self._begin()

    @property
    def level(self) -> int | None:
        """The AI's level, or None for two people."""
        return getattr(self.opponent, "level", None)

    @property
    def first_colour(self) -> Player:
        """What `colour` was before the colours were chosen under D or Swap2. Otherwise it is `colour`."""
        if not (swap := self._swap).stones:
            return self.colour
        return Player.BLACK if swap.is_person_placing != (swap.stones == _STONES_AFTER_MORE) else Player.WHITE

    @property
    def result(self) -> Result | None:
        """`won`, `lost`, `drawn` or `resigned`, for `colour`. It is None while the game goes on."""
        return result_of(self.board, self.colour) or ("resigned" if self._is_resigned else None)

    @property
    def over(self) -> bool:
        """Whether the game has a result."""
        return self.result is not None

    @property
    def is_helped(self) -> bool:
        """Whether the game has had help. `undo()` sets it, and so should a caller who gives a hint."""
        return self._is_helped

    @is_helped.setter
    def is_helped(self, is_helped: bool) -> None:
        if not is_helped:
            self._is_helped = False
        elif not self.over:
            self._note_help(self.board)

    @property
    def stones_to_place(self) -> int:
        """How many more stones of the opening the person is to place, in either colour."""
        swap = self._swap
        return max(swap.stones - len(self.board.moves), 0) if swap.is_person_placing and not swap.is_settled else 0

    @property
    def choices(self) -> tuple[str, ...]:
        """What the person may now `choose`: `black`, `white`, and in Swap2 `more`. Usually there is nothing."""
        swap = self._swap
        if self.over or swap.is_settled or swap.is_person_placing or len(self.board.moves) < swap.stones:
            return ()
        return ("black", "white", "more") if swap.stones == OPENING_STONES["swap2"] else ("black", "white")

    @property
    def awaits_reply(self) -> bool:
        """Whether the AI is to move, to open or to choose."""
        if self.opponent is None or self.over:
            return False
        if not self._swap.is_settled:
            return not self.stones_to_place and not self.choices
        return self.board.turn is not self.colour

    def play(self, move: Move) -> tuple[Point, ...]:
        """Play a person's move, and return the points that it captured."""
        if self._is_resigned:
            raise IllegalMoveError("the game is over")
        if self.choices:
            raise IllegalMoveError("choose your colour first: type black or white")
        if self.awaits_reply:
            raise IllegalMoveError("it is the AI's turn")
        return self.board.push(move)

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

    def resign(self) -> None:
        """Give the game up. Of two people, the one to move resigns, and becomes `colour`."""
        if self.over:
            raise PenteError("the game is over")
        self.colour, self._is_resigned = self.colour if self.opponent else self.board.turn, True

    def undo(self) -> bool:
        """Take back the last move, choice or resignation that a person made. Return whether there was one.

        A finished game stays as it ended, and a new one goes on from the position.
        """
        before, was_over = self.board.copy(), self.over
        count = len(before.moves) - (2 if self.opponent and before.turn is self.colour else 1)
        if not self._is_resigned:
            if self._swap.is_settled and count >= self._swap.stones:
                self._go_back_to(count)
            elif not (self._swap.stones and self._undo_in_opening()):
                return False
        if was_over:
            self._begin(is_helped=True)
        self._note_help(before)
        self._given = min(self._given, len(self.board.moves))
        return True

    def restart(self) -> None:
        """Start a new game, from the position that the practice began with. An AI with no seed plays it differently."""
        if self.opponent and hasattr(self.opponent, "_for_game"):
            self.opponent = self.opponent._for_game()
        self.board, self.colour = self._start.copy(), self.first_colour
        if self._swap.stones:
            self._swap = Swap(OPENING_STONES[self.board.rules.opening], self.colour is Player.BLACK, is_settled=False)
        self._begin()

    def record(self) -> "Record":
        """The game so far, with pente.org's tags."""
        return FinishedGame(0, self.level, self.colour, self.result or "left", datetime.now(), self.board).record()

    def __repr__(self) -> str:
        players = f"{self.colour.value} against the AI" if self.opponent else "two players"
        state = "over" if self.over else f"move {len(self.board.moves) + 1}"
        return f"<{type(self).__name__}: {players}, {state}>"

    def _begin(self, *, is_helped: bool = False) -> None:
        """A new game starts from the board as it stands."""
        self._given, self._is_helped = len(self.board.moves), is_helped
        self.is_conceded = self._is_resigned = False

    def _note_help(self, board: Board) -> None:
        if not self._is_helped:
            self._is_helped, self.is_conceded = True, not self._given and is_lost(board, self.colour, self.level)

    def _open(self) -> None:
        from pente_core.game.ai.openings import evenly_extended, lead_of_black  # The game starts without the engine.

        if self._swap.is_person_placing:
            lead = lead_of_black(self.board)
            if abs(lead) >= _CLEAR_LEAD or self._swap.stones != OPENING_STONES["swap2"]:
                self.colour = Player.WHITE if lead > 0 else Player.BLACK
                self._swap = self._swap._replace(is_settled=True)
                return
            self._swap = Swap(_STONES_AFTER_MORE, is_person_placing=False, is_settled=False)
        opening = evenly_extended(self.board, self._swap.stones, getattr(self.opponent, "_seed", None))
        for move in opening.moves[len(self.board.moves) :]:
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


def is_lost(board: Board, colour: Player, level: int | None) -> bool:
    """Whether an unfinished game is already lost for the person with this colour. One between two people never is."""
    if level is None:
        return False
    from pente_core.engine import Engine

    win_in = Engine(hash_mb=4).search(board, nodes=_JUDGING_NODES).win_in or 0
    return 0 < (-win_in if board.turn is colour else win_in) <= max(level, _PLAIN_WIN)
