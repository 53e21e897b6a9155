"""The twelve levels. Effort is counted in nodes, so a slow machine meets the same AI."""

from dataclasses import dataclass

from pente_core.game.instinct import Attention

_FULL_ATTENTION = Attention()


@dataclass(frozen=True)
class Level:
    """A level searches `nodes` positions, except on the share `haste` of its moves, which it plays by instinct."""

    nodes: int
    haste: float = 0.0
    attention: Attention = _FULL_ATTENTION


LEVELS = (
    Level(30, haste=1.0, attention=Attention(straights=0.55, diagonals=0.3, pairs=0.2)),
    Level(30, haste=1.0, attention=Attention(straights=0.85, diagonals=0.6, pairs=0.5)),
    Level(30, haste=0.8, attention=Attention(diagonals=0.8, pairs=0.7)),
    Level(30, haste=0.5, attention=Attention(diagonals=0.9, pairs=0.8)),
    Level(60, haste=0.18, attention=Attention(diagonals=0.95, pairs=0.9)),
    Level(150, haste=0.05),
    Level(500),
    Level(1_800),
    Level(6_000),
    Level(25_000),
    Level(160_000),
    Level(3_600_000),
)
TOP_LEVEL = len(LEVELS)
