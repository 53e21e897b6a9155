"""What a collection of games shows: the moves from a position, and the games that reached it."""

from collections.abc import Container, Sequence

from pente_cli.i18n import _, ngettext, without_accents
from pente_cli.wording.sides import safe_text
from pente_cli.wording.text import padded, width_of
from pente_core import Board
from pente_core.study import Branch, Entry, Explorer

WIDTH = 79
_NAME_COLUMNS, _DATE_COLUMNS = 20, 10


def aligned(rows: Sequence[Sequence[str]], left: Container[int], gap: str = "  ") -> list[str]:
    """A table. The columns whose indices are in `left` are text, and the others are numbers."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def cell(text: str, index: int) -> str:
        return padded(text, widths[index]) if index in left else " " * (widths[index] - width_of(text)) + text

    return [gap.join(cell(text, i) for i, text in enumerate(row) if widths[i]).rstrip() for row in rows]


def branch_cells(branch: Branch, *, is_for_player: bool) -> list[str]:
    counts = (branch.won, branch.lost) if is_for_player else (branch.first_wins, branch.second_wins)
    return [str(branch.move), str(branch.games), *(f"{count / branch.games:.0%}" for count in counts)]


def moves_table(branches: Sequence[Branch], *, is_for_player: bool) -> list[str]:
    heads = (_("Won"), _("Lost")) if is_for_player else (_("1st wins"), _("2nd wins"))
    rows = [branch_cells(branch, is_for_player=is_for_player) for branch in branches]
    return aligned([[_("Move"), _("Games"), *heads], *rows], left={0}, gap=" ")


def game_lines(entries: Sequence[Entry], explorer: Explorer, player: str | None) -> list[str]:
    """A line for each game. The names are cut until the lines fit."""
    for columns in range(_NAME_COLUMNS, 0, -1):
        lines = aligned([_game_cells(entry, explorer, player, columns) for entry in entries], left=range(1, 6))
        if all(width_of(line) < WIDTH for line in lines):
            break
    return [f" {line}" for line in lines]


def search_text(entry: Entry, explorer: Explorer, player: str | None) -> str:
    """All that a game can be found by."""
    ratings = [str(rating or "") for rating in explorer.ratings(entry.number)]
    return searchable(" ".join([entry.first, entry.second, *ratings, entry.result, _fate(entry, player), entry.date]))


def searchable(text: str) -> str:
    """The text as a search compares it, with no accents and no capitals."""
    return text.lower() if text.isascii() else without_accents(text).casefold()


def rated(name: str, rating: int | None) -> str:
    return name if rating is None else f"{name} ({rating})"


def weak_opening_lines(openings: Sequence[tuple[Board, int, int]]) -> list[str]:
    text = _("lost {lost} of {games}: {moves}")
    rows = [text.format(lost=lost, games=games, moves=" ".join(map(str, each.moves))) for each, lost, games in openings]
    return [_("Where this player loses most:"), *(f"  {row}" for row in rows)] if rows else []


def _game_cells(entry: Entry, explorer: Explorer, player: str | None, name_columns: int) -> list[str]:
    first_rating, second_rating = explorer.ratings(entry.number)
    count = len(entry.moves)
    return [
        str(entry.number),
        rated(safe_text(entry.first or _("Player 1"), name_columns), first_rating),
        rated(safe_text(entry.second or _("Player 2"), name_columns), second_rating),
        entry.result.replace("1/2-1/2", "1/2"),
        _fate(entry, player),
        safe_text(entry.date[:_DATE_COLUMNS], _DATE_COLUMNS),
        ngettext("{count} move", "{count} moves", count).format(count=count),
    ]


def _fate(entry: Entry, player: str | None) -> str:
    """Whether the player won or lost."""
    if player is None or entry.result not in ("1-0", "0-1"):
        return ""
    is_first = searchable(entry.first.strip()) == searchable(player.strip())
    return _("Won").lower() if is_first == (entry.result == "1-0") else _("Lost").lower()
