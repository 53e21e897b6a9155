"""`pente explore`: what was played from a position, in your own files."""

import json
from collections.abc import Iterator

import click

from pente_cli.commands.shared.selection import Selection, colour_option, explorer_of
from pente_cli.files import Game, Reading, reading_options, record_in, source_of
from pente_cli.i18n import _, ngettext
from pente_cli.reports.collection import game_lines, moves_table, weak_opening_lines
from pente_cli.rule_options import Asked, rule_options
from pente_cli.wording.rules import rule_names
from pente_core import Board, Player, records
from pente_core.records import GameFile
from pente_core.study import Explorer

_MOVES_SHOWN = 10
_GAMES_SHOWN = 5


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
    click.echo(json.dumps(_data(explorer, board, player)) if as_json else "\n".join(_report(explorer, board, player)))


def _games(files: tuple[str, ...], reading: Reading) -> Iterator[Game]:
    for file in files:
        with GameFile(source_of(file), **reading) as games:
            yield from games


def _was_played_under(game: Game, asked: Asked) -> bool:
    """A game that cannot be read passes, so that it is reported."""
    if not asked or (record := record_in(game)) is None:
        return True
    rules = (record.as_rated() if "opening" in asked else record).board.rules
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
        table = moves_table(branches[:_MOVES_SHOWN], is_for_player=player is not None)
        if (others := len(branches) - _MOVES_SHOWN) > 0:
            more = ngettext("{count} rarer move is in --json.", "{count} rarer moves are in --json.", others)
            table.append(more.format(count=others))
        blocks.append([*table, _("Mirror images count as one, and are named as on your board.")])
    if player is not None:
        blocks.append(weak_opening_lines(explorer.weak_openings(board=board)))
    if games:
        heading = _("The last of these games, for 'pente study FILE --game N':")
        blocks.append([heading, *game_lines(games[-_GAMES_SHOWN:], explorer, player)])
    return [line for block in blocks if block for line in ("", *block)][1:]
