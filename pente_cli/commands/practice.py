"""`pente practice`: a game with hints and undo."""

import click

from pente_cli.home import open_store
from pente_cli.i18n import _
from pente_cli.sessions.practice import PracticeSession
from pente_cli.terminal.loop import run_session
from pente_core import Board, Opponent, Player, Rules, records
from pente_core.game.practice import Practice
from pente_core.study.coach import before_the_loss

_DEFAULT_LEVEL = 3


@click.command()
@click.option("--level", type=int, metavar="N", help="The AI's level, from 1 to 12. The default is 3.")
@click.option(
    "--colour",
    "--color",
    type=click.Choice(["black", "white"], case_sensitive=False),
    help="Your stones. The default is black, which moves first.",
)
@click.option(
    "--size",
    type=int,
    metavar="N",
    help="The board, from 5 to 19. The default is 13, or 19 for moves from such a board.",
)
@click.option("--tournament", is_flag=True, help="Use the tournament rule.")
@click.option("--moves", metavar="TEXT", help="Start after these moves.")
@click.option("--retry", is_flag=True, help="Resume your last lost round just before its turning point.")
@click.option("--two-players", is_flag=True, help="Two people share the keyboard.")
@click.option("--seed", type=int, metavar="N", help="Make the AI's replies repeatable.")
def practice(
    level: int | None,
    colour: str | None,
    size: int | None,
    tournament: bool,
    moves: str | None,
    retry: bool,
    two_players: bool,
    seed: int | None,
) -> None:
    """Play with hints and undo, outside the streak.

    \b
    Example:
      pente practice --level 5 --colour white
      pente practice --size 19 --moves "K10 L9 K12"
      pente practice --retry
    """
    if two_players and (level is not None or colour):
        raise click.UsageError(_("--two-players has no AI, so it takes no --level or --colour"))
    if retry and (moves is not None or size is not None or tournament or colour):
        raise click.UsageError(
            _("--retry brings its own board, so it takes no --moves, --size, --colour or --tournament")
        )
    start, usual_level, greeting = _lost_round() if retry else (_start(moves, size, tournament), _DEFAULT_LEVEL, "")
    opponent = None if two_players else Opponent(usual_level if level is None else level, seed)
    run_session(PracticeSession(Practice(start, opponent, Player(colour or "black")), greeting))


def _start(moves: str | None, size: int | None, tournament: bool) -> Board:
    board = records.parse(moves or "", size=size).board
    return board.with_rules(Rules(size=board.rules.size, tournament=True)) if tournament else board


def _lost_round() -> tuple[Board, int, str]:
    lost = open_store().last_lost_round()
    if lost is None:
        raise click.ClickException(_("you have no lost round to retry: 'pente play' starts the game"))
    board, move = before_the_loss(lost.board)
    if move is None:
        return board, lost.level, _("This is how your last lost round stood near its end.")
    return board, lost.level, _("Here you played {move}, and lost the round. Find a better move.").format(move=move)
