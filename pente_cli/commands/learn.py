"""`pente learn`: the rules and the eight ideas, by playing them."""

import click

from pente_cli.home import home_folder, warn_about
from pente_cli.sessions.learn import LearnSession
from pente_cli.sessions.streak import StreakSession
from pente_cli.terminal import plain_option, run_session
from pente_core.game import SavedStreak


@click.command()
@click.option("--lesson", type=int, metavar="N", help="Start with this lesson.")
@plain_option
def learn(lesson: int | None, plain: bool) -> None:
    """Learn the rules in two minutes, then the ideas that win.

    Each lesson has a few positions to play. If a move is wrong, you see why and try again.

    \b
    Lessons:
      1 The rules    4 Capture as defence      7 Diagonals
      2 Loose pair   5 Capture-backed threat   8 Centre
      3 Safe pair    6 Poisoned block          9 Two races
     10 Threes and fours, which is best taken second

    \b
    Example:
      pente learn
      pente learn --lesson 6
    """
    run_session(
        lambda look: LearnSession(look, lesson, lambda: StreakSession(SavedStreak(home_folder(), warn_about), look)),
        plain=plain,
    )
