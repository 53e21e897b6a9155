"""What a proof claims, and its file.

Each line of the file's tree has a reply, the winner's answer, and the most moves that the win needs:

pente-proof/1
start pente/1 13 standard ...
winner black
longest 31
- G7 31
 G6 E7 30
  F5 H7 29
 A1 G5 26
end
"""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pente_core.errors import PenteError, checked_path
from pente_core.rules import Board, Player, Point
from pente_core.rules.point import inverse_symmetry
from pente_core.rules.symmetry import canonical_key, moves_by_key
from pente_core.support.system import write_whole
from pente_core.support.text import NotTextError, decoded

_NAME, _VERSION = "pente-proof/", "1"
_HEADING = re.compile(r"start (.*)\nwinner (black|white)\nlongest ([1-9][0-9]{0,2})")
_LONGEST_WIN = 200
_MOST_BYTES = 256 << 20
_GZIP = b"\x1f\x8b"


class StoredMove(NamedTuple):
    """The winner's move, and the most moves that the win needs, this one included."""

    move: Point
    longest: int


class StoredMoves:
    """One move for each position, whichever way round the board lies.

    `steps` has, by the key of a canonical position, the symmetry that led to it and the move before that turn.
    """

    def __init__(self) -> None:
        self.steps: dict[int, tuple[int, StoredMove]] = {}

    def add(self, board: Board, step: StoredMove) -> None:
        key, symmetry = canonical_key(board)
        self.steps[key] = symmetry, step

    def step(self, board: Board) -> StoredMove | None:
        key, symmetry = canonical_key(board)
        if key not in self.steps:
            return None
        (first_symmetry, step), size = self.steps[key], board.rules.size
        return step._replace(move=step.move.transform(first_symmetry, size).transform(inverse_symmetry(symmetry), size))

    def replies(self, board: Board) -> list[Point]:
        """The loser's replies that have a stored answer. Mirror images are left out."""
        return [reply for key, reply in moves_by_key(board, board.legal_moves()).items() if key in self.steps]


class Claim(NamedTuple):
    """All that a proof says: `winner` wins from `start` within `longest` moves, with the help of these moves."""

    start: Board
    winner: Player
    longest: int
    moves: StoredMoves

    def moves_left(self, board: Board) -> int:
        """How many of the `longest` the winner has not yet played."""
        played = _stones_played(board) - _stones_played(self.start)
        return self.longest - (played + 1 if self.start.turn is self.winner else played) // 2


def _stones_played(board: Board) -> int:
    return sum(1 for _ in board) + sum(board.captured(side) for side in Player)


def write_claim(claim: Claim, path: str | os.PathLike[str]) -> None:
    """A name that ends in `.gz` gets compressed text."""
    target = checked_path(path)
    head = [_NAME + _VERSION, f"start {claim.start.position()}", f"winner {claim.winner.value}"]
    lines = [*head, f"longest {claim.longest}", *_tree_lines(claim), "end"]
    text = "".join(f"{line}\n" for line in lines).encode()
    write_whole(target, gzip.compress(text, mtime=0) if target.suffix == ".gz" else text)


def _tree_lines(claim: Claim) -> Iterator[str]:
    board, written = claim.start.copy(), set()

    def answer(reply: str, depth: int) -> Iterator[str]:
        if (key := canonical_key(board)[0]) not in written and (step := claim.moves.step(board)):
            written.add(key)
            yield f"{' ' * depth}{reply} {step.move} {step.longest}"
            board.push(step.move)
            yield from replies(depth + 1)
            board.pop()

    def replies(depth: int) -> Iterator[str]:
        for reply in claim.moves.replies(board):
            board.push(reply)
            yield from () if board.outcome else answer(str(reply), depth)
            board.pop()

    return answer("-", 0) if board.turn is claim.winner else replies(0)


def read_claim(path: str | os.PathLike[str]) -> Claim:
    first, *lines = map(str.rstrip, _text(source := checked_path(path)).rstrip().splitlines() or [""])
    if not first.startswith(_NAME):
        raise PenteError("{path} is not a proof", path=source)
    if first != _NAME + _VERSION:
        raise PenteError("{path} is a proof of another version: upgrade pente-core", path=source)
    if lines[-1:] != ["end"]:
        raise PenteError("{path} is cut short", path=source)
    try:
        heading = _HEADING.fullmatch("\n".join(lines[:3]))
        if not heading or (start := Board.from_position(heading[1])).outcome or int(heading[3]) > _LONGEST_WIN:
            raise ValueError("no heading")
    except ValueError:
        raise PenteError("{path} has a damaged heading", path=source) from None
    return Claim(start, Player(heading[2]), int(heading[3]), _stored_moves(source, start, lines[3:-1]))


def _stored_moves(source: Path, start: Board, lines: list[str]) -> StoredMoves:
    size, board, moves = start.rules.size, start.copy(), StoredMoves()
    points = {str(point): point for point in (Point(column, row) for column in range(size) for row in range(size))}
    # For each line that the present one is indented under, the moves that it played.
    played: list[int] = []
    for number, line in enumerate(lines, 5):
        try:
            reply, move, longest = line.split()
            depth, step = len(line) - len(line.lstrip(" ")), StoredMove(points[move], int(longest))
            if depth > len(played) or not 0 < step.longest <= _LONGEST_WIN or (reply == "-" and depth):
                raise ValueError("out of place")
            while len(played) > depth:
                for _ in range(played.pop()):
                    board.pop()
            if reply != "-":
                board.push(points[reply])
            moves.add(board, step)
            board.push(step.move)
            played.append(1 if reply == "-" else 2)
        except (ValueError, KeyError):
            raise PenteError("{path} is damaged at line {line}", path=source, line=number) from None
    return moves


def _text(source: Path) -> str:
    with source.open("rb") as file:
        try:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file).read(_MOST_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise PenteError("{path} is a damaged gzip file", path=source) from None
    if len(data) > _MOST_BYTES:
        raise PenteError(
            "{path} is too large: a proof has at most {size} MB of text", path=source, size=_MOST_BYTES >> 20
        )
    try:
        return decoded(data)
    except NotTextError:
        raise PenteError("{path} is not a proof", path=source) from None
