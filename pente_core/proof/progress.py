"""What a long run tells its caller."""

from collections.abc import Callable
from dataclasses import dataclass

from pente_core.errors import PenteError, quote


@dataclass(frozen=True)
class Progress:
    """For `prove`, the positions won and those known to remain. For `check`, the parts checked and those to go."""

    done: int
    left: int


def reporter(progress: Callable[[Progress], object] | None) -> Callable[[Progress], object]:
    if progress is not None and not callable(progress):
        raise PenteError("progress must be a function, not {value}", value=quote(progress))
    return progress or (lambda _: None)
