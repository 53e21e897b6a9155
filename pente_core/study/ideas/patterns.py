"""The eight ideas, and the ways in which a move can show them."""

import enum
from dataclasses import dataclass

from pente_core.rules import Player, Point


class Idea(enum.Enum):
    """What good play knows. The manual's page on getting better explains each, by its value, such as `loose_pair`."""

    LOOSE_PAIR = "loose_pair"
    SAFE_PAIR = "safe_pair"
    CAPTURE_AS_DEFENCE = "capture_as_defence"
    CAPTURE_BACKED_THREAT = "capture_backed_threat"
    POISONED_BLOCK = "poisoned_block"
    DIAGONALS = "diagonals"
    CENTRE = "centre"
    TWO_RACES = "two_races"


class Pattern(enum.StrEnum):
    """One exact thing that a move does. The most telling come first, and later releases may add more.

    Each says what a finding's `stones`, `points` and `line_stones` hold, with `-` for nothing. In Keryo a pair may
    also be three in a row, and the fifth pair is the capture that reaches fifteen stones.
    """

    MAKES_FIVE = enum.auto()  # the five
    TAKES_FIFTH_PAIR = enum.auto()  # the stones taken
    BREAKS_FOUR = enum.auto()  # the stones taken; -; the four that they were part of
    REOPENS_FOUR = enum.auto()  # the stones taken; the emptied point that now makes five; the four
    MAKES_OPEN_FOUR = enum.auto()  # the four; the two points that make five
    BLOCKS_FOUR = enum.auto()  # the four
    STOPS_FIFTH_PAIR = enum.auto()  # the pairs; where they could be taken
    BACKED_FOUR = enum.auto()  # the pair that the only block would form; the block and the capture; the four
    THREATENS_FIFTH_PAIR = enum.auto()  # the pairs; the capture
    BREAKS_THREE = enum.auto()  # the stones taken; -; the open three that they were part of
    DIAGONAL_FORK = enum.auto()  # the diagonal three or four; -; the other one
    FORK = enum.auto()  # one three or four; -; the other one
    OPENS_THREE = enum.auto()  # the stones taken; -; the mover's three, which one of them had blocked
    LINE_AND_PAIR = enum.auto()  # the pair attacked; the capture; the three or four made
    BLOCKS_THREE = enum.auto()  # the three
    TAKES_DIAGONAL_PAIR = enum.auto()  # the pair
    TAKES_PAIR = enum.auto()  # the pair
    MAKES_FOUR = enum.auto()  # the four; the point that makes five
    EXTENDS_PAIR = enum.auto()  # the pair that was loose
    MAKES_THREE = enum.auto()  # the three; the points that make an open four
    ATTACKS_PAIR = enum.auto()  # the pair; the capture
    EDGE_PAIR = enum.auto()  # the pair, which has an enemy at one end and the edge at the other
    MAKES_TWOS = enum.auto()  # the stones, two or more, with each of which the move makes an open two
    BLOCKS_TWO = enum.auto()  # two enemy stones that had room to become an open three
    MAKES_TWO = enum.auto()  # two stones that have that room, the move among them
    BLOCKS_CLOSED_THREE = enum.auto()  # three enemy stones that had room to become a four
    MAKES_CLOSED_THREE = enum.auto()  # three stones that have that room, the move among them
    CENTRAL = enum.auto()  # the move
    TAKES_ROOM = enum.auto()  # the enemy stones close by whose lines it cuts short

    ALLOWS_FIFTH_PAIR = enum.auto()  # the pairs; the capture
    LEAVES_DIAGONAL_FOUR = enum.auto()  # the four; the points that make five
    LEAVES_FOUR = enum.auto()  # the same
    CAPTURABLE_BLOCK = enum.auto()  # the pair made; the capture; the four blocked
    POISONED_BLOCK = enum.auto()  # the pair made; the capture; the three blocked
    LEAVES_DIAGONAL_THREE = enum.auto()  # the three; the points that make an open four
    LEAVES_THREE = enum.auto()  # the same
    BREAKABLE_LINE = enum.auto()  # the loose pair; the capture; the three or four made, which that breaks
    MAKES_LOOSE_PAIR = enum.auto()  # the pair; the capture
    LEAVES_DIAGONAL_PAIR = enum.auto()  # the same, for a pair that was loose already
    LEAVES_LOOSE_PAIR = enum.auto()  # the same
    SPENDS_FOUR = enum.auto()  # a four that threatens nothing else; the block
    OFF_CENTRE = enum.auto()  # the move
    CRAMPED = enum.auto()  # the enemy stones close by that cut its lines short

    @property
    def is_fault(self) -> bool:
        """Whether it is a weakness of the move. Only a search can tell whether the weakness matters."""
        return ORDER[self] >= ORDER[Pattern.ALLOWS_FIFTH_PAIR]

    @property
    def plain(self) -> "Pattern":
        """The same deed, whether or not it lies on a diagonal."""
        return _OFF_THE_DIAGONAL.get(self, self)

    @property
    def idea(self) -> Idea | None:
        """The idea that it shows. Plain play with threes and fours has none."""
        return next((idea for idea in Idea if idea.value == self.topic), None)

    @property
    def topic(self) -> str:
        """The value of its idea, or else one of `forks`, `fours`, `threes` and `twos`, which has closed threes too."""
        return next(topic for topic, patterns in _TOPICS.items() if self in patterns)


