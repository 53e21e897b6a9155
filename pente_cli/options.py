"""The options that many commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import click

from pente_cli.i18n import N_, _

Asked = dict[str, Any]
"""The `variant` and the `opening` that were given, as keywords for `Rules` and for the readers of records."""

_OPTIONS = (
    click.option("--tournament", is_flag=True, help=N_("Short for --opening tournament.")),
    click.option(
        "--opening",
        type=click.Choice(["free", "tournament", "g", "d", "swap2"], case_sensitive=False),
        metavar="RULE",
        help=N_("The opening rule: free, tournament, g, d or swap2."),
    ),
    click.option(
        "--variant",
        type=click.Choice(["pente", "keryo"], case_sensitive=False),
        help=N_("Keryo also captures three in a row, and fifteen stones win."),
    ),
)


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as one argument, `asked`."""

    @functools.wraps(command)
    def with_rules(*, tournament: bool, opening: str | None, variant: str | None, **others: Any) -> None:
        if tournament and opening not in (None, "tournament"):
            raise click.UsageError(_("give --tournament or --opening, not both"))
        given = {"variant": variant, "opening": "tournament" if tournament else opening}
        command(asked={name: value for name, value in given.items() if value}, **others)

    return functools.reduce(lambda decorated, option: option(decorated), _OPTIONS, with_rules)


def default_of(function: Callable[..., object], parameter: str) -> Any:
    """The library's default, for the option that mirrors it."""
    return inspect.signature(function).parameters[parameter].default
