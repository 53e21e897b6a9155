"""Where saved data lives."""

import os
import sys
from pathlib import Path

from pente_cli.failures import warn
from pente_cli.i18n import _, explain
from pente_core import PenteError
from pente_core.game import FinishedGame, Save, SavedPractice, SavedStreak


def home_folder() -> Path:
    """`PENTE_HOME`, or else the user's application folder."""
    # Path.expanduser would raise on an unknown user.
    return Path(os.path.expanduser(os.environ.get("PENTE_HOME") or _application_folder()))  # noqa: PTH111


def _application_folder() -> str:
    # On macOS platformdirs would follow XDG_CONFIG_HOME, away from the saves that are there already.
    if sys.platform == "darwin":
        return "~/Library/Application Support/pente"
    import platformdirs

    return platformdirs.user_config_dir("pente", appauthor=False, roaming=True)


def open_save() -> Save:
    """The player's finished games."""
    return Save(home_folder(), warn_about)


def past_round(number: int | None, *, lost_only: bool = False, practice: bool = False) -> FinishedGame | None:
    """The round or practice game with this number, or else the last one in which a move was made."""
    save = open_save()
    if number is not None:
        return save.practice_game(number) if practice else save.round(number)
    games = save.practice_games if practice else save.rounds
    return next((each for each in games(newest_first=True, lost_only=lost_only) if each.board.moves), None)


def last_game() -> FinishedGame | None:
    """The last game against the AI in which a move was made."""
    return next(iter(open_save().recent_games(1)), None)


def unfinished_game() -> SavedPractice | None:
    """The practice game under way."""
    try:
        return SavedPractice.resume(home_folder(), warn_about)
    except PenteError as trouble:
        # Practice is still possible with a save that cannot be used.
        warn_about(trouble)
        return None


def is_newcomer(run: SavedStreak) -> bool:
    """Whether the player has not yet played, finished a lesson or tried a puzzle."""
    if run.is_resumed or run.best or run.board.moves:
        return False
    # That file is made by the first result of a lesson or a puzzle.
    return last_game() is None and not any(home_folder().glob("puzzles.sqlite3"))


def warn_about(trouble: PenteError) -> None:
    """Report trouble that the command can go on through."""
    warn(_("Warning: {message}").format(message=explain(trouble)))
