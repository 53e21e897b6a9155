"""One screen of a game, as data. Each kind of terminal draws it in its own way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pente_cli.i18n import N_, _
from pente_cli.render import Look, Mark, Text, Tone, recent_marks
from pente_cli.reports.graph import Graph
from pente_cli.wording.rules import counter
from pente_core import Board, Player, Point

_LEGEND = {
    Mark.LAST: N_("last move"),
    Mark.CAPTURED: N_("just captured"),
    Mark.FORBIDDEN: N_("the opening rule forbids"),
}


class Ladder(NamedTuple):
    """A run's place among the levels. `record` is the streak to beat."""

    wins: int
    record: int
    top: int

    def caption(self) -> str:
        if self.wins > self.record:
            return _("This run is your record.")
        return _("Record to beat: {count}").format(count=self.record) if self.record else _("No record yet.")


class Row(NamedTuple):
    """One row of a list or a pane. Clicking it types `line`, if it has one."""

    text: str
    line: str = ""
    tone: Tone = Tone.PLAIN


class Item(NamedTuple):
    """A button or an entry of a menu. Choosing it types `line`. Enter takes the entry that `is_default`, or the first.

    An item with a `value` is a setting. Choosing it, or the right arrow, types `line`, and the left types `previous`.
    """

    label: str
    detail: str
    line: str
    is_default: bool = False
    value: str = ""
    previous: str = ""


class Figure(NamedTuple):
    """A number to see at a glance, such as `Figure("Rating", "1502", "+12", Tone.GOOD)`. The tone is the note's."""

    label: str
    value: str
    note: str = ""
    tone: Tone = Tone.PLAIN


class Screen(NamedTuple):
    """`you` is the player's side against the AI. With None, the sides go by their `names` or their colours.

    `news` holds paragraphs. `marks` come on top of the last move, recent captures and the winning line,
    and `legend` says what they mean. `links` are each a label with the line that clicking it types.
    A `menu`, a `pane` and a `graph` stand beside the board, and `rows` in place of it. Where there is no room for both
    the pane and the graph, the pane is shown unless the screen `prefers_graph`.
    """

    title: str
    board: Board
    you: Player | None
    news: Sequence[Text | str] = ()
    marks: Mapping[Point, Mark] = {}
    legend: Mapping[Mark, str] = {}
    ladder: Ladder | None = None
    pane: Sequence[Row] = ()
    links: Sequence[tuple[str, str]] = ()
    rows: Sequence[Row] = ()
    graph: Graph | None = None
    prefers_graph: bool = False
    menu: Sequence[Item] = ()
    names: Mapping[Player, str] = {}
    # Whether a point is chosen to change what stands on it, and not to make a move.
    places_stones: bool = False
    # What has just happened, in a few words, and the numbers that go with it. They stand below the title.
    headline: Text = Text("")
    figures: Sequence[Figure] = ()

    def paragraphs(self) -> list[Text]:
        """The news that is not empty."""
        texts = (Text(item) if isinstance(item, str) else item for item in self.news)
        return [text for text in texts if text.words]

    def lead(self) -> list[Text]:
        """The headline and the figures as paragraphs, for a screen with no room to set them apart."""
        figures = "   ".join(" ".join(filter(None, figure[:3])) for figure in self.figures)
        return [text for text in (self.headline, Text(figures)) if text.words]

    def default_item(self) -> Item:
        return next((item for item in self.menu if item.is_default), self.menu[0])

    def counters(self, look: Look) -> dict[Player, str]:
        """`You 1/5` and `AI 0/5`, in that order."""
        if self.you is None:
            return {side: f"{self.names.get(side) or look.label(side)} {counter(self.board, side)}" for side in Player}
        texts = {self.you: _("You {count}"), self.you.other: _("AI {count}")}
        return {side: text.format(count=counter(self.board, side)) for side, text in texts.items()}

    def all_marks(self) -> dict[Point, Mark]:
        return recent_marks(self.board) | dict(self.marks)

    def shown_legend(self) -> dict[Mark, str]:
        """The meanings of the marks that are on the board."""
        usual = {mark: _(meaning) for mark, meaning in _LEGEND.items()}
        shown = set(self.all_marks().values())
        return {mark: meaning for mark, meaning in {**usual, **self.legend}.items() if mark in shown}

    def with_news(self, *more: Text | str) -> "Screen":
        return self._replace(news=[*self.news, *more])
