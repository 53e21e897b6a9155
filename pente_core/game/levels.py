"""The twelve levels. Effort is counted in nodes, so a slow machine meets the same AI."""

from dataclasses import dataclass

from pente_core.game.instinct import Attention

_FULL_ATTENTION = Attention()


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions, except on the share `haste` of its moves, which it plays by instinct.

    It checks such a move with a search of `care` nodes, and drops it if that shows a loss. One node sees a loss in one.
    It takes up to `book_moves` moves from the book, and sets a trap on the share `cunning` of its moves from behind.
    One that `knows_proof` plays the shipped proof as black.
    """

    nodes: int
    haste: float = 0.0
    attention: Attention = _FULL_ATTENTION
    care: int = 1
    cunning: float = 0.0
    book_moves: int = 0
    knows_proof: bool = False


LEVELS = (
    Level(30, haste=1.0, attention=Attention(straights=0.55, diagonals=0.3, pairs=0.2)),
    Level(30, haste=1.0, attention=Attention(straights=0.75, diagonals=0.5, pairs=0.4)),
    Level(30, haste=0.9, attention=Attention(straights=0.95, diagonals=0.7, pairs=0.6)),
    Level(30, haste=0.7, attention=Attention(diagonals=0.8, pairs=0.7)),
    Level(60, haste=0.56, attention=Attention(diagonals=0.9, pairs=0.8), care=15),
    Level(150, haste=0.35, care=30),
    Level(400, haste=0.2, care=100),
    Level(550, haste=0.05, care=100),
    Level(2_200),
    Level(8_000, book_moves=2),
    Level(36_000, cunning=0.5, book_moves=2),
    Level(1_500_000, cunning=1.0, book_moves=40, knows_proof=True),
)
TOP_LEVEL = len(LEVELS)
