"""Boards as the planes that an agent sees, and points as its actions, and back."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pente_core.errors import IllegalMoveError, PenteError, whole_number
from pente_core.learn.boards import PLANES, view_of
from pente_core.rules import Board, Move, Player, Point, Rules
from pente_core.rules.board import checked_board
from pente_core.rules.options import MAX_SIZE, MIN_SIZE, VARIANTS


def action_of(point: Move, size: int) -> int:
    """The action that stands for a point: `row * size + column`."""
    board = Board((), Rules(size=size))
    board.push(point)
    column, row = board.moves[0]
    return row * board.rules.size + column


def point_of(action: int | np.integer[Any], size: int) -> Point:
    """The point that an action stands for."""
    size = whole_number("size", size, MIN_SIZE, MAX_SIZE)
    try:
        row, column = divmod(whole_number("an action", action, 0, size * size - 1), size)
    except PenteError as error:
        raise IllegalMoveError(error.template, **error.values) from None
    return Point(column, row)


def observe(board: Board) -> NDArray[np.int8]:
    """The planes of `Step.observation` for one board, as the side to move sees them."""
    checked_board(board)
    return view_of(board, board.turn is Player.WHITE)[0]


def board_from(observation: ArrayLike, rules: Rules | None = None) -> Board:
    """The position that one observation shows. The planes do not hold the rules, which default to the free game."""
    planes = np.asarray(observation)
    if planes.ndim != 3 or planes.shape != (PLANES, planes.shape[1], planes.shape[1]):
        raise PenteError("an observation has the shape (5, size, size), not {shape}", shape=planes.shape)
    rules = Board((), rules or Rules(size=planes.shape[1])).rules
    if rules.size != planes.shape[1]:
        raise PenteError("this position needs {size} rows of {size} points", size=rules.size)
    turn = Player.BLACK if planes[4, 0, 0] else Player.WHITE
    sides = (0, 1) if turn is Player.BLACK else (1, 0)
    black, white = (np.argwhere(planes[side].T).tolist() for side in sides)
    captured = [VARIANTS[rules.variant].stones_per_count * int(planes[2 + side, 0, 0]) for side in sides]
    return Board.from_stones(black, white, turn=turn, captured=captured, rules=rules)


def transform(observations: ArrayLike, policies: ArrayLike, symmetry: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """New arrays, turned together as `Board.transform` turns a board.

    `observations` end in the axes `(size, size)`. `policies`, or masks of legal moves, end in one of `size * size`.
    """
    symmetry = whole_number("symmetry", symmetry, 0, 7)
    planes, flat = np.asarray(observations), np.asarray(policies)
    size = planes.shape[-1] if planes.ndim >= 2 else -1
    if planes.shape[-2:] != (size, size) or flat.shape[-1:] != (size * size,):
        raise PenteError(
            "observations of shape {planes} do not go with policies of shape {flat}",
            planes=planes.shape,
            flat=flat.shape,
        )
    return _turned(planes, symmetry), _turned(flat.reshape(*flat.shape[:-1], size, size), symmetry).reshape(flat.shape)


def _turned(planes: NDArray[Any], symmetry: int) -> NDArray[Any]:
    mirrored = planes[..., :: -1 if symmetry & 2 else 1, :: -1 if symmetry & 1 else 1]
    return (mirrored.swapaxes(-1, -2) if symmetry & 4 else mirrored).copy()
