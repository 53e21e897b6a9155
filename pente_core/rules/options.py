"""The players, the options of a game, and how it ends."""

import enum
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, NoReturn

from pente_core.errors import PenteError, quote, whole_number
from pente_core.rules.point import Point


class Captures(NamedTuple):
    """A move takes runs from two to `longest` stones. Players count them in units of `stones_per_count`."""

    longest: int
    stones_to_win: int
    stones_per_count: int

    @property
    def most_stones(self) -> int:
        """What a side has that is one capture short of a win, and then captures in all eight directions."""
        return self.stones_to_win - self.stones_per_count + 8 * self.longest


MIN_SIZE = 5
MAX_SIZE = 19
# Stored files number the variants and the openings by their places here, so new ones go last.
VARIANTS = {"pente": Captures(2, 10, 2), "keryo": Captures(3, 15, 1)}
OPENINGS = ("free", "tournament", "g", "d", "swap2")
_MIN_CENTRED_SIZE = 7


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


@dataclass(frozen=True, init=False)
class Rules:
    """The board's size, from 5 to 19, the variant and the opening rule.

    `variant` is `"pente"` or `"keryo"`. `opening` is `"free"`, `"tournament"`, `"g"`, `"d"` or `"swap2"`, and
    `tournament=True` means `opening="tournament"`. Under that rule and under G, black starts on the centre and plays
    the second stone away from it. They need an odd size of 7 or more. D and Swap2 only settle who holds each colour.
    """

    size: int
    variant: str
    opening: str

    def __init__(
        self, *, size: int = 13, tournament: bool = False, variant: str = "pente", opening: str = "free"
    ) -> None:
        size = whole_number("size", size, MIN_SIZE, MAX_SIZE)
        for name, value, known in (("variant", variant, tuple(VARIANTS)), ("opening", opening, OPENINGS)):
            if not isinstance(value, str) or value not in known:
                raise PenteError(
                    "{name} must be one of {known}, not {value}", name=name, known=", ".join(known), value=quote(value)
                )
        if not isinstance(tournament, bool):
            raise PenteError("tournament must be True or False, not {value}", value=quote(tournament))
        if tournament and opening not in ("free", "tournament"):
            raise PenteError("the tournament rule cannot go with the opening {value}", value=quote(opening))
        opening = "tournament" if tournament else opening
        if opening in ("tournament", "g") and (size % 2 == 0 or size < _MIN_CENTRED_SIZE):
            if opening == "g":
                raise PenteError("the G rule needs an odd size of 7 or more, not {size}", size=size)
            raise PenteError("the tournament rule needs an odd size of 7 or more, not {size}", size=size)
        vars(self).update(size=size, variant=variant, opening=opening)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of the first release have only the size and `tournament`.
        vars(self).update(vars(Rules(**state)))

    @property
    def tournament(self) -> bool:
        """Whether the opening is the tournament rule."""
        return self.opening == "tournament"

    @property
    def stones_to_win(self) -> int:
        """The number of captured stones that wins the game."""
        return VARIANTS[self.variant].stones_to_win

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


def is_of_first_release(rules: Rules) -> bool:
    """Whether the first version of each format can name these rules."""
    return rules.variant == "pente" and rules.opening in ("free", "tournament")


def counted_captures(rules: Rules, stones: int) -> int:
    """Captured stones as players count them: in pairs, or in Keryo one by one."""
    return stones // VARIANTS[rules.variant].stones_per_count
