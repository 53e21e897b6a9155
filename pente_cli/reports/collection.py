"""What a collection of games shows: the moves from a position, the games that reached it, and their mistakes."""

from collections import Counter
from collections.abc import Container, Sequence

from pente_cli.files import searchable
from pente_cli.i18n import _, ngettext
from pente_cli.render import wrap_text
from pente_cli.wording.coach import coach
from pente_cli.wording.rules import safe_text, shown_date
from pente_core import Player, study
from pente_core.study import Branch, Entry, Explorer

WIDTH = 79
_DATE_COLUMNS = 10
_TOPICS_SHOWN = 5
_OPENINGS_SHOWN = 5
_GAMES_NAMED = 8


def aligned(
    rows: Sequence[Sequence[str]], left: Container[int], gap: int = 2, shrinking: Container[int] = ()
) -> list[str]:
    """A table. The columns in `left` are text and the others numbers, and those in `shrinking` are cut to fit."""
    from rich.table import Column, Table  # Only a file of several games needs Rich on the study board.
    from rich.text import Text

    from pente_cli.reports.progress import console

    used = [index for index, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    columns = (Column(justify="left" if index in left else "right", no_wrap=index not in shrinking) for index in used)
    table, screen = Table.grid(*columns, padding=(0, gap)), console()
    for row in rows:
        table.add_row(*(Text(row[index], no_wrap=True) for index in used))
    lines = screen.render_lines(table, screen.options.update_width(WIDTH - 1), pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def branch_cells(branch: Branch, player: str | None) -> list[str]:
    counts = (branch.won, branch.lost) if player else (branch.first_wins, branch.second_wins)
    return [str(branch.move), str(branch.games), *(f"{count / branch.games:.0%}" for count in counts)]


def game_lines(entries: Sequence[Entry], explorer: Explorer, player: str | None) -> list[str]:
    rows = []
    for entry in entries:
        first, second = (str(rating or "") for rating in explorer.ratings(entry.number))
        names = safe_text(entry.first or _("Player 1")), first, safe_text(entry.second or _("Player 2")), second
        result, date = entry.result.replace("1/2-1/2", "1/2"), shown_date(entry.date[:_DATE_COLUMNS])
        length = ngettext("{count} move", "{count} moves", len(entry.moves)).format(count=len(entry.moves))
        rows.append([str(entry.number), *names, result, _fate(entry, player), date, length])
    return [f" {line}" for line in aligned(rows, left={1, 3, 5, 6, 7}, shrinking={1, 3})]


def has_words(entry: Entry, words: Sequence[str], explorer: Explorer, player: str | None) -> bool:
    """Whether a search for these words finds the game."""
    ratings = [str(rating or "") for rating in explorer.ratings(entry.number)]
    text = searchable(" ".join([entry.first, entry.second, *ratings, entry.result, _fate(entry, player)]))
    dates = searchable(f"{entry.date} {shown_date(entry.date)}")
    # A result can also be found in a date such as 2010-01-05.
    return all(word in text or (word in dates and word not in ("1-0", "0-1")) for word in words)


def _fate(entry: Entry, player: str | None) -> str:
    """Whether the player won or lost."""
    if player is None or entry.result not in ("1-0", "0-1"):
        return ""
    is_first = searchable(entry.first.strip()) == searchable(player.strip())
    return _("Won").lower() if is_first == (entry.result == "1-0") else _("Lost").lower()


def summary_lines(summary: study.Summary, pointer: str) -> list[str]:
    """`pointer` is the sentence that names some games, by their `numbers`."""
    total, name = summary.tally(), safe_text(summary.name)
    openings = summary.openings() if summary.player is not None else {}
    opening_of = {number: moves for (moves, _side), tally in openings.items() for number in tally.games}
    mistakes = []
    for topic, count in total.mistakes.most_common(_TOPICS_SHOWN):
        if count > 1:
            games = summary.tally(topic).games
            usual = Counter(opening_of[number] for number in games if number in opening_of).most_common(1)
            where = [_("In {count} games after {moves}.").format(count=n, moves=moves) for moves, n in usual if n > 1]
            where.append(pointer.format(numbers=",".join(map(str, games[:_GAMES_NAMED]))))
            mistakes.append(f"{count:4}  {': '.join(coach().topic(topic, summary.rules))}")
            mistakes += (f"      {line}" for line in wrap_text(" ".join(where), WIDTH - 6))
    if summary.player is None or not summary:
        return [_("The mistakes that repeat, by either side:"), *mistakes] if mistakes else []

    results = ngettext(
        "{name} played {count} game: won {won}, lost {lost}.",
        "{name} played {count} games: won {won}, lost {lost}.",
        len(summary),
    ).format(name=name, count=len(summary), won=total.won, lost=total.lost)
    heading = _("The mistakes that {name} repeats:") if mistakes else _("{name} repeats no mistake in these games.")
    rows = [[_("Opening"), _("Moving"), _("Games"), _("Losses"), _("Mistakes"), _("Commonest")]]
    for (moves, side), tally in list(openings.items())[:_OPENINGS_SHOWN]:
        commonest = (f"{coach().topic(topic, summary.rules)[0]} ({n})" for topic, n in tally.mistakes.most_common(1))
        counts = map(str, (len(tally.games), tally.lost, tally.mistakes.total()))
        rows.append([moves, _("1st") if side is Player.BLACK else _("2nd"), *counts, "".join(commonest)])
    table = ["", *aligned(rows, left={0, 1, 5}), _("Mirror images count as one opening.")] if openings else []
    return [results, "", heading.format(name=name), *mistakes, *table]
