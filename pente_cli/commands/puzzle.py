"""`pente puzzle`: proved wins to solve."""

import click

from pente_cli.home import home_folder, warn_about
from pente_cli.sessions.puzzle import PuzzleSession
from pente_cli.terminal.loop import run_session
from pente_cli.wording.topics import PLANS
from pente_core.errors import whole_number
from pente_core.study import Idea
from pente_core.study.puzzles.collection import shipped_puzzles
from pente_core.study.puzzles.progress import ProgressStore

_IDEAS = [idea.value for idea in PLANS]


@click.command()
@click.option("--number", type=int, metavar="N", help="Start with this puzzle.")
@click.option("--idea", type=click.Choice(_IDEAS), metavar="NAME", help="Set only puzzles with this idea.")
def puzzle(number: int | None, idea: str | None) -> None:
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
    puzzles = shipped_puzzles()
    first = None if number is None else puzzles[whole_number("--number", number, 1, len(puzzles)) - 1]
    run_session(PuzzleSession(ProgressStore(home_folder(), warn_about), Idea(idea) if idea else None, first))
