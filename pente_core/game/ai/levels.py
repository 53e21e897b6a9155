"""The twelve levels. Effort is counted in nodes, so a slow machine meets the same AI."""

from typing import NamedTuple


class Instinct(NamedTuple):
    """How moves are chosen at a glance, with a beginner's blind spots: no look-ahead, and some things go unseen.

    The first three are the chances, on each move, of noticing lines of that kind, and pairs that can be taken.
    `blocking` is the worth of the other side's lines beside its own. `greed` is added to the score of every capture.
    """

    straights: float = 1.0
    diagonals: float = 1.0
    pairs: float = 1.0
    blocking: float = 0.85
    greed: float = 0.0


class Level(NamedTuple):
    """A level searches `nodes` positions, except on the share `haste` of its moves, which it plays by instinct.

    It checks such a move with a search of `care` nodes, and drops it if that shows a loss. With no `care` it only
    answers threats to win within two moves, and on the share `rashness` of its tempting moves not even those.
    It takes up to `book_moves` moves from the book, and sets a trap on the share `cunning` of its moves from behind.
    One that `knows_proof` plays the shipped proof as black.
    """

    nodes: int
    haste: float = 0.0
    instinct: Instinct = Instinct()
    care: int = 0
    rashness: float = 0.0
    cunning: float = 0.0
    book_moves: int = 0
    knows_proof: bool = False


LEVELS = (
    Level(30, haste=1.0, instinct=Instinct(0.3, 0.15, pairs=0.0, blocking=0.2, greed=2), rashness=0.47),
    Level(30, haste=1.0, instinct=Instinct(0.9, 0.6, pairs=0.15, blocking=0.2, greed=3), rashness=0.2),
    Level(30, haste=0.9, instinct=Instinct(0.95, 0.65, pairs=0.35, blocking=0.42, greed=6), rashness=0.09),
    Level(30, haste=0.8, instinct=Instinct(1.0, 0.85, pairs=0.6, blocking=0.65, greed=8), rashness=0.03),
    Level(60, haste=0.56, instinct=Instinct(diagonals=0.9, pairs=0.8), care=15),
    Level(150, haste=0.35, care=30),
    Level(400, haste=0.2, care=100),
    Level(550, haste=0.05, care=100),
    Level(2_200),
    Level(8_000, book_moves=2),
    Level(36_000, cunning=0.5, book_moves=2),
    Level(1_500_000, cunning=1.0, book_moves=40, knows_proof=True),
)
TOP_LEVEL = len(LEVELS)
