"""`pente study`: an analysis board."""

from pathlib import Path

import click

from pente_cli.files import game_file, pasted_game, picked_game, turn_option, with_warnings
from pente_cli.home import past_round
from pente_cli.i18n import _
from pente_cli.rule_options import Asked, rule_options
from pente_cli.sessions.study.browsing import Collection
from pente_cli.sessions.study.session import StudySession
from pente_cli.terminal import plain_option, run_session
from pente_core import PenteError, Player, proof
from pente_core.records import Record
from pente_core.study import Explorer


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Open this game of the file.")
@click.option("--round", "round_number", type=int, metavar="N", help="Open this round of 'pente stats --rounds'.")
@click.option("--moves", metavar="TEXT", help="Open a move list or a position. Empty text is an empty board.")
@click.option("--proof", "is_proof", is_flag=True, help="Walk through the proof in FILE, or the shipped one.")
@click.option("--size", type=int, metavar="N", help="The board, if the game gives none.")
@rule_options
@turn_option
@plain_option
def study(
    file: str | None,
    game: int | None,
    round_number: int | None,
    moves: str | None,
    is_proof: bool,
    size: int | None,
    asked: Asked,
    turn: Player | None,
    plain: bool,
) -> None:
    """Step through a game, with side lines and the engine.

    With no FILE and no --moves it opens your last round. A FILE of several games gives a list to choose from,
    and shows what was played in them from each position.

    \b
    Example:
      pente study download.zip --game 3
      pente study --size 19 --moves ""
      pente study --proof
    """
    if is_proof:
        if asked or any(option is not None for option in (game, round_number, moves, size, turn)):
            raise click.UsageError(_("--proof brings its own board, so it takes no game or rules"))
        found = proof.opening() if file is None else proof.load(file)
        run_session(lambda look: StudySession(Record(found.start), look, proof=found), plain=plain)
        return
    if file is None and game is not None:
        raise click.UsageError(_("--game needs a file"))
    if sum(option is not None for option in (game, round_number, moves)) > 1 or None not in (file, round_number):
        raise click.UsageError(_("give only one game: a file's, a round, or --moves"))
    if file == "-":
        raise click.UsageError(_("standard input is for the commands, so the games must be in a file"))

    def game_of_file(number: int) -> Record:
        with game_file(file or "", size, turn, asked) as games:
            return _record(picked_game(games, number))

    collection = record = own = None
    if file is not None:
        with game_file(file, size, turn, asked) as games:
            count = len(games)
            collection = (
                Collection(Explorer(with_warnings(games)), game_of_file) if count > 1 or moves is not None else None
            )
        if collection and moves is not None:
            size, asked = size or collection.explorer.rules.size, {"variant": collection.explorer.rules.variant} | asked
        record = game_of_file(game or 1) if moves is None and (game or not collection) else None
    elif moves is None and (round_number is not None or not (size or asked)) and (own := past_round(round_number)):
        record = own.record()
    if moves is not None or (record is None and collection is None):
        record = _record(pasted_game(moves or "", size, turn, asked))
    path = Path(file) if file and not collection else None
    level = own.level if own else None
    run_session(lambda look: StudySession(record, look, collection=collection, path=path, level=level), plain=plain)


def _record(game: Record | PenteError) -> Record:
    (record,) = with_warnings([game])
    assert isinstance(record, Record)
    return record.as_rated()
