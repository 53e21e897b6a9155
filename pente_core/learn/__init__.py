"""Training data from self-play, and many boards at once for people who train their own agents."""

from pente_core.learn.batch import BatchEnv, Step
from pente_core.learn.planes import board_from, observe, transform
from pente_core.learn.selfplay import SelfPlayTotals, self_play
from pente_core.learn.shards import Shard, read_shard, read_shards
from pente_core.learn.training import train

__all__ = [
    "BatchEnv",
    "SelfPlayTotals",
    "Shard",
    "Step",
    "board_from",
    "observe",
    "read_shard",
    "read_shards",
    "self_play",
    "train",
    "transform",
]
