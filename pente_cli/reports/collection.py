"""What a collection of games shows: the moves from a position, the games that reached it, and repeated mistakes."""

from collections import defaultdict
from collections.abc import Sequence

from pente_cli.i18n import _, ngettext
from pente_cli.wording.rules import is_keryo
from pente_cli.wording.sides import safe_text
from pente_cli.wording.topics import topic_advice, topic_name
from pente_core import Board, Rules
from pente_core.study import Analysis, Branch, Entry

_TOPICS_SHOWN = 5
_GAMES_NAMED = 8


def moves_table(branches: Sequence[Branch], *, is_for_player: bool) -> list[str]:
    """It fits in 30 columns."""
    heads = (_("Won"), _("Lost")) if is_for_player else (_("1st wins"), _("2nd wins"))
    rows: list[tuple[str, ...]] = [(_("Move"), _("Games"), *heads)]
    for branch in branches:
        counts = (branch.won, branch.lost) if is_for_player else (branch.first_wins, branch.second_wins)
        rows.append((str(branch.move), str(branch.games), *(f"{count / branch.games:.0%}" for count in counts)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]


def game_line(entry: Entry) -> str:
    first, second = safe_text(entry.first) or _("Player 1"), safe_text(entry.second) or _("Player 2")
    moves = ngettext("{count} move", "{count} moves", len(entry.moves)).format(count=len(entry.moves))
    return f"{entry.number:6}  {first} - {second}  {entry.result}  {safe_text(entry.date)[:10]}  {moves}"


def weak_opening_lines(openings: Sequence[tuple[Board, int, int]]) -> list[str]:
    text = _("lost {lost} of {games}: {moves}")
    rows = [text.format(lost=lost, games=games, moves=" ".join(map(str, each.moves))) for each, lost, games in openings]
    return [_("Where this player loses most:"), *(f"  {row}" for row in rows)] if rows else []


class RepeatedMistakes:
    """Counts the lessons of many analyses."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = defaultdict(int)
        self._games: dict[str, list[int]] = defaultdict(list)
        self._rules = Rules()

    def add(self, analysis: Analysis, number: int) -> None:
        # Advice about pairs would mislead as soon as one game is of Keryo.
        self._rules = self._rules if is_keryo(self._rules) else analysis.record.board.rules
        for topic in (moment.lesson.finding.pattern.topic for moment in analysis.moments if moment.lesson):
            self._counts[topic] += 1
            if number not in self._games[topic] and len(self._games[topic]) < _GAMES_NAMED:
                self._games[topic].append(number)

    def lines(self) -> list[str]:
        topics = sorted((topic for topic, count in self._counts.items() if count > 1), key=lambda t: -self._counts[t])
        lines = [_("The mistakes that repeat, by either side:")] if topics else []
        for topic in topics[:_TOPICS_SHOWN]:
            name, advice = topic_name(topic, self._rules), topic_advice(topic, self._rules)
            lines.append(f"{self._counts[topic]:4}  {name}: {advice}")
            lines.append("      " + _("See --game {numbers}").format(numbers=", ".join(map(str, self._games[topic]))))
        return lines
