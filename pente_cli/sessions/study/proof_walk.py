"""What a proof says about the position in view."""

from pente_cli.i18n import _, ngettext
from pente_cli.wording.text import Look
from pente_core import Board, Point
from pente_core.proof import Proof

_DEFENCES_SHOWN = 5


class ProofWalk:
    """`lines` are for the pane, and `move` is the way on: the proof's move, or the toughest defence."""

    def __init__(self, proof: Proof, look: Look) -> None:
        self._proof, self._look = proof, look
        self.board: Board | None = None
        self.lines: list[str] = []
        self.move: Point | None = None

    def visit(self, board: Board) -> None:
        proof, name = self._proof, self._look.name(self._proof.winner)
        self.move, self.lines = None, [_("This is outside the proof."), _("Other moves may win too.")]
        if board.outcome:
            self.lines = []
        elif board.rules != proof.start.rules:
            self.lines = [_("The proof is for other rules.")]
        elif proof.follows(board) and board.turn is proof.winner and (count := proof.win_in(board)):
            self.move = proof.move(board)
            text = ngettext("{stone} wins at once.", "{stone} wins within {count} moves.", count)
            self.lines = [_("The proof plays {move}.").format(move=self.move), text.format(stone=name, count=count)]
        elif proof.follows(board) and board.turn is not proof.winner and (defences := proof.defences(board)):
            self.move = next(iter(defences))
            rows = [
                ngettext("{move:4} loses at once", "{move:4} loses within {count} moves", count).format(
                    move=move, count=count
                )
                for move, count in list(defences.items())[:_DEFENCES_SHOWN]
            ]
            self.lines = [_("The toughest defences:"), *rows]
        self.board = board
