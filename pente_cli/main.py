"""The `pente` command group. Each command loads only when it is used, and gets `--lang` and translated help."""

import copy
import importlib
import inspect
import itertools
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from pente_cli.failures import one_line_failures
from pente_cli.i18n import N_, _, displayable, language_named, preferred_language, quoted, speaking
from pente_cli.streams import prepare_streams
from pente_core import __version__

COMMANDS = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))
_FOR_PLAYERS = ("play", "learn", "practice", "puzzle", "analyze", "study", "explore", "stats")

AnyCommand = TypeVar("AnyCommand", bound=click.Command)


def _chosen_language(arguments: Sequence[str]) -> str:
    """Find `--lang` ahead of Click, whose help and complaints must already be in that language."""
    options = list(itertools.takewhile(lambda word: word != "--", arguments))
    language = preferred_language()
    for word, following in itertools.pairwise([*options, ""]):
        name, equals, value = word.partition("=")
        if name == "--lang":
            language = language_named(value if equals else following) or language
    return language


def _localised(command: AnyCommand) -> AnyCommand:
    """A copy of the command that takes `--lang` and has its help translated."""
    twin = copy.copy(command)
    twin.context_class = _Context
    twin.params = [copy.copy(parameter) for parameter in (*command.params, _LANGUAGE_OPTION)]
    for owner in (twin, *twin.params):
        for field in ("help", "short_help", "epilog"):
            if text := getattr(owner, field, None):
                setattr(owner, field, _(inspect.cleandoc(text)))
    return twin


def _check_language(context: click.Context, option: click.Parameter, name: str | None) -> None:
    if name is not None and language_named(name) is None:
        raise click.BadParameter(_("the languages are en and pt, not {name}").format(name=quoted(name)))


_LANGUAGE_OPTION = click.Option(
    ["--lang"],
    metavar="en|pt",
    help=N_("English or Portuguese. The default follows the locale."),
    expose_value=False,
    callback=_check_language,
    shell_complete=lambda context, option, start: [name for name in ("en", "pt") if name.startswith(start)],
)


class _Formatter(click.HelpFormatter):
    def getvalue(self) -> str:
        return displayable(super().getvalue())


class _Context(click.Context):
    formatter_class = _Formatter


class LazyGroup(click.Group):
    """Finds the command `name` as the attribute `name` of the module `pente_cli.commands.name`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"pente_cli.commands.{cmd_name}"), cmd_name)
        return _localised(command)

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
        with speaking(_chosen_language(sys.argv[1:] if args is None else args)), one_line_failures():
            status = click.Group.main(_localised(self), args, *more, **settings)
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
