"""The rules and the sides in words: what wins, how captures are counted, who played, and how the game ended."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pente_cli.i18n import N_, _, ngettext, printable
from pente_cli.render import STONES, cut
from pente_core import Board, Player, Rules

if TYPE_CHECKING:
    from pente_core.game import FinishedGame
    from pente_core.records import Record
    from pente_core.study import Moment

_NAME_COLUMNS = 20
_OPENING_NAMES = {"tournament": N_("tournament rule"), "g": N_("G rule"), "d": N_("D rule"), "swap2": "Swap2"}
_OPENING_TEXTS = {
    "tournament": N_("The first stone goes on the centre, and the third outside the central 5×5 square."),
    "g": N_("The first stone goes on the centre. The third goes outside the marked points round it."),
    "d": N_("One player places four stones, and the other then chooses a colour."),
    "swap2": N_("One player places three stones. The other chooses a colour, or adds two and lets the first choose."),
}
_WINS = {
    "five": N_("{player} won with five in a row on move {number}."),
    "captures": N_("{player} won by capturing {goal} on move {number}."),
}
_YOUR_WINS = {
    "five": N_("You won with five in a row on move {number}."),
    "captures": N_("You won by capturing {goal} on move {number}."),
}
_AI_WINS = {
    "five": N_("The AI won with five in a row on move {number}."),
    "captures": N_("The AI won by capturing {goal} on move {number}."),
}


def is_keryo(rules: Rules) -> bool:
    return rules.variant == "keryo"


def rule_names(rules: Rules, translate: Callable[[str], str] = _) -> list[str]:
    """Whatever differs from plain Pente."""
    names = ["Keryo"] if is_keryo(rules) else []
    if rules.opening != "free":
        names.append(translate(_OPENING_NAMES[rules.opening]))
    return names


def opening_text(rules: Rules) -> str:
    return "" if rules.opening == "free" else _(_OPENING_TEXTS[rules.opening])


def capture_goal(rules: Rules) -> str:
    return _("fifteen stones") if is_keryo(rules) else _("five pairs")


def capture_text(rules: Rules) -> str:
    if is_keryo(rules):
        return _(
            "To capture, close both ends of two or three enemy stones: X O O O X takes the three O stones, and their "
            "points are free again. One stone or four are safe, the edge closes nothing, and it is safe to move "
            "in between two enemy stones."
        )
    return _(
        "To capture, close both ends of exactly two enemy stones: X O O X takes the two O stones, and their "
        "points are free again. One stone or three are safe, the edge closes nothing, and it is safe to move "
        "in between two enemy stones."
    )


def stones_per_count(rules: Rules) -> int:
    return 1 if is_keryo(rules) else 2


def counted(rules: Rules) -> str:
    """What the counters count."""
    return _("stones taken") if is_keryo(rules) else _("pairs taken")


def counter(board: Board, player: Player) -> str:
    """`2/5` in pairs, or Keryo's `7/15` in stones."""
    unit = stones_per_count(board.rules)
    return f"{board.captured(player) // unit}/{board.rules.stones_to_win // unit}"


class Sides(NamedTuple):
    """The players of a record. In a game of the person's own, `level` is the AI's and `you` is their side."""

    record: "Record"
    level: int | None = None
    you: Player = Player.BLACK
    is_practice: bool = False

    @classmethod
    def of(cls, record: "Record", own: "FinishedGame | None") -> "Sides":
        """`own` is the same game, if it comes from the save."""
        return cls(record, own.level, own.colour, own.is_practice) if own else cls(record)

    @property
    def person(self) -> Player | None:
        """The side that the coach addresses, in a game against the AI."""
        return None if self.level is None else self.you

    def heading(self, moment: "Moment") -> str:
        # pente.org numbers pairs of moves.
        has_turns = self.level is None and self.record.tags
        text = _("Move {number} (turn {turn}), {player}:") if has_turns else _("Move {number}, {player}:")
        return text.format(number=moment.number, turn=(moment.number + 1) // 2, player=self.name(moment.player))

    def name(self, player: Player) -> str:
        """A name that is safe to print. Colours are never named, because pente.org calls the first player White."""
        if self.level is not None:
            return _("you") if player is self.you else _("the AI")
        return safe_text(self.record.name(player)) or (_("Player 1") if player is Player.BLACK else _("Player 2"))

    def label(self, player: Player) -> str:
        return f"{self.name(player)} ({STONES[player]})"

    def title(self, number: int | None) -> str:
        """`number` is the game's place among many, or in the save."""
        size = self.record.board.rules.size
        if self.level is not None:
            title = _("{game}: you ({yours}) against the AI ({theirs}) at level {level}, {size}×{size}")
            return title.format(
                game=self._own_game(number),
                yours=STONES[self.you],
                theirs=STONES[self.you.other],
                level=self.level,
                size=size,
            )
        title = _("{first} against {second}, {size}×{size}").format(
            first=self.label(Player.BLACK), second=self.label(Player.WHITE), size=size
        )
        title = ", ".join([title, *rule_names(self.record.board.rules)])
        if self.record.tags.get("Player's Swapped?", "").lower() == "yes":
            title = ", ".join([title, _("colours swapped")])
        if date := shown_date(self.record.tags.get("Date", "")):
            title = f"{title}, {date}"
        return _("Game {number}: {title}").format(number=number, title=title) if number else title

    def ending(self) -> str:
        outcome, count = self.record.board.outcome, len(self.record.board.moves)
        if outcome is None:
            return self._stopped(count)
        goal = capture_goal(self.record.board.rules)
        if outcome.winner is None:
            text = _("The board is full, so the game is a draw.")
        elif self.level is not None:
            wins = _YOUR_WINS if outcome.winner is self.you else _AI_WINS
            text = _(wins[outcome.ending]).format(number=count, goal=goal)
        else:
            text = _(_WINS[outcome.ending]).format(player=self.name(outcome.winner), number=count, goal=goal)
        if self.record.overruled_result:
            text += " " + _("The record's result, {result}, disagrees.").format(result=self.record.overruled_result)
        return text

    def _own_game(self, number: int | None) -> str:
        if not number:
            return _("Your last practice game") if self.is_practice else _("Your last round")
        return (_("Your practice game {number}") if self.is_practice else _("Your round {number}")).format(
            number=number
        )

    def _stopped(self, count: int) -> str:
        winner = self.record.winner
        if self.level is not None and (winner or not self.is_practice):
            text = ngettext("You resigned after {count} move.", "You resigned after {count} moves.", count)
        elif winner:
            text = ngettext(
                "{player} won. The record stops after {count} move.",
                "{player} won. The record stops after {count} moves.",
                count,
            )
        elif self.record.result == "1/2-1/2":
            text = ngettext("The game was drawn after {count} move.", "The game was drawn after {count} moves.", count)
        elif count:
            text = ngettext(
                "The game is unfinished after {count} move.", "The game is unfinished after {count} moves.", count
            )
        else:
            text = ""
        return text.format(count=count, player=self.name(winner) if winner else "")


def shown_date(tag: str) -> str:
    """pente.org writes the month first, which most of the world would misread."""
    found = re.fullmatch(r"(0?\d|1[012])/(\d\d?)/(\d{4})", tag)
    return "{2}-{0:0>2}-{1:0>2}".format(*found.groups()) if found else safe_text(tag).strip("?./-")


def safe_text(text: str, columns: int = _NAME_COLUMNS) -> str:
    """A file's text, cut to a name's width, with nothing in it that a terminal would obey."""
    return cut(printable(" ".join(text.split())), columns)
