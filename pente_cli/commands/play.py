"""`pente play`: the streak game."""

import click

from pente_cli.home import open_store, warn_about
from pente_cli.sessions.streak import StreakSession
from pente_cli.terminal.loop import run_session
from pente_core import PenteError
from pente_core.game.saved_streak import SavedStreak


@click.command()
@click.option("--seed", type=int, metavar="N", help="Make the AI's replies in a new run repeatable.")
def play(seed: int | None) -> None:
    """Play the streak game.

    Make five in a row or capture five pairs. Each round that you win brings a sharper AI, and one loss ends
    the run. Every move is saved, so this command also resumes a run.

    \b
    Example:
      pente play
      pente play --seed 7
    """
    run = SavedStreak(open_store(), seed=seed)
    if seed is not None and run.has_other_seed:
        warn_about(PenteError("the run under way keeps its own seed; --seed applies to a new run"))
    run_session(StreakSession(run))
