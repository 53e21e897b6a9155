"""A function as a player. It takes either a game's seed and makes a player, or a board and gives a move."""

import inspect
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pente_core.arena.seats import Chooser
from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Move, Point

# What a function raises when it is given the wrong one of the two.
_MISUSE = (AttributeError, TypeError)


def takes_a_board(function: Callable[..., Any]) -> bool:
    """Whether its first parameter says so, by its name or its annotation."""
    first = _first_parameter(function)
    return first is not None and (first.name == "board" or first.annotation in (Board, "Board"))


def factory_of(function: Callable[..., Any]) -> Callable[[int], Chooser]:
    """A function that says nothing of its parameter is tried with a seed first."""
    first, one_at_a_time = _first_parameter(function), threading.Lock()
    if isinstance(function, type) or (first and first.name == "seed"):
        return function
    if takes_a_board(function):
        return lambda _: _MoveFunction(function, one_at_a_time, is_guessed=False)

    def make(seed: int) -> Chooser:
        try:
            with one_at_a_time:
                made = function(seed)
        except (*_MISUSE, PenteError):
            made = ""
        return _MoveFunction(function, one_at_a_time, is_guessed=True) if isinstance(made, Point | str) else made

    return make


@dataclass(frozen=True)
class _MoveFunction:
    function: Callable[[Board], Move]
    one_at_a_time: threading.Lock
    is_guessed: bool

    def choose(self, board: Board, /) -> Move:
        try:
            with self.one_at_a_time:
                return self.function(board)
        except _MISUSE as error:
            if not self.is_guessed:
                raise
            raise PenteError(
                "a function must take a board and give a move, or take a seed and give a player, but it raised {error}",
                error=quote(str(error)),
            ) from error


def _first_parameter(function: Callable[..., Any]) -> inspect.Parameter | None:
    try:
        return next(iter(inspect.signature(function).parameters.values()), None)
    except (TypeError, ValueError):
        return None
