"""Training data from self-play, and many boards at once for people who train their own agents."""

from pente_core.learn.batch import BatchEnv, Step
from pente_core.learn.planes import action_of, board_from, observe, point_of, transform
from pente_core.learn.selfplay import SelfPlayTotals, self_play
from pente_core.learn.shards import Shard, read_shard, read_shards
from pente_core.learn.training import TrainingReport, train

__all__ = [
    "BatchEnv",
    "SelfPlayTotals",
    "Shard",
    "Step",
    "TrainingReport",
    "action_of",
    "board_from",
    "observe",
    "point_of",
    "read_shard",
    "read_shards",
    "self_play",
    "train",
    "transform",
]
