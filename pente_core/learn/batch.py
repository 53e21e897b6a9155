"""Many games at once, as arrays, for reinforcement learning."""

import contextlib
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pente_core.errors import IllegalMoveError, PenteError, quote, whole_number
from pente_core.learn.boards import RESTING, Boards
from pente_core.learn.planes import point_of
from pente_core.rules import Board, Rules

_MOST_BOARDS = 2**20


@dataclass(frozen=True, eq=False)
class Step:
    """What `n` boards show after a move. The arrays are new, and belong to the caller.

    `observation` is `(n, 5, size, size)`, seen by the side to move. Its planes are that side's stones,
    the opponent's stones, the pairs that each has captured (in Keryo the stones), and 1 if that side is black.
    `legal` is `(n, size * size)`. `reward` is 1 where the move won. `done` is set where it won or filled the
    board, and there a new board is already shown.
    """

    observation: NDArray[np.int8]
    legal: NDArray[np.bool_]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]

    def __repr__(self) -> str:
        return f"<Step of {len(self.done)} boards, {np.count_nonzero(self.done)} done>"


class BatchEnv:
    """Up to 1,048,576 boards that all move at each step, without the GIL. The caller plays both colours.

    Threads that share one take turns, a whole step at a time. It can be copied and pickled.
    """

    def __init__(self, boards: int, rules: Rules | None = None) -> None:
        start = Board((), rules)
        count = whole_number("boards", boards, 1, _MOST_BOARDS)
        self._hold(Boards(count, start), count, start.rules)
        self._boards.restart()

    @classmethod
    def from_boards(cls, boards: Iterable[Board]) -> Self:
        """Start from these unfinished positions with the same rules. A game that ends gives way to an empty board."""
        given = list(boards) if isinstance(boards, Iterable) else []
        if not given or not all(isinstance(board, Board) for board in given):
            raise PenteError("expected a list of boards, not {value}", value=quote(boards))
        env = cls(len(given), given[0].rules)
        for index, board in enumerate(given):
            if board.rules != env.rules:
                raise PenteError("board {index} has other rules than the first", index=index)
            if board.outcome:
                raise PenteError("the game on board {index} is over", index=index)
            env._boards.put(index, board)
        return env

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

    def observe(self) -> Step:
        """What the boards show now. Nothing moves."""
        with self._lock:
            return Step(*self._boards.advance(None))

    def step(self, actions: ArrayLike, *, active: ArrayLike | None = None) -> Step:
        """Play `row * size + column` on each board. If any action is illegal, no board changes.

        With the booleans `active`, only those boards move, and the other actions may be any whole number.
        """
        numbers = self._checked(actions)
        # RESTING would pass for a board that does not move, so from a caller it becomes another illegal action.
        np.maximum(numbers, RESTING + 1, out=numbers)
        if active is not None:
            numbers[~_array(active, "active", "b", self._count)] = RESTING
        with self._lock:
            if (index := self._boards.first_illegal(numbers)) >= 0:
                with _naming_board(index):
                    self._boards.board(index).push(point_of(int(numbers[index]), self._rules.size))
            return Step(*self._boards.advance(numbers))

    def board(self, index: int) -> Board:
        """A new `Board` with this board's position. It has no moves to take back."""
        with self._lock:
            return self._boards.board(self._index(index))

    def final_board(self, index: int) -> Board | None:
        """The last position of the last game that ended on this board, if one has."""
        with self._lock:
            return self._boards.final_board(self._index(index))

    def copy(self, indices: ArrayLike | None = None) -> Self:
        """Independent boards: all of them, or those at `indices`, which may repeat."""
        places = self._places
        if indices is not None:
            wanted = _array(indices, "indices", "iu", None)
            whole_number("len(indices)", len(wanted), 1, _MOST_BOARDS)
            try:
                places = places[wanted]
            except IndexError:
                raise PenteError(
                    "indices must be from {first} to {last}", first=-self._count, last=self._count - 1
                ) from None
        twin = object.__new__(type(self))
        with self._lock:
            twin._hold(self._boards.take(places), len(places), self._rules)
        return twin

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.copy()

    __copy__ = __deepcopy__

    def __getstate__(self) -> tuple[list[Board], list[Board | None]]:
        still = self.copy()
        return [still.board(index) for index in range(len(still))], [still.final_board(i) for i in range(len(still))]

    def __setstate__(self, state: tuple[list[Board], list[Board | None]]) -> None:
        boards, finals = state
        vars(self).update(vars(BatchEnv.from_boards(boards)))
        for index, final in enumerate(finals):
            if final:
                self._boards.put(index, final)

    def _hold(self, boards: Boards, count: int, rules: Rules) -> None:
        self._boards, self._count, self._rules, self._lock = boards, count, rules, threading.Lock()
        self._places = np.arange(count, dtype=np.int64)

    def _index(self, index: int) -> int:
        return whole_number("index", index, -self._count, self._count - 1) % self._count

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
                    point_of(action, self._rules.size)
        # Always a copy, so that another thread cannot change an action between its check and its use.
        return np.array(given, dtype=np.int64)


def _array(values: ArrayLike, name: str, kinds: str, length: int | None) -> NDArray[Any]:
    """A flat array of booleans or of whole numbers."""
    with contextlib.suppress(TypeError, ValueError):
        array = np.asarray(values)
        if array.ndim == 1 and (array.dtype.kind in kinds or not array.size) and length in (None, len(array)):
            return array
    if kinds == "b":
        raise PenteError("{name} must be one boolean for each board, not {value}", name=name, value=quote(values))
    raise PenteError("{name} must be a list of whole numbers, not {value}", name=name, value=quote(values))


@contextlib.contextmanager
def _naming_board(index: int) -> Iterator[None]:
    try:
        yield
    except IllegalMoveError as error:
        raise IllegalMoveError("board {index}: {reason}", index=index, reason=error) from None
