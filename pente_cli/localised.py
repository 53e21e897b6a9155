"""The `--lang` option, and help in the chosen language. Commands get both without asking."""

import copy
import inspect
import itertools
from collections.abc import Sequence
from typing import TypeVar

import click

from pente_cli.i18n import N_, _, displayable, language_named, preferred_language, quoted

AnyCommand = TypeVar("AnyCommand", bound=click.Command)


def chosen_language(arguments: Sequence[str]) -> str:
    """Find `--lang` ahead of Click, whose help and complaints must already be in that language."""
    options = list(itertools.takewhile(lambda word: word != "--", arguments))
    language = preferred_language()
    for word, following in itertools.pairwise([*options, ""]):
        name, equals, value = word.partition("=")
        if name == "--lang":
            language = language_named(value if equals else following) or language
    return language


def localised(command: AnyCommand) -> AnyCommand:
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
