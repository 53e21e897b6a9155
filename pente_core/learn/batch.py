"""Many games at once, as arrays, for reinforcement learning."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pente_core.errors import IllegalMoveError, PenteError, quote, whole_number
from pente_core.learn.boards import Boards
from pente_core.rules import Board, Point, Rules

_MOST_BOARDS = 2**20


@dataclass(frozen=True, eq=False)
class Step:
    """What `n` boards show after a move. The arrays are new, and belong to the caller.

    `observation` is `(n, 5, size, size)`, seen by the side to move. Its planes are that side's stones,
    the opponent's stones, the pairs that each has captured, and 1 if that side is black. `legal` is
    `(n, size * size)`. `reward` is 1 where the move won. Where `done`, a new board is already shown.
    """

    observation: NDArray[np.int8]
    legal: NDArray[np.bool_]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]


class BatchEnv:
    """A number of boards that all move at each step, without the GIL. The caller plays both colours."""

    def __init__(self, boards: int, rules: Rules | None = None) -> None:
        start = Board((), rules)
        self._count = whole_number("boards", boards, 1, _MOST_BOARDS)
        self._rules = start.rules
        self._boards = Boards(self._count, start)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return self._count

    @property
    def rules(self) -> Rules:
        """The rules of every board."""
        return self._rules

    def reset(self) -> Step:
        """Empty every board."""
        with self._lock:
            self._boards.restart()
            return Step(*self._boards.advance(None))

    def step(self, actions: ArrayLike) -> Step:
        """Play `row * size + column` on each board. If any action is illegal, no board changes."""
        numbers = self._checked(actions)
        with self._lock:
            if (index := self._boards.first_illegal(numbers)) >= 0:
                with _naming_board(index):
                    self._boards.board(index).push(action_point(int(numbers[index]), self._rules.size))
            return Step(*self._boards.advance(numbers))

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError):
            raise PenteError("expected one whole number for each board, not {value}", value=quote(actions)) from None
        if given.shape != (self._count,):
            raise PenteError(
                "expected one action for each board, in shape ({count},), not shape {shape}",
                count=self._count,
                shape=given.shape,
            )
        if given.dtype.kind == "b" or not np.can_cast(given.dtype, np.int64):
            # As they were given: one float in a list makes NumPy turn the rest into floats too.
            for index, action in enumerate(actions if isinstance(actions, list | tuple) else given.tolist()):
                with _naming_board(index):
                    action_point(action, self._rules.size)
        # Always a copy, so that another thread cannot change an action between its check and its use.
        return np.array(given, dtype=np.int64)


def action_point(action: object, size: int) -> Point:
    """The point that an action stands for."""
    try:
        row, column = divmod(whole_number("an action", action, 0, size * size - 1), size)
    except PenteError as error:
        raise IllegalMoveError(error.template, **error.values) from None
    return Point(column, row)


@contextlib.contextmanager
def _naming_board(index: int) -> Iterator[None]:
    try:
        yield
    except IllegalMoveError as error:
        raise IllegalMoveError("board {index}: {reason}", index=index, reason=error) from None
