"""`pente practice`: a game with hints and undo."""

import click

from pente_cli.files import Reading, assumptions, reading_options
from pente_cli.home import past_round
from pente_cli.i18n import _
from pente_cli.rule_options import Asked, rule_options
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.retry import RetrySession
from pente_cli.terminal import plain_option, run_session
from pente_core import Board, Opponent, Player, records
from pente_core.game import Practice
from pente_core.study import Moment, turning_point

_DEFAULT_LEVEL = 3


@click.command()
@click.option("--level", type=int, metavar="N", help="The AI's level, from 1 to 12. The default is 3.")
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
@click.option("--seed", type=int, metavar="N", help="Make the AI's replies repeatable.")
@plain_option
def practice(
    level: int | None,
    colour: str | None,
    size: int | None,
    asked: Asked,
    moves: str | None,
    reading: Reading,
    retry: bool,
    round_number: int | None,
    two_players: bool,
    seed: int | None,
    plain: bool,
) -> None:
    """Play with hints and undo, outside the streak.

    \b
    Example:
      pente practice --level 5 --colour white
      pente practice --size 19 --moves "K10 L9 K12"
      pente practice --variant keryo --opening swap2
      pente practice --retry
    """
    if two_players and (level is not None or colour):
        raise click.UsageError(_("--two-players has no AI, so it takes no --level or --colour"))
    retry |= round_number is not None
    if retry and (moves is not None or size is not None or asked or colour):
        text = _("{option} brings its own board, so it takes no --moves, --size, --colour or rules")
        raise click.UsageError(text.format(option="--retry" if round_number is None else "--round"))
    if retry:
        start, usual_level, moment = _turning_point_of(round_number)
    else:
        record = records.parse(moves or "", size=size, **reading, **asked)
        start, usual_level, greeting = record.board, _DEFAULT_LEVEL, assumptions(record)
    opponent = None if two_players else Opponent(usual_level if level is None else level, seed)
    if retry:
        run_session(lambda look: RetrySession(start, moment, opponent, look), plain=plain)
        return
    game = Practice(start, opponent, Player(colour or "black"))
    run_session(lambda look: PracticeSession(game, look, greeting), plain=plain)


def _turning_point_of(round_number: int | None) -> tuple[Board, int, Moment | None]:
    finished = past_round(round_number, lost_only=True)
    if finished is None:
        raise click.ClickException(_("you have no lost round to retry: 'pente play' starts the game"))
    board, moment = turning_point(finished.record())
    return board, finished.level, moment
