"""The `pente` command group. Each command loads only when it is used, so the game starts quickly."""

import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from pente_cli.failures import one_line_failures
from pente_cli.i18n import speaking
from pente_cli.localised import chosen_language, localised
from pente_cli.streams import prepare_streams
from pente_core import __version__

COMMANDS = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))


class LazyGroup(click.Group):
    """Finds the command `name` as the attribute `name` of the module `pente_cli.commands.name`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"pente_cli.commands.{cmd_name}"), cmd_name)
        return localised(command)

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> NoReturn:
        """Run a command in the user's language, and exit."""
        prepare_streams()
        settings["standalone_mode"] = False
        with speaking(chosen_language(sys.argv[1:] if args is None else args)), one_line_failures():
            status = click.Group.main(localised(self), args, *more, **settings)
        sys.exit(status)


@click.group("pente", cls=LazyGroup, invoke_without_command=True)
@click.version_option(__version__, message="pente %(version)s", help="Show the version and exit.")
@click.pass_context
def main(context: click.Context) -> None:
    """Pente: five in a row, with captures.

    \b
    Example:
      pente play
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
