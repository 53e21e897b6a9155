"""`pente puzzle`: proved wins to solve."""

import datetime
import threading

import click

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import _
from pente_cli.sessions.puzzle import PuzzleSession
from pente_cli.terminal import at_a_terminal, plain_option, run_session
from pente_cli.wording.topics import PLANS
from pente_core.study import Idea
from pente_core.study.puzzles import Course, Puzzle

_IDEAS = [idea.value for idea in PLANS]


@click.command()
@click.option("--number", type=int, metavar="N", help="Start with this puzzle.")
@click.option("--idea", type=click.Choice(_IDEAS), metavar="NAME", help="Set only puzzles with this idea.")
@click.option("--daily", is_flag=True, help="Start with today's puzzle, the same for everybody.")
@click.option("--mine", is_flag=True, help="Set the wins that you missed in your own rounds.")
@plain_option
def puzzle(number: int | None, idea: str | None, daily: bool, mine: bool, plain: bool) -> None:
    """Find forced wins in two to seven moves.

    The AI defends as long as it can. Your progress is saved, and the puzzles get harder as you solve them.

    \b
    Ideas:
      loose_pair, capture_as_defence, capture_backed_threat,
      poisoned_block, diagonals, two_races

    \b
    Example:
      pente puzzle
      pente puzzle --idea capture_backed_threat
    """
    if daily + mine + (number is not None) > 1 or (mine and idea):
        raise click.UsageError(_("give only one of --number, --daily and --mine, and no --idea with --mine"))
    course, wanted = Course(home_folder(), warn_about), Idea(idea) if idea else None

    def find_next(cancel: threading.Event) -> Puzzle | None:
        return course.missed_win(cancel=cancel) if mine else course.next(wanted)

    if mine and at_a_terminal():
        click.echo(_("Looking through your rounds..."), err=True)
    today = datetime.date.today()
    if daily:
        first: Puzzle | None = course.daily(today)
    else:
        first = find_next(threading.Event()) if number is None else course.numbered(number)
    if first is None:
        click.echo(_("No missed win of yours is due. Play more rounds, or try 'pente puzzle'."))
        return
    greeting = _("The puzzle of the day, {date}.").format(date=today) * daily
    run_session(lambda look: PuzzleSession(course, look, first, find_next, idea=wanted, greeting=greeting), plain=plain)
