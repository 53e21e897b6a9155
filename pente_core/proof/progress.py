"""What a long run tells its caller."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """For `prove`, the positions won and those known to remain. For `check`, the parts checked and those to go."""

    done: int
    left: int
