"""The report of `pente stats`, which is also the Progress page of the home screen."""

import itertools
import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from rich.console import Console, Group, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import N_, _, has_symbols, ngettext
from pente_cli.render import wants_colour
from pente_cli.wording.coach import coach
from pente_cli.wording.games import game_ending, game_result
from pente_core.game import FinishedGame
from pente_core.study import MistakeTrend, Progress
from pente_core.study.puzzles import Puzzle

_RUNS_SHOWN, _MISTAKES_SHOWN = 5, 3
# Below the first width each part has rows of its own, and no report is wider than the second.
_TWO_COLUMNS, WIDEST = 76, 120
_POINTS_IN_A_ROW = (10, 20, 50, 100, 200, 500)
_TRENDS = {
    "rarer": (N_("Getting rarer: {earlier} in the earlier {half} games, {later} in the last {half}."), "green"),
    "steady": (N_("No clear change: {earlier} in the earlier {half} games, {later} in the last {half}."), "dim"),
    "commoner": (N_("Getting commoner: {earlier} in the earlier {half} games, {later} in the last {half}."), "red"),
}


def report_page(cancel: threading.Event) -> Callable[[int, int], list[str]]:
    """Analyse the recent games, and give what draws the whole report for a window."""

    def stop_if_cancelled(_done: int, _total: int) -> None:
        if cancel.is_set():
            raise CancelledError

    def draw(columns: int, rows: int) -> list[str]:
        page = Console(
            width=columns, force_terminal=wants_colour(), markup=False, highlight=False, legacy_windows=False
        )
        with page.capture() as capture:
            page.print(report.overview(columns, rows), mistakes, report.runs, width=min(columns, WIDEST))
        return capture.get().splitlines()

    report = Report(Progress(home_folder(), warn_about))
    mistakes = mistakes_part(*report.player.mistakes(progress=stop_if_cancelled))
    return draw


