"""The `pente` command group. Each command loads only when it is used, so the game starts quickly."""

import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import click

from pente_cli.failures import one_line_failures
from pente_cli.i18n import _, speaking
from pente_cli.localised import chosen_language, localised
from pente_cli.streams import prepare_streams
from pente_core import __version__

COMMANDS = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))
_FOR_PLAYERS = ("play", "learn", "practice", "puzzle", "analyze", "study", "explore", "stats")


class LazyGroup(click.Group):
    """Finds the command `name` as the attribute `name` of the module `pente_cli.commands.name`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"pente_cli.commands.{cmd_name}"), cmd_name)
        return localised(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tools = [name for name in COMMANDS if name not in _FOR_PLAYERS]
        width = max(map(len, COMMANDS))
        for heading, names in ((_("For players"), _FOR_PLAYERS), (_("Engine tools"), tools)):
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl([(f"{each.name:{width}}", each.get_short_help_str(80)) for each in commands])

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> NoReturn:
        """Run a command in the user's language, and exit."""
        prepare_streams()
        settings["standalone_mode"] = False
        with speaking(chosen_language(sys.argv[1:] if args is None else args)), one_line_failures():
            status = click.Group.main(localised(self), args, *more, **settings)
        sys.exit(status)


@click.group("pente", cls=LazyGroup, invoke_without_command=True)
@click.version_option(__version__, message="pente %(version)s", help="Show the version and exit.")
@click.option("--plain", is_flag=True, help="Print each board as lines of text, with no mouse.")
@click.pass_context
def main(context: click.Context, plain: bool) -> None:
    """Pente: five in a row, with captures.

    With no command, at a terminal, it opens the home screen.

    \b
    Example:
      pente
      pente play
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"plain": plain}}
        return
    # The engine tools have no use for these.
    from pente_cli.home import home_folder, warn_about
    from pente_cli.sessions.home_screen import HomeSession
    from pente_cli.terminal import at_a_terminal, run_session
    from pente_core.game import SavedStreak

    if at_a_terminal():
        run = SavedStreak(home_folder(), warn_about)
        run_session(lambda look: HomeSession(run, look), plain=plain)
    else:
        click.echo(context.get_help())
