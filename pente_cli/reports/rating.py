"""How the player is getting on: the rating over time, the results by level, and the trend of each mistake."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from pente_cli.i18n import N_, _, has_symbols, ngettext
from pente_cli.render import paint
from pente_cli.wording.text import wrap_text
from pente_cli.wording.topics import topic_advice, topic_name
from pente_core import Rules
from pente_core.game import PracticeGame, Rating, Round
from pente_core.study import MistakeTrend

_CHART_ROWS, _WIDEST_CHART, _WIDEST_BAR = 7, 60, 3
_POINTS_IN_A_ROW = (20, 50, 100, 200, 500, 1000)
_SHARE_COLUMNS = 20
_MISTAKES_SHOWN = 3
_TRENDS = {
    "rarer": (N_("Getting rarer: {earlier} in the earlier {half} games, {later} in the last {half}."), "green"),
    "steady": (N_("No clear change: {earlier} in the earlier {half} games, {later} in the last {half}."), None),
    "commoner": (N_("Getting commoner: {earlier} in the earlier {half} games, {later} in the last {half}."), "red"),
}


def rating_lines(ratings: Sequence[Rating], width: int) -> list[str]:
    """`ratings` has the rating after each game, oldest first."""
    if not ratings:
        return wrap_text(_("Rating: none yet. Finish a game against the AI with no hint or undo."), width)
    now = ratings[-1]
    text = ngettext(
        "Rating: {value:.0f}, give or take {deviation:.0f}, after {count} game.",
        "Rating: {value:.0f}, give or take {deviation:.0f}, after {count} games.",
        now.games,
    )
    even = _("Level {level} gives you an even game: 'pente practice --level auto'.").format(level=now.even_level())
    lines = [*wrap_text(text.format(value=now.value, deviation=now.deviation, count=now.games), width)]
    lines += wrap_text(even, width)
    return [*lines, *_chart([rating.value for rating in ratings], width)] if len(ratings) > 1 else lines


def level_lines(games: Iterable[Round | PracticeGame], title: str, width: int) -> list[str]:
    """A row for each level that was met, or nothing if there is none."""
    results = Counter((game.level, game.result == "won") for game in games if game.level)
    full, empty = "█░" if has_symbols() else "#."
    rows = []
    for level in sorted({level for level, _is_won in results}):
        won, played = results[level, True], results[level, True] + results[level, False]
        filled = round(_SHARE_COLUMNS * won / played)
        bar = paint(full * filled, "green") + paint(empty * (_SHARE_COLUMNS - filled), dim=True)
        count = _("won {won} of {played}").format(won=won, played=played)
        rows.append(f"  {_('Level')} {level:2}  {bar}  {count}")
    return [*wrap_text(title, width), *rows] if rows else []


def mistake_lines(mistakes: Sequence[MistakeTrend], games: int, width: int) -> list[str]:
    """The commonest mistakes of the last games, or nothing if there are none."""
    if not mistakes:
        return []
    title = ngettext("Your mistakes in the last game:", "Your most common mistakes in the last {count} games:", games)
    lines, indent = wrap_text(title.format(count=games), width), " " * 6
    for mistake in mistakes[:_MISTAKES_SHOWN]:
        row = f"{mistake.total:4}  {topic_name(mistake.topic, Rules())}: {topic_advice(mistake.topic, Rules())}"
        lines += wrap_text(row, width, indent)
        if mistake.direction:
            text, colour = _TRENDS[mistake.direction]
            trend = _(text).format(earlier=mistake.earlier, later=mistake.later, half=games // 2)
            lines += [indent + paint(line, colour) for line in wrap_text(trend, width - len(indent))]
    if mistakes[0].direction is None:
        lines += wrap_text(_("After four games, this shows whether each is getting rarer."), width)
    return lines


def _chart(values: Sequence[float], width: int) -> list[str]:
    """Bars, oldest on the left. A row's label is the rating at its top."""
    cells, side, corner, floor = (" ▁▂▃▄▅▆▇█", "┤", "└", "─") if has_symbols() else (" ....::##", "|", "+", "-")
    count, room = len(values), min(width - 8, _WIDEST_CHART)
    columns = min(room, count * max(1, min(room // count, _WIDEST_BAR)))
    # A column shows the last of the games that share it.
    shown = [values[math.ceil((column + 1) * count / columns) - 1] for column in range(columns)]
    low, high = min(shown), max(shown)
    step = next((step for step in _POINTS_IN_A_ROW if high - low <= step * _CHART_ROWS), _POINTS_IN_A_ROW[-1])
    lines = []
    for top in range(math.ceil(high / step) * step, (math.ceil(low / step) - 1) * step, -step):
        bars = "".join(cells[min(max(math.ceil(8 * (value - top) / step) + 8, 0), 8)] for value in shown)
        lines.append(f"{top:6} {side}{paint(bars.rstrip(), 'cyan')}")
    first, last = _("game 1"), str(count)
    return [*lines, f"{corner:>8}{floor * columns}", f"{'':8}{first} {last.rjust(columns - len(first) - 1)}"]