class Report:
    """All that needs no analysis. With `practice` it counts practice games in place of the streak's rounds."""

    def __init__(self, player: Progress, *, practice: bool = False) -> None:
        self.player, self._ratings = player, player.save.ratings()
        self._levels = player.save.results_by_level(practice=practice)
        self._cards = [self._practice() if practice else self._streaks(), self._rating(), self._training()]
        last_rounds = (
            []
            if practice
            else list(itertools.islice(player.save.rounds(newest_first=True, lost_only=True), _RUNS_SHOWN))
        )
        rows = [(each.id, _time(each), each.streak, each.level, game_ending(each)) for each in last_rounds]
        table = _table([_("Round"), _("Ended"), _("Streak"), _("Level"), _("Lost by")], rows)
        how = Text(_("'pente stats --rounds' lists every round, to review or retry."), "dim")
        self.runs = _part(_("Past runs, newest first"), table, how) if rows else Group()

    def overview(self, columns: int, rows: int) -> RenderableType:
        """Three cards, and below them the rating over time beside the results by level."""
        columns, charts = min(columns, WIDEST), list[RenderableType]()
        has_both = columns >= _TWO_COLUMNS and self._levels and len(self._ratings) > 1
        left, right = (columns - columns // 3 - 6, columns // 3 + 4) if has_both else (columns, columns)
        if len(self._ratings) > 1:
            height = max(len(self._levels) - 2, min(rows // 4, 12), 5)
            chart = rating_chart([each.value for each in self._ratings], left, height)
            charts.append(_part(_("Rating, game by game"), *chart))
        if self._levels:
            charts.append(_part(_("Results by level"), *self._level_bars(right)))
        cards = _beside(self._cards, [1] * 3) if columns >= _TWO_COLUMNS else Group(*self._cards)
        return Group(cards, _beside(charts, [left, right]) if has_both else Group(*charts))

    def _streaks(self) -> RenderableType:
        free, tournament = self.player.save.totals(), self.player.save.totals(tournament=True)
        lines = [
            _("Best streak: {count}").format(count=free.best),
            _("Current streak: {count}").format(count=free.streak),
        ]
        lines.append(
            _("Rounds won: {won} of {rounds}").format(**free._asdict()) if free.rounds else _("'pente play' starts it")
        )
        if tournament.rounds:
            lines.append(_("Tournament: best {best}, current {streak}").format(**tournament._asdict()))
        return _card(_("The streak"), *lines)

    def _practice(self) -> RenderableType:
        totals = self.player.save.totals(tournament=None, practice=True)
        lines = [_("Practice games: {rounds}"), _("Won {won}, lost {lost}, drawn {drawn}")]
        shared = totals.rounds - totals.won - totals.lost - totals.drawn
        return _card(
            _("Practice"),
            *(line.format(**totals._asdict()) for line in lines),
            _("Between two people: {count}").format(count=shared) if shared else "",
        )

    def _rating(self) -> RenderableType:
        if not self._ratings:
            return _card(_("Rating"), _("None yet"), _("Finish a game with no hint or undo"))
        now = self._ratings[-1]
        games = ngettext("After {count} game", "After {count} games", now.games).format(count=now.games)
        change = (f" {now.change:+}" if now.change else "", "green" if now.change > 0 else "red")
        return _card(
            _("Rating"),
            Text.assemble(f"{now.value:.0f}", change),
            _("Give or take {deviation:.0f}").format(deviation=now.deviation),
            games,
            _("Even game: level {level}").format(level=now.even_level()),
        )

    def _training(self) -> RenderableType:
        wins, defences, tutorial = (
            self.player.course.totals(),
            self.player.course.totals(defend=True),
            self.player.tutorial,
        )
        return _card(
            _("Puzzles and lessons"),
            _("Grade {grade} of {top}").format(grade=wins.grade, top=Puzzle.TOP_GRADE),
            _("Solved: {solved} of {total}").format(
                solved=wins.solved + defences.solved, total=wins.total + defences.total
            ),
            _("Lessons: {done} of {total}").format(done=len(tutorial.finished()), total=len(tutorial.TOPICS)),
            _("Missed wins found: {count}").format(count=wins.missed_wins_solved) if wins.missed_wins_solved else "",
        )

    def _level_bars(self, columns: int) -> list[Text]:
        counts = {
            level: _("won {won} of {played}").format(won=won, played=played)
            for level, (won, played) in self._levels.items()
        }
        room, (full, empty), lines = (
            max(columns - 4 - max(map(len, counts.values())), 1),
            "━━" if wants_colour() and has_symbols() else "#.",
            [],
        )
        for level, (won, played) in self._levels.items():
            filled = round(room * won / played)
            lines.append(
                Text.assemble(
                    f"{level:2} ", (full * filled, "green"), (empty * (room - filled), "red"), f" {counts[level]}"
                )
            )
        return lines


def rating_chart(values: Sequence[float], columns: int, rows: int) -> list[Text]:
    """Bars, oldest on the left. A label is the rating in the middle of its row, where its tick points."""
    cells, side, corner, floor = (" ▁▂▃▄▅▆▇█", "┤", "└", "─") if has_symbols() else (" ....::##", "|", "+", "-")
    count, columns = len(values), max(columns - 6, 1)
    # A column shows the last of the games that share it.
    shown = [values[math.ceil((column + 1) * count / columns) - 1] for column in range(columns)]
    step = next((each for each in _POINTS_IN_A_ROW if round(max(shown) / each) - round(min(shown) / each) < rows), 1000)
    lines = []
    for label in range(round(max(shown) / step) * step, (round(min(shown) / step) - 1) * step, -step):
        eighths = (math.floor(8 * (value - label) / step + 4.5) for value in shown)
        lines.append(
            Text.assemble(f"{label:4} {side}", ("".join(cells[min(max(each, 0), 8)] for each in eighths), "cyan"))
        )
    return [*lines, Text(f"{corner:>6}{floor * columns}"), Text(f"{'1':>7}{count:>{columns - 1}}", "dim")]


def mistakes_part(mistakes: Sequence[MistakeTrend], games: int) -> RenderableType:
    table = Table.grid(Column(justify="right", style="bold"), Column(), padding=(0, 2))
    for mistake in mistakes[:_MISTAKES_SHOWN]:
        name, advice = coach().topic(mistake.topic)
        table.add_row(str(mistake.total), Text.assemble((name, "bold"), f": {advice}"))
        if mistake.direction:
            text, style = _TRENDS[mistake.direction]
            table.add_row(
                "", Text(_(text).format(earlier=mistake.earlier, later=mistake.later, half=games // 2), style)
            )
    if mistakes and not mistakes[0].direction:
        table.add_row("", Text(_("After four games, this shows whether each is getting rarer."), "dim"))
    title = ngettext("Your mistakes in the last game", "Your most common mistakes in the last {count} games", games)
    return _part(title.format(count=games), table) if mistakes else Group()


def games_table(games: Sequence[FinishedGame], practice: bool) -> RenderableType:
    """Every finished round or practice game, with its number."""
    if not games and practice:
        return _("You have not finished a practice game yet. 'pente practice' starts one.")
    if not games:
        return _("You have not finished a round yet. 'pente play' starts the game.")
    how = _("'pente analyze --round {id}' reviews a round, and 'pente practice --round {id}' retries it.")
    how = _("'pente analyze --practice --round {id}' reviews a game.") if practice else how
    rows = [(game.id, _time(game), game.level or "-", len(game.board.moves), game_result(game)) for game in games]
    headings = [_("Game") if practice else _("Round"), _("Ended"), _("Level"), _("Moves"), _("Result")]
    return Group(_table(headings, rows), how.format(id=games[-1].id))


def _part(title: str, *lines: RenderableType) -> RenderableType:
    rule = Rule(Text(title, "bold cyan"), characters="─" if has_symbols() else "-", style="dim", align="left")
    return Group(rule, *filter(None, lines), "")


def _card(title: str, first: Text | str, *others: str) -> RenderableType:
    return _part(title, Text.assemble(first, style="bold"), *others)


def _beside(parts: Sequence[RenderableType], shares: Sequence[int]) -> Table:
    grid = Table.grid(*(Column(ratio=share) for share in shares), padding=(0, 2), expand=True)
    grid.add_row(*parts)
    return grid


def _table(headings: Sequence[str], rows: Sequence[tuple[object, ...]]) -> Table:
    """The last column is text, and the others line up on the right."""
    table = Table(
        *(Column(each, justify="right", no_wrap=True) for each in headings[:-1]), headings[-1], box=None, pad_edge=False
    )
    for row in rows:
        table.add_row(*map(str, row))
    return table


def _time(game: FinishedGame) -> str:
    return f"{game.ended:%Y-%m-%d %H:%M}"
