"""What ends a search."""

import numbers
from dataclasses import dataclass
from typing import TypedDict

from pente_core.errors import PenteError, quote, whole_number

UNLIMITED = 2**62
_LONGEST_WIN = 50


class _Keywords(TypedDict):
    seconds: float | None
    nodes: int | None
    depth: int | None
    win_within: int | None


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of `Engine.search`, checked once. The first that is reached ends the search."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    win_within: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            if isinstance(self.seconds, bool) or not isinstance(self.seconds, numbers.Real) or not self.seconds > 0:
                raise PenteError("seconds must be a number above 0, not {value}", value=quote(self.seconds))
            object.__setattr__(self, "seconds", float(min(self.seconds, UNLIMITED)))
        for name, highest in (("nodes", UNLIMITED), ("depth", UNLIMITED), ("win_within", _LONGEST_WIN)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(name, value, 1, highest))

    @property
    def is_endless(self) -> bool:
        return self.seconds is None and self.nodes is None and self.depth is None

    def keywords(self) -> _Keywords:
        """The arguments for `Engine.search`."""
        return _Keywords(seconds=self.seconds, nodes=self.nodes, depth=self.depth, win_within=self.win_within)