def between(first: Pattern, last: Pattern) -> set[Pattern]:
    """These two, and all that are listed between them."""
    return {pattern for pattern in Pattern if ORDER[first] <= ORDER[pattern] <= ORDER[last]}


ORDER = {pattern: place for place, pattern in enumerate(Pattern)}
_OFF_THE_DIAGONAL = {
    Pattern.DIAGONAL_FORK: Pattern.FORK,
    Pattern.TAKES_DIAGONAL_PAIR: Pattern.TAKES_PAIR,
    Pattern.LEAVES_DIAGONAL_FOUR: Pattern.LEAVES_FOUR,
    Pattern.LEAVES_DIAGONAL_THREE: Pattern.LEAVES_THREE,
    Pattern.LEAVES_DIAGONAL_PAIR: Pattern.LEAVES_LOOSE_PAIR,
}
_TOPICS = {
    "loose_pair": {Pattern.TAKES_PAIR, Pattern.ATTACKS_PAIR, Pattern.MAKES_LOOSE_PAIR, Pattern.LEAVES_LOOSE_PAIR},
    "safe_pair": {Pattern.EXTENDS_PAIR, Pattern.EDGE_PAIR},
    "capture_as_defence": {Pattern.BREAKS_FOUR, Pattern.BREAKS_THREE, Pattern.BREAKABLE_LINE},
    "capture_backed_threat": {Pattern.BACKED_FOUR, Pattern.REOPENS_FOUR, Pattern.CAPTURABLE_BLOCK},
    "poisoned_block": {Pattern.POISONED_BLOCK},
    "diagonals": set(_OFF_THE_DIAGONAL),
    "centre": {Pattern.CENTRAL, Pattern.TAKES_ROOM, Pattern.OFF_CENTRE, Pattern.CRAMPED},
    "two_races": {Pattern.LINE_AND_PAIR, *(pattern for pattern in Pattern if pattern.endswith("fifth_pair"))},
    "forks": {Pattern.FORK},
    "fours": {Pattern.MAKES_FIVE, Pattern.MAKES_OPEN_FOUR, Pattern.BLOCKS_FOUR, Pattern.MAKES_FOUR}
    | {Pattern.LEAVES_FOUR, Pattern.SPENDS_FOUR},
    "threes": {Pattern.BLOCKS_THREE, Pattern.MAKES_THREE, Pattern.OPENS_THREE, Pattern.LEAVES_THREE},
    "twos": between(Pattern.MAKES_TWOS, Pattern.MAKES_CLOSED_THREE),
}


@dataclass(frozen=True)
class Finding:
    """A fact about `move`: its `stones`, the `points` where play goes on, and any other line concerned.

    `player` makes the move, in a game of that `variant`.
    """

    pattern: Pattern
    move: Point
    stones: tuple[Point, ...]
    points: tuple[Point, ...] = ()
    line_stones: tuple[Point, ...] = ()
    player: Player = Player.BLACK
    variant: str = "pente"

    @property
    def idea(self) -> Idea | None:
        """The idea that it shows. Plain play with threes and fours has none."""
        return self.pattern.idea
