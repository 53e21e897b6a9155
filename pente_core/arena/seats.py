"""A seat is one player in the hands of one referee. It plays one game after another, on one thread."""

import abc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pente_core.arena.checks import LONGEST_SECONDS, number_between
from pente_core.engine import Engine
from pente_core.errors import PenteError, quote, whole_number
from pente_core.rules import Board, Point, Rules


class Chooser(Protocol):
    """Anything that picks moves, as `Opponent` does."""

    def choose(self, board: Board, /) -> Point | str:
        """A move for the side to move."""


class ForfeitError(Exception):
    """The player has lost this game by failing. The message says how."""


class Seat(abc.ABC):
    """What the referee needs from every kind of player."""

    @abc.abstractmethod
    def new_game(self, rules: Rules, seed: int) -> None:
        """Forget earlier games."""

    @abc.abstractmethod
    def choose(self, board: Board) -> Point | str | None:
        """A move, or None to resign. Only this is timed."""

    def catch_up(self, board: Board) -> None:  # noqa: B027
        """Learn of the moves played since the last turn."""

    def interrupt(self) -> None:  # noqa: B027
        """From another thread: stop thinking, because the match is over."""

    def close(self) -> None:  # noqa: B027
        """End the player's process, if it has one. The next game starts another."""


class ChooserSeat(Seat):
    """A level, or a caller's own player, made anew from each game's seed."""

    _chooser: Chooser

    def __init__(self, factory: Callable[[int], Chooser]) -> None:
        self._factory = factory

    def new_game(self, rules: Rules, seed: int) -> None:
        self._chooser = self._factory(seed)
        if not callable(getattr(self._chooser, "choose", None)):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(self._chooser))

    def choose(self, board: Board) -> Point | str:
        move: Point | str | None = self._chooser.choose(board)
        if move is None:
            raise ForfeitError("gave no move")
        return move


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of each search, checked before the first one starts."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            number_between("seconds", self.seconds, 0, LONGEST_SECONDS)
        if self.nodes is not None:
            whole_number("nodes", self.nodes, 1, 10**15)
        if self.depth is not None:
            whole_number("depth", self.depth, 1, 1000)

    def best_move(self, engine: Engine, board: Board) -> Point:
        """Search within these limits."""
        return engine.search(board, seconds=self.seconds, nodes=self.nodes, depth=self.depth).move


class EngineSeat(Seat):
    """The engine, with the same limits for every move."""

    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine, self._limits = engine, limits

    def new_game(self, rules: Rules, seed: int) -> None:
        self._engine.clear()

    def choose(self, board: Board) -> Point:
        return self._limits.best_move(self._engine, board)

    def interrupt(self) -> None:
        self._engine.stop()
