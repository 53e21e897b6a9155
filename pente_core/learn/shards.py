"""Shards: the positions of some self-play games, as one `.npz` file that plain `numpy.load` reads."""

import contextlib
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from pente_core.errors import PenteError, checked_path, quote, whole_number
from pente_core.learn.planes import board_from
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.options import MAX_SIZE, MIN_SIZE, OPENINGS, VARIANTS, counted_captures
from pente_core.support.system import write_whole

# Version 1 is free Pente, and has no `variant` or `opening`.
_VERSION = 2
_SHARD_NAME = re.compile(r"shard-([0-9]{8}|[1-9][0-9]{8,})\.npz")
# Saved shards are numbered apart from those of self-play, which plays its own again if they look wrong.
_SAVED_NAME = re.compile(r"shard-saved-([0-9]{8})\.npz")

# Little-endian on every machine, so that the bytes are the same everywhere.
COLUMN_TYPES = {
    "stones": "i1",
    "pairs": "u1",
    "turn": "u1",
    "score": "<i2",
    "best": "<i2",
    "played": "<i2",
    "result": "i1",
    "game": "<i4",
}

# A file numbers the rules' names from 0.
_NUMBERED = {"variant": list(VARIANTS), "opening": list(OPENINGS)}
_ROWS_PER_SAVED_FILE = 100_000


class NewerFormatError(PenteError):
    """A file from a later release, which must not be taken for a damaged one."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Shard:
    """One row for each searched position, in game order, and all seen by the side to move.

    `stones` is indexed `[position, row, column]`, with 1 for the side to move and -1 for its opponent.
    `pairs` has the side to move first, and in Keryo it counts stones.
    `turn` is 0 for black and 1 for white. `best` and `played` are `row * size + column`.
    `score` is 200 for one logit of the chance of winning, and beyond ±29000 for a proof.
    `result` is 1, 0 or -1, and `game` is the game's number.
    """

    size: int
    stones: NDArray[np.int8]
    pairs: NDArray[np.uint8]
    turn: NDArray[np.uint8]
    score: NDArray[np.int16]
    best: NDArray[np.int16]
    played: NDArray[np.int16]
    result: NDArray[np.int8]
    game: NDArray[np.int32]
    variant: str = "pente"
    opening: str = "free"

    def __len__(self) -> int:
        return len(self.game)

    def __repr__(self) -> str:
        return f"<Shard of {len(self)} positions of {self.variant.title()} on {self.size}×{self.size}>"

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Add it to a folder that `train` and `read_shards` take, which is created if needed."""
        shard, path = _typed(self), made_folder(checked_path(folder))
        with FileLock(path / ".save-lock"):
            first = max(shard_paths(path, _SAVED_NAME), default=-1) + 1
            for index, row in enumerate(range(0, len(shard), _ROWS_PER_SAVED_FILE), first):
                columns = {name: getattr(shard, name)[row : row + _ROWS_PER_SAVED_FILE] for name in COLUMN_TYPES}
                write_whole(path / f"shard-saved-{index:08}.npz", shard_bytes(replace(shard, **columns)))

    def board(self, index: int) -> Board:
        """The position of one row. It has no moves to take back."""
        index = whole_number("index", index, -len(self), len(self) - 1)
        rules = Rules(size=self.size, variant=self.variant, opening=self.opening)
        return board_from(self._observations([index])[0], rules)

    def observations(self) -> NDArray[np.int8]:
        """Every row as the planes of `Step.observation`."""
        return self._observations(slice(None))

    @staticmethod
    def from_games(games: Iterable[Board]) -> "Shard":
        """A row for each move of finished games that share their rules. `best` is the move played, and `score` is 0."""
        boards = list(games) if isinstance(games, Iterable) else []
        if not boards or not all(isinstance(board, Board) and board.outcome and board.moves for board in boards):
            raise PenteError("expected finished games with their moves, not {value}", value=quote(games))
        for index, board in enumerate(boards):
            if board.rules != boards[0].rules:
                raise PenteError("board {index} has other rules than the first", index=index)
        return joined([shard_of_game(board, number, board.moves) for number, board in enumerate(boards)])

    def _observations(self, rows: slice | list[int]) -> NDArray[np.int8]:
        stones, pairs = self.stones[rows], self.pairs[rows]
        planes = np.empty((len(stones), 5, self.size, self.size), np.int8)
        planes[:, 0], planes[:, 1] = stones == 1, stones == -1
        planes[:, 2:4], planes[:, 4] = pairs[:, :, None, None], (self.turn[rows] == 0)[:, None, None]
        return planes


def shard_of_game(game: Board, number: int, bests: Sequence[Point], scores: Sequence[int] | None = None) -> Shard:
    """The rows for a finished game's last moves, one for each of `bests`."""
    board, size, winner = game.copy(), game.rules.size, game.outcome.winner if game.outcome else None
    rows = []
    for best, score in zip(reversed(bests), reversed(scores or [0] * len(bests)), strict=True):
        played, turn = board.pop(), board.turn
        sign, result = -1 if turn is Player.WHITE else 1, 0 if winner is None else 1 if winner is turn else -1
        pairs = [counted_captures(game.rules, board.captured(side)) for side in (turn, turn.other)]
        actions = (point.row * size + point.column for point in (best, played))
        rows.append((board.to_numpy() * sign, pairs, turn is Player.WHITE, score, *actions, result, number))
    columns = zip(COLUMN_TYPES.items(), zip(*reversed(rows), strict=True), strict=True)
    typed = {name: np.array(column).astype(kind) for (name, kind), column in columns}
    return Shard(size=size, variant=game.rules.variant, opening=game.rules.opening, **typed)


