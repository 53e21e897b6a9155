"""`pente explore`: what was played from a position, in your own files."""

import json
from collections.abc import Iterable, Iterator

import click

from pente_cli.failures import warn
from pente_cli.files import Game, Reading, Selection, colour_option, reading_options, record_in, source_of
from pente_cli.i18n import _, explain, ngettext
from pente_cli.options import Asked, rule_options
from pente_cli.reports.collection import aligned, branch_cells, game_lines
from pente_cli.wording.rules import rule_names
from pente_core import Board, PenteError, Player, records
from pente_core.records import GameFile, Record
from pente_core.study import Explorer

_MOVES_SHOWN, _GAMES_SHOWN = 10, 5
_GAMES_BETWEEN_REPORTS = 5000


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", default="", metavar="TEXT", help="The position, as a move list. The default is the start.")
@click.option("--player", metavar="NAME", help="Count only this person's games, and show where they lose.")
@colour_option
@click.option("--size", type=int, metavar="N", help="The board, if the game gives none.")
@rule_options
@reading_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def explore(
    files: tuple[str, ...],
    moves: str,
    player: str | None,
    colour: Player | None,
    size: int | None,
    asked: Asked,
    reading: Reading,
    as_json: bool,
) -> None:
    """Show what was played from a position, and with what results.

    Mirror images and other move orders count as one position. Games are numbered through all the files.
    --variant and --opening keep only the games that were played under them.

    \b
    Example:
      pente explore download.zip --moves "K10 L9"
      pente explore download.zip --player NAME --colour white
    """
    selection = Selection(player=player, colour=colour)
    # Before the files, so that a slip in the moves costs no wait.
    records.parse(moves, size=size or 19, **reading, **asked)
    # The opening rule picks games, and is not put on them. The side to move is about --moves.
    games = selection.of(_games(files, reading | {"size": size, "variant": asked.get("variant"), "turn": None}))
    explorer = explorer_of(((number, game) for number, game in games if _was_played_under(game, asked)), player)
    if not len(explorer):
        problem = _("no game here was played under those rules") if asked else _("there is no game to explore")
        raise click.ClickException(problem)
    asked.setdefault("variant", explorer.rules.variant)
    board = records.parse(moves, size=size or explorer.rules.size, **reading, **asked).board
    click.echo(json.dumps(_data(explorer, board, player)) if as_json else _report(explorer, board, player))


def explorer_of(games: Iterable[tuple[int, Game]], player: str | None) -> Explorer:
    """An index in which the games keep their numbers. Their faults are reported as they are read."""
    from pente_cli.reports.progress import ProgressLine  # The study board loads Rich only for this.

    def in_place() -> Iterator[Game]:
        # The explorer numbers games by their place, and leaves out an error.
        before, left_out = 0, PenteError()
        for count, (number, game) in enumerate(games, 1):
            yield from [left_out] * (number - before - 1)
            if not isinstance(game, Record) or game.overruled_result:
                progress.make_room()
                warn_of_faults(game, number)
            yield record_in(game) or left_out
            before = number
            if count % _GAMES_BETWEEN_REPORTS == 0:
                progress.tell(_("{count} games read").format(count=count))

    with ProgressLine() as progress:
        return Explorer(in_place(), player=player)


def warn_of_faults(game: Game, number: int) -> None:
    if isinstance(game, PenteError):
        warn(_("Warning: {message}").format(message=explain(game)))
    if (record := record_in(game)) and record.overruled_result:
        text = _("Warning: game {number} is marked {marked}, but its moves end in {result}, which is what counts")
        warn(text.format(number=number, marked=record.overruled_result, result=record.result))


def _games(files: tuple[str, ...], reading: Reading) -> Iterator[Game]:
    for file in files:
        with GameFile(source_of(file), **reading) as games:
            yield from games


def _was_played_under(game: Game, asked: Asked) -> bool:
    """A game that cannot be read passes, so that it is reported."""
    record = record_in(game)
    return record is None or all(getattr(record.board.rules, name) == value for name, value in asked.items())


def _data(explorer: Explorer, board: Board, player: str | None) -> dict[str, object]:
    fields = ("games", "first_wins", "second_wins", *(("won", "lost") if player else ()))
    branches = [
        {"move": str(each.move), **{name: getattr(each, name) for name in fields}} for each in explorer.moves(board)
    ]
    numbers = [entry.number for entry in explorer.games(board)]
    return {"games": len(numbers), "moves": branches, "game_numbers": numbers}


def _report(explorer: Explorer, board: Board, player: str | None) -> str:
    games, branches = explorer.games(board), explorer.moves(board)
    count = ngettext(
        "{count} game of {total} reached this position.", "{count} games of {total} reached this position.", len(games)
    )
    kind = ", ".join([f"{board.rules.size}×{board.rules.size}", *rule_names(board.rules)])
    blocks = [[count.format(count=len(games), total=len(explorer)), _("The board is {kind}.").format(kind=kind)]]
    if branches:
        heads = [_("Move"), _("Games"), *((_("Won"), _("Lost")) if player else (_("1st wins"), _("2nd wins")))]
        table = aligned([heads, *(branch_cells(branch, player) for branch in branches[:_MOVES_SHOWN])], left={0})
        if (others := len(branches) - _MOVES_SHOWN) > 0:
            more = ngettext("{count} rarer move is in --json.", "{count} rarer moves are in --json.", others)
            table.append(more.format(count=others))
        blocks.append([*table, _("Mirror images count as one, and are named as on your board.")])
    if player and (weak := explorer.weak_openings(board=board)):
        text = "  " + _("lost {lost} of {games}: {moves}")
        rows = (text.format(lost=lost, games=of, moves=" ".join(map(str, each.moves))) for each, lost, of in weak)
        blocks.append([_("Where this player loses most:"), *rows])
    if games:
        heading = _("The last of these games, for 'pente study FILE --game N':")
        blocks.append([heading, *game_lines(games[-_GAMES_SHOWN:], explorer, player)])
    return "\n\n".join(map("\n".join, blocks))
