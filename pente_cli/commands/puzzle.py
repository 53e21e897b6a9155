"""`pente puzzle`: proved wins to find, and proved threats to meet."""

import click

from pente_cli.home import home_folder, warn_about
from pente_cli.i18n import _
from pente_cli.sessions.puzzle import PuzzleSession, find_puzzle
from pente_cli.terminal import at_a_terminal, plain_option, run_session
from pente_core.study import Idea
from pente_core.study.puzzles import Course

# No forced win turns on the centre.
_IDEAS = [idea.value for idea in Idea if idea is not Idea.CENTRE]


@click.command()
@click.option("--defend", is_flag=True, help="Set only defences: find the move that holds.")
@click.option("--number", type=int, metavar="N", help="Start with this puzzle, or with --defend this defence.")
@click.option("--idea", type=click.Choice(_IDEAS), metavar="NAME", help="Set only puzzles with this idea.")
@click.option("--daily", is_flag=True, help="Start with today's puzzle, the same for everybody.")
@click.option("--mine", is_flag=True, help="Set the wins that you missed in your own games.")
@plain_option
def puzzle(defend: bool, number: int | None, idea: str | None, daily: bool, mine: bool, plain: bool) -> None:
    """Find forced wins, and moves that hold.

    A win takes two to seven moves, and the AI defends as long as it can. Every third puzzle is a defence against a
    proved threat. Your progress is saved, and the puzzles get harder as you solve them.

    \b
    Ideas:
      loose_pair, safe_pair, capture_as_defence, capture_backed_threat,
      poisoned_block, diagonals, two_races

    \b
    Example:
      pente puzzle
      pente puzzle --defend --idea loose_pair
    """
    if sum([daily, mine, number is not None]) > 1 or (mine and idea):
        raise click.UsageError(_("give only one of --number, --daily and --mine, and no --idea with --mine"))
    if defend and (mine or daily):
        raise click.UsageError(_("--mine and --daily set wins, so they take no --defend"))
    if mine and at_a_terminal():
        click.echo(_("Looking through your games..."), err=True)
    course = Course(home_folder(), warn_about)
    kind = "mine" if mine else "daily" if daily else "defend" if defend else "mixed"
    first = find_puzzle(course, kind, idea) if number is None else course.numbered(number, defend=defend)
    if first is None:
        click.echo(_("No missed win of yours is due. Play more games, or try 'pente puzzle'."))
    else:
        run_session(lambda look: PuzzleSession(course, look, first, kind, idea), plain=plain)