def read_shards(folder: str | os.PathLike[str]) -> Iterator[Shard]:
    """A folder's shards, each read when it is reached: those of self-play in game order, and then the saved ones."""
    if not (path := checked_path(folder)).is_dir():
        raise PenteError("there is no folder {path}", path=path)
    return map(read_shard, [*shard_paths(path).values(), *shard_paths(path, _SAVED_NAME).values()])


def shard_paths(folder: Path, names: re.Pattern[str] = _SHARD_NAME) -> dict[int, Path]:
    """The files that a run wrote, by their index and in its order. Copies and other files are left out."""
    found = ((names.fullmatch(path.name), path) for path in folder.iterdir())
    return dict(sorted((int(name[1]), path) for name, path in found if name))


def read_shard(path: str | os.PathLike[str]) -> Shard:
    """Read one shard, and check its version, shapes, types and ranges. It is safe while a run is writing."""
    if not checked_path(path).exists():
        raise PenteError("there is no file {name}", name=quote(os.fspath(path)))
    arrays = read_arrays(Path(path))
    numbers = {name: array.item() for name, array in arrays.items() if array.shape == () and array.dtype.kind in "iu"}
    version = checked_version(path, numbers.get("version", 0), _VERSION)
    with contextlib.suppress(LookupError):
        rules = {key: names[numbers[key]] for key, names in _NUMBERED.items() if version > 1}
        shard = Shard(size=numbers["size"], **rules, **{name: arrays[name] for name in COLUMN_TYPES})
        if version >= 1 and _is_sound(shard):
            return shard
    raise PenteError("{path} is not a self-play shard, or is damaged", path=path)


def read_arrays(path: Path) -> dict[str, Any]:
    """What an `.npz` file holds, or nothing if it is damaged."""
    # By the place of the damage, zipfile and NumPy raise errors of a dozen kinds.
    with path.open("rb") as file, contextlib.suppress(Exception), NpzFile(file) as archive:
        # The checksums come first, since NumPy believes a damaged header.
        if archive.zip and not archive.zip.testzip():
            return {name: np.asarray(array) for name, array in archive.items()}
    return {}


def shard_bytes(shard: Shard) -> bytes:
    """The content of a shard's file."""
    rules = {key: names.index(getattr(shard, key)) for key, names in _NUMBERED.items()}
    numbers = {"version": _VERSION, "size": shard.size, **rules}
    arrays: dict[str, Any] = {name: np.array(number, "<i4") for name, number in numbers.items()}
    np.savez_compressed(content := io.BytesIO(), **arrays, **{name: getattr(shard, name) for name in COLUMN_TYPES})
    return content.getvalue()


def joined(parts: Sequence[Shard]) -> Shard:
    """The rows of several shards as one."""
    columns: dict[str, Any] = {name: np.concatenate([getattr(part, name) for part in parts]) for name in COLUMN_TYPES}
    return replace(parts[0], **columns)


def checked_version(path: object, version: int, newest: int) -> int:
    if version > newest:
        raise NewerFormatError(
            "{path} has format version {version}, which needs a newer pente-core", path=path, version=quote(version)
        )
    return version


def made_folder(path: Path) -> Path:
    if path.exists() and not path.is_dir():
        raise PenteError("{path} is a file, not a folder", path=path)
    path.mkdir(parents=True, exist_ok=True)
    return path


def _typed(shard: Shard) -> Shard:
    """A shard that a program has put together, in the types of the file. What could not be read back is refused."""
    rules = Rules(size=shard.size, variant=shard.variant, opening=shard.opening)
    columns: dict[str, Any] = {}
    for name, kind in COLUMN_TYPES.items():
        given = np.asarray(getattr(shard, name))
        if given.dtype.kind not in "biuf" or not np.isfinite(given).all() or (given.astype(kind) != given).any():
            raise PenteError(
                "a shard's {name} must be whole numbers of the type {kind}", name=name, kind=np.dtype(kind)
            )
        columns[name] = given.astype(kind)
    if not _is_sound(typed := replace(shard, size=rules.size, **columns)):
        raise PenteError("this shard has no rows, or an array of the wrong shape or with a value out of range")
    return typed


def _is_sound(shard: Shard) -> bool:
    size, rows = shard.size, shard.game.size
    if not (MIN_SIZE <= size <= MAX_SIZE and rows):
        return False
    shapes = {"stones": (rows, size, size), "pairs": (rows, 2)}
    for name, kind in COLUMN_TYPES.items():
        column = getattr(shard, name)
        if column.dtype != kind or column.shape != shapes.get(name, (rows,)):
            return False
    captures = VARIANTS[shard.variant]
    # A trainer uses these values as indices.
    ranges: list[tuple[NDArray[Any], int, int]] = [
        (shard.stones, -1, 1),
        (shard.pairs, 0, (captures.stones_to_win - 1) // captures.stones_per_count),
        (shard.turn, 0, 1),
        (shard.best, 0, size * size - 1),
        (shard.played, 0, size * size - 1),
        (shard.result, -1, 1),
    ]
    return all(lowest <= column.min() and column.max() <= highest for column, lowest, highest in ranges)
