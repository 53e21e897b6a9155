"""One screen of a game, as data. Each kind of terminal draws it in its own way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pente_cli.render import Mark
from pente_cli.wording.text import Text
from pente_core import Board, Player, Point


class Ladder(NamedTuple):
    """A run's place among the levels. `record` is the streak to beat."""

    wins: int
    record: int
    top: int


class Screen(NamedTuple):
    """`you` is the player's side against the AI, or None when two people play.

    `news` holds paragraphs. `marks` come on top of the last move, recent captures and the winning line,
    and `legend` says what they mean. A `pane` of fixed lines stands in place of the legend, and `rows` in place of
    the board. Those and `links` are each a label with the line that clicking it types.
    """

    title: str
    board: Board
    you: Player | None
    news: Sequence[Text | str] = ()
    marks: Mapping[Point, Mark] = {}
    legend: Mapping[Mark, str] = {}
    ladder: Ladder | None = None
    pane: Sequence[str] = ()
    links: Sequence[tuple[str, str]] = ()
    rows: Sequence[tuple[str, str]] = ()
    # Whether a point is chosen to change what stands on it, and not to make a move.
    places_stones: bool = False

    def paragraphs(self) -> list[Text]:
        """The news that is not empty."""
        texts = (Text(item) if isinstance(item, str) else item for item in self.news)
        return [text for text in texts if text.words]

    def with_news(self, *more: Text | str) -> "Screen":
        return self._replace(news=[*self.news, *more])
