"""`pente study`: an analysis board."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Set
from pathlib import Path

import click

from pente_cli.commands.explore import explorer_of, warn_of_faults
from pente_cli.files import (
    Game,
    Reading,
    Selection,
    colour_option,
    pasted_game,
    picked_game,
    reading_options,
    record_in,
)
from pente_cli.home import past_round
from pente_cli.i18n import _, quoted
from pente_cli.options import Asked, rule_options
from pente_cli.sessions.study.game import OpenGame
from pente_cli.sessions.study.game_list import Collection
from pente_cli.sessions.study.session import StudyBoard
from pente_cli.terminal import plain_option, run_session
from pente_cli.wording.rules import Sides
from pente_core import PenteError, Player, proof
from pente_core.records import GameFile, Record


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Open this game of the file.")
@click.option("--player", metavar="NAME", help="Keep to this person's games of the file.")
@colour_option
@click.option("--round", "round_number", type=int, metavar="N", help="Open this round of 'pente stats --rounds'.")
@click.option("--practice", is_flag=True, help="Take a practice game in place of a round of the streak.")
@click.option("--moves", metavar="TEXT", help="Open a move list or a position. Empty text is an empty board.")
@click.option("--proof", "is_proof", is_flag=True, help="Walk through the proof in FILE, or the shipped one.")
@click.option("--size", type=int, metavar="N", help="The board, if the game gives none.")
@rule_options
@reading_options
@plain_option
def study(
    file: str | None,
    game: int | None,
    player: str | None,
    colour: Player | None,
    round_number: int | None,
    practice: bool,
    moves: str | None,
    is_proof: bool,
    size: int | None,
    asked: Asked,
    reading: Reading,
    plain: bool,
) -> None:
    """Step through a game, with side lines and the engine.

    With no FILE and no --moves it opens your last round. A FILE of several games gives a list to choose from,
    and shows what was played in them from each position.

    \b
    Example:
      pente study download.zip --game 3
      pente study download.zip --player NAME
      pente study --size 19 --moves ""
      pente study --proof
    """
    selection, is_own = Selection(player=player, colour=colour), practice or round_number is not None
    if is_proof and (asked or reading or is_own or any(option is not None for option in (game, player, moves, size))):
        raise click.UsageError(_("--proof brings its own board, so it takes no game or rules"))
    if file is None and game is not None:
        raise click.UsageError(_("--game needs a file"))
    if file is None and player is not None:
        raise click.UsageError(_("--player needs a file"))
    if None not in (game, moves) or (is_own and (file, moves) != (None, None)):
        raise click.UsageError(_("give only one game: a file's, a round, or --moves"))
    if file == "-" and not is_proof:
        raise click.UsageError(_("standard input is for the commands, so the games must be in a file"))
    reading |= {"size": size, **asked}
    found = collection = None
    if is_proof:
        found = proof.opening() if file is None else proof.load(file)
        opened = OpenGame(Sides(Record(found.start)))
    elif file is not None:
        opened, collection = _open_file(file, game, moves, selection, reading)
    elif moves is None and (is_own or not (size or asked)) and (own := past_round(round_number, practice=practice)):
        opened = OpenGame(Sides(own.record(), own.level, own.colour))
    elif practice:
        raise click.ClickException(_("you have not finished a practice game yet: 'pente practice' starts one"))
    else:
        opened = OpenGame(Sides(_checked(pasted_game(moves or "", reading))))
    lists_games = collection is not None and game is None and moves is None
    session = functools.partial(StudyBoard, opened, collection=collection, proof=found, lists_games=lists_games)
    run_session(session, plain=plain)


def _open_file(
    file: str, number: int | None, moves: str | None, selection: Selection, reading: Reading
) -> tuple[OpenGame, Collection | None]:
    with GameFile(file, **reading) as games:
        if len(list(itertools.islice(games, 2))) < 2 and moves is None and selection.player is None:
            # A plain `save` writes text, which must not take the place of an archive.
            path = None if file.lower().endswith(".zip") else Path(file)
            return OpenGame(Sides(_checked(picked_game(games, number or 1))), path=path), None
        explorer = explorer_of(selection.of(games), selection.player)
    collection = Collection(explorer, functools.partial(_games, file, reading), selection.player)
    if number is None:
        size, variant = reading["size"] or explorer.rules.size, reading.get("variant", explorer.rules.variant)
        reading = reading | {"size": size, "variant": variant}
        game = pasted_game(moves or "", reading)
        # The engine must keep the opening rule of these games, unless the given moves have left it already.
        with contextlib.suppress(PenteError):
            game = pasted_game(moves or "", {"opening": explorer.opening} | reading)
        record = _checked(game)
    else:
        (record,) = collection.games({number})
        if not selection.takes(record):
            problem = _("game {number} is not one of those of {name}")
            raise click.ClickException(problem.format(number=number, name=quoted(selection.player or "")))
    return OpenGame(Sides(record), focus=collection.focus_in(record), number=number), collection


def _games(file: str, reading: Reading, numbers: Set[int]) -> Iterator[Record]:
    """Their faults were reported when the file was first read."""
    try:
        with GameFile(file, **reading) as games:
            if len(numbers) == 1:
                yield _playable(picked_game(games, *numbers))
            else:
                chosen = itertools.islice(enumerate(games, 1), max(numbers))
                yield from (_playable(game) for number, game in chosen if number in numbers)
    except OSError as error:
        # The board stays open, with whatever is not saved yet.
        raise PenteError(_("{name} can no longer be read").format(name=quoted(file))) from error


def _checked(game: Game) -> Record:
    warn_of_faults(game, 1)
    return _playable(game)


def _playable(game: Game) -> Record:
    if (record := record_in(game)) is None:
        assert isinstance(game, PenteError)
        raise game
    return record.as_rated()
