"""Where saved data lives."""

import os
from pathlib import Path

import click

from pente_cli.failures import warn
from pente_cli.i18n import _, explain
from pente_core import PenteError
from pente_core.game.save import Store


def home_folder() -> Path:
    """`PENTE_HOME`, or else the user's application folder."""
    # Path.expanduser would raise on an unknown user.
    return Path(os.path.expanduser(os.environ.get("PENTE_HOME") or click.get_app_dir("pente")))  # noqa: PTH111


def open_store() -> Store:
    """The save of the streak game."""
    return Store(home_folder(), warn_about)


def warn_about(trouble: PenteError) -> None:
    """Report trouble that the command can go on through."""
    warn(_("Warning: {message}").format(message=explain(trouble)))
