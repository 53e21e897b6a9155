"""What a collection of games shows: the moves from a position, and the games that reached it."""

from collections.abc import Container, Sequence

from pente_cli.files import searchable
from pente_cli.i18n import _, ngettext
from pente_cli.wording.rules import safe_text
from pente_core.study import Branch, Entry, Explorer

WIDTH = 79
_DATE_COLUMNS = 10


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
        result, date = entry.result.replace("1/2-1/2", "1/2"), safe_text(entry.date[:_DATE_COLUMNS], _DATE_COLUMNS)
        length = ngettext("{count} move", "{count} moves", len(entry.moves)).format(count=len(entry.moves))
        rows.append([str(entry.number), *names, result, _fate(entry, player), date, length])
    return [f" {line}" for line in aligned(rows, left={1, 3, 5, 6, 7}, shrinking={1, 3})]


def search_text(entry: Entry, explorer: Explorer, player: str | None) -> str:
    """All that a game can be found by."""
    ratings = [str(rating or "") for rating in explorer.ratings(entry.number)]
    return searchable(" ".join([entry.first, entry.second, *ratings, entry.result, _fate(entry, player), entry.date]))


def _fate(entry: Entry, player: str | None) -> str:
    """Whether the player won or lost."""
    if player is None or entry.result not in ("1-0", "0-1"):
        return ""
    is_first = searchable(entry.first.strip()) == searchable(player.strip())
    return _("Won").lower() if is_first == (entry.result == "1-0") else _("Lost").lower()
