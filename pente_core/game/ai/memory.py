"""Recognising the lines that beat the AI before, also when they come mirrored, rotated, shifted or reordered."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from pente_core.errors import PenteError, quote
from pente_core.game.ai.line_matching import packed_moves, replies_in
from pente_core.rules import Board, Player, Point

# A column or a row as one letter.
_TO_LETTERS = bytes.maketrans(bytes(range(19)), b"abcdefghijklmnopqrs")


class Recollection(NamedTuple):
    """`is_familiar`: the other side has so far played the points of a round that it won.

    `failed_replies`: what the AI played in those rounds, where its own moves were the same too.
    """

    is_familiar: bool
    failed_replies: frozenset[Point]


class Memory:
    """The rounds that the AI lost, by their winner. Each is the winner's packed points and the loser's."""

    def __init__(self, boards: Iterable[Board] = ()) -> None:
        self._won_by: dict[Player, list[tuple[bytes, bytes]]] = {player: [] for player in Player}
        self.add(boards)

    def add(self, boards: Iterable[Board]) -> None:
        """An unfinished board was given up, and counts for either side."""
        if not isinstance(boards, Iterable):
            raise PenteError("losses must be a list of boards, not {value}", value=quote(boards))
        for board in boards:
            if not isinstance(board, Board):
                raise PenteError("each loss must be a Board, not {value}", value=quote(board))
            last, other = packed_moves(board)
            outcome = board.outcome
            if outcome is None or outcome.winner:
                self._won_by[board.turn.other].append((last, other))
            if outcome is None:
                self._won_by[board.turn].append((other, last))

    def recall(self, board: Board) -> Recollection:
        """What the lost rounds say about this position, for the side to move."""
        rounds, (theirs, ours) = self._won_by[board.turn.other], packed_moves(board)
        is_familiar, replies = replies_in(rounds, theirs, ours) if rounds and theirs else (False, [])
        return Recollection(is_familiar, frozenset(Point(*reply) for reply in replies))

    def as_text(self) -> dict[str, list[str]]:
        """For each winner, its rounds as two words: the winner's points and the loser's, at two letters a point."""
        return {
            winner.value: [b" ".join(sides).translate(_TO_LETTERS).decode() for sides in rounds]
            for winner, rounds in self._won_by.items()
        }

    @classmethod
    def from_text(cls, rounds_by_winner: dict[str, list[str]]) -> Self:
        losses = cls()
        for winner, rounds in rounds_by_winner.items():
            for text in rounds:
                won, lost = (bytes(map(_TO_LETTERS[:19].index, word.encode())) for word in text.split(" "))
                if len(won) % 2 or len(lost) % 2:
                    raise ValueError(text)
                losses._won_by[Player(winner)].append((won, lost))
        return losses
