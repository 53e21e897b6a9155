"""The players, the options of a game, and how it ends."""

import enum
from dataclasses import dataclass
from typing import Literal, NoReturn

from pente_core.errors import PenteError, quote, whole_number
from pente_core.rules.point import Point

MIN_SIZE = 5
MAX_SIZE = 19
PAIRS_TO_WIN = 5
_MIN_TOURNAMENT_SIZE = 7


class Player(enum.Enum):
    """A colour. Black moves first."""

    BLACK = "black"
    WHITE = "white"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise PenteError("a colour is 'black' or 'white', not {value}", value=quote(value))

    @property
    def other(self) -> "Player":
        """The opponent."""
        return Player.WHITE if self is Player.BLACK else Player.BLACK


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The board's size, from 5 to 19, and whether the tournament rule applies.

    Under the tournament rule black starts on the centre and plays the second stone outside
    the central 5×5 square. It needs an odd size of 7 or more.
    """

    size: int = 13
    tournament: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", whole_number("size", self.size, MIN_SIZE, MAX_SIZE))
        if not isinstance(self.tournament, bool):
            raise PenteError("tournament must be True or False, not {value}", value=quote(self.tournament))
        if self.tournament and (self.size % 2 == 0 or self.size < _MIN_TOURNAMENT_SIZE):
            raise PenteError("the tournament rule needs an odd size of 7 or more, not {size}", size=self.size)

    @property
    def stones_to_win(self) -> int:
        """The number of captured stones that wins the game."""
        return 2 * PAIRS_TO_WIN

    @property
    def centre(self) -> Point:
        """The middle point. On an even size it is the upper right of the four."""
        return Point(self.size // 2, self.size // 2)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `line` holds the winning stones of a five, and is otherwise empty."""

    winner: Player | None
    ending: Literal["five", "captures", "full"]
    line: tuple[Point, ...] = ()
