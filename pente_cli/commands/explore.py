"""`pente explore`: what was played from a position, in your own files."""

import json
from collections.abc import Iterator

import click

from pente_cli.files import game_file, turn_option, with_warnings
from pente_cli.i18n import _, ngettext, quoted
from pente_cli.reports.collection import game_line, moves_table, weak_opening_lines
from pente_cli.rule_options import Asked, rule_options
from pente_cli.wording.rules import rule_names
from pente_core import Board, PenteError, Player, records
from pente_core.records import Record
from pente_core.study import Explorer

_MOVES_SHOWN = 10
_GAMES_SHOWN = 5
_LEFT_OUT = PenteError()


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(allow_dash=True, readable=False))
@click.option("--moves", default="", metavar="TEXT", help="The position, as a move list. The default is the start.")
@click.option("--player", metavar="NAME", help="Count only this person's games, and show where they lose.")
@click.option("--size", type=int, metavar="N", help="The board, if the game gives none.")
@rule_options
@turn_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def explore(
    files: tuple[str, ...],
    moves: str,
    player: str | None,
    size: int | None,
    asked: Asked,
    turn: Player | None,
    as_json: bool,
) -> None:
    """Show what was played from a position, and with what results.

    Mirror images and other move orders count as one position. Games are numbered through all the files.
    --variant and --opening keep only the games that were played under them.

    \b
    Example:
      pente explore download.zip --moves "K10 L9"
      pente explore download.zip --player NAME
    """
    # Before the files, so that a slip in the moves costs no wait.
    records.parse(moves, size=size or 19, turn=turn, **asked)
    explorer = Explorer(_games(files, size, asked), player=player)
    if not len(explorer) and asked:
        raise click.ClickException(_("no game here was played under those rules"))
    if not len(explorer):
        raise click.ClickException(
            _("there is no game to explore")
            if player is None
            else _("{name} has no game here").format(name=quoted(player))
        )
    asked.setdefault("variant", explorer.rules.variant)
    board = records.parse(moves, size=size or explorer.rules.size, turn=turn, **asked).board
    click.echo(json.dumps(_data(explorer, board, player)) if as_json else "\n".join(_report(explorer, board, player)))


def _games(files: tuple[str, ...], size: int | None, asked: Asked) -> Iterator[Record | PenteError]:
    """A game under other rules comes as an error, so that the rest keep their numbers."""
    for path in files:
        with game_file(path, size, None, {"variant": asked.get("variant")}) as games:
            for game in with_warnings(games):
                yield game if isinstance(game, PenteError) or not asked or _was_played_under(game, asked) else _LEFT_OUT


def _was_played_under(game: Record, asked: Asked) -> bool:
    rules = (game.as_rated() if "opening" in asked else game).board.rules
    return asked.items() <= {"variant": rules.variant, "opening": rules.opening}.items()


def _data(explorer: Explorer, board: Board, player: str | None) -> dict[str, object]:
    fields = ("games", "first_wins", "second_wins", *(("won", "lost") if player else ()))
    branches = [
        {"move": str(each.move), **{name: getattr(each, name) for name in fields}} for each in explorer.moves(board)
    ]
    numbers = [entry.number for entry in explorer.games(board)]
    return {"games": len(numbers), "moves": branches, "game_numbers": numbers}


def _report(explorer: Explorer, board: Board, player: str | None) -> list[str]:
    games, branches = explorer.games(board), explorer.moves(board)
    count = ngettext(
        "{count} game of {total} reached this position.", "{count} games of {total} reached this position.", len(games)
    )
    kind = ", ".join([f"{board.rules.size}×{board.rules.size}", *rule_names(board.rules)])
    blocks = [[count.format(count=len(games), total=len(explorer)), _("The board is {kind}.").format(kind=kind)]]
    if branches:
        others = len(branches) - _MOVES_SHOWN
        more = ngettext("{count} rarer move is in --json.", "{count} rarer moves are in --json.", others)
        table = moves_table(branches[:_MOVES_SHOWN], is_for_player=player is not None)
        blocks.append([*table, *[more.format(count=others)] * (others > 0)])
    blocks.append(weak_opening_lines(explorer.weak_openings()) if not board.moves else [])
    if games:
        blocks.append(
            [_("The last of these games, for 'pente study FILE --game N':"), *map(game_line, games[-_GAMES_SHOWN:])]
        )
    return [line for block in blocks if block for line in ("", *block)][1:]
