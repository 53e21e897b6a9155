"""`pente practice`: a game with hints and undo."""

import click

from pente_cli.files import Reading, assumptions, reading_options
from pente_cli.home import home_folder, open_save, past_round, unfinished_game, warn_about
from pente_cli.i18n import _
from pente_cli.options import Asked, rule_options
from pente_cli.sessions.practice import PracticeSession, retry_session
from pente_cli.terminal import plain_option, run_session
from pente_core import Opponent, Player, Rules, Streak, records
from pente_core.game import SavedPractice
from pente_core.study import turning_point

_DEFAULT_LEVEL = 3
_AUTO = "auto"
_LEVELS = [*map(str, range(1, Streak.TOP_LEVEL + 1)), _AUTO]


@click.command()
@click.option(
    "--level",
    type=click.Choice(_LEVELS, case_sensitive=False),
    metavar="N",
    help="The AI's level, from 1 to 12, or auto for an even game. The default is 3.",
)
@click.option(
    "--colour",
    "--color",
    type=click.Choice(["black", "white"], case_sensitive=False),
    help="Your stones. The default is black, which moves first. In D and Swap2, black opens and white chooses.",
)
@click.option(
    "--size",
    type=int,
    metavar="N",
    help="The board, from 5 to 19. The default is 13, or 19 for moves from such a board.",
)
@rule_options
@click.option("--moves", metavar="TEXT", help="Start after these moves.")
@reading_options
@click.option("--retry", is_flag=True, help="Resume your last lost round just before its turning point.")
@click.option("--round", "round_number", type=int, metavar="N", help="Retry this round of 'pente stats --rounds'.")
@click.option("--two-players", is_flag=True, help="Two people share the keyboard.")
@click.option("--new", is_flag=True, help="Start a new game, even if one is unfinished.")
@click.option("--seed", type=int, metavar="N", help="Make the AI's replies repeatable.")
@plain_option
def practice(
    level: str | None,
    colour: str | None,
    size: int | None,
    asked: Asked,
    moves: str | None,
    reading: Reading,
    retry: bool,
    round_number: int | None,
    two_players: bool,
    new: bool,
    seed: int | None,
    plain: bool,
) -> None:
    """Play with hints and undo, outside the streak.

    Every move is saved, so this command also resumes an unfinished game.

    \b
    Example:
      pente practice --level auto
      pente practice --level 5 --colour white
      pente practice --size 19 --moves "K10 L9 K12"
      pente practice --variant keryo --opening swap2
      pente practice --retry
    """
    if two_players and (level is not None or colour):
        raise click.UsageError(_("--two-players has no AI, so it takes no --level or --colour"))
    retry = retry or round_number is not None
    if retry and (moves is not None or size is not None or asked or colour):
        text = _("{option} brings its own board, so it takes no --moves, --size, --colour or rules")
        raise click.UsageError(text.format(option="--retry" if round_number is None else "--round"))

    def opponent_for(side: Player, rules: Rules, usual_level: int) -> Opponent | None:
        wanted = open_save().rating().even_level(side, rules) if level == _AUTO else int(level or usual_level)
        return None if two_players else Opponent(wanted, seed)

    if retry:
        lost = past_round(round_number, lost_only=True)
        if lost is None or lost.level is None:
            raise click.ClickException(_("you have no lost round to retry: 'pente play' starts the game"))
        board, moment = turning_point(lost.record())
        opponent = opponent_for(board.turn, board.rules, lost.level)
        run_session(lambda look: retry_session(board, moment, opponent, look), plain=plain)
        return

    record, side = records.parse(moves or "", size=size, **reading, **asked), Player(colour or "black")
    opponent = opponent_for(side, record.board.rules, _DEFAULT_LEVEL)
    game = SavedPractice(home_folder(), warn_about, start=record.board, opponent=opponent, colour=side)
    if not new and moves is None and seed is None and (old := unfinished_game()):
        is_any_game = level is None and size is None and not (colour or asked or two_players)
        if is_any_game or (old.board.rules, old.first_colour, old.level) == (game.board.rules, side, game.level):
            game = old
    run_session(
        lambda look: PracticeSession(game, look, assumptions(record), is_auto=level == _AUTO, seed=seed), plain=plain
    )
