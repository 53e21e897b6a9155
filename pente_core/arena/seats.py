"""A seat is one player in the hands of one referee. It plays one game after another, on one thread."""

import abc
import numbers
import threading
from collections.abc import Callable
from typing import Protocol

from pente_core.engine import Engine
from pente_core.engine.limits import Limits
from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Move, Point, Rules


class Chooser(Protocol):
    """Anything that picks moves, as `Opponent` does."""

    def choose(self, board: Board, /) -> Move:
        """A move for the side to move."""


class ForfeitError(Exception):
    """The player has lost this game by failing. The message says how."""


class Seat(abc.ABC):
    """What the referee needs from every kind of player."""

    def __init__(self) -> None:
        self._cancel = threading.Event()

    @abc.abstractmethod
    def new_game(self, rules: Rules, seed: int) -> None:
        """Forget earlier games."""

    @abc.abstractmethod
    def choose(self, board: Board) -> Move | None:
        """A move, or None to resign. Only this is timed."""

    def catch_up(self, board: Board) -> None:  # noqa: B027
        """Learn of the moves played since the last turn."""

    def interrupt(self) -> None:
        """From another thread: stop thinking, because the match is over."""
        self._cancel.set()

    def close(self) -> None:  # noqa: B027
        """End the player's process, if it has one. The next game starts another."""


class ChooserSeat(Seat):
    """A level, or a caller's own player, made anew from each game's seed."""

    _chooser: Chooser

    def __init__(self, factory: Callable[[int], Chooser]) -> None:
        super().__init__()
        self._factory = factory

    def new_game(self, rules: Rules, seed: int) -> None:
        self._chooser = self._factory(seed)
        if not callable(getattr(self._chooser, "choose", None)):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(self._chooser))

    def choose(self, board: Board) -> Move:
        move: Move | numbers.Integral | None = self._chooser.choose(board)
        if move is None:
            raise ForfeitError("gave no move")
        if isinstance(move, numbers.Integral):
            raise ForfeitError(f"gave the number {quote(move)} for a move: learn.point_of turns it into a point")
        return move


class EngineSeat(Seat):
    """The engine, with the same limits for every move."""

    def __init__(self, engine: Engine, limits: Limits) -> None:
        super().__init__()
        self._engine, self._limits = engine, limits

    def new_game(self, rules: Rules, seed: int) -> None:
        self._engine.clear()

    def choose(self, board: Board) -> Point:
        return self._engine.search(board, **self._limits.keywords(), cancel=self._cancel).move
