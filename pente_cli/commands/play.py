"""`pente play`: the streak game."""

import click

from pente_cli.home import home_folder, is_newcomer, warn_about
from pente_cli.sessions.streak import StreakSession
from pente_cli.terminal import plain_option, run_session
from pente_core import PenteError, Streak
from pente_core.game import SavedStreak


@click.command()
@click.option("--seed", type=int, metavar="N", help="Make the AI's replies in a new run repeatable.")
@click.option("--tournament", is_flag=True, help="Play a second, fairer streak under the tournament rule.")
@plain_option
def play(seed: int | None, tournament: bool, plain: bool) -> None:
    """Play the streak game.

    Make five in a row or capture five pairs. Each round that you win brings a sharper AI, and one loss ends
    the run. Every move is saved, so this command also resumes a run.

    \b
    Example:
      pente play
      pente play --seed 7
    """
    run = SavedStreak(home_folder(), warn_about, seed=seed, tournament=tournament)
    if seed is not None and run.seed != Streak(seed=seed).seed:
        warn_about(PenteError("the run under way keeps its own seed; --seed applies to a new run"))
    run_session(lambda look: StreakSession(run, look, is_new=is_newcomer(run)), plain=plain)
